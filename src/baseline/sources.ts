import type { Document } from "../documents/document.js";
import { formatOf } from "../documents/format.js";
import { Visits } from "../git/forest.js";
import type { Change } from "../git/history.js";
import type { Repository } from "../git/repository.js";
import type { Snapshot } from "../git/snapshot.js";
import { cached, inOrderOfPaths, once, uniqueBy } from "../support/collections.js";
import { DriftError } from "../support/errors.js";
import { type Holder, PassageIndex } from "./passage-index.js";

/** Text may be cut in one commit, and pasted this many commits later. */
const COMMITS_BACK = 3;
/** Text may come back to its own document after this many edits. */
const VERSIONS_BACK = 12;
/** Words that more documents than this have are a template's, and lead nowhere. */
const MOST_HOLDERS = 6;
/** A commit that edits more documents than this is searched through the index alone. */
const MOST_EDITED = 4;

/** Finds the texts from which a passage may have been moved, copied or restored. */
export class PassageSources {
  /** Those whose passages will be asked about. They are not kept once the index has their words. */
  readonly documents: WeakSet<Document>;
  readonly #index: () => PassageIndex;
  readonly #visited = new Visits();
  readonly #indexed = new Map<Snapshot, Promise<unknown>>();
  #indexing: Promise<unknown> = Promise.resolve();

  constructor(
    readonly repository: Repository,
    /** Empty if there is no commit yet. */
    readonly tip: string,
    documents: Document[],
  ) {
    this.documents = new WeakSet(documents);
    this.#index = once(() => new PassageIndex(documents.splice(0), (blob) => this.#read(blob)));
  }

  /**
   * For text that came with a commit, or is not committed: a way to list the versions, likeliest first,
   * that had words with some keys before. `older` are the earlier changes of its own document.
   */
  async before(commit: string | undefined, older: Change[]): Promise<(keys: number[]) => Holder[]> {
    const snapshots = await this.#snapshotsBefore(commit);
    const own = older.slice(0, VERSIONS_BACK).flatMap(({ path, blob }) => (blob ? { path, blob } : []));
    const [parent] = snapshots;
    const [edited] = await Promise.all([
      parent ? this.#editedSince(parent, commit) : [],
      ...snapshots.map((snapshot) => this.#addAll(snapshot)),
      ...own.map((holder) => this.#index().add(holder)),
    ]);
    return (keys) => {
      const index = this.#index();
      const elsewhere = snapshots.flatMap((snapshot) =>
        keys.flatMap((key) => holdersIn(snapshot, key, index)),
      );
      const restored = keys.flatMap((key) => own.find(({ blob }) => index.has(blob, key)) ?? []);
      return uniqueBy([...edited, ...restored, ...elsewhere], ({ blob }) => blob);
    };
  }

  /** Nearest first. A shallow history ends where it ends. */
  async #snapshotsBefore(commit: string | undefined): Promise<Snapshot[]> {
    const { repository } = this;
    const boundary = repository.remote.boundary();
    const parentOf = async (id: string): Promise<string | undefined> =>
      boundary.has(id) ? undefined : (await repository.commit(id)).parents[0];
    const commits: string[] = [];
    let next = commit ? await parentOf(commit) : this.tip;
    while (next && commits.push(next) < COMMITS_BACK) next = await parentOf(next);
    return Promise.all(commits.map((id) => repository.snapshot(id)));
  }

  async #editedSince(parent: Snapshot, commit: string | undefined): Promise<Holder[]> {
    const after = await (commit ? this.repository.snapshot(commit) : this.repository.workingTree());
    const edited = parent
      .differencesTo(after)
      .flatMap(({ path, before }) => (before && formatOf(path) ? { path, blob: before } : []));
    return edited.length > MOST_EDITED ? [] : edited;
  }

  /** A snapshot shares most of its documents with those before it, whose reading it must wait for too. */
  #addAll(snapshot: Snapshot): Promise<unknown> {
    return cached(this.#indexed, snapshot, () => {
      const reading = [this.#indexing];
      snapshot.walk(this.#visited, ({ place: { path }, id }) => {
        if (formatOf(path)) reading.push(this.#index().add({ path, blob: id }));
      });
      this.#indexing = Promise.all(reading);
      return this.#indexing;
    });
  }

  /** Another document that cannot be read must not keep this one from being checked. */
  async #read(blob: string): Promise<Uint8Array> {
    try {
      return await this.repository.blob(blob);
    } catch (error) {
      if (error instanceof DriftError) return new Uint8Array();
      throw error;
    }
  }
}

/** In the order of their paths. None if there are too many. */
function holdersIn(snapshot: Snapshot, key: number, index: PassageIndex): Holder[] {
  const holders: Holder[] = [];
  for (const path of index.pathsWith(key)) {
    const blob = snapshot.blobAt(path);
    if (blob && index.has(blob, key) && holders.push({ path, blob }) > MOST_HOLDERS) return [];
  }
  return inOrderOfPaths(holders);
}
