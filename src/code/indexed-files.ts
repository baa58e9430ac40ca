import { LRUCache } from "lru-cache";
import type { PathNode, TreeEntry } from "../git/forest.js";
import type { FileDifference, Snapshot } from "../git/snapshot.js";
import { cached, compareText, groupBy } from "../support/collections.js";
import { WordIndex } from "./word-index.js";

interface IndexedBlob {
  /** Its number in the index; 0 until it has been read. */
  number: number;
  /** Where searched revisions have it. */
  files: TreeEntry[];
  /** Undefined once it has been read, or has failed. */
  reading: Promise<void> | undefined;
  failure?: unknown;
}

/** The added and changed files of a difference. */
export interface Changed {
  byNumber: Map<number, FileDifference[]>;
  holdersOf(word: string): number[];
}

const RECENT_DIFFERENCES = 16;

/** A word index, and the files that its numbers stand for. Blobs are indexed once, so revisions share the work. */
export class IndexedFiles {
  readonly index: WordIndex = new WordIndex();
  readonly #byNumber: IndexedBlob[] = [];
  readonly #byId = new Map<string, IndexedBlob>();
  readonly #unreadable: IndexedBlob[] = [];
  readonly #visited = new Set<TreeEntry>();
  readonly #changed = new LRUCache<FileDifference[], Promise<Changed>>({ max: RECENT_DIFFERENCES });
  #covering: Promise<unknown> = Promise.resolve();

  constructor(
    readonly read: (blob: string) => Promise<Buffer>,
    readonly accepts: (path: string) => boolean,
  ) {}

  /** Indexes the files of a snapshot. One that cannot be read is noted, and fails nothing. */
  cover(snapshot: Snapshot): Promise<unknown> {
    // Files that an earlier walk came to are skipped, so they must be waited for too.
    const pending = [this.#covering];
    snapshot.walk(this.#visited, (file) => {
      if (!this.accepts(file.place.path)) return;
      const { files, reading } = this.#add(file.id);
      files.push(file);
      if (reading) pending.push(reading);
    });
    if (pending.length > 1) this.#covering = Promise.all(pending).then(() => undefined);
    return this.#covering;
  }

  /** The numbers of some blobs, which are indexed if need be; 0 for one that cannot be read. */
  async numbersOf(ids: string[]): Promise<number[]> {
    const blobs = ids.map((id) => this.#add(id));
    await Promise.all(blobs.flatMap(({ reading }) => reading ?? []));
    return blobs.map(({ number }) => number);
  }

  /** Code may have moved to any changed file, so this fails if one cannot be read. */
  changedIn(differences: FileDifference[]): Promise<Changed> {
    return cached<FileDifference[], Promise<Changed>>(this.#changed, differences, async () => {
      const added = differences.filter(({ path, after }) => after && this.accepts(path));
      const ids = added.map(({ after }) => after as string);
      const numbers = await this.numbersOf(ids);
      if (numbers.includes(0)) throw this.#byId.get(ids[numbers.indexOf(0)] as string)?.failure;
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
    return pathsIn(snapshot, this.#unreadable);
  }

  #add(id: string): IndexedBlob {
    return cached(this.#byId, id, () => {
      const reading = this.read(id).then(
        (bytes) => {
          blob.reading = undefined;
          blob.number = this.index.add(bytes);
          this.#byNumber[blob.number] = blob;
        },
        (failure: unknown) => {
          blob.reading = undefined;
          blob.failure = failure;
          this.#unreadable.push(blob);
        },
      );
      const blob: IndexedBlob = { number: 0, files: [], reading };
      return blob;
    });
  }
}

function pathsIn(snapshot: Snapshot, blobs: IndexedBlob[]): string[] {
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
