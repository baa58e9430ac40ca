import { Text } from "../documents/text.js";
import { type Change, History } from "../git/history.js";
import type { Repository } from "../git/repository.js";
import { cached } from "../support/collections.js";
import { type Probe, Version } from "./probes.js";

/** Where something in a document was first written. */
export interface Appearance {
  /** Absent while it is uncommitted. */
  commit: string | undefined;
  /** The commits that have edited the document since, oldest first. */
  laterEdits: string[];
}

/** The earlier versions of the documents in one repository. */
export class DocumentHistory {
  readonly #histories = new Map<number, History>();

  constructor(
    readonly repository: Repository,
    /** Empty if there is no commit yet. */
    readonly tip: string,
    /** The documents that will be asked about. */
    readonly paths: readonly string[],
  ) {}

  /** Follows each probe back through edits and renames. A shallow history is deepened as far as that takes. */
  async firstAppearances(path: string, probes: Probe[]): Promise<Map<Probe, Appearance>> {
    const { remote } = this.repository;
    for (;;) {
      const seen = remote.deepenings;
      const boundary = remote.boundary();
      const appearances = await this.#trace(path, probes);
      // The boundary seems to add every file, so it must never be taken for the commit that wrote one.
      const atBoundary = [...appearances.values()].flatMap(({ commit }) =>
        commit && boundary.has(commit) ? commit : [],
      );
      const commits = await Promise.all(atBoundary.map((id) => this.repository.commit(id)));
      if (commits.every(({ parents }) => !parents.length)) return appearances;
      if (!(await remote.deepen(seen, this.tip))) throw remote.missingHistory();
    }
  }

  /** The committed texts at this path, newest first. */
  async versions(path: string, most: number): Promise<Version[]> {
    const blobs = (await this.#history.changesOf(path)).flatMap(({ blob }) => blob ?? []);
    return Promise.all(blobs.slice(0, most).map((blob) => this.#read(blob)));
  }

  get #history(): History {
    return cached(
      this.#histories,
      this.repository.remote.deepenings,
      () => new History(this.repository, async () => [this.tip], this.paths),
    );
  }

  async #read(blob: string): Promise<Version> {
    return new Version(new Text((await this.repository.blob(blob)).toString()).content);
  }

  async #trace(path: string, probes: Probe[]): Promise<Map<Probe, Appearance>> {
    const history = this.#history;
    const appearances = new Map<Probe, Appearance>();
    const blob = this.tip ? (await this.repository.snapshot(this.tip)).blobAt(path) : undefined;
    const newest = blob
      ? (await history.changesOf(path)).filter((change) => change.blob === blob).slice(0, 1)
      : [];
    const pending = [{ change: undefined as Change | undefined, probes, laterEdits: [] as string[] }];
    for (const { change, probes: arrived, laterEdits } of pending) {
      let remaining = arrived;
      for (const earlier of change ? await predecessorsOf(change, history) : newest) {
        const version = await this.#read(earlier.blob as string);
        const passing = new Set(remaining.filter((probe) => probe(version)));
        remaining = remaining.filter((probe) => !passing.has(probe));
        const edits = change ? [change.commit, ...laterEdits] : [];
        if (passing.size) pending.push({ change: earlier, probes: [...passing], laterEdits: edits });
      }
      for (const probe of remaining) appearances.set(probe, { commit: change?.commit, laterEdits });
    }
    return appearances;
  }
}

/** The changes that made the versions which this one was made from. */
async function predecessorsOf(change: Change, history: History): Promise<Change[]> {
  const origin = change.before.length ? change : await history.renameOf(change);
  if (!origin) return [];
  const changes = await history.changesOf(origin.formerPath ?? origin.path);
  const position = changes.findIndex(({ commit }) => commit === change.commit);
  return origin.before.flatMap(
    (blob) => changes.find((candidate, i) => i > position && candidate.blob === blob) ?? [],
  );
}
