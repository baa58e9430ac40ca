import type { Baseline } from "../baseline/baseline.js";
import { membersNamed } from "../code/hierarchy.js";
import type { InlineQuote, SymbolCitation } from "../documents/citation.js";
import { isCompound, parseLowercaseType } from "../documents/symbols.js";
import { factsOf } from "../java/declarations.js";
import type { Node } from "../java/node.js";
import { code } from "../support/words.js";
import { type FactAnchor, type Resolution, type SymbolAnchor, unresolved } from "./anchor.js";
import { resolveKey } from "./keys.js";
import { resolveQuote } from "./quotes.js";
import type { Scope } from "./scope.js";
import { linesOfDeclaration } from "./symbol-anchor.js";
import { resolveFile, resolveSymbol } from "./symbols.js";
import { findTypes } from "./types.js";

// The spelling of a code span tells what it is most likely to be. If it is not that, the other things are tried.

/** `x`, or a word of the document's own language, which backticks only set off. */
const PLAIN_WORD = /^(?:.|[^a-z]*[^\0-\x7f][^a-z]*)$/i;

export async function resolveName(
  citation: SymbolCitation,
  baseline: Baseline,
  scope: Scope,
): Promise<Resolution> {
  const { symbol, names } = citation;
  const resolution = names[0]
    ? await resolveFile(names[0], symbol, citation, baseline, scope)
    : await resolveSymbol(symbol, citation, baseline, scope);
  if (resolution.kind === "symbol" && isOtherThanAnnotation(resolution, scope.document.text.slice(citation)))
    return unresolved("absent", "the repository's type of this name is no annotation");
  if (resolution.kind === "symbol")
    return resolution.isGenerated
      ? generatedFact(resolution, symbol.member ?? "", scope)
      : ((await inheritedFact(resolution, citation, scope)) ?? resolution);
  const bareWord = symbol.types.length || symbol.parameters ? undefined : symbol.member;
  const key =
    bareWord && isCompound(bareWord) && !scope.document.isRecord
      ? await resolveKey({ key: bareWord }, baseline, scope)
      : undefined;
  if (key?.kind === "fact") return key;
  return bareWord && PLAIN_WORD.test(bareWord) ? unresolved("foreign", resolution.why) : resolution;
}

/** `@CacheKey` is a library's annotation, even if the repository has a class `CacheKey`. */
const isOtherThanAnnotation = ({ nodes: [node] }: SymbolAnchor, written: string): boolean =>
  written.startsWith("@") && node?.kind === "type" && factsOf(node).form !== "annotation";

export async function resolveSpan(quote: InlineQuote, baseline: Baseline, scope: Scope): Promise<Resolution> {
  const resolution = await resolveQuote(quote, baseline, scope);
  if (resolution.kind !== "unresolved") return resolution;
  const readAs = parseLowercaseType(quote.code);
  if (!readAs || !baseline.snapshot.named(`${readAs.types[0]}.java`).length) return resolution;
  const member = await resolveSymbol(readAs, quote, baseline, scope);
  return member.kind === "symbol" ? { ...member, readAs } : resolution;
}

/** A method that Lombok makes has no code to follow. */
function generatedFact(anchor: SymbolAnchor, name: string, scope: Scope): FactAnchor {
  const [origin] = anchor.nodes as [Node];
  const owner = (origin.kind === "type" ? origin : origin.parent)?.name ?? "";
  return { ...memberFact(anchor, owner, name, scope), why: `Lombok makes it from ${code(origin.name)}` };
}

/** `Till.java#close` is bound to its type if `close` stands in another file. A path with folders stays so, for `fix` to mend. */
async function inheritedFact(
  anchor: SymbolAnchor,
  { symbol: { member }, names: [name] }: SymbolCitation,
  scope: Scope,
): Promise<FactAnchor | undefined> {
  const { file, baseline } = anchor;
  const [node] = anchor.nodes as [Node];
  if (!member || node.kind !== "type" || name?.form !== "path" || name.path.includes("/")) return undefined;
  const at = { codebase: scope.codebase, snapshot: baseline.snapshot };
  const [inherited] = await membersNamed({ file, node }, member, at);
  if (!inherited) return undefined;
  return {
    ...memberFact(anchor, node.name, member, scope),
    file: inherited.file,
    lines: linesOfDeclaration(inherited.node),
    why: `${code(node.name)} inherits it`,
    restsOnOtherFiles: true,
    words: [node.name, member],
  };
}

/** A member that is there for as long as its type has it: written out, generated or inherited. */
function memberFact(
  { baseline, file, lines }: SymbolAnchor,
  owner: string,
  name: string,
  { codebase }: Scope,
): Omit<FactAnchor, "why"> {
  return {
    kind: "fact",
    baseline,
    file,
    lines,
    title: code(`${owner}.${name}()`),
    words: [owner],
    async lookUp(snapshot) {
      const types = await findTypes({ types: [owner] }, snapshot, codebase);
      const inPlace = types.filter(({ path }) => path === file.path);
      for (const type of inPlace.length ? inPlace : types) {
        const [member] = await membersNamed(type, name, { codebase, snapshot });
        if (member) return { file: member.file, lines: linesOfDeclaration(member.node) };
      }
      return undefined;
    },
  };
}
