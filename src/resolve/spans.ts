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
    return resolution.isGenerated ? generatedFact(resolution, symbol.member ?? "", scope) : resolution;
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

/** A method that Lombok makes has no code to follow. It is there for as long as its type has it, made or written out. */
function generatedFact(
  { baseline, file, lines, nodes }: SymbolAnchor,
  name: string,
  { codebase }: Scope,
): FactAnchor {
  const [origin] = nodes as [Node];
  const owner = (origin.kind === "type" ? origin : origin.parent)?.name ?? "";
  return {
    kind: "fact",
    baseline,
    file,
    lines,
    why: `Lombok makes it from ${code(origin.name)}`,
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
