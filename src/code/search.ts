import type { Entry } from "../git/forest.js";
import type { FileDifference, Snapshot } from "../git/snapshot.js";
import { cached, compareText, groupBy, memoized, once } from "../support/collections.js";
import { WordIndex } from "./word-index.js";

interface Indexed {
  /** Its number in the index; 0 until it has been read. */
  number: number;
  /** Where searched revisions have this blob. */
  files: Entry[];
  ready: Promise<void>;
}

interface BlobStore {
  bytes(blob: string): Promise<Buffer>;
}

/** A word in more candidates than this, and than one in twenty, says too little to be counted. */
const FEW_FILES = 100;
/** Sharing `i` or `id` says nothing about where code went. */
const SHORTEST_TELLING_WORD = 3;
/** A file with less than this of the words is not worth reading. */
const LEAST_SHARE = 0.3;

/** The words of some source text, as the index splits them. */
export const searchWords = (text: string): string[] => text.match(/[\w$\u0080-\uffff]+/g) ?? [];

/** Finds files of one kind by their words. Blobs are indexed once, so revisions share the work. */
export class Search {
  readonly #index = once(() => new WordIndex());
  readonly #byNumber: Indexed[] = [];
  readonly #byBlob = new Map<string, Indexed>();
  readonly #visited = new Set<Entry>();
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

  /** The same, among added or changed files. */
  async declaringAmong(differences: FileDifference[], name: string): Promise<string[]> {
    const { candidates } = await this.#coverDifferences(differences);
    const found = this.#index()
      .declaringType(name)
      .flatMap((number) => candidates.get(number) ?? []);
    return found.map(({ path }) => path).sort(compareText);
  }

  /** The same, among the files in the folder of `path`. No others are read. */
  async declaringBeside(snapshot: Snapshot, path: string, name: string): Promise<string[]> {
    const siblings = [...(snapshot.forest.placeAt(path)?.parent?.below?.values() ?? [])].flatMap(
      ({ path }) => {
        const blob = this.accepts(path) && snapshot.blobAt(path);
        return blob ? { path, indexed: this.#add(blob) } : [];
      },
    );
    await Promise.allSettled(siblings.map(({ indexed }) => indexed.ready));
    const declaring = new Set(this.#index().declaringType(name));
    return siblings
      .flatMap(({ path, indexed }) => (declaring.has(indexed.number) ? path : []))
      .sort(compareText);
  }

  /** The added or changed files that share the most with `words`, rare words counting most. Best first. */
  async rank(
    differences: FileDifference[],
    words: readonly string[],
    most: number,
  ): Promise<FileDifference[]> {
    const { candidates, holdersOf } = await this.#coverDifferences(differences);
    const scores = new Map<number, number>();
    let attainable = 0;
    for (const word of new Set(words.filter(({ length }) => length >= SHORTEST_TELLING_WORD))) {
      const holders = holdersOf(word);
      if (holders.length > Math.max(FEW_FILES, candidates.size / 20)) continue;
      const rarity = Math.log(1 + candidates.size / (holders.length || candidates.size));
      attainable += rarity;
      for (const number of holders) scores.set(number, (scores.get(number) ?? 0) + rarity);
    }
    return [...scores]
      .filter(([, score]) => score >= attainable * LEAST_SHARE)
      .flatMap(([number, score]) =>
        (candidates.get(number) ?? []).map((difference) => ({ difference, score })),
      )
      .sort((a, b) => b.score - a.score || compareText(a.difference.path, b.difference.path))
      .slice(0, most)
      .map(({ difference }) => difference);
  }

  readonly #cover = memoized((snapshot: Snapshot) => {
    // Files that an earlier walk came to are skipped, so they must be waited for too.
    const pending = [this.#covering];
    snapshot.walk(this.#visited, (file) => {
      if (!this.accepts(file.place.path)) return;
      const { files, ready } = this.#add(file.id);
      files.push(file);
      pending.push(ready);
    });
    this.#covering = Promise.all(pending);
    return this.#covering;
  });

  readonly #coverDifferences = memoized(async (differences: FileDifference[]) => {
    const added = differences.filter(({ path, after }) => after && this.accepts(path));
    const indexed = added.map(({ after }) => this.#add(after as string));
    await Promise.all(indexed.filter(({ number }) => !number).map(({ ready }) => ready));
    const candidates = groupBy(added, (_, i) => (indexed[i] as Indexed).number);
    const rising = [...candidates.keys()].sort((a, b) => a - b);
    const holders = new Map<string, number[]>();
    const holdersOf = (word: string): number[] =>
      cached(holders, word, () => this.#index().holdingAmong(word, rising));
    return { candidates, holdersOf };
  });

  #add(blob: string): Indexed {
    return cached(this.#byBlob, blob, () => {
      const ready = this.store.bytes(blob).then((bytes) => {
        indexed.number = this.#index().add(bytes);
        this.#byNumber[indexed.number] = indexed;
      });
      const indexed: Indexed = { number: 0, files: [], ready };
      return indexed;
    });
  }

  #pathsOf(numbers: readonly number[], snapshot: Snapshot): string[] {
    const found: string[] = [];

    for (const number of numbers) {
      for (const file of (this.#byNumber[number] as Indexed).files)
        if (snapshot.has(file)) found.push(file.place.path);
    }
    return found.sort(compareText);
  }
}
