import type { Change } from "../git/history.js";
import { streakOf, TESTED_IN_FULL } from "./bisect.js";
import type { CodeHistory, Step } from "./code-history.js";
import { CodeText, type WatchedPart } from "./code-text.js";
import { type Counterpart, continued, findInVersion } from "./counterpart.js";
import { turningChange } from "./file-versions.js";

/** It is given nothing where the code is gone. It must not keep what it is given, which holds a whole parsed file. */
export type CounterpartTest = (counterpart: Counterpart | undefined) => boolean;

type Parse = () => Promise<Counterpart | undefined>;

/** The change from which on a test has held that fails at the baseline and holds at the head. History must have a step. */
export async function findCause(
  history: CodeHistory,
  atBaseline: Counterpart,
  atHead: Counterpart | undefined,
  watch: WatchedPart,
  holds: CounterpartTest,
): Promise<Change> {
  const { timeline, steps } = history;
  const ends = [atBaseline, atHead].map((end) =>
    end?.nodes.size === atBaseline.nodes.size
      ? { path: end.file.path, text: CodeText.ofMembers(end, watch) }
      : undefined,
  );
  // A version that has the text of one end, and not of the other, is judged as that end is, without being parsed.
  const holdsAt = async (version: Pick<Change, "path" | "blob">, parse: Parse): Promise<boolean> => {
    const [isAsBefore, isAsNow] = await Promise.all(
      ends.map(async (end) => end?.path === version.path && timeline.hasText(version, end.text)),
    );
    return isAsBefore === isAsNow ? holds(await parse()) : !!isAsNow;
  };

  const earlier = [...steps.entries()].slice(0, -1).reverse();
  const holdsAfter = ([index, { bookmark, change }]: [number, Step]): Promise<boolean> =>
    holdsAt(bookmark ?? change, () => history.counterpartAt(index));
  // The cause is most often the change that gave the cited lines their present text, which takes no parsing to find.
  const present = atHead && CodeText.ofNodes(atHead);
  const asNow = present ? await streakOf(earlier, ([, { change }]) => timeline.hasText(change, present)) : 0;
  const guess = asNow > TESTED_IN_FULL ? earlier[asNow - 1] : undefined;
  const rest = guess && (await holdsAfter(guess)) ? earlier.slice(asNow) : earlier;
  const index = rest.length - (await streakOf(rest, holdsAfter));
  const found = steps[index]?.change as Change;
  const before = found.before.length > 1 && (await history.counterpartAt(index - 1));
  if (!before) return found;

  // The step is a merge, so the cause may be on the side that the steps do not go along.
  const { path } = found;
  const parse = async (blob: string): Promise<Counterpart | undefined> =>
    continued(before, findInVersion([...before.nodes.values()], await timeline.codebase.file(path, blob)));
  const holdsOf = async (blob: string | undefined): Promise<boolean> =>
    !!blob && holdsAt({ path, blob }, () => parse(blob));
  const changes = await timeline.changesOf(path);
  return (
    (await turningChange(changes.slice(changes.indexOf(found)), found.blob, holdsOf, atBaseline.file)) ??
    found
  );
}
