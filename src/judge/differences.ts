import { operandsOf, polarityOf, unwrapped } from "../java/conditions.js";
import { keyOf, type Stretch, stretchOf } from "../java/node.js";
import { without } from "../support/collections.js";

import { code, listed } from "../support/words.js";

const shown = (stretches: Stretch[]): string =>
  listed(stretches.map((stretch) => code(stretch.source.render(stretch))));

/** What only one side has. */
export function unshared(before: Stretch[], after: Stretch[]): { lost: Stretch[]; gained: Stretch[] } {
  return { lost: without(before, after, keyOf), gained: without(after, before, keyOf) };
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

/** The part in which two stretches differ, widened to whole words and calls. */
export function describeEdit(before: Stretch, after: Stretch): string {
  const [a, b] = [before.source.wordsIn(before), after.source.wordsIn(after)];
  let [start, tail] = [0, 0];
  while (start < a.length && start < b.length && a[start] === b[start]) start++;
  while (tail < a.length - start && tail < b.length - start && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  // `@A @B` against `@A` shares an "@" that belongs to what was added.
  if (a[start - 1] === "@" && tail && (start + tail === a.length || start + tail === b.length)) {
    const longer = a.length > b.length ? a : b;
    if (longer.at(-1 - tail) === "@") [start, tail] = [start - 1, tail + 1];
  }
  const middle = (stretch: Stretch): Stretch[] =>
    stretch.start + start < stretch.end - tail
      ? [{ ...stretch, start: stretch.start + start, end: stretch.end - tail }]
      : [];
  const isShort = Math.max(a.length, b.length) - start - tail <= 30;
  return isShort ? gainsAndLosses(middle(after), middle(before)) || "changed" : "changed in several places";
}
