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
