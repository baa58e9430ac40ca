import type { Codebase } from "../code/codebase.js";
import { type Change, History, isCodeHistoryKnown } from "../git/history.js";
import type { Snapshot } from "../git/snapshot.js";
import { isUncommitted } from "../git/working-tree.js";
import { cached, once, only, unique } from "../support/collections.js";
import { derived } from "../support/memo.js";
import type { CodeText } from "./code-text.js";
import { FileQueue } from "./file-queue.js";
import type { RevisionPair } from "./files.js";

/** A cited file, at its baseline. */
export interface Start {
  snapshot: Snapshot;
  path: string;
}

/** A timeline reaches at least as far back as the last one to its head. So most have the same commits, which are read once. */
const reachBelow = derived((_head: Snapshot) => ({ floor: "" }));

/** The history of the code from its documents' baselines to the head. */
export class Timeline {
  readonly queue: FileQueue = new FileQueue();
  readonly history: History;
  readonly #boundary: () => Set<string>;
  readonly #changes = new Map<string, Promise<Change[]>>();

  constructor(
    readonly codebase: Codebase,
    readonly head: Snapshot,
    starts: readonly Start[],
  ) {
    const { repository } = codebase;
    this.#boundary = once(() => repository.remote.boundary());
    const stretch = async (): Promise<string[]> => {
      if (!head.commit) return [];
      if (isCodeHistoryKnown(head.commit, repository)) return [head.commit];
      const reach = reachBelow(head);
      const baselines = unique([reach.floor, ...starts.map(({ snapshot }) => snapshot.commit)]).filter(
        Boolean,
      );
      const floor = only(baselines) ?? (await repository.commonAncestor([head.commit, ...baselines]));
      reach.floor = floor ?? "";
      return floor ? [head.commit, `^${floor}`] : [head.commit];
    };
    const changed = starts.filter(({ snapshot, path }) => snapshot.blobAt(path) !== head.blobAt(path));
    this.history = new History(repository, stretch, unique(changed.map(({ path }) => path)));
  }

  /** The head without what is uncommitted. */
  committedHead(): Promise<Snapshot> {
    return this.head.commit
      ? this.codebase.repository.snapshot(this.head.commit)
      : Promise.resolve(this.head);
  }

  /** Newest first. The boundary of a shallow history seems to add every file, and is left out. */
  changesOf(path: string): Promise<Change[]> {
    return cached(this.#changes, path, async () =>
      (await this.history.changesOf(path)).filter(({ commit }) => !this.#boundary().has(commit)),
    );
  }

  /**
   * The changes that lead from one version of a file to the head's, or to its deletion, oldest first.
   * One that is uncommitted comes last, with an empty `commit`. Nothing if history does not join the two.
   */
  async lineage(path: string, blob: string): Promise<Change[] | undefined> {
    const [committed, last] = [(await this.committedHead()).blobAt(path), this.head.blobAt(path)];
    if (blob === last) return [];
    if (isUncommitted(blob)) return undefined;
    const uncommitted =
      committed && committed !== last ? [{ commit: "", path, blob: last, before: [committed] }] : [];
    if (blob === committed) return uncommitted;
    const changes = await this.changesOf(path);
    const toHead = changesBetween(changes, blob, committed);
    const lineage = toHead.length ? [...toHead, ...uncommitted] : changesBetween(changes, blob, undefined);
    await this.#fetch(lineage);
    return lineage.length ? lineage : undefined;
  }

  /** Whether the file has this text after a change. */
  async hasText({ blob }: Pick<Change, "blob">, text: CodeText): Promise<boolean> {
    return !!blob && text.standsIn(await this.codebase.bytes(blob));
  }

  /** The revisions before and after a change. Of a merge's parents, it takes the one that has the file as `blob`. */
  async revisionsAround({ commit, path }: Change, blob: string): Promise<RevisionPair> {
    const { codebase, head } = this;
    const { repository } = codebase;
    if (!commit) return { codebase, from: await this.committedHead(), to: head };
    const parents = await Promise.all(
      (await repository.commit(commit)).parents.map((id) => repository.snapshot(id)),
    );
    const from = parents.find((parent) => parent.blobAt(path) === blob) ?? (parents[0] as Snapshot);
    return { codebase, from, to: await repository.snapshot(commit) };
  }

  /** A bisection reads one version after another, which in a partial clone would be one fetch after another. */
  async #fetch(changes: readonly Change[]): Promise<void> {
    const { remote } = this.codebase.repository;
    if (remote.isPartial)
      await Promise.all(changes.map(({ commit, blob }) => commit && blob && remote.ensureObject(blob)));
  }
}

/** Oldest first, from changes that are newest first. Following blobs keeps to one line where branches run side by side. */
function changesBetween(changes: readonly Change[], start: string, end: string | undefined): Change[] {
  const next = new Map<string, Change>();
  for (const change of changes) {
    if (change.blob !== end && !next.has(change.blob ?? "")) continue;
    for (const before of change.before) if (before !== end && !next.has(before)) next.set(before, change);
  }
  const between: Change[] = [];
  for (let change = next.get(start); change; change = next.get(change.blob ?? "")) between.push(change);
  return between;
}
