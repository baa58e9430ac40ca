import type { Range } from "../support/range.js";

/** The items of these lists as the document has them. Of two that start together, the longer is first. */
export const inOrder = <T extends Range>(...lists: T[][]): T[] =>
  lists.flat().sort((a, b) => a.start - b.start || b.end - a.end);

/** The same, without those that start inside an earlier one. */
export function withoutOverlaps<T extends Range>(...lists: T[][]): T[] {
  const kept: T[] = [];
  for (const item of inOrder(...lists)) if (item.start >= (kept.at(-1)?.end ?? 0)) kept.push(item);
  return kept;
}
