import { diffArrays } from "diff";
import type { Node } from "../java/node.js";
import { derived } from "../support/memo.js";

export interface Scored<T> {
  before: T;
  after: T;
  score: number;
}

/** Past this many comparisons, the pairing is skipped and the code counts as not found. */
const MOST_CELLS = 1_000_000;
/** Past this many edits, only the words that two lists start and end with are aligned. */
const MOST_EDITS = 800;

/** One-to-one pairs, best first. A pair counts only if it leads every rival of either side by `margin`. */
export function pairByScore<T>(
  befores: T[],
  afters: T[],
  scoreOf: (a: T, b: T) => number,
  least: number,
  margin: number,
): Scored<T>[] {
  if (befores.length * afters.length > MOST_CELLS) return [];
  const candidates: Scored<T>[] = [];
  for (const before of befores) {
    for (const after of afters) {
      const score = scoreOf(before, after);
      if (score >= least - margin) candidates.push({ before, after, score });
    }
  }
  candidates.sort((a, b) => b.score - a.score);
  const taken = new Set<T>();
  const isFree = ({ before, after }: Scored<T>): boolean => !taken.has(before) && !taken.has(after);
  return candidates.filter((pair, i) => {
    if (pair.score < least || !isFree(pair)) return false;
    let isContested = false;
    for (let j = i + 1; !isContested && (candidates[j]?.score ?? -1) > pair.score - margin; j++) {
      const rival = candidates[j] as Scored<T>;
      isContested = (rival.before === pair.before || rival.after === pair.after) && isFree(rival);
    }
    taken.add(pair.before).add(pair.after);
    return !isContested;
  });
}

/** The pairs with the highest total score that keep the order of both lists. A score of 0 is no pair. */
export function pairInOrder<T>(befores: T[], afters: T[], scoreOf: (a: T, b: T) => number): Scored<T>[] {
  const width = afters.length + 1;
  if (befores.length * width > MOST_CELLS) return [];
  const totals = new Float64Array((befores.length + 1) * width);
  const total = (i: number, j: number): number => totals[i * width + j] as number;
  for (let i = befores.length - 1; i >= 0; i--) {
    for (let j = afters.length - 1; j >= 0; j--) {
      const score = scoreOf(befores[i] as T, afters[j] as T);
      totals[i * width + j] = Math.max(total(i + 1, j), total(i, j + 1), score + total(i + 1, j + 1));
    }
  }
  const pairs: Scored<T>[] = [];
  for (let i = 0, j = 0; i < befores.length && j < afters.length; ) {
    const [before, after] = [befores[i] as T, afters[j] as T];
    const score = scoreOf(before, after);
    if (score > 0 && total(i, j) === score + total(i + 1, j + 1)) {
      pairs.push({ before, after, score });
      [i, j] = [i + 1, j + 1];
    } else if (total(i, j) === total(i + 1, j)) i++;
    else j++;
  }
  return pairs;
}

/** For each word of `a`, its index in `b`, or -1 if it is not in their longest common subsequence. */
export function alignWords(a: readonly string[], b: readonly string[]): Int32Array {
  const images = new Int32Array(a.length).fill(-1);
  let [start, endA, endB] = [0, a.length, b.length];
  for (; start < endA && start < endB && a[start] === b[start]; start++) images[start] = start;
  while (endA > start && endB > start && a[endA - 1] === b[endB - 1]) images[--endA] = --endB;
  let [i, j] = [start, start];
  const isOneUsedUp = endA === start || endB === start;
  const parts = isOneUsedUp
    ? []
    : diffArrays(a.slice(start, endA), b.slice(start, endB), { maxEditLength: MOST_EDITS });
  for (const { added, removed, count } of parts ?? []) {
    if (added) j += count;
    else if (removed) i += count;
    else for (let k = 0; k < count; k++) images[i++] = j++;
  }
  return images;
}

const positions = derived((owner: Node) => new Map(owner.children.map((child, i) => [child, i])));

/** The node just before (-1) or after (1) this one, under the same parent. */
export function neighbourOf(node: Node, side: number): Node | undefined {
  const { parent } = node;
  return parent?.children[(positions(parent).get(node) ?? 0) + side];
}
