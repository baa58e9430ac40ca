import type { Codebase } from "../code/codebase.js";
import type { Repository } from "../git/repository.js";
import type { FileDifference, Snapshot } from "../git/snapshot.js";
import { CommitStretch } from "../git/stretch.js";
import { CodeChange } from "../judge/code-change.js";
import { cached, uniqueBy } from "../support/collections.js";
import { derived } from "../support/memo.js";
import type { StoredGroup } from "./schema.js";

/** Past this, little would be left untouched, and finding out would cost more than it saves. */
const MOST_COMMITS = 1000;

const changesTo = derived((_head: Snapshot) => new Map<string, Promise<CodeChange | undefined>>());

/**
 * All that has happened between a commit and the head: in the commits that only one of them has, and uncommitted.
 * The two ends alone would hide a change and its revert, which may give a finding another cause.
 * Nothing if the commit is gone, or too far away.
 */
export function changeSince(
  commit: string,
  head: Snapshot,
  codebase: Codebase,
): Promise<CodeChange | undefined> {
  return cached(changesTo(head), commit, async () => {
    const { repository } = codebase;
    if (!head.commit || !(await repository.find(commit))) return undefined;
    const ends = commit === head.commit ? [] : [`${commit}...${head.commit}`];
    const between = await new CommitStretch(repository, ends).parents();
    if (between.size > MOST_COMMITS) return undefined;
    const [then, committed] = await Promise.all([
      repository.snapshot(commit),
      repository.snapshot(head.commit),
    ]);
    const steps = await Promise.all([...between].map(([id, parents]) => ownChanges(id, parents, repository)));
    const all = [...then.differencesTo(committed), ...committed.differencesTo(head), ...steps.flat()];
    return new CodeChange(
      codebase,
      uniqueBy(all, ({ path, before, after }) => `${before} ${after} ${path}`),
    );
  });
}

export async function touchedBy(
  change: CodeChange,
  groups: readonly StoredGroup[],
  key: "dependencies" | "guesses",
): Promise<StoredGroup[]> {
  const touched: StoredGroup[] = [];
  for (const group of change.differences.length ? groups : [])
    if (await change.touches(group[key])) touched.push(group);
  return touched;
}

/** A merge changes a file only where it differs from all its parents. */
async function ownChanges(
  commit: string,
  parents: string[],
  repository: Repository,
): Promise<FileDifference[]> {
  const after = await repository.snapshot(commit);
  const [first = repository.emptySnapshot(), ...others] = await Promise.all(
    parents.map((parent) => repository.snapshot(parent)),
  );
  return first
    .differencesTo(after)
    .filter((difference) => others.every((other) => other.blobAt(difference.path) !== difference.after));
}
