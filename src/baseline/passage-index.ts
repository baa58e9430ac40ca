import type { Citation } from "../documents/citation.js";
import type { Document } from "../documents/document.js";
import { cached, countUpTo, memoizedPair, unique } from "../support/collections.js";
import { extentOf } from "./wording.js";

/** A version of some document. */
export interface Holder {
  path: string;
  blob: string;
}

/** A key is a hash of this many words in a row, so that wrapping, markup and renumbering leave it as it is. */
const WORDS_IN_A_KEY = 4;
const NEIGHBOUR_CHARACTERS = 200;
const FILTER_BITS = 20;

/** Each word is shifted out of the 32 bits by the fourth after it. */
const SHIFT = 32 / WORDS_IN_A_KEY;
/** Of each byte of UTF-8 that belongs to a word, its small letter; of any other, 0. */
const LETTERS = Uint8Array.from({ length: 256 }, (_, byte) =>
  byte > 127 ? byte : /[a-z]/i.test(String.fromCharCode(byte)) ? byte | 32 : 0,
);

const slotOf = (key: number): number => Math.imul(key, 0x85ebca6b) >>> (32 - FILTER_BITS);

/** The key of each run of words, also the shorter ones at either end of the text. A `filter` keeps those whose slot is set. */
function keysIn(bytes: Uint8Array, filter?: Uint8Array): number[] {
  const keys: number[] = [];
  let key = 0;
  for (let at = 0; at < bytes.length; at++) {
    let word = 0;
    for (; at < bytes.length && LETTERS[bytes[at] as number]; at++)
      word = Math.imul(word ^ (LETTERS[bytes[at] as number] as number), 0x9e3779b1) >>> 1;
    if (!word) continue;
    key = (key << SHIFT) ^ word;
    if (!filter || filter[slotOf(key)]) keys.push(key);
  }
  for (let i = 1; i < WORDS_IN_A_KEY; i++) keys.push(key << (SHIFT * i));
  return keys;
}

/** The keys of the words before a citation, of those that it starts with, and of those after it. */
export const keysOf: (document: Document, citation: Citation) => number[] = memoizedPair(keysAround);

function keysAround({ text }: Document, citation: Citation): number[] {
  const { start, end } = extentOf(citation);
  const before = text.content.slice(Math.max(0, start - NEIGHBOUR_CHARACTERS), start);
  const from = (at: number): string => text.content.slice(at, at + NEIGHBOUR_CHARACTERS);
  // Versions are searched as they were saved, which may be with decomposed letters.
  const keyAt = (words: string, index: number): number[] =>
    unique([words, words.normalize("NFD")]).flatMap((form) => keysIn(Buffer.from(form)).at(index) ?? []);
  return [
    ...keyAt(before, -WORDS_IN_A_KEY),
    ...keyAt(from(start), WORDS_IN_A_KEY - 1),
    ...keyAt(from(end), WORDS_IN_A_KEY - 1),
  ];
}

/** Which versions of which documents have the words around today's citations. Nothing else is kept of them. */
export class PassageIndex {
  /** For each wanted key, the paths at which some version has it. */
  readonly #paths = new Map<number, Set<string> | undefined>();
  /** For each blob, the wanted keys that it has, rising. */
  readonly #keys = new Map<string, Int32Array>();
  /** Nearly every key of a text is unwanted, and a bit tells that sooner than the map. */
  readonly #mayBeWanted = new Uint8Array(2 ** FILTER_BITS);
  readonly #scans = new Map<string, Promise<void>>();

  constructor(
    documents: Iterable<Document>,
    readonly read: (blob: string) => Promise<Uint8Array>,
  ) {
    for (const document of documents)
      for (const key of document.citations.flatMap((citation) => keysOf(document, citation))) {
        this.#paths.set(key, undefined);
        this.#mayBeWanted[slotOf(key)] = 1;
      }
  }

  add({ path, blob }: Holder): Promise<void> {
    return cached(this.#scans, `${blob} ${path}`, async () => {
      const keys = unique(keysIn(await this.read(blob), this.#mayBeWanted)).filter((key) =>
        this.#paths.has(key),
      );
      this.#keys.set(blob, new Int32Array(keys).sort());
      for (const key of keys) {
        const paths = this.#paths.get(key);
        if (paths) paths.add(path);
        else this.#paths.set(key, new Set([path]));
      }
    });
  }

  pathsWith(key: number): Iterable<string> {
    return this.#paths.get(key) ?? [];
  }

  has(blob: string, key: number): boolean {
    const keys = this.#keys.get(blob) ?? [];
    return keys[countUpTo(keys, key) - 1] === key;
  }
}
