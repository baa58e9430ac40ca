import type { Baseline } from "../baseline/baseline.js";
import type { CodeFile } from "../code/codebase.js";
import { searchWords } from "../code/search.js";
import type { BlockQuote } from "../documents/citation.js";
import type { Snapshot } from "../git/snapshot.js";
import { startsPreamble } from "../java/boundaries.js";
import { type Fragment, type Piece, parseFragment } from "../java/fragment.js";
import { typeNamesIn } from "../java/outline.js";
import type { Source } from "../java/source.js";
import { best, firstIndex, groupBy, sum } from "../support/collections.js";
import type { CodeAnchor } from "./anchor.js";
import { anchorMatch } from "./cited-lines.js";
import { fragmentOf, MOST_CANDIDATES } from "./fragments.js";
import { isSignificant, type Match, matchFragment } from "./match.js";
import { declaresTypeOf, isDistinctive } from "./quote-weight.js";
import type { Scope } from "./scope.js";
import { withoutCopies } from "./ties.js";

// Authors shorten a line, or put in one of their own. The lines that they copied are still worth watching.

const LEAST_LINES = 5;
/** The share of a quote's lines that must stand in a file that the document points to, and in any other. */
const IN_KNOWN_FILE = 0.7;
const IN_OTHER_FILE = 0.8;
/** Lines that are scattered over a file were not copied from it. */
const LEAST_LINES_PER_RUN = 1.5;
const LINES_SEARCHED = 4;
const FILES_READ = 5;

/** The lines that tell something: neither brackets alone, nor imports. */
const tellingLines = ({ pieces }: Fragment): Piece[] =>
  pieces.filter((piece) => isSignificant(piece) && !startsPreamble(piece.words));

/** A quote most of whose lines stand in one file, in order. */
export async function resolveNearly(
  quote: BlockQuote,
  baseline: Baseline,
  scope: Scope,
): Promise<CodeAnchor | undefined> {
  const fragment = fragmentOf(quote);
  const lines = tellingLines(fragment);
  if (lines.length < LEAST_LINES || scope.document.isRecord) return undefined;
  const longest = lines.toSorted((a, b) => lengthOf(b) - lengthOf(a)).slice(0, LINES_SEARCHED);
  const files = await likeliestFiles(longest, baseline.snapshot, scope);
  const found = files.flatMap((file) => matchNearly(quote, lines, file, scope) ?? []);
  const fullest = best(withoutCopies(found, quote, scope), ({ count }) => count);
  const chosen = fullest.length ? scope.choose(fullest, quote) : undefined;
  if (!chosen || "kind" in chosen) return undefined;
  const why = `${chosen.count} of its ${lines.length} lines stand in this file, and only those are watched`;
  return { ...anchorMatch(chosen.file, chosen.match, baseline, why), copiedPart: chosen.shown };
}

const lengthOf = ({ words }: Piece): number => sum(words, ({ length }) => length);

/** The files that have the words of most of these lines. */
async function likeliestFiles(lines: Piece[], snapshot: Snapshot, { codebase }: Scope): Promise<CodeFile[]> {
  const holders = await Promise.all(
    lines.map(({ words }) => codebase.java.holding(snapshot, searchWords(words.join(" ")))),
  );
  const votes = groupBy(holders.filter(({ length }) => length <= MOST_CANDIDATES).flat(), (path) => path);
  return codebase.filesAt(
    snapshot,
    best([...votes.keys()], (path) => votes.get(path)?.length ?? 0).slice(0, FILES_READ),
  );
}

function matchNearly(
  quote: BlockQuote,
  lines: Piece[],
  file: CodeFile,
  scope: Scope,
): { path: string; file: CodeFile; match: Match; shown: Fragment; count: number } | undefined {
  const { path, source } = file;
  if (isOtherType(quote, source)) return undefined;
  const isKnown = scope.cites(path) || scope.isNamedAt(quote, path) || declaresTypeOf(quote, path);
  const needed = lines.length * (isKnown ? IN_KNOWN_FILE : IN_OTHER_FILE);
  // Most files fail on their text alone, and are never lexed.
  const possible = lines.filter(({ words }) => words.every((word) => source.text.includes(word.trimEnd())));
  const standing = possible.length < needed ? [] : longestInOrder(possible, source);
  if (standing.length < needed) return undefined;
  // A closing bracket is kept, so that a block which the quote shows whole is watched whole.
  const shown = partOf(fragmentOf(quote), (piece) => standing.includes(piece) || !isSignificant(piece));
  const match = matchFragment(shown, source);
  const isCopied = match && !match.isRepeated && standing.length >= LEAST_LINES_PER_RUN * match.runs.length;
  return isCopied && isDistinctive(quote, shown, file, match, scope)
    ? { path, file, match, shown, count: standing.length }
    : undefined;
}

/** A fragment with only some of its pieces. */
export function partOf(fragment: Fragment, isKept: (piece: Piece, index: number) => boolean): Fragment {
  const pieces = fragment.pieces.filter(isKept);
  const lines = pieces.filter(isSignificant).map(({ words }) => words.join(" "));
  const { terms, weight } = parseFragment(lines.join("\n"));
  return { ...fragment, pieces, terms, weight };
}

/** A class of another name was only modelled on this file: `class MyTill` is the author's own. */
function isOtherType(quote: BlockQuote, { text }: Source): boolean {
  const types = typeNamesIn(fragmentOf(quote).source);
  return types.length > 0 && !types.some((type) => text.includes(type));
}

interface Chain {
  piece: Piece;
  end: number;
  previous: Chain | undefined;
}

/** The most pieces that stand in the source in their own order. `chains[n]` is the chain of n + 1 that ends first. */
function longestInOrder(pieces: Piece[], source: Source): Piece[] {
  const chains: Chain[] = [];
  for (const piece of pieces) {
    for (const start of source.find(piece.words).reverse()) {
      const length = firstIndex(chains.length, (i) => (chains[i] as Chain).end > start);
      const end = start + piece.words.length;
      if (end < (chains[length]?.end ?? Number.POSITIVE_INFINITY))
        chains[length] = { piece, end, previous: chains[length - 1] };
    }
  }
  const longest: Piece[] = [];
  for (let chain = chains.at(-1); chain; chain = chain.previous) longest.push(chain.piece);
  return longest.reverse();
}

/** Describes the file that has most of a quote's lines, for `explain`. */
export async function nearestCode(
  fragment: Fragment,
  { snapshot }: Baseline,
  scope: Scope,
): Promise<string | undefined> {
  const pieces = fragment.pieces.filter(isSignificant);
  const scored = (await likeliestFiles(pieces, snapshot, scope)).map((file) => {
    const places = pieces.map((piece) => file.source.find(piece.words));
    return { file, places, standing: places.filter(({ length }) => length) };
  });
  const [nearest] = best(scored, ({ standing }) => standing.length);
  if (!nearest?.standing.length) return undefined;
  const { file, places, standing } = nearest;
  const [[rarest = 0] = []] = best(standing, ({ length }) => -length);
  const lacking = pieces.find((_, i) => !places[i]?.length);
  const rest = lacking ? `lacks \`${fragment.source.render(lacking)}\`` : "has them in another order";
  return `${file.path}:${file.source.lineOf(rarest)} has ${standing.length} of its ${pieces.length} lines, and ${rest}`;
}
