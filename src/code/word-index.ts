import { encode } from "../java/encoding.js";
import { cached } from "../support/collections.js";

const BUCKETS = 1 << 18;
const STRIDE = 4;
const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];
const MULTIPLIER = 0x01000193;
/** Sets the entry "declares a type of this name" apart from "mentions this word". */
const DECLARES = 0x5bd1e995;

const IS_WORD = Uint8Array.from({ length: 256 }, (_, byte) =>
  /[\w$]/.test(String.fromCharCode(byte)) || byte > 127 ? 1 : 0,
);

function hashOf(word: string): number {
  let hash = 0;
  const bytes = /^[\w$]*$/.test(word) ? word : encode(word).toString("latin1");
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
  readonly #lists = new Map<number, number[]>();
  #used = 2;
  #files = 0;

  /** Gives the file its number. They rise from 1. */
  add(bytes: Uint8Array): number {
    const file = ++this.#files;
    let previous = 0;
    const hasMark = BYTE_ORDER_MARK.every((byte, i) => bytes[i] === byte);
    for (let at = hasMark ? BYTE_ORDER_MARK.length : 0; at < bytes.length; at++) {
      if (!IS_WORD[bytes[at] as number]) continue;
      let hash = 0;
      do hash = Math.imul(hash ^ (bytes[at++] as number), MULTIPLIER);
      while (at < bytes.length && IS_WORD[bytes[at] as number]);
      this.#post(bucketOf(hash), file);
      if (previous === CLASS || previous === INTERFACE || previous === ENUM || previous === RECORD) {
        this.#post(bucketOf(hash ^ DECLARES), file);
      }
      previous = hash;
    }
    return file;
  }

  /** Those of some files, given in rising order, that hold a word. */
  holdingAmong(word: string, files: readonly number[]): number[] {
    return intersection(this.#filesIn(bucketOf(hashOf(word))), files);
  }

  declaringType(name: string): readonly number[] {
    return this.#filesIn(bucketOf(hashOf(name) ^ DECLARES));
  }

  holdingAll(words: readonly string[]): readonly number[] {
    const count = (bucket: number): number => this.#buckets[bucket + 2] ?? 0;
    const buckets = words.map((word) => bucketOf(hashOf(word)));
    const [rarest, ...others] = buckets.sort((a, b) => count(a) - count(b));
    let files = rarest === undefined ? [] : this.#filesIn(rarest);
    for (const bucket of others) if (files.length) files = intersection(files, this.#filesIn(bucket));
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

  /** In rising order. Postings lie scattered in memory, so each is followed only once. */
  #filesIn(bucket: number): readonly number[] {
    const files = cached(this.#lists, bucket, () => []);
    const [known, count] = [files.length, this.#buckets[bucket + 2] as number];
    while (files.length < count) files.push(0);
    for (
      let i = count - 1, at = this.#buckets[bucket] as number;
      i >= known;
      i--, at = this.#postings[at + 1] as number
    ) {
      files[i] = this.#postings[at] as number;
    }
    return files;
  }
}

/** Of two rising lists, in time that grows with the shorter. */
function intersection(a: readonly number[], b: readonly number[]): number[] {
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  const shared: number[] = [];
  let at = 0;
  for (const file of short) {
    // Strides that double, and then halve.
    let stride = 1;
    for (; at + stride < long.length && (long[at + stride] as number) <= file; stride *= 2) at += stride;
    for (; stride; stride >>= 1)
      if (at + stride < long.length && (long[at + stride] as number) <= file) at += stride;
    if (long[at] === file) shared.push(file);
  }
  return shared;
}
