import { encode } from "../java/encoding.js";

/**
 * What a file is looked up by: that it has a word, or that it declares a type of some name. A term is a hash,
 * so an answer may name a file too many and never one too few. Callers confirm by reading.
 */
export type Term = number;

/** Types have terms of their own. One that a common word shared would have hundreds of files parsed for nothing. */
const [WORD_TERMS, TYPE_TERMS] = [1 << 18, 1 << 17];
export const TERMS: number = WORD_TERMS + TYPE_TERMS;
const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];
const [SPACE, SLASH] = [32, 47];
const MULTIPLIER = 0x01000193;
const IS_WORD = Uint8Array.from({ length: 256 }, (_, byte) =>
  /[\w$]/.test(String.fromCharCode(byte)) || byte > 127 ? 1 : 0,
);

function hashOf(word: string): number {
  let hash = 0;
  const bytes = /^[\w$]*$/.test(word) ? word : encode(word).toString("latin1");
  for (let i = 0; i < bytes.length; i++) hash = Math.imul(hash ^ bytes.charCodeAt(i), MULTIPLIER);
  return hash;
}

const termOf = (hash: number): Term => (hash ^ (hash >>> 15)) & (WORD_TERMS - 1);
const typeTermOf = (word: Term): Term => WORD_TERMS + (word & (TYPE_TERMS - 1));

const [CLASS, INTERFACE, ENUM, RECORD] = ["class", "interface", "enum", "record"].map(hashOf);

export const wordTerm = (word: string): Term => termOf(hashOf(word));

export const typeTerm = (name: string): Term => typeTermOf(wordTerm(name));

/** Nearly every file has an `i` or an `id`, so such a word is looked up only where there is no other. */
export const isTelling = (word: string): boolean => word.length > 2 || /[^\w$]/.test(word);

/** `List` is declared neither in `get(Till.class, List.of())` nor in `add(record, List.of())`. */
function isTypeName(bytes: Uint8Array, keywordEnd: number, start: number): boolean {
  for (let at = keywordEnd; at < start; at++) if ((bytes[at] as number) > SPACE) return bytes[at] === SLASH;
  return true;
}

/** Finds the terms of one file after another, each in one pass over its bytes. */
export class TermReader {
  /** For each term, the number of the last file that had it. */
  readonly #lastSeen = new Int32Array(TERMS);
  readonly #found = new Int32Array(TERMS);
  #file = 0;

  /** Each once. The list is valid until the next file is read. */
  read(bytes: Uint8Array): Int32Array {
    const [lastSeen, found, file] = [this.#lastSeen, this.#found, ++this.#file];
    let count = 0;
    /** Where a keyword such as `class` ends, if it is the word before. */
    let keywordEnd = 0;
    const hasMark = BYTE_ORDER_MARK.every((byte, i) => bytes[i] === byte);
    for (let at = hasMark ? BYTE_ORDER_MARK.length : 0; at < bytes.length; at++) {
      if (!IS_WORD[bytes[at] as number]) continue;
      const start = at;
      let hash = 0;
      do hash = Math.imul(hash ^ (bytes[at++] as number), MULTIPLIER);
      while (at < bytes.length && IS_WORD[bytes[at] as number]);
      const word = termOf(hash);
      if (lastSeen[word] !== file) found[count++] = word;
      lastSeen[word] = file;
      if (keywordEnd && isTypeName(bytes, keywordEnd, start)) {
        const type = typeTermOf(word);
        if (lastSeen[type] !== file) found[count++] = type;
        lastSeen[type] = file;
      }
      keywordEnd = hash === CLASS || hash === INTERFACE || hash === ENUM || hash === RECORD ? at : 0;
    }
    return found.subarray(0, count);
  }
}
