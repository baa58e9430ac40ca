import { proseWords } from "../java/comments.js";
import type { View } from "../judge/verdict.js";
import type { Snippet } from "../report/schema.js";
import { groupBy, memoizedPair, unique } from "../support/collections.js";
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

/** The tokens of a view, or its words if it is all comment. */
function wordsOf({ file: { source }, start, end }: View): Word[] {
  const tokens = indexesOf({ start: source.tokenFrom(start), end: source.tokenFrom(end) });
  if (!tokens.length) return proseWords(source.text.slice(start, end), start);
  return tokens.map((token) => ({
    word: source.words[token] as string,
    start: source.startOf(token),
    end: source.endOf(token),
  }));
}

/** The code then and now, cut down to the lines around what changed, with the changed tokens marked. */
export const snippetsOf = (before: View | undefined, after: View | undefined): Snippets =>
  before && after
    ? compared(before, after)
    : { before: before && snippet(before, [], []), after: after && snippet(after, [], []) };

const compared = memoizedPair((before: View, after: View): Snippets => {
  const [a, b] = [wordsOf(before), wordsOf(after)];
  const images = alignWords(
    a.map(({ word }) => word),
    b.map(({ word }) => word),
  );
  const kept = new Set(images);
  const [lost, gained] = [a.filter((_, i) => images[i] === -1), b.filter((_, j) => !kept.has(j))];
  // Where only one side has something, the other shows the place at which it is missing.
  const seams = [...images.entries()].filter(
    ([i, j]) => j >= 0 && (i ? images[i - 1] !== j - 1 || !j : j > 0),
  );
  return {
    before: snippet(
      before,
      lost,
      seams.flatMap(([i]) => a[i] ?? []),
    ),
    after: snippet(
      after,
      gained,
      seams.flatMap(([, j]) => b[j] ?? []),
    ),
  };
});

function snippet({ file: { path, source }, start, end }: View, changed: Range[], seams: Range[]): Snippet {
  const [first, last] = [source.lineAt(start), source.lineAt(Math.max(start, end - 1))];
  const marks = groupBy(changed, (word) => source.lineAt(word.start));
  const focus = [...marks.keys(), ...seams.map((word) => source.lineAt(word.start))];
  const numbers =
    last - first < FEW_LINES || !focus.length
      ? indexesOf({ start: first, end: Math.min(last + 1, first + FEW_LINES) })
      : focus.flatMap((line) => [line - 1, line, line + 1]);
  const lines = unique(numbers)
    .filter((line) => first <= line && line <= last)
    .sort((x, y) => x - y)
    .slice(0, MOST_LINES);
  return {
    path,
    column: start - source.lineStart(first) + 1,
    lines: lines.map((number) => {
      const text = clipped(source.lineText(number).trimEnd(), MAX_WIDTH);
      const offset = source.lineStart(number);
      // Marks that only a space parts are one.
      const joined = merged(
        (marks.get(number) ?? []).map((word) => ({ start: word.start - offset, end: word.end - offset + 1 })),
      );
      return {
        number,
        text,
        marks: joined
          .filter((mark) => mark.end - 1 <= text.length)
          .map((mark): [number, number] => [mark.start, mark.end - 1]),
      };
    }),
  };
}
