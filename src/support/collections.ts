interface Store<K, V> {
  has(key: K): boolean;
  get(key: K): V | undefined;
  set(key: K, value: V): unknown;
}

/** The stored value, made and stored on first use. */
export function cached<K, V>(store: Store<K, V>, key: K, make: () => V): V {
  const known = store.get(key);
  if (known !== undefined || store.has(key)) return known as V;
  const value = make();
  store.set(key, value);
  return value;
}

/** Remembers a function's results for as long as its argument lives. */
export function memoized<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  const results = new WeakMap<K, V>();
  return (key) => results.get(key) ?? cached(results, key, () => compute(key));
}

export function memoizedPair<A extends object, B extends object, V>(
  compute: (a: A, b: B) => V,
): (a: A, b: B) => V {
  const resultsFor = memoized((_a: A) => new WeakMap<B, V>());
  return (a, b) => resultsFor(a).get(b) ?? cached(resultsFor(a), b, () => compute(a, b));
}

export function once<V>(make: () => V): () => V {
  let made: { value: V } | undefined;
  return () => {
    made ??= { value: make() };
    return made.value;
  };
}

export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T, index: number) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  let index = 0;
  for (const item of items) {
    const key = keyOf(item, index++);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export const chunksOf = <T>(items: readonly T[], size: number): T[][] => [
  ...groupBy(items, (_, i) => Math.floor(i / size)).values(),
];

export const unique = <T>(items: Iterable<T>): T[] => [...new Set(items)];

/** The first item of each key. */
export const uniqueBy = <T>(items: Iterable<T>, keyOf: (item: T) => unknown): T[] =>
  [...groupBy(items, keyOf).values()].map((group) => group[0] as T);

export const isDefined = <T>(value: T | undefined | null): value is T =>
  value !== undefined && value !== null;

export const sum = <T>(items: readonly T[], amount: (item: T) => number): number =>
  items.reduce((total, item) => total + amount(item), 0);

export const only = <T>(items: readonly T[]): T | undefined => (items.length === 1 ? items[0] : undefined);

export const sameItems = <T>(a: readonly T[], b: readonly T[]): boolean =>
  a.length === b.length && a.every((item, i) => item === b[i]);

/** Every item that has the highest score, in their order. */
export function best<T>(items: readonly T[], scoreOf: (item: T) => number): T[] {
  const scores = items.map(scoreOf);
  const highest = scores.reduce((a, b) => Math.max(a, b), Number.NEGATIVE_INFINITY);
  return items.filter((_, i) => scores[i] === highest);
}

/** The items of `a` that `b` lacks, counting repeats. */
export function without<T>(a: readonly T[], b: readonly T[], keyOf: (item: T) => unknown = (x) => x): T[] {
  const spare = groupBy(b, keyOf);
  return a.filter((item) => !spare.get(keyOf(item))?.splice(-1).length);
}

/** The first index in [0, length) that passes a test which, once true, stays true; else `length`. */
export function firstIndex(length: number, passes: (index: number) => boolean): number {
  let low = 0;
  let high = length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** How many of some rising numbers are at most `limit`. */
export function countUpTo(rising: ArrayLike<number>, limit: number): number {
  // This runs for each node of each tree, and `firstIndex` would call a function for each step.
  let low = 0;
  for (let high = rising.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if ((rising[middle] as number) > limit) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Code-unit order, which unlike `localeCompare` is the same on every machine. */
export const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

/** An object whose keys are in order, so that equal contents give equal JSON. */
export const sortedRecord = <V>(entries: Iterable<[string, V]>): Record<string, V> =>
  Object.fromEntries([...entries].sort(([a], [b]) => compareText(a, b)));

/** Sorts in place. */
export const inOrderOfPaths = <T extends { path: string }>(items: T[]): T[] =>
  items.sort((a, b) => compareText(a.path, b.path));
