import { LRUCache } from "lru-cache";
import type { Document } from "../documents/document.js";
import { documentLinksOf } from "../documents/document-links.js";
import { Text } from "../documents/text.js";
import { type Change, History } from "../git/history.js";
import type { Repository } from "../git/repository.js";
import { cached, isDefined, once, unique } from "../support/collections.js";
import type { Holder } from "./passage-index.js";
import { lookUpRevision } from "./pin.js";
import { PassageSources } from "./sources.js";
import { Version } from "./version.js";

/** The pages of a manual that was split all go back through the same long versions of it. Short ones are quickly read again. */
const RECENT_VERSIONS = 100;
const RECENT_CHARACTERS = 10 * 2 ** 20;

/** A document that will be asked about, and its path in the repository. */
export interface KnownDocument {
  path: string;
  document: Document;
}

/** The earlier versions of the documents in one repository. */
export class DocumentHistory {
  readonly sources: PassageSources;
  readonly #histories = new Map<number, History>();
  readonly #recent = new LRUCache<string, Version, Holder>({
    max: RECENT_VERSIONS,
    maxSize: RECENT_CHARACTERS,
    sizeCalculation: ({ text }) => text.length + 1,
    ignoreFetchAbort: true,
    fetchMethod: async (_key, _stale, { context: { path, blob } }) =>
      new Version(new Text((await this.repository.blob(blob)).toString()).content, path),
  });
  readonly #tracedPaths: string[];
  readonly #sincePins: () => History;

  constructor(
    readonly repository: Repository,
    /** Empty if there is no commit yet. */
    readonly tip: string,
    known: readonly KnownDocument[],
  ) {
    // A record raises no alarm, so where its text came from is not worth a search.
    const living = known.filter(({ document }) => !document.frontMatter?.pin && !document.isRecord);
    this.#tracedPaths = known
      .filter(({ document }) => !document.frontMatter?.pin || documentLinksOf(document).length)
      .map(({ path }) => path);
    this.sources = new PassageSources(
      repository,
      tip,
      living.map(({ document }) => document),
    );
    const pinned = known.filter(({ document }) => document.frontMatter?.pin);
    this.#sincePins = once(
      () =>
        new History(
          repository,
          () => this.#stretchSince(pinned),
          pinned.map(({ path }) => path),
        ),
    );
  }

  /** Does some work on the history, and again with a deeper one for as long as it ends at a shallow boundary. */
  async deepening<T>(work: () => Promise<T>, commitsOf: (result: T) => (string | undefined)[]): Promise<T> {
    const { remote } = this.repository;
    for (;;) {
      const seen = remote.deepenings;
      const boundary = remote.boundary();
      const result = await work();
      // The boundary seems to add every file, so it must never be taken for the commit that wrote one.
      const atBoundary = unique(commitsOf(result)).filter((id): id is string => boundary.has(id ?? ""));
      const commits = await Promise.all(atBoundary.map((id) => this.repository.commit(id)));
      if (commits.every(({ parents }) => !parents.length)) return result;
      if (!(await remote.deepen(seen, this.tip))) throw remote.missingHistory();
    }
  }

  /** The commit that first wrote some characters which the document has had ever since. */
  commitThatWrote(path: string, needle: string): Promise<string | undefined> {
    const search = async (): Promise<string | undefined> => {
      let found: Change | undefined;
      for (;;) {
        const earlier = await this.predecessorsOf(path, found);
        const versions = await Promise.all(earlier.map((change) => this.read(change as Holder)));
        const next = earlier.find((_, i) => versions[i]?.text.includes(needle));
        if (!next) return found?.commit;
        found = next;
      }
    };
    return this.deepening(search, (commit) => [commit]);
  }

  /** The changes that made the versions which one was made from. Without a change, that one is the text on disk. */
  async predecessorsOf(path: string, change: Change | undefined): Promise<Change[]> {
    const origin = change && (change.before.length ? change : await this.#history.renameOf(change));
    const blobs = change ? (origin?.before ?? []) : [await this.committedBlob(path)].filter(isDefined);
    const makers = blobs.map((blob) => this.makerOf({ path: origin?.formerPath ?? path, blob }, change));
    return (await Promise.all(makers)).filter(isDefined);
  }

  /** The first change that gave a document this text, so that a version which was restored has the past that it had. */
  async makerOf({ path, blob }: Holder, before: Change | undefined): Promise<Change | undefined> {
    return (await this.changesBefore(path, before)).findLast((change) => change.blob === blob);
  }

  /** Newest first. */
  async changesBefore(path: string, change: Change | undefined): Promise<Change[]> {
    const changes = await this.#history.changesOf(path);
    return changes.slice(changes.findIndex(({ commit }) => commit === change?.commit) + 1);
  }

  /** The changes to a pinned document, newest first. They reach back to its pin, if that is in this repository. */
  async changesSincePin(path: string): Promise<Change[]> {
    return (await this.committedBlob(path)) ? this.#sincePins().changesOf(path) : [];
  }

  async committedBlob(path: string): Promise<string | undefined> {
    return this.tip ? (await this.repository.snapshot(this.tip)).blobAt(path) : undefined;
  }

  async read({ path, blob }: Holder): Promise<Version> {
    return (await this.#recent.fetch(`${blob} ${path}`, { context: { path, blob } })) as Version;
  }

  get #history(): History {
    return cached(
      this.#histories,
      this.repository.remote.deepenings,
      () => new History(this.repository, async () => [this.tip], this.#tracedPaths),
    );
  }

  /** A pin is written after the commit that it names, so nothing older than all pins is needed. */
  async #stretchSince(pinned: KnownDocument[]): Promise<string[]> {
    const pins = unique(pinned.flatMap(({ document }) => document.frontMatter?.pin?.value ?? []));
    const commits = await Promise.all(pins.map((pin) => lookUpRevision(this.repository, pin)));
    const floor = commits.every(isDefined) && (await this.repository.commonAncestor([this.tip, ...commits]));
    return floor ? [this.tip, `^${floor}`] : [this.tip];
  }
}
