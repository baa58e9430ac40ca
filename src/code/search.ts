import type { Repository } from "../git/repository.js";
import type { FileDifference, Snapshot } from "../git/snapshot.js";
import { compareText, unique } from "../support/collections.js";
import { stem } from "../support/paths.js";
import { type IndexedBlob, IndexedFiles } from "./indexed-files.js";
import { isTelling, typeTerm, wordTerm } from "./terms.js";
import { hasTerm, WordIndex } from "./word-index.js";

/** A word in more changed files than this, and than one in twenty, says too little to be counted. */
const FEW_FILES = 100;
const FEW_FILES_SHARE = 1 / 20;
/** A file with less than this of the words is not worth reading. */
const LEAST_SHARE = 0.3;
/**
 * An index that has grown by this much since its first snapshot, with the versions of files in others, is begun anew.
 * One check must seldom get there: its documents go back and forth between their baselines, and would have each read again.
 */
const MOST_GROWTH_BYTES = 200 * 2 ** 20;

/** The words of some source text, as the index splits them. */
export const searchWords = (text: string): string[] => text.match(/[\w$\u0080-\uffff]+/g) ?? [];

/** Finds files of one kind by their words. Nothing is read until something is searched for. */
export class Search {
  #files: IndexedFiles | undefined;
  #firstBytes: number | undefined;

  /** With a `name`, its index is put on the repository's shelf. That pays for a kind of which there are many files. */
  constructor(
    readonly repository: Repository,
    readonly accepts: (path: string) => boolean,
    readonly name?: string,
  ) {}

  /** The files that may hold all of these words. */
  async holding(snapshot: Snapshot, words: readonly string[]): Promise<string[]> {
    const files = await this.#covering(snapshot);
    const terms = (words.some(isTelling) ? words.filter(isTelling) : words).map(wordTerm);
    return this.#withSuspects(files.pathsWith(terms, snapshot), files, snapshot, words);
  }

  /** Those of some paths whose files may hold all the words of one of these lists, or cannot be read. No others are read. */
  holdingAmong(snapshot: Snapshot, paths: readonly string[], ...lists: string[][]): Promise<string[]> {
    const wanted = lists.map((words) => words.map(wordTerm));
    return this.#passing(
      snapshot,
      paths,
      (blob) => !!blob.failure || wanted.some((terms) => terms.every((term) => hasTerm(blob, term))),
    );
  }

  /** The files that may declare a type of this name, nested or not. */
  async declaring(snapshot: Snapshot, name: string): Promise<string[]> {
    const files = await this.#covering(snapshot);
    return this.#withSuspects(files.pathsWith([typeTerm(name)], snapshot), files, snapshot, [name]);
  }

  /** The files whose git objects are missing. Where there is one, no search proves that something is nowhere. */
  async unreadableIn(snapshot: Snapshot): Promise<string[]> {
    return (await this.#covering(snapshot)).unreadableIn(snapshot);
  }

  /** The added or changed files that may declare a type of this name. */
  async declaringAmong(differences: FileDifference[], name: string): Promise<string[]> {
    const { byBlob, holdersOf } = await this.#current.changedIn(differences);
    const found = holdersOf(typeTerm(name)).flatMap((blob) => byBlob.get(blob) ?? []);
    return found.map(({ path }) => path).sort(compareText);
  }

  /** The same, among the files in the folder of `path`. No others are read. */
  declaringBeside(snapshot: Snapshot, path: string, name: string): Promise<string[]> {
    const places = [...(snapshot.forest.placeAt(path)?.parent?.below?.values() ?? [])];
    const paths = places.map((place) => place.path).sort(compareText);
    const term = typeTerm(name);
    return this.#passing(snapshot, paths, (blob) => hasTerm(blob, term));
  }

  /** The added or changed files that share the most with `words`, rare words counting most. Best first. */
  async rank(
    differences: FileDifference[],
    words: readonly string[],
    most: number,
  ): Promise<FileDifference[]> {
    const { byBlob, holdersOf } = await this.#current.changedIn(differences);
    const scores = new Map<IndexedBlob, number>();
    let attainable = 0;
    for (const word of new Set(words.filter(isTelling))) {
      const holders = holdersOf(wordTerm(word));
      if (holders.length > Math.max(FEW_FILES, byBlob.size * FEW_FILES_SHARE)) continue;
      const rarity = Math.log(1 + byBlob.size / (holders.length || byBlob.size));
      attainable += rarity;
      for (const blob of holders) scores.set(blob, (scores.get(blob) ?? 0) + rarity);
    }
    return [...scores]
      .filter(([, score]) => score >= attainable * LEAST_SHARE)
      .flatMap(([blob, score]) => (byBlob.get(blob) ?? []).map((difference) => ({ difference, score })))
      .sort((a, b) => b.score - a.score || compareText(a.difference.path, b.difference.path))
      .slice(0, most)
      .map(({ difference }) => difference);
  }

  get #current(): IndexedFiles {
    if (!this.#files || this.#files.index.bytes > (this.#firstBytes ?? Infinity) + MOST_GROWTH_BYTES) {
      this.#files = new IndexedFiles(this.#newIndex(), (blobs) => this.repository.blobs(blobs), this.accepts);
      this.#firstBytes = undefined;
    }
    return this.#files;
  }

  #newIndex(): WordIndex {
    const { name, repository } = this;
    if (!name) return new WordIndex();
    // One that has grown too large is let go.
    repository.shelf.byName.delete(name);
    return repository.shelf.get(name, (saved) => new WordIndex(saved));
  }

  async #passing(
    snapshot: Snapshot,
    paths: readonly string[],
    passes: (blob: IndexedBlob) => boolean,
  ): Promise<string[]> {
    const present = paths.filter((path) => this.accepts(path) && snapshot.blobAt(path));
    const blobs = await this.#current.blobsOf(
      present.map((path) => ({ path, id: snapshot.blobAt(path) as string })),
    );
    return present.filter((_, i) => passes(blobs[i] as IndexedBlob));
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
      const [atHead] = await files.blobsOf(blob ? [{ path, id: blob }] : []);
      const distinct = unique(words);
      const held = atHead?.bits ? distinct.filter((word) => hasTerm(atHead, wordTerm(word))) : undefined;
      // What is quoted from a file that has not changed cannot have drifted.
      const mayHaveChanged = blob !== snapshot.blobAt(path);
      const isLikely = held ? held.length * 2 > distinct.length : mayHaveChanged && !found.length;
      if (isLikely || words.includes(stem(path))) suspects.push(path);
    }
    return [...found, ...suspects].sort(compareText);
  }
}
