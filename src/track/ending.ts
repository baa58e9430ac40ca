import type { Repository } from "../git/repository.js";
import type { Snapshot } from "../git/snapshot.js";
import { CommitStretch } from "../git/stretch.js";
import { turningPoint } from "./bisect.js";
import { turningChange } from "./file-versions.js";
import type { Start, Timeline } from "./timeline.js";

// A key or a route is not followed as code is. It is looked up in whole revisions, and may have been in any file.

/** The file that has something in its old state. Nothing once that state has ended. */
export type FileOf = (snapshot: Snapshot) => Promise<string | undefined>;

const MOST_MOVES = 8;

/**
 * The commit that ended the old state. Nothing if that is uncommitted, or out of reach.
 * The search starts from the changes to its files, so that later commits to others cannot alter the answer.
 */
export async function commitThatEnded(
  start: Start,
  fileOf: FileOf,
  timeline: Timeline,
): Promise<string | undefined> {
  const { repository } = timeline.codebase;
  const head = await timeline.committedHead();
  if (!head.commit || (await fileOf(head))) return undefined;
  let { path, snapshot: since } = start;
  for (let moves = 0; moves < MOST_MOVES; moves++) {
    const changes = await timeline.changesOf(path);
    const [tip, floor] = [head.blobAt(path), { blob: since.blobAt(path) }];
    const hasLeft = async (blob: string | undefined): Promise<boolean> => {
      const maker = blob !== floor.blob && changes.find((change) => change.blob === blob);
      return !!maker && (await fileOf(await repository.snapshot(maker.commit))) !== path;
    };
    const leaving = (await hasLeft(tip)) && (await turningChange(changes, tip, hasLeft, floor));
    if (!leaving) return undefined;
    const after = await repository.snapshot(leaving.commit);
    const next = await fileOf(after);
    if (!next) return endingUpTo(leaving.commit, since, fileOf, repository);
    [path, since] = [next, after];
  }
  return undefined;
}

/** Mostly `commit` itself. But another file, such as a gateway's, may have ended a route before its own was next edited. */
async function endingUpTo(
  commit: string,
  since: Snapshot,
  fileOf: FileOf,
  repository: Repository,
): Promise<string | undefined> {
  const hasEnded = async (id: string): Promise<boolean> => !(await fileOf(await repository.snapshot(id)));
  const [parent] = (await repository.commit(commit)).parents;
  if (!parent || !(await hasEnded(parent))) return commit;
  const parents = await new CommitStretch(repository, [commit, `^${since.commit}`]).parents();
  return turningPoint(commit, (id) => parents.get(id) ?? [], hasEnded);
}
