import type { Codebase } from "../code/codebase.js";
import { type Change, History } from "../git/history.js";
import type { Snapshot } from "../git/snapshot.js";
import { isUncommitted } from "../git/working-tree.js";
import { once, only, unique } from "../support/collections.js";

/** A cited file, at its baseline. */
export interface Start {
  snapshot: Snapshot;
  path: string;
}

/** The history of the code from its documents' baselines to the head. */
export class Timeline {
  readonly #history: History;
  readonly #boundary: () => Set<string>;

  constructor(
    readonly codebase: Codebase,
    readonly head: Snapshot,
    starts: readonly Start[],
  ) {
    const { repository } = codebase;
    this.#boundary = once(() => repository.remote.boundary());
    const stretch = async (): Promise<string[]> => {
      if (!head.commit) return [];
      const baselines = unique(starts.map(({ snapshot }) => snapshot.commit)).filter(Boolean);
      const floor = only(baselines) ?? (await repository.commonAncestor([head.commit, ...baselines]));
      return floor ? [head.commit, `^${floor}`] : [head.commit];
    };
    const changed = starts.filter(({ snapshot, path }) => snapshot.blobAt(path) !== head.blobAt(path));
    this.#history = new History(repository, stretch, unique(changed.map(({ path }) => path)));
  }

  /** The head without what is uncommitted. */
  committedHead(): Promise<Snapshot> {
    return this.head.commit
      ? this.codebase.repository.snapshot(this.head.commit)
      : Promise.resolve(this.head);
  }

  /** Newest first. The boundary of a shallow history seems to add every file, and is left out. */
  async changesOf(path: string): Promise<Change[]> {
    return (await this.#history.changesOf(path)).filter(({ commit }) => !this.#boundary().has(commit));
  }

  /**
   * The changes that lead from one version of a file to the committed head's, or to its deletion, oldest first.
   * Nothing if history does not join the two. Following blobs keeps to one line where branches run side by side.
   */
  async lineage(path: string, blob: string): Promise<Change[] | undefined> {
    const final = (await this.committedHead()).blobAt(path);
    if (blob === final) return [];
    const changes = isUncommitted(blob) ? [] : await this.changesOf(path);
    for (const end of unique([final, undefined])) {
      const next = new Map<string, Change>();
      for (const change of changes) {
        if (change.blob !== end && !next.has(change.blob ?? "")) continue;
        for (const before of change.before) if (before !== end && !next.has(before)) next.set(before, change);
      }
      const lineage: Change[] = [];
      for (let change = next.get(blob); change; change = next.get(change.blob ?? "")) lineage.push(change);
      if (lineage.length) return lineage;
    }
    return undefined;
  }
}
