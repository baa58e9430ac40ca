import { LRUCache } from "lru-cache";
import type { PathNode, TreeEntry } from "../git/forest.js";
import type { FileDifference, Snapshot } from "../git/snapshot.js";
import { cached, chunksOf, compareText, groupBy, isDefined, unique } from "../support/collections.js";
import { WordIndex } from "./word-index.js";

interface IndexedBlob {
  id: string;
  /** Its number in the index; 0 until it has been read. */
  number: number;
  /** Where searched revisions have it. */
  files: TreeEntry[];
  /** Undefined once it has been read, or has failed. */
  reading: Promise<void> | undefined;
}

/** The added and changed files of a difference. */
export interface Changed {
  byNumber: Map<number, FileDifference[]>;
  holdersOf(word: string): number[];
}

const RECENT_DIFFERENCES = 16;
/** Git reads the next blobs while these are indexed. */
const BLOBS_PER_READ = 32;

/** A word index, and the files that its numbers stand for. Blobs are indexed once, so revisions share the work. */
export class IndexedFiles {
  readonly index: WordIndex = new WordIndex();
  readonly #byNumber: IndexedBlob[] = [];
  readonly #byId = new Map<string, IndexedBlob>();
  readonly #unreadable = new Map<IndexedBlob, Error>();
  readonly #visited = new Set<TreeEntry>();
  readonly #changed = new LRUCache<FileDifference[], Promise<Changed>>({ max: RECENT_DIFFERENCES });
  #covering: Promise<unknown> = Promise.resolve();

  constructor(
    readonly read: (blobs: string[]) => Promise<(Buffer | Error)[]>,
    readonly accepts: (path: string) => boolean,
  ) {}

  /** Indexes the files of a snapshot. One that cannot be read is noted, and fails nothing. */
  cover(snapshot: Snapshot): Promise<unknown> {
    const files: TreeEntry[] = [];
    snapshot.walk(this.#visited, (file) => {
      if (this.accepts(file.place.path)) files.push(file);
    });
    if (!files.length) return this.#covering;
    const blobs = this.#add(files.map(({ id }) => id));
    for (const [i, blob] of blobs.entries()) blob.files.push(files[i] as TreeEntry);
    // Files that an earlier walk came to are skipped, so they must be waited for too.
    this.#covering = Promise.all([this.#covering, ...readingsOf(blobs)]).then(() => undefined);
    return this.#covering;
  }

  /** The numbers of some blobs, which are indexed if need be; 0 for one that cannot be read. */
  async numbersOf(ids: string[]): Promise<number[]> {
    const blobs = this.#add(ids);
    await Promise.all(readingsOf(blobs));
    return blobs.map(({ number }) => number);
  }

  /** Code may have moved to any changed file, so this fails if one cannot be read. */
  changedIn(differences: FileDifference[]): Promise<Changed> {
    return cached<FileDifference[], Promise<Changed>>(this.#changed, differences, async () => {
      const added = differences.filter(({ path, after }) => after && this.accepts(path));
      const ids = added.map(({ after }) => after as string);
      const numbers = await this.numbersOf(ids);
      for (const [{ id }, failure] of this.#unreadable) if (ids.includes(id)) throw failure;
      const byNumber = groupBy(added, (_, i) => numbers[i] as number);
      const rising = [...byNumber.keys()].sort((a, b) => a - b);
      const holders = new Map<string, number[]>();
      return {
        byNumber,
        holdersOf: (word) => cached(holders, word, () => this.index.holdingAmong(word, rising)),
      };
    });
  }

  /** Where a covered snapshot has the blobs of these numbers. */
  pathsOf(numbers: readonly number[], snapshot: Snapshot): string[] {
    return pathsIn(
      snapshot,
      numbers.map((number) => this.#byNumber[number] as IndexedBlob),
    );
  }

  unreadableIn(snapshot: Snapshot): string[] {
    return this.#unreadable.size ? pathsIn(snapshot, this.#unreadable.keys()) : [];
  }

  /** Starts to read those that are new. */
  #add(ids: string[]): IndexedBlob[] {
    const unread: IndexedBlob[] = [];
    const blobs = ids.map((id) => {
      const known = this.#byId.get(id);
      if (known) return known;
      const blob: IndexedBlob = { id, number: 0, files: [], reading: undefined };
      this.#byId.set(id, blob);
      unread.push(blob);
      return blob;
    });
    for (const share of chunksOf(unread, BLOBS_PER_READ)) {
      const reading = this.#index(share);
      for (const blob of share) blob.reading = reading;
    }
    return blobs;
  }

  async #index(blobs: IndexedBlob[]): Promise<void> {
    const contents = await this.read(blobs.map(({ id }) => id));
    blobs.forEach((blob, i) => {
      const content = contents[i] as Buffer | Error;
      blob.reading = undefined;
      if (content instanceof Error) this.#unreadable.set(blob, content);
      else {
        blob.number = this.index.add(content);
        this.#byNumber[blob.number] = blob;
      }
    });
  }
}

const readingsOf = (blobs: IndexedBlob[]): Promise<void>[] =>
  unique(blobs.map(({ reading }) => reading)).filter(isDefined);

function pathsIn(snapshot: Snapshot, blobs: Iterable<IndexedBlob>): string[] {
  // Most blobs are other versions of a few files.
  const present = new Map<PathNode, TreeEntry | undefined>();
  const paths: string[] = [];
  for (const { files } of blobs)
    for (const file of files) {
      if (!present.has(file.place)) present.set(file.place, snapshot.entryAt(file.place));
      if (present.get(file.place) === file) paths.push(file.place.path);
    }
  return paths.sort(compareText);
}
