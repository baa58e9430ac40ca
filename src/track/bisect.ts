/** This many items are tested one by one, so that a short history is read exactly. */
export const TESTED_IN_FULL = 8;

/**
 * How many items in a row, from the first, pass a costly test. Past the first few, it tests those at 16, 32, 64…
 * and bisects back from the first that fails. Items between two that pass are taken to pass.
 */
export async function streakOf<T>(
  items: readonly T[],
  passes: (item: T) => Promise<boolean>,
): Promise<number> {
  let [least, most] = [0, items.length];
  while (least < most) {
    const hasFailed = most < items.length;
    const ahead = least < TESTED_IN_FULL ? least : Math.min(2 * least, most) - 1;
    const at = hasFailed ? (least + most) >>> 1 : ahead;
    if (await passes(items[at] as T)) least = at + 1;
    else most = at;
  }
  return least;
}

/**
 * The state of history in which a test that holds at `tip` came to hold. `parentsOf` gives the states that one
 * was made from, the main line first. Nothing if the test has held for as far back as they go.
 */
export async function turningPoint<T>(
  tip: T,
  parentsOf: (state: T) => readonly T[],
  holds: (state: T) => Promise<boolean>,
): Promise<T | undefined> {
  const line = [tip];
  for (let [parent] = parentsOf(tip); parent !== undefined; [parent] = parentsOf(parent)) line.push(parent);
  const turned = line[await streakOf(line.slice(1), holds)] as T;
  if (turned === line.at(-1)) return undefined;
  // A merge only brings a change in. Its cause lies on the side that had it already.
  for (const side of parentsOf(turned).slice(1))
    if (await holds(side)) return (await turningPoint(side, parentsOf, holds)) ?? turned;
  return turned;
}
