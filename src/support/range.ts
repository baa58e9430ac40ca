import { firstIndex } from "./collections.js";

/** Characters of a text, or tokens of a source file. `end` is exclusive. */
export interface Range {
  start: number;
  end: number;
}

export const sizeOf = (range: Range): number => range.end - range.start;

export const overlaps = (a: Range, b: Range): boolean => a.start < b.end && b.start < a.end;

export const contains = (outer: Range, inner: Range): boolean =>
  outer.start <= inner.start && inner.end <= outer.end;

export const holds = (range: Range, index: number): boolean => range.start <= index && index < range.end;

export const indexesOf = (range: Range): number[] => indexesIn([range]);

export function indexesIn(ranges: readonly Range[]): number[] {
  const indexes: number[] = [];
  for (const { start, end } of ranges) for (let i = start; i < end; i++) indexes.push(i);
  return indexes;
}

/** What is left of a range around some sorted ranges. */
export function gapsIn(outer: Range, taken: readonly Range[]): Range[] {
  const gaps: Range[] = [];
  let from = outer.start;
  for (const { start, end } of taken) {
    if (start >= outer.end) break;
    if (start > from) gaps.push({ start: from, end: start });
    from = Math.max(from, end);
  }
  if (from < outer.end) gaps.push({ start: from, end: outer.end });
  return gaps;
}

/** The least range around all of these. */
export function hull(ranges: readonly Range[]): Range | undefined {
  const first = ranges[0];
  if (!first) return undefined;
  let { start, end } = first;
  for (const range of ranges) {
    start = Math.min(start, range.start);
    end = Math.max(end, range.end);
  }
  return { start, end };
}

/** Sorts ranges, and joins those that touch. */
export function merged(ranges: readonly Range[]): Range[] {
  const result: Range[] = [];
  for (const { start, end } of ranges.toSorted((a, b) => a.start - b.start)) {
    const last = result.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else result.push({ start, end });
  }
  return result;
}

/** The last of some sorted ranges that starts at or before an offset. */
export const lastFrom = <T extends { start: number }>(ranges: readonly T[], offset: number): T | undefined =>
  ranges[firstIndex(ranges.length, (i) => (ranges[i] as T).start > offset) - 1];

/** The one of some sorted, separate ranges that holds an offset. */
export function rangeAt<T extends Range>(ranges: readonly T[], offset: number): T | undefined {
  const range = lastFrom(ranges, offset);
  return range && offset < range.end ? range : undefined;
}

/** Those of some sorted ranges that start inside `outer`. */
export function rangesIn<T extends { start: number }>(ranges: readonly T[], outer: Range): T[] {
  const from = (offset: number): number => firstIndex(ranges.length, (i) => (ranges[i] as T).start >= offset);
  return ranges.slice(from(outer.start), from(outer.end));
}
