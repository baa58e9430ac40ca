import { LRUCache } from "lru-cache";
import { cached, once } from "../support/collections.js";
import { derived } from "../support/memo.js";
import type { Repository } from "./repository.js";
import { CommitStretch } from "./stretch.js";

/** What one commit did to one path. A merge has a change only where it differs from all its parents. */
export interface Change {
  commit: string;
  path: string;
  /** Absent if the commit deleted the file. */
  blob: string | undefined;
  /** The file's blobs in the parents that have it. */
  before: string[];
  formerPath?: string;
}

const MOST_STRETCHES = 4;

/** A server checks the same documents again and again, and their history stays what it was. */
const stretchesOf = derived((_: Repository) => new LRUCache<string, CommitStretch>({ max: MOST_STRETCHES }));

/** Deepening a shallow clone puts more commits between the same ends. */
const keyOf = (ends: string[], { remote }: Repository): string =>
  [...ends, "to", ...remote.boundary()].join();

/** Whether git has already told all that happened to the code up to a commit. */
export const isCodeHistoryKnown = (tip: string, repository: Repository): boolean =>
  !!stretchesOf(repository).get(keyOf([tip], repository))?.hasCode;

/** The changes to files over some commits. Git is asked only when they are needed, and only once for the same commits. */
export class History {
  readonly #stretch: () => Promise<{ key: string; stretch: CommitStretch }>;

  /**
   * `revisions` gives the commits as `git rev-list` takes them, by their ids. It is asked for on first use.
   * The first pass also takes in the `expected` paths, so that later questions need none.
   */
  constructor(
    readonly repository: Repository,
    revisions: () => Promise<string[]>,
    expected: readonly string[],
  ) {
    this.#stretch = once(async () => {
      const ends = await revisions();
      const key = keyOf(ends, repository);
      const stretch = cached<string, CommitStretch>(
        stretchesOf(repository),
        key,
        () => new CommitStretch(repository, ends),
      );
      stretch.expect(expected);
      return { key, stretch };
    });
  }

  /** Newest first. */
  changesOf(path: string): Promise<Change[]> {
    return this.#ask((stretch) => stretch.changesOf(path));
  }

  /** The rename by which an added document came to its path. */
  renameOf(change: Change): Promise<Change | undefined> {
    return this.#ask((stretch) => stretch.renameOf(change));
  }

  async #ask<T>(question: (stretch: CommitStretch) => Promise<T>): Promise<T> {
    const { key, stretch } = await this.#stretch();
    return question(stretch).catch((error: unknown) => {
      this.repository.failedReads++;
      // The next check tries again.
      stretchesOf(this.repository).delete(key);
      throw error;
    });
  }
}
