import { LRUCache } from "lru-cache";
import { Visits } from "../git/forest.js";
import type { FileDifference, Snapshot } from "../git/snapshot.js";
import { isUncommitted } from "../git/working-tree.js";
import { cached, chunksOf, compareText, groupBy, isDefined, unique } from "../support/collections.js";
import type { Term } from "./terms.js";
import { hasTerm, type WordIndex, type Wording } from "./word-index.js";

/** Its bits are empty until it has been read, and stay so if it cannot be. */
export interface IndexedBlob extends Wording {
  id: string;
  reading: Promise<void> | undefined;
  failure: Error | undefined;
}

/** The added and changed files of a difference. */
export interface Changed {
  byBlob: Map<IndexedBlob, FileDifference[]>;
  holdersOf(term: Term): IndexedBlob[];
}

const RECENT_DIFFERENCES = 16;
/** Git reads the next blobs while these are indexed. */
const BLOBS_PER_READ = 32;

/** Reads files into a word index. Blobs are indexed once, so revisions share the work. */
export class IndexedFiles {
  readonly #byId = new Map<string, IndexedBlob>();
  readonly #unreadable: IndexedBlob[] = [];
  readonly #visited = new Visits();
  readonly #changed = new LRUCache<FileDifference[], Promise<Changed>>({ max: RECENT_DIFFERENCES });
  #covering: Promise<unknown> = Promise.resolve();

  constructor(
    readonly index: WordIndex,
    readonly read: (blobs: string[]) => Promise<(Buffer | Error)[]>,
    readonly accepts: (path: string) => boolean,
  ) {}

  /** Indexes the files of a snapshot. One that cannot be read is noted, and fails nothing. */
  cover(snapshot: Snapshot): Promise<unknown> {
    const files: { path: string; id: string }[] = [];
    snapshot.walk(this.#visited, ({ place: { path }, id }) => {
      if (this.accepts(path)) files.push({ path, id });
    });
    // Files that an earlier walk came to are skipped, so they must be waited for too.
    if (files.length)
      this.#covering = Promise.all([this.#covering, this.blobsOf(files)]).then(() => undefined);
    return this.#covering;
  }

  /** Some files, which are indexed if need be. */
  async blobsOf(files: { path: string; id: string }[]): Promise<IndexedBlob[]> {
    const unread: IndexedBlob[] = [];
    const blobs = files.map(({ path, id }) => {
      const known = this.#byId.get(id);
      known?.vocabulary.paths.add(path);
      if (known) return known;
      const vocabulary = this.index.vocabularyAt(path);
      const bits = vocabulary.versions.get(id) ?? "";
      const blob: IndexedBlob = { id, vocabulary, bits, reading: undefined, failure: undefined };
      this.#byId.set(id, blob);
      if (!bits) unread.push(blob);
      return blob;
    });
    for (const share of chunksOf(unread, BLOBS_PER_READ)) {
      const reading = this.#index(share);
      for (const blob of share) blob.reading = reading;
    }
    await Promise.all(unique(blobs.map(({ reading }) => reading)).filter(isDefined));
    return blobs;
  }

  /** Code may have moved to any changed file, so this fails if one cannot be read. */
  changedIn(differences: FileDifference[]): Promise<Changed> {
    return cached<FileDifference[], Promise<Changed>>(this.#changed, differences, async () => {
      const added = differences.filter(({ path, after }) => after && this.accepts(path));
      const blobs = await this.blobsOf(added.map(({ path, after }) => ({ path, id: after as string })));
      for (const { failure } of blobs) if (failure) throw failure;
      const byBlob = groupBy(added, (_, i) => blobs[i] as IndexedBlob);
      const all = [...byBlob.keys()];
      const byVocabulary = groupBy(all, ({ vocabulary }) => vocabulary);
      const candidatesFor = (term: Term): IndexedBlob[] =>
        this.index.frequencyOf(term) < all.length
          ? this.index.vocabulariesWith(term).flatMap((vocabulary) => byVocabulary.get(vocabulary) ?? [])
          : all;
      const holders = new Map<Term, IndexedBlob[]>();
      const holdersOf = (term: Term): IndexedBlob[] =>
        cached(holders, term, () => candidatesFor(term).filter((blob) => hasTerm(blob, term)));
      return { byBlob, holdersOf };
    });
  }

  /** The files of a covered snapshot that have all of some terms. None, if there is no term. */
  pathsWith(terms: readonly Term[], snapshot: Snapshot): string[] {
    const { index } = this;
    const rarestFirst = unique(terms).sort((a, b) => index.frequencyOf(a) - index.frequencyOf(b));
    const [rarest, next] = rarestFirst;
    const found: string[] = [];
    for (const vocabulary of rarest === undefined ? [] : index.vocabulariesWith(rarest)) {
      // Most fail here, which is quicker than finding their file in the snapshot.
      if (next !== undefined && !vocabulary.terms.includes(next)) continue;
      for (const path of vocabulary.paths) {
        const id = snapshot.blobAt(path);
        const blob = id ? this.#byId.get(id) : undefined;
        if (blob?.vocabulary === vocabulary && rarestFirst.every((term) => hasTerm(blob, term)))
          found.push(path);
      }
    }
    return found.sort(compareText);
  }

  unreadableIn(snapshot: Snapshot): string[] {
    return this.#unreadable
      .flatMap(({ id, vocabulary }) => [...vocabulary.paths].filter((path) => snapshot.blobAt(path) === id))
      .sort(compareText);
  }

  async #index(blobs: IndexedBlob[]): Promise<void> {
    const contents = await this.read(blobs.map(({ id }) => id));
    blobs.forEach((blob, i) => {
      const content = contents[i] as Buffer | Error;
      blob.reading = undefined;
      if (content instanceof Error) {
        blob.failure = content;
        this.#unreadable.push(blob);
      } else
        blob.bits = this.index.add(content, blob.vocabulary, isUncommitted(blob.id) ? undefined : blob.id);
    });
  }
}
