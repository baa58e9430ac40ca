import type { Repository } from "../git/repository.js";
import type { FileDifference, Snapshot } from "../git/snapshot.js";
import { compareText, unique } from "../support/collections.js";
import { stem } from "../support/paths.js";
import { IndexedFiles } from "./indexed-files.js";
import { isTelling } from "./word-index.js";

/** A word in more changed files than this, and than one in twenty, says too little to be counted. */
const FEW_FILES = 100;
const FEW_FILES_SHARE = 1 / 20;
/** A file with less than this of the words is not worth reading. */
const LEAST_SHARE = 0.3;
/**
 * An index that has grown by this much since its first snapshot, with the versions of files in others, is begun anew.
 * One check must seldom get there: its documents go back and forth between their baselines, and would have each read again.
 */
const MOST_GROWTH_BYTES = 400 * 2 ** 20;

/** The words of some source text, as the index splits them. */
export const searchWords = (text: string): string[] => text.match(/[\w$\u0080-\uffff]+/g) ?? [];

/** Finds files of one kind by their words. Nothing is read until something is searched for. */
export class Search {
  #files: IndexedFiles | undefined;
  #firstBytes: number | undefined;

  constructor(
    readonly repository: Repository,
    readonly accepts: (path: string) => boolean,
  ) {}

  /** The files that may hold all of these words. */
  async holding(snapshot: Snapshot, words: readonly string[]): Promise<string[]> {
    const files = await this.#covering(snapshot);
    return this.#withSuspects(files.pathsOf(files.index.holdingAll(words), snapshot), files, snapshot, words);
  }

  /** Those of some paths whose files may hold all the words of one of these lists, or cannot be read. No others are read. */
  async holdingAmong(snapshot: Snapshot, paths: readonly string[], ...lists: string[][]): Promise<string[]> {
    const files = this.#current;
    const present = paths.filter((path) => this.accepts(path) && snapshot.blobAt(path));
    const numbers = await files.numbersOf(present.map((path) => snapshot.blobAt(path) as string));
    const rising = unique(numbers).sort((a, b) => a - b);
    const holding = (words: string[]): number[] =>
      words.reduce((left, word) => files.index.holdingAmong(word, left), rising);
    const holders = new Set([0, ...lists.flatMap(holding)]);
    return present.filter((_, i) => holders.has(numbers[i] as number));
  }

  /** The files that may declare a type of this name, nested or not. */
  async declaring(snapshot: Snapshot, name: string): Promise<string[]> {
    const files = await this.#covering(snapshot);
    return this.#withSuspects(files.pathsOf(files.index.declaringType(name), snapshot), files, snapshot, [
      name,
    ]);
  }

  /** The files whose git objects are missing. Where there is one, no search proves that something is nowhere. */
  async unreadableIn(snapshot: Snapshot): Promise<string[]> {
    return (await this.#covering(snapshot)).unreadableIn(snapshot);
  }

  /** The added or changed files that may declare a type of this name. */
  async declaringAmong(differences: FileDifference[], name: string): Promise<string[]> {
    const files = this.#current;
    const { byNumber } = await files.changedIn(differences);
    const found = files.index.declaringType(name).flatMap((number) => byNumber.get(number) ?? []);
    return found.map(({ path }) => path).sort(compareText);
  }

  /** The same, among the files in the folder of `path`. No others are read. */
  async declaringBeside(snapshot: Snapshot, path: string, name: string): Promise<string[]> {
    const files = this.#current;
    const places = [...(snapshot.forest.placeAt(path)?.parent?.below?.values() ?? [])];
    const paths = places
      .map(({ path }) => path)
      .filter((path) => this.accepts(path) && snapshot.blobAt(path));
    const numbers = await files.numbersOf(paths.map((path) => snapshot.blobAt(path) as string));
    const declaring = new Set(files.index.declaringType(name));
    return paths.filter((_, i) => declaring.has(numbers[i] as number)).sort(compareText);
  }

  /** The added or changed files that share the most with `words`, rare words counting most. Best first. */
  async rank(
    differences: FileDifference[],
    words: readonly string[],
    most: number,
  ): Promise<FileDifference[]> {
    const { byNumber, holdersOf } = await this.#current.changedIn(differences);
    const scores = new Map<number, number>();
    let attainable = 0;
    for (const word of new Set(words.filter(isTelling))) {
      const holders = holdersOf(word);
      if (holders.length > Math.max(FEW_FILES, byNumber.size * FEW_FILES_SHARE)) continue;
      const rarity = Math.log(1 + byNumber.size / (holders.length || byNumber.size));
      attainable += rarity;
      for (const number of holders) scores.set(number, (scores.get(number) ?? 0) + rarity);
    }
    return [...scores]
      .filter(([, score]) => score >= attainable * LEAST_SHARE)
      .flatMap(([number, score]) => (byNumber.get(number) ?? []).map((difference) => ({ difference, score })))
      .sort((a, b) => b.score - a.score || compareText(a.difference.path, b.difference.path))
      .slice(0, most)
      .map(({ difference }) => difference);
  }

  get #current(): IndexedFiles {
    if (!this.#files || this.#files.index.bytes > (this.#firstBytes ?? Infinity) + MOST_GROWTH_BYTES) {
      this.#files = new IndexedFiles((blobs) => this.repository.blobs(blobs), this.accepts);
      this.#firstBytes = undefined;
    }
    return this.#files;
  }

  async #covering(snapshot: Snapshot): Promise<IndexedFiles> {
    const files = this.#current;
    await files.cover(snapshot);
    if (files === this.#files) this.#firstBytes ??= files.index.bytes;
    return files;
  }

  /**
   * Adds the unreadable files that may well hold the words. Opening one fails, so only the documents that it may concern go unverified.
   * Its name speaks for it, and so does its version at HEAD. If it has none, it is suspected when no other file has the words.
   */
  async #withSuspects(
    found: string[],
    files: IndexedFiles,
    snapshot: Snapshot,
    words: readonly string[],
  ): Promise<string[]> {
    const unreadable = files.unreadableIn(snapshot);
    if (!unreadable.length || !words.length) return found;
    const head = await this.repository.head();
    const suspects: string[] = [];
    for (const path of unreadable) {
      const blob = head.blobAt(path);
      const [number] = await files.numbersOf(blob ? [blob] : []);
      const distinct = unique(words);
      const held = number ? distinct.filter((word) => files.index.holdingAmong(word, [number]).length) : [];
      // What is quoted from a file that has not changed cannot have drifted.
      const mayHaveChanged = blob !== snapshot.blobAt(path);
      const isLikely = number ? held.length * 2 > distinct.length : mayHaveChanged && !found.length;
      if (isLikely || words.includes(stem(path))) suspects.push(path);
    }
    return [...found, ...suspects].sort(compareText);
  }
}
