import type { Baseline } from "../baseline/baseline.js";
import { type CodeFile, isTestPath } from "../code/codebase.js";
import { searchWords } from "../code/search.js";
import type { BlockQuote, InlineQuote, Quote } from "../documents/citation.js";
import { startsType } from "../java/declarations.js";
import { type Fragment, parseFragment } from "../java/fragment.js";
import { isIdentifier } from "../java/lexer.js";
import type { Source } from "../java/source.js";
import { best, groupBy, memoized, sum } from "../support/collections.js";
import { derived } from "../support/memo.js";
import { stem } from "../support/paths.js";
import { indexesOf, rangesIn } from "../support/range.js";
import { squeezed } from "../support/words.js";
import { type CodeAnchor, type Resolution, unresolved } from "./anchor.js";
import { isSignificant, type Match, matchFragment } from "./match.js";
import type { Scope } from "./scope.js";

export const fragmentOf: (quote: Quote) => Fragment = memoized((quote) => parseFragment(quote.code));

/** A quote whose words are in more files than this is not about any one of them. */
export const MOST_CANDIDATES = 150;

// The weights that a quote needs, as `Fragment.weight` counts: `if (!lock.held()) {` has 1.6.
const IN_A_CITED_FILE = 1.5;
export const ANYWHERE = 4;
const MOST_TERMS = 16;
const MIN_TEXT_LINE = 20;
const TOO_PLAIN = "it is too plain to be told from an example";

/** The words by which a fragment's file can be found. */
export const wordsToSearch: (fragment: Fragment) => string[] = derived(({ terms, pieces, source }) => {
  if (pieces.some(isSignificant)) return searchWords(terms.slice(0, MOST_TERMS).join(" "));
  // A quote may cut or re-wrap a comment, and may have a first line of the author's.
  const comment = best(source.comments, ({ start, end }) => end - start)[0];
  return searchWords(source.text.slice(comment?.start, comment?.end)).filter((word) =>
    /^[\w가-힣]+$/.test(word),
  );
});

function weightOf(fragment: Fragment, match: Match): number {
  return (
    fragment.weight + sum(match.comments, ({ phrases }) => sum(phrases, ({ start, end }) => end - start) / 2)
  );
}

/** Each gap is a chance for unrelated lines to line up, and tests are full of lines that examples have too. */
function weightNeeded(quote: Quote, file: CodeFile, match: Match, scope: Scope): number {
  const named = match.runs.filter((run) => file.source.wordsIn(run).some(isIdentifier));
  const gaps = Math.min(4, Math.max(0, named.length - 1));
  const declaresIt = fragmentOf(quote).source.words.some(
    (_, i, words) => startsType(words, i) && words[i + 1] === stem(file.path),
  );
  if (declaresIt || scope.isNamedAt(quote, file.path)) return IN_A_CITED_FILE;
  if (scope.isPinned && scope.cites(file.path)) return IN_A_CITED_FILE + gaps / 2;
  if (quote.form === "inline")
    return scope.filesNear(quote, scope.sectionAround(quote.start)).includes(file.path)
      ? ANYWHERE
      : 2 * ANYWHERE;
  if (isTestPath(file.path) && !scope.cites(file.path)) return ANYWHERE + 2 + 2 * gaps;
  // A document with a pin is about the code, and has few examples.
  return scope.isPinned ? (ANYWHERE + gaps) / 2 : ANYWHERE + gaps;
}

export async function resolveQuote(
  quote: BlockQuote | InlineQuote,
  baseline: Baseline,
  scope: Scope,
): Promise<Resolution> {
  const { codebase } = scope;
  const fragment = fragmentOf(quote);
  const code = fragment.pieces.filter(isSignificant);
  if (code.length && code.every(({ words }) => words[0] === "import" || words[0] === "package")) {
    return unresolved("unfit", "imports alone stand in too many files");
  }
  if (quote.form === "block" && fragment.weight < IN_A_CITED_FILE && !fragment.comments.length)
    return unresolved("unfit", TOO_PLAIN);
  const nearLine = rangesIn(scope.cited, quote).flatMap(({ citation }) =>
    citation.kind === "line" ? citation.line : [],
  )[0];
  let isTooPlain = false;
  const matchesIn = async (paths: string[]): Promise<{ path: string; file: CodeFile; match: Match }[]> =>
    (await codebase.filesAt(baseline.snapshot, paths)).flatMap((file) => {
      const match = file.source.isJava ? matchFragment(fragment, file.source, nearLine) : undefined;
      if (!match || (quote.form === "inline" && match.isRepeated)) return [];
      const isDistinctive = weightOf(fragment, match) >= weightNeeded(quote, file, match, scope);
      isTooPlain ||= !isDistinctive;
      return isDistinctive ? { path: file.path, file, match } : [];
    });

  const paths = await codebase.java.holding(baseline.snapshot, wordsToSearch(fragment));
  const isWorthReading =
    paths.length <= MOST_CANDIDATES && (quote.form === "block" || fragment.weight >= 2 * ANYWHERE);
  const isKnown = (path: string): boolean => scope.cites(path) || scope.isNamedAt(quote, path);
  const known = await matchesIn(paths.filter(isKnown));
  // A quote with no gap, in a file that the document points to, needs no other to be read.
  const isSettled = known.some(({ match }) => match.runs.length <= 1);
  const others = isSettled || !isWorthReading ? [] : paths.filter((path) => !isKnown(path));
  const found = [...known, ...(await matchesIn(others))];
  if (!found.length) {
    const line = quote.form === "inline" ? await resolveTextLine(quote, baseline, scope) : undefined;
    if (line) return line;
    if (isTooPlain) return unresolved("ambiguous", TOO_PLAIN);
    return {
      ...unresolved("absent", "no file has all of its lines in order"),
      nearest: () => nearestCode(fragment, baseline, scope),
    };
  }
  const named = found.filter(({ path }) => scope.isNamedAt(quote, path));
  const chosen = scope.choose(
    best(named.length ? named : found, ({ match }) => -match.runs.length),
    quote,
  );
  if ("kind" in chosen) return chosen;
  const { file, match } = chosen;
  const why =
    found.length > 1
      ? `of ${found.length} files with its text, the document points to this one`
      : "its text stands in this file";
  const repeated = match.isRepeated ? fragment : undefined;
  return {
    kind: "code",
    baseline,
    file,
    lines: match.lines,
    runs: match.runs,
    comments: match.comments,
    repeated,
    why,
  };
}

const linesByText = derived((source: Source) =>
  groupBy(indexesOf({ start: 1, end: source.lineCount + 1 }), (line) => squeezed(source.lineText(line))),
);

/** A code span that is one whole line of exactly one other text file. */
async function resolveTextLine(
  quote: InlineQuote,
  baseline: Baseline,
  scope: Scope,
): Promise<CodeAnchor | undefined> {
  const words = searchWords(quote.code);
  if (quote.code.length < MIN_TEXT_LINE || words.length < 2) return undefined;
  // Documents copy examples from one another, so only one with a pin is taken to cite another.
  const { settings, prose } = scope.codebase;
  const holders = await Promise.all(
    (scope.isPinned ? [settings, prose] : [settings]).map((search) =>
      search.holding(baseline.snapshot, words),
    ),
  );
  const paths = holders.flat().filter((path) => path !== scope.documentPath);
  const files = paths.length > MOST_CANDIDATES ? [] : await scope.codebase.filesAt(baseline.snapshot, paths);
  const found = files.flatMap((file) =>
    (linesByText(file.source).get(squeezed(quote.code)) ?? []).map((line) => ({ file, line })),
  );
  const [first] = found;
  if (!first || found.length > 1) return undefined;
  const lines = { line: first.line, endLine: first.line };
  const runs = [first.file.source.tokensOn(lines)];
  return {
    kind: "code",
    baseline,
    file: first.file,
    lines,
    runs,
    comments: [],
    why: "it is a whole line of this file and of no other",
  };
}

/** The file that has most of a quote's lines. */
async function nearestCode(
  fragment: Fragment,
  { snapshot }: Baseline,
  { codebase }: Scope,
): Promise<string | undefined> {
  const pieces = fragment.pieces.filter(isSignificant);
  const holders = await Promise.all(
    pieces.map(({ words }) => codebase.java.holding(snapshot, searchWords(words.join(" ")))),
  );
  const votes = groupBy(holders.filter((paths) => paths.length <= MOST_CANDIDATES).flat(), (path) => path);
  const likeliest = [...votes].sort(([, a], [, b]) => b.length - a.length).map(([path]) => path);
  const scored = (await codebase.filesAt(snapshot, likeliest.slice(0, 5))).map((file) => {
    const places = pieces.map((piece) => file.source.find(piece.words));
    return { file, places, count: places.filter(({ length }) => length).length };
  });
  const [nearest] = best(scored, ({ count }) => count);
  if (!nearest?.count) return undefined;
  const { file, places, count } = nearest;
  const [[token = 0] = []] = best(
    places.filter(({ length }) => length),
    ({ length }) => -length,
  );
  const lacking = pieces.find((_, i) => !places[i]?.length);
  const rest = lacking ? `lacks \`${fragment.source.render(lacking)}\`` : "has them in another order";
  return `${file.path}:${file.source.lineOf(token)} has ${count} of its ${pieces.length} lines, and ${rest}`;
}
