import type { FileDifference, Snapshot, Visited } from "../git/snapshot.js";
import { cached, compareText, memoized, once } from "../support/collections.js";
import { WordIndex } from "./word-index.js";

interface Entry {
  number: number;
  blob: string;
  paths: string[];
  indexed: Promise<void>;
}

interface BlobStore {
  bytes(blob: string): Promise<Buffer>;
}

/** The words of some source text, as the index splits them. */
export const searchWords = (text: string): string[] => text.match(/[\w$\u0080-\uffff]+/g) ?? [];

/** Finds files of one kind by their words. Blobs are indexed once, so revisions share the work. */
export class Search {
  readonly #index = once(() => new WordIndex());
  readonly #entries: Entry[] = [];
  readonly #byBlob = new Map<string, Entry>();
  readonly #visited: Visited = new Map();
  #covering: Promise<unknown> = Promise.resolve();

  constructor(
    readonly store: BlobStore,
    readonly accepts: (path: string) => boolean,
  ) {}

  /** The files that may hold all of these words. */
  async holding(snapshot: Snapshot, words: readonly string[]): Promise<string[]> {
    await this.#cover(snapshot);
    return this.#pathsOf(this.#index().holdingAll(words), snapshot);
  }

  /** The files that may declare a type of this name, nested or not. */
  async declaring(snapshot: Snapshot, name: string): Promise<string[]> {
    await this.#cover(snapshot);
    return this.#pathsOf(this.#index().declaringType(name), snapshot);
  }

  /** The added or changed files that share the most with `words`, rare words counting most. Best first. */
  async rank(
    differences: FileDifference[],
    words: readonly string[],
    most: number,
  ): Promise<FileDifference[]> {
    const candidates = await this.#coverDifferences(differences);
    const scores = new Map<number, number>();
    for (const word of new Set(words.filter(WordIndex.isIndexed))) {
      const holders = this.#index()
        .holding(word)
        .filter((number) => candidates.has(number));
      const rarity = Math.log(1 + candidates.size / holders.length);
      for (const number of holders) scores.set(number, (scores.get(number) ?? 0) + rarity);
    }
    return [...scores]
      .flatMap(([number, score]) =>
        (candidates.get(number) ?? []).map((difference) => ({ difference, score })),
      )
      .sort((a, b) => b.score - a.score || compareText(a.difference.path, b.difference.path))
      .slice(0, most)
      .map(({ difference }) => difference);
  }

  readonly #cover = memoized((snapshot: Snapshot) => {
    // Trees that an earlier walk went through are skipped, so their files must be waited for too.
    const pending = [this.#covering];
    snapshot.walk(this.#visited, (path, blob) => {
      if (this.accepts(path)) pending.push(this.#add(path, blob).indexed);
    });
    this.#covering = Promise.all(pending);
    return this.#covering;
  });

  readonly #coverDifferences = memoized(async (differences: FileDifference[]) => {
    const candidates = new Map<number, FileDifference[]>();
    const pending: Promise<void>[] = [];
    for (const difference of differences) {
      if (!difference.after || !this.accepts(difference.path)) continue;
      const entry = this.#add(difference.path, difference.after);
      cached(candidates, entry.number, () => []).push(difference);
      pending.push(entry.indexed);
    }
    await Promise.all(pending);
    return candidates;
  });

  #add(path: string, blob: string): Entry {
    const entry = cached(this.#byBlob, blob, () => {
      const number = this.#entries.length + 1;
      const indexed = this.store.bytes(blob).then((bytes) => this.#index().add(number, bytes));
      const added = { number, blob, paths: [], indexed };
      this.#entries.push(added);
      return added;
    });
    if (!entry.paths.includes(path)) entry.paths.push(path);
    return entry;
  }

  #pathsOf(numbers: number[], snapshot: Snapshot): string[] {
    return numbers
      .flatMap((number) => {
        const { blob, paths } = this.#entries[number - 1] as Entry;
        return paths.filter((path) => snapshot.blobAt(path) === blob);
      })
      .sort(compareText);
  }
}
