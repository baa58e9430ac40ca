import { cached } from "./collections.js";

/**
 * What has been worked out from one object, such as the outline of a source file. The object holds its memo,
 * so evicting the object frees all of it, and no table outlives its workspace.
 */
export class Memo {
  readonly #values = new Map<object, unknown>();

  /** The value that is stored under `key`, made on first use. */
  get<V>(key: object, make: () => V): V {
    return cached(this.#values, key, make) as V;
  }
}

/** An object that has a memo, or a part of a source file, which shares the memo of that file. */
export type Memoizing = { readonly memo: Memo } | { readonly source: { readonly memo: Memo } };

/** The parts of a source live as long as it does, so weak keys would only slow the collector. */
const newTable = (): Map<object, unknown> => new Map();

/** A pure function of one object, whose result is kept in that object's memo. */
export function derived<K extends Memoizing, V>(compute: (key: K) => V): (key: K) => V {
  return (key) => {
    if ("memo" in key) return key.memo.get(compute, () => compute(key));
    const table = key.source.memo.get(compute, newTable) as Map<K, V>;
    return table.get(key) ?? cached(table, key, () => compute(key));
  };
}

/** The same for two objects. The result is kept with the first, for as long as the second lives. */
export function derivedPair<A extends Memoizing, B extends object, V>(
  compute: (a: A, b: B) => V,
): (a: A, b: B) => V {
  const tableOf = derived((_a: A) => new WeakMap<B, V>());
  return (a, b) => {
    const table = tableOf(a);
    return table.get(b) ?? cached(table, b, () => compute(a, b));
  };
}
