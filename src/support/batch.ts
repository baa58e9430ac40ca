import { setImmediate as nextTurn } from "node:timers/promises";

/**
 * Turns work that is cheap in bulk, such as a git process, into a call for one key.
 * Keys gather until `ready` settles and the batch before has ended.
 */
export function batched<K, R>(
  load: (keys: K[]) => Promise<R>,
  ready: () => Promise<unknown>,
): (key: K) => Promise<R> {
  let gathering: { keys: Set<K>; result: Promise<R> } | undefined;
  let previous: Promise<unknown> = Promise.resolve();
  return (key) => {
    if (!gathering) {
      const keys = new Set<K>();
      const result = previous.then(ready).then(() => {
        gathering = undefined;
        return load([...keys]);
      });
      previous = result.catch(() => undefined);
      gathering = { keys, result };
    }
    gathering.keys.add(key);
    return gathering.result;
  };
}

const ITEMS_PER_TURN = 20;

/**
 * Like `Promise.all` over a `map`, but starts only a few items in each turn of the event loop. Those that need
 * nothing from git end while their data is still in the processor's cache, git's answers are taken meanwhile,
 * and syntax trees are freed.
 */
export async function mapInTurns<T, R>(items: readonly T[], work: (item: T) => Promise<R>): Promise<R[]> {
  const results: Promise<R>[] = [];
  for (const item of items) {
    if (results.length && results.length % ITEMS_PER_TURN === 0) await nextTurn();
    const result = work(item);
    // A failure is reported below, and must not count as unhandled until then.
    result.catch(() => undefined);
    results.push(result);
  }
  return Promise.all(results);
}

export async function filterInTurns<T>(
  items: readonly T[],
  test: (item: T) => Promise<boolean>,
): Promise<T[]> {
  const passes = await mapInTurns(items, test);
  return items.filter((_, i) => passes[i]);
}
