import { proseWords } from "../java/comments.js";
import type { Source } from "../java/source.js";
import type { View } from "../judge/verdict.js";
import type { Snippet } from "../report/schema.js";
import { cached, groupBy, sameItems, unique } from "../support/collections.js";
import { derivedPair } from "../support/memo.js";
import { indexesOf, merged, type Range } from "../support/range.js";
import { clipped } from "../support/words.js";
import { alignWords } from "../track/pairing.js";

type Word = Range & { word: string };

interface Snippets {
  before?: Snippet;
  after?: Snippet;
}

const MOST_LINES = 14;
/** A view no longer than this is shown whole. */
const FEW_LINES = 7;
const MAX_WIDTH = 300;
/** How much of a long line is kept before its first change. */
const LEAD_IN = 60;

/** The code then and now, cut down to the lines around what changed, with the changed tokens marked. */
export function snippetsOf(before: View | undefined, after: View | undefined): Snippets {
  if (!before || !after)
    return { before: before && snippet(before, [], []), after: after && snippet(after, [], []) };
  const key = [before, after].map(({ file, start, end }) => `${file.path} ${start} ${end}`).join("\n");
  return cached(comparisonsOf(before.file.source, after.file.source), key, () => compared(before, after));
}

/** Many citations show the same change, and aligning a long method is costly. */
const comparisonsOf = derivedPair((_before: Source, _after: Source) => new Map<string, Snippets>());

const tokensOf = ({ file: { source }, start, end }: View): Word[] =>
  indexesOf({ start: source.tokenFrom(start), end: source.tokenFrom(end) }).map((token) => ({
    word: source.words[token] as string,
    start: source.startOf(token),
    end: source.endOf(token),
  }));

const proseOf = ({ file: { source }, start, end }: View): Word[] =>
  proseWords(source.text.slice(start, end), start);

const spellings = (words: Word[]): string[] => words.map(({ word }) => word);

/** The tokens of two views. If those are the same, the change is in a comment, so their words. */
function wordsToCompare(before: View, after: View): [Word[], Word[]] {
  const [a, b] = [tokensOf(before), tokensOf(after)];
  if (sameItems(spellings(a), spellings(b))) return [proseOf(before), proseOf(after)];
  return [a.length ? a : proseOf(before), b.length ? b : proseOf(after)];
}

function compared(before: View, after: View): Snippets {
  const [a, b] = wordsToCompare(before, after);
  const images = alignWords(spellings(a), spellings(b));
  const kept = new Set(images);
  const [lost, gained] = [a.filter((_, i) => images[i] === -1), b.filter((_, j) => !kept.has(j))];
  // A seam is the first shared word after a change. Where only one side has something, the other shows its seam.
  const seams = [...images.entries()].filter(
    ([i, j]) => j >= 0 && (i ? images[i - 1] !== j - 1 || !j : j > 0),
  );
  const [seamsBefore, seamsAfter] = [
    seams.flatMap(([i]) => a[i] ?? []),
    seams.flatMap(([, j]) => b[j] ?? []),
  ];
  // What is added at the very end has no word after it.
  const orLast = (some: Word[], all: Word[]): Word[] =>
    some.length || !(lost.length || gained.length) ? some : all.slice(-1);
  return {
    before: snippet(before, lost, orLast(seamsBefore, a)),
    after: snippet(after, gained, orLast(seamsAfter, b)),
  };
}

function snippet({ file: { path, source }, start, end }: View, changed: Range[], seams: Range[]): Snippet {
  const [line, endLine] = [source.lineAt(start), source.lineAt(Math.max(start, end - 1))];
  const marks = groupBy(changed, (word) => source.lineAt(word.start));
  const focus = unique([...marks.keys(), ...seams.map((word) => source.lineAt(word.start))]);
  // Changed lines come first, so that their neighbours are what is dropped for length.
  const wanted =
    endLine - line < FEW_LINES || !focus.length
      ? indexesOf({ start: line, end: line + FEW_LINES })
      : [...focus, ...focus.flatMap((number) => [number - 1, number + 1])];
  const lines = unique(wanted)
    .filter((number) => line <= number && number <= endLine)
    .slice(0, MOST_LINES)
    .sort((x, y) => x - y)
    .map((number) => markedLine(source, number, marks.get(number) ?? []));
  return { path, column: start - source.lineStart(line) + 1, line, endLine, lines };
}

function markedLine(source: Source, number: number, changed: Range[]): Snippet["lines"][number] {
  const whole = source.lineText(number).trimEnd();
  const lineStart = source.lineStart(number);
  const firstChange = (changed[0]?.start ?? lineStart) - lineStart;
  const skipped = whole.length > MAX_WIDTH ? Math.max(0, firstChange - LEAD_IN) : 0;
  const text = clipped(skipped ? `…${whole.slice(skipped + 1)}` : whole, MAX_WIDTH).toWellFormed();
  const offset = lineStart + skipped;
  // Each is made one longer for the merge, so that marks which only a space parts become one.
  const marks = merged(changed.map(({ start, end }) => ({ start: start - offset, end: end - offset + 1 })))
    .filter(({ start }) => start < text.length)
    .map(({ start, end }): [number, number] => [start, Math.min(end - 1, text.length)]);
  return { number, text, skipped: skipped || undefined, marks };
}
