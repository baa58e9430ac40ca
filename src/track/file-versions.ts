import type { Change } from "../git/history.js";
import { groupBy } from "../support/collections.js";
import { turningPoint } from "./bisect.js";

/** A file as it was at some time. It has no blob while it is absent, and no change if that is out of reach. */
interface FileVersion {
  blob: string | undefined;
  /** The index of the change that made it. */
  made: number | undefined;
}

/**
 * The change from which on a test has held of a file, given that it holds of `tip`.
 * `changes` are the file's, newest first. The search goes back no further than the version `floor`.
 */
export async function turningChange(
  changes: readonly Change[],
  tip: string | undefined,
  holds: (blob: string | undefined) => Promise<boolean>,
  floor?: Pick<Change, "blob">,
): Promise<Change | undefined> {
  const makers = groupBy(changes.keys(), (i) => changes[i]?.blob);
  const versionOf = (blob: string | undefined, olderThan: number): FileVersion => ({
    blob,
    made: floor && blob === floor.blob ? undefined : makers.get(blob)?.find((i) => i > olderThan),
  });
  const parentsOf = ({ made }: FileVersion): FileVersion[] => {
    if (made === undefined) return [];
    const { before } = changes[made] as Change;
    return (before.length ? before : [undefined]).map((blob) => versionOf(blob, made));
  };
  const turned = await turningPoint(versionOf(tip, -1), parentsOf, ({ blob }) => holds(blob));
  return changes[turned?.made ?? -1];
}
