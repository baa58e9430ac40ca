import { operandsOf, polarityOf, unwrapped } from "../../java/conditions.js";
import { keyOf, type Stretch, stretchOf } from "../../java/node.js";
import { unique, without } from "../../support/collections.js";
import { holds, sizeOf } from "../../support/range.js";
import { clipped, code, listed, plural } from "../../support/words.js";
import { alignWords } from "../../track/pairing.js";

export const shown = (stretches: Stretch[]): string =>
  listed(
    unique(
      stretches.map((stretch) =>
        code(
          clipped(
            stretch.source.render({ ...stretch, end: Math.min(stretch.end, stretch.start + LONGEST_EDIT) }),
            LONGEST_PART,
          ),
        ),
      ),
    ),
  );

export interface Difference {
  lost: Stretch[];
  gained: Stretch[];
}

/** What only one side has. */
export function unshared(
  before: Stretch[],
  after: Stretch[],
  key: (stretch: Stretch) => string = keyOf,
): Difference {
  return { lost: without(before, after, key), gained: without(after, before, key) };
}

/** "gained `a` and lost `b`" */
export function gainsAndLosses(gained: Stretch[], lost: Stretch[]): string {
  if (gained.length === 1 && lost.length === 1) return `has ${shown(gained)} in place of ${shown(lost)}`;
  return [gained.length && `gained ${shown(gained)}`, lost.length && `lost ${shown(lost)}`]
    .filter(Boolean)
    .join(", and ");
}

/** Names the operands that were added, removed or flipped. */
export function describeConditions(lostConditions: Stretch[], gainedConditions: Stretch[]): string {
  const operands = (conditions: Stretch[]): Stretch[] =>
    conditions.flatMap(({ source, ...range }) =>
      operandsOf(source, range).map((operand) => stretchOf(source, operand)),
    );
  const { lost, gained } = unshared(operands(lostConditions), operands(gainedConditions));
  const flips = lost.flatMap((from) => {
    const was = polarityOf(from.source, from);
    const to = gained.find((other) => {
      const is = polarityOf(other.source, other);
      return is.key === was.key && is.isNegated !== was.isNegated;
    });
    return to ? { from, to } : [];
  });
  const flipped = new Set(flips.flatMap(({ from, to }) => [from, to]));
  const parts = [
    ...flips.slice(0, 3).map(({ from, to }) => `flipped ${shown([from])} to ${shown([to])}`),
    gainsAndLosses(
      gained.filter((operand) => !flipped.has(operand)),
      lost.filter((operand) => !flipped.has(operand)),
    ),
  ].filter(Boolean);
  const whole = gainedConditions.map(({ source, ...range }) => stretchOf(source, unwrapped(source, range)));
  return `condition ${parts.join(", and ") || `joins its operands in another way: ${shown(whole)}`}`;
}

/** Edits with fewer tokens than this between them are told as one. */
const CLOSE = 4;
const MOST_EDITS = 2;
/** More of an edit than this would not fit a message. */
const LONGEST_EDIT = 40;
const LONGEST_PART = 70;

/** Says in a few words how two stretches differ. */
export function describeEdit(before: Stretch, after: Stretch): string {
  const images = alignWords(before.source.wordsIn(before), after.source.wordsIn(after));
  const edits: [Stretch, Stretch][] = [];
  let i = before.start;
  let j = after.start;
  for (let index = 0; index <= images.length; index++) {
    const image = index < images.length ? (images[index] as number) : sizeOf(after);
    if (image < 0) continue;
    const nextI = before.start + index;
    const nextJ = after.start + image;
    const last = edits.at(-1);
    const isEdit = nextI > i || nextJ > j;
    if (isEdit && last && i - last[0].end < CLOSE) [last[0].end, last[1].end] = [nextI, nextJ];
    else if (isEdit)
      edits.push([
        stretchOf(before.source, { start: i, end: nextI }),
        stretchOf(after.source, { start: j, end: nextJ }),
      ]);
    i = nextI + 1;
    j = nextJ + 1;
  }
  if (!edits.length) return "changed";
  const filled = (edit: Stretch): Stretch[] => (sizeOf(edit) ? [edit] : []);
  // An edit of brackets or commas alone tells a reader least.
  const hasWord = (edit: [Stretch, Stretch]): boolean => edit.some((side) => /\w/.test(keyOf(side)));
  const told = [...edits.filter(hasWord), ...edits.filter((edit) => !hasWord(edit))].slice(0, MOST_EDITS);
  const parts = told
    .map((edit) => readable(edit, before))
    .map(([was, is]) => gainsAndLosses(filled(is), filled(was)));
  const rest = edits.length > told.length ? `, with ${plural(edits.length - told.length, "more edit")}` : "";
  return unique(parts).join(", and ") + rest;
}

/** Moves an edit's ends to where a reader would put them: `@B`, not `B @`; `f(a)`, not `f(a`. */
function readable([was, is]: [Stretch, Stretch], whole: Stretch): [Stretch, Stretch] {
  const shift = (edit: Stretch, start: number, end: number): Stretch => ({
    ...edit,
    start: edit.start + start,
    end: edit.end + end,
  });
  const sides = [was, is].filter(sizeOf);
  const wordAt = ({ source }: Stretch, token: number): string => source.words[token] ?? "";
  const [side] = sides as [Stretch];
  const startsBadly = was.start > whole.start && !/^[;{},(]$/.test(wordAt(side, side.start - 1));
  if (sides.length === 1 && startsBadly && wordAt(side, side.start - 1) === wordAt(side, side.end - 1))
    return readable([shift(was, -1, -1), shift(is, -1, -1)], whole);
  const isOpen = (edit: Stretch): boolean =>
    wordAt(edit, edit.end) === ")" && holds(edit, edit.source.partner(edit.end));
  return was.end < whole.end && sides.some(isOpen)
    ? readable([shift(was, 0, 1), shift(is, 0, 1)], whole)
    : [was, is];
}
