const BUCKETS = 1 << 18;
const STRIDE = 4;
const MIN_LENGTH = 3;
const MULTIPLIER = 0x01000193;
/** Sets the entry "declares a type of this name" apart from "mentions this word". */
const DECLARES = 0x5bd1e995;
/** Lists longer than this many times the shortest narrow too little for their cost. */
const MAX_LIST_RATIO = 12;

const IS_WORD = Uint8Array.from({ length: 256 }, (_, byte) =>
  /[\w$]/.test(String.fromCharCode(byte)) || byte > 127 ? 1 : 0,
);

function hashOf(word: string): number {
  let hash = 0;
  const bytes = /^[\w$]*$/.test(word) ? word : Buffer.from(word).toString("latin1");
  for (let i = 0; i < bytes.length; i++) hash = Math.imul(hash ^ bytes.charCodeAt(i), MULTIPLIER);
  return hash;
}

const bucketOf = (hash: number): number => ((hash ^ (hash >>> 15)) & (BUCKETS - 1)) * STRIDE;

const [CLASS, INTERFACE, ENUM, RECORD] = ["class", "interface", "enum", "record"].map(hashOf);

/**
 * Which files hold which words, from one pass over their bytes. Words are known only by a hash, so an
 * answer may name a file too many and never one too few: callers confirm by reading.
 */
export class WordIndex {
  /** For each bucket, side by side: its newest posting, that posting's file, and its count. A posting is a file and the posting before. */
  readonly #buckets = new Int32Array(BUCKETS * STRIDE);
  #postings = new Int32Array(1 << 16);
  #used = 2;
  #files = 0;

  /** Gives the file its number. They rise from 1. */
  add(bytes: Uint8Array): number {
    const file = ++this.#files;
    let previous = 0;
    for (let at = 0; at < bytes.length; at++) {
      if (!IS_WORD[bytes[at] as number]) continue;
      const start = at;
      let hash = 0;
      do hash = Math.imul(hash ^ (bytes[at++] as number), MULTIPLIER);
      while (at < bytes.length && IS_WORD[bytes[at] as number]);
      if (at - start >= MIN_LENGTH) this.#post(bucketOf(hash), file);
      if (previous === CLASS || previous === INTERFACE || previous === ENUM || previous === RECORD) {
        this.#post(bucketOf(hash ^ DECLARES), file);
      }
      previous = hash;
    }
    return file;
  }

  static isIndexed(word: string): boolean {
    return word.length >= MIN_LENGTH;
  }

  /** Files are listed newest first, so a search among those from `oldest` on can stop early. */
  holding(word: string, oldest: number): number[] {
    return this.#filesIn(bucketOf(hashOf(word)), oldest);
  }

  declaringType(name: string): number[] {
    return this.#filesIn(bucketOf(hashOf(name) ^ DECLARES));
  }

  holdingAll(words: readonly string[]): number[] {
    const count = (bucket: number): number => this.#buckets[bucket + 2] ?? 0;
    const buckets = words.filter(WordIndex.isIndexed).map((word) => bucketOf(hashOf(word)));
    const [rarest, ...others] = buckets.sort((a, b) => count(a) - count(b));
    let files = rarest === undefined ? [] : this.#filesIn(rarest);
    for (const bucket of others) {
      if (files.length <= 1 || count(bucket) > files.length * MAX_LIST_RATIO) break;
      const others = this.#filesIn(bucket, files.at(-1));
      // Both lists fall.
      let at = 0;
      files = files.filter((file) => {
        while ((others[at] ?? 0) > file) at++;
        return others[at] === file;
      });
    }
    return files;
  }

  #post(bucket: number, file: number): void {
    if (this.#buckets[bucket + 1] === file) return;
    if (this.#used === this.#postings.length) {
      const larger = new Int32Array(this.#used * 2);
      larger.set(this.#postings);
      this.#postings = larger;
    }
    this.#postings[this.#used] = file;
    this.#postings[this.#used + 1] = this.#buckets[bucket] as number;
    this.#buckets[bucket] = this.#used;
    this.#buckets[bucket + 1] = file;
    (this.#buckets[bucket + 2] as number)++;
    this.#used += 2;
  }

  #filesIn(bucket: number, oldest = 1): number[] {
    const files: number[] = [];
    const postings = this.#postings;
    for (
      let at = this.#buckets[bucket] as number;
      (postings[at] as number) >= oldest;
      at = postings[at + 1] as number
    )
      files.push(postings[at] as number);
    return files;
  }
}
