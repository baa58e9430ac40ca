import type { DocumentContext } from "../baseline/baseline.js";
import { searchWords } from "../code/search.js";
import type { Citation } from "../documents/citation.js";
import { isIdentifier, isText } from "../java/lexer.js";
import {
  type Anchor,
  type CodeAnchor,
  type FactAnchor,
  isAnchor,
  pathOf,
  type SymbolAnchor,
} from "../resolve/anchor.js";
import type { Binding } from "../resolve/bind.js";
import { fragmentOf, wordsToSearch } from "../resolve/fragments.js";
import { unique, uniqueBy } from "../support/collections.js";
import { moduleOf, stem } from "../support/paths.js";
import { indexesIn } from "../support/range.js";
import { plainHomeOf } from "./compare/home.js";
import { RULE_MODULES } from "./rules/index.js";
import type { Verdict } from "./verdict.js";

// The one answer to "can this change matter to that document?". `--since`, the cache and the servers all ask here.

/** What a change must touch to alter a document's findings. It is plain data, and may be stored. */
export interface Dependencies {
  /** Files and folders. */
  paths: string[];
  /** Any file that has or had one of these names, or a declaration of it. */
  declared: string[];
  /** Any file in which a line with one of these words changed. */
  words: string[];
  /** The same, among source and settings files only. */
  codeWords: string[];
  /** Any Java file that has or had all the words of one of these lists. */
  holders: string[][];
  /** The words of code that has left its file, and has not been followed. It may be in any file that has half of them. */
  strays: string[][];
  /** True if nothing narrower can be said. */
  isEverything: boolean;
}

type Part = Partial<Dependencies>;

/** A binding, with its verdict if it has been followed. */
type Cited = Binding & { verdict?: Verdict };

/** Of citations that are only bound, this is told without following them: a verdict takes the place of a guess. */
export async function dependenciesOf(
  citations: readonly Cited[],
  context: DocumentContext,
): Promise<Dependencies> {
  const parts: Part[] = [];
  for (const { citation, resolution: anchor, verdict } of citations) {
    if (!isAnchor(anchor)) continue;
    parts.push(...(await ownParts(anchor, citation, context)));
    parts.push(verdict ? verdictPart(anchor, citation, verdict) : await guessPart(anchor, context));
    for (const [, { dependsOn }] of RULE_MODULES)
      if (dependsOn) parts.push(await dependsOn(anchor, context, citation));
  }
  return merged(parts);
}

/** What the dependencies of citations have only for as long as those are not followed. */
export async function guessesOf(
  bindings: readonly Binding[],
  context: DocumentContext,
): Promise<Dependencies> {
  const anchors = bindings.map(({ resolution }) => resolution).filter(isAnchor);
  return merged(await Promise.all(anchors.map((anchor) => guessPart(anchor, context))));
}

function merged(parts: Part[]): Dependencies {
  const all = (key: "paths" | "declared" | "words" | "codeWords"): string[] =>
    unique(parts.flatMap((part) => part[key] ?? []));
  const lists = (key: "holders" | "strays"): string[][] =>
    uniqueBy(
      parts.flatMap((part) => part[key] ?? []),
      String,
    );
  return {
    paths: all("paths"),
    declared: all("declared"),
    words: all("words"),
    codeWords: all("codeWords"),
    holders: lists("holders"),
    strays: lists("strays"),
    isEverything: parts.some(({ isEverything }) => isEverything),
  };
}

/** Where the cited code was, and what would give it another place. */
async function ownParts(anchor: Anchor, citation: Citation, context: DocumentContext): Promise<Part[]> {
  const path = pathOf(anchor);
  const place = context.head.hasPath(path) ? { paths: [path] } : lostFilePart(path, context);
  if (anchor.kind === "fact") return [place, factPart(anchor, context)];
  if (anchor.kind === "search")
    return [place, { holders: anchor.tallies.map(({ question }) => searchWords(question.subject.name)) }];
  if (anchor.kind !== "code" && anchor.kind !== "symbol") return [place];
  const home = await plainHomeOf(anchor, context);
  if (home) return [place, { paths: [home.path] }];
  // Code that is gone may have a copy. A bare name stands for as long as any code uses it.
  const isBare = citation.kind === "symbol" && !(citation.symbol.member && citation.symbol.types.length);
  return [
    place,
    copyPart(citation),
    { holders: [wordsOf(anchor)], codeWords: anchor.kind === "symbol" && isBare ? namesOf(anchor) : [] },
  ];
}

/** A file that has left its path may come to any other, and its module may come back. */
function lostFilePart(path: string, { head }: DocumentContext): Part {
  const sources = `${moduleOf(path)}/src`;
  return { paths: head.hasPath(sources) ? [path] : [path, sources], declared: [stem(path)] };
}

function factPart({ file, value, restsOnOtherFiles, words }: FactAnchor, { head }: DocumentContext): Part {
  // A default may be a constant, or be given where the key is used, on a line that has no word of the key.
  if (value !== undefined) return { isEverything: true };
  return restsOnOtherFiles || head.blobAt(file.path) !== file.blob ? { codeWords: words } : {};
}

const copyPart = (citation: Citation): Part =>
  citation.kind === "quote" && citation.form === "block"
    ? { holders: [wordsToSearch(fragmentOf(citation))] }
    : {};

/** Where the code may be, if it is not plainly in its file. */
async function guessPart(anchor: Anchor, context: DocumentContext): Promise<Part> {
  if ((anchor.kind !== "code" && anchor.kind !== "symbol") || (await plainHomeOf(anchor, context))) return {};
  return { declared: anchor.kind === "symbol" ? namesOf(anchor) : [], strays: [wordsOf(anchor)] };
}

/** Where the code is, and what its findings show. */
function verdictPart(anchor: Anchor, citation: Citation, { head, findings }: Verdict): Part {
  const paths = [head?.path, ...findings.map(({ after }) => after?.file.path)].flatMap((path) => path ?? []);
  if (!findings.length) return { paths };
  // The finding of a search tells of hits in any file.
  return {
    paths,
    ...copyPart(citation),
    isEverything: anchor.kind === "search" || anchor.kind === "recorded",
  };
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
