import type { DocumentContext } from "../baseline/baseline.js";
import { allSupertypes } from "../code/hierarchy.js";
import { searchWords } from "../code/search.js";
import type { Citation } from "../documents/citation.js";
import { supertypesOf } from "../java/declarations.js";
import { isIdentifier, isText } from "../java/lexer.js";
import {
  type Anchor,
  type CodeAnchor,
  type FactAnchor,
  pathOf,
  type SymbolAnchor,
} from "../resolve/anchor.js";
import { fragmentOf, wordsToSearch } from "../resolve/fragments.js";
import { findTypes } from "../resolve/types.js";
import { unique } from "../support/collections.js";
import { fileName, moduleOf, stem } from "../support/paths.js";
import { indexesIn } from "../support/range.js";
import { plainHomeOf } from "./compare/home.js";
import type { Dependencies } from "./dependencies.js";
import type { Verdict } from "./verdict.js";

// What following one anchor, and relating it to its text, may read at the head. Rules add theirs through `dependsOn`.

/** Where the cited code was, and what would give it another place. */
export async function ownParts(
  anchor: Anchor,
  citation: Citation,
  context: DocumentContext,
): Promise<Dependencies[]> {
  const path = pathOf(anchor);
  const place = context.head.hasPath(path) ? { paths: [path] } : lostFilePart(path, context);
  if (anchor.kind === "search")
    return [place, { holders: anchor.tallies.map(({ question }) => searchWords(question.subject.name)) }];
  if (anchor.kind !== "code" && anchor.kind !== "symbol") return [place];
  const home = await plainHomeOf(anchor, context);
  if (home) return [place, { paths: [home.path] }];
  // Code that is gone may have a copy, and a class may still be imported from a library.
  const isFileGone = !context.document.isRecord && !context.head.named(fileName(path)).length;
  const gone = { holders: [wordsOf(anchor)], codeWords: isFileGone ? [stem(path)] : [] };
  return [place, gone, await standInPart(anchor, citation, context)];
}

/** A file that has left its path may come to any other, and its module may come back. */
function lostFilePart(path: string, { head }: DocumentContext): Dependencies {
  const sources = `${moduleOf(path)}/src`;
  return { paths: head.hasPath(sources) ? [path] : [path, sources], declared: [stem(path)] };
}

function factPart(
  { file, value, restsOnOtherFiles, words }: FactAnchor,
  { head }: DocumentContext,
): Dependencies {
  // A default may be a constant, or be given where the key is used, on a line that has no word of the key.
  if (value !== undefined) return { isEverything: true };
  return restsOnOtherFiles || head.blobAt(file.path) !== file.blob ? { codeWords: words } : {};
}

/** What can keep a text true although its own code has changed: a copy of a quote, or another bearer of a name. */
async function standInPart(
  anchor: Anchor,
  citation: Citation,
  context: DocumentContext,
): Promise<Dependencies> {
  if (citation.kind === "quote" && citation.form === "block")
    return { holders: [wordsToSearch(fragmentOf(citation))] };
  if (citation.kind !== "symbol" || anchor.kind !== "symbol") return {};
  const { types, member } = anchor.readAs ?? citation.symbol;
  const owners = types.length ? types : [anchor.nodes[0]?.parent?.name ?? ""];
  // In a living text, a bare name stands for as long as any code uses it.
  const isBare = !citation.names.length && !(citation.symbol.member && citation.symbol.types.length);
  return {
    declared: member ? await withSupertypes(owners, context) : owners,
    codeWords: isBare && !context.document.isRecord ? namesOf(anchor) : [],
  };
}

/** These names, and what their types extend at the head, directly or not. One of those may come to have a member. */
async function withSupertypes(names: string[], { codebase, head }: DocumentContext): Promise<string[]> {
  const all = [...names];
  for (const name of names) {
    for (const type of await findTypes({ types: [name] }, head, codebase)) {
      const above = await allSupertypes(type, { codebase, snapshot: head });
      all.push(...[type, ...above].flatMap(({ node }) => supertypesOf(node)));
    }
  }
  return all;
}

/** Where the code may be, if it is not plainly in its file, and where a fact may be stated. */
export async function guessPart(anchor: Anchor, context: DocumentContext): Promise<Dependencies> {
  if (anchor.kind === "fact") return factPart(anchor, context);
  if ((anchor.kind !== "code" && anchor.kind !== "symbol") || (await plainHomeOf(anchor, context))) return {};
  return { declared: anchor.kind === "symbol" ? namesOf(anchor) : [], strays: [wordsOf(anchor)] };
}

/** Where the code is, and what its findings show. */
export async function verdictPart(
  anchor: Anchor,
  citation: Citation,
  { head, findings, status, restsOn }: Verdict,
  context: DocumentContext,
): Promise<Dependencies> {
  const paths = [head?.path, ...findings.map(({ after }) => after?.file.path)].flatMap((path) => path ?? []);
  // The finding of a search tells of hits in any file.
  if (anchor.kind === "search" || anchor.kind === "recorded")
    return { paths, isEverything: findings.length > 0 };
  if (anchor.kind === "fact") {
    const part = restsOn ?? factPart(anchor, context);
    return { ...part, paths: [...paths, ...(part.paths ?? [])] };
  }
  const isLost =
    anchor.kind === "symbol"
      ? status === "removed" || findings.some(({ rule }) => rule === "symbol-renamed")
      : findings.length > 0;
  return { paths, ...(isLost && (await standInPart(anchor, citation, context))) };
}

const namesOf = ({ nodes }: SymbolAnchor): string[] => nodes.map(({ name }) => name);

function wordsOf(anchor: CodeAnchor | SymbolAnchor): string[] {
  const { source } = anchor.file;
  const tokens = indexesIn(anchor.kind === "symbol" ? anchor.nodes : anchor.runs);
  const telling = unique(tokens.map((token) => source.words[token] as string)).filter(
    (word) => isIdentifier(word) || isText(word),
  );
  return unique(telling.flatMap(searchWords));
}
