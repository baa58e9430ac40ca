import { encode } from "../java/encoding.js";
import { Postings } from "./postings.js";

const BUCKETS = 1 << 18;
const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];
const MULTIPLIER = 0x01000193;
/** Sets the entry "declares a type of this name" apart from "mentions this word". */
const DECLARES = 0x5bd1e995;

/** Nearly every file has an `i` or an `id`, so such a word is looked up only where there is no other. */
export const isTelling = (word: string): boolean => word.length > 2 || /[^\w$]/.test(word);

const IS_WORD = Uint8Array.from({ length: 256 }, (_, byte) =>
  /[\w$]/.test(String.fromCharCode(byte)) || byte > 127 ? 1 : 0,
);

function hashOf(word: string): number {
  let hash = 0;
  const bytes = /^[\w$]*$/.test(word) ? word : encode(word).toString("latin1");
  for (let i = 0; i < bytes.length; i++) hash = Math.imul(hash ^ bytes.charCodeAt(i), MULTIPLIER);
  return hash;
}

const bucketOf = (hash: number): number => (hash ^ (hash >>> 15)) & (BUCKETS - 1);

const [CLASS, INTERFACE, ENUM, RECORD] = ["class", "interface", "enum", "record"].map(hashOf);

/**
 * Which files hold which words, from one pass over their bytes. Words are known only by a hash, so an
 * answer may name a file too many and never one too few: callers confirm by reading.
 */
export class WordIndex {
  readonly #postings = new Postings(BUCKETS);
  #files = 0;

  get bytes(): number {
    return this.#postings.bytes;
  }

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
      this.#postings.add(bucketOf(hash), file);
      if (previous === CLASS || previous === INTERFACE || previous === ENUM || previous === RECORD) {
        this.#postings.add(bucketOf(hash ^ DECLARES), file);
      }
      previous = hash;
    }
    return file;
  }

  /** Those of some files, given in rising order, that hold a word. */
  holdingAmong(word: string, files: readonly number[]): number[] {
    return intersection(this.#filesWith(word), files);
  }

  declaringType(name: string): number[] {
    return [...this.#postings.of(bucketOf(hashOf(name) ^ DECLARES))];
  }

  holdingAll(words: readonly string[]): number[] {
    const telling = words.filter(isTelling);
    const lists = (telling.length ? telling : words).map((word) => this.#filesWith(word));
    const [rarest = [], ...others] = lists.sort((a, b) => a.length - b.length);
    return others.reduce<number[]>(intersection, [...rarest]);
  }

  #filesWith(word: string): Int32Array {
    return this.#postings.of(bucketOf(hashOf(word)));
  }
}

type Numbers = readonly number[] | Int32Array;

/** Of two rising lists, in time that grows with the shorter. */
function intersection(a: Numbers, b: Numbers): number[] {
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
