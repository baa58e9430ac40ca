import type { FileDifference, Snapshot, Visited } from "../git/snapshot.js";
import { cached, compareText, memoized, once } from "../support/collections.js";
import { WordIndex } from "./word-index.js";

interface Entry {
  blob: string;
  paths: string[];
  /** Its number in the index. */
  indexed: Promise<number>;
}

interface BlobStore {
  bytes(blob: string): Promise<Buffer>;
}

/** A word in more candidates than this, and than one in twenty, says too little to be counted. */
const FEW_FILES = 100;
/** A file with less than this of the words is not worth reading. */
const LEAST_SHARE = 0.3;

/** The words of some source text, as the index splits them. */
export const searchWords = (text: string): string[] => text.match(/[\w$\u0080-\uffff]+/g) ?? [];

/** Finds files of one kind by their words. Blobs are indexed once, so revisions share the work. */
export class Search {
  readonly #index = once(() => new WordIndex());
  readonly #byNumber = new Map<number, Entry>();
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

  /** The same, among added or changed files. */
  async declaringAmong(differences: FileDifference[], name: string): Promise<string[]> {
    const { candidates } = await this.#coverDifferences(differences);
    const found = this.#index()
      .declaringType(name)
      .flatMap((number) => candidates.get(number) ?? []);
    return found.map(({ path }) => path).sort(compareText);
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
    for (const word of new Set(words.filter(WordIndex.isIndexed))) {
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
    // Trees that an earlier walk went through are skipped, so their files must be waited for too.
    const pending = [this.#covering];
    snapshot.walk(this.#visited, (path, blob) => {
      if (this.accepts(path)) pending.push(this.#add(path, blob).indexed);
    });
    this.#covering = Promise.all(pending);
    return this.#covering;
  });

  readonly #coverDifferences = memoized(async (differences: FileDifference[]) => {
    const added = differences.filter(({ path, after }) => after && this.accepts(path));
    const numbers = await Promise.all(
      added.map(({ path, after }) => this.#add(path, after as string).indexed),
    );
    const candidates = new Map<number, FileDifference[]>();
    for (const [i, difference] of added.entries())
      cached(candidates, numbers[i] as number, () => []).push(difference);
    const rising = [...candidates.keys()].sort((a, b) => a - b);
    const holders = new Map<string, number[]>();
    const holdersOf = (word: string): number[] =>
      cached(holders, word, () => this.#index().holdingAmong(word, rising));
    return { candidates, holdersOf };
  });

  #add(path: string, blob: string): Entry {
    const entry: Entry = cached(this.#byBlob, blob, () => {
      const indexed = this.store.bytes(blob).then((bytes) => {
        const number = this.#index().add(bytes);
        this.#byNumber.set(number, entry);
        return number;
      });
      return { blob, paths: [], indexed };
    });
    if (!entry.paths.includes(path)) entry.paths.push(path);
    return entry;
  }

  #pathsOf(numbers: readonly number[], snapshot: Snapshot): string[] {
    const found: string[] = [];

    for (const number of numbers) {
      const { blob, paths } = this.#byNumber.get(number) as Entry;
      for (const path of paths) if (snapshot.blobAt(path) === blob) found.push(path);
    }
    return found.sort(compareText);
  }
}
