import type { Citation } from "../documents/citation.js";
import type { Document } from "../documents/document.js";
import { cached } from "../support/collections.js";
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

/** Calls `visit` with the key of each run of words, also the shorter ones at either end of the text. */
function eachKey(text: string, visit: (key: number) => void): void {
  // Each word is shifted out of the 32 bits by the fourth after it.
  const shift = 32 / WORDS_IN_A_KEY;
  let [key, word] = [0, 0];
  for (let i = 0; i <= text.length; i++) {
    const unit = i < text.length ? text.charCodeAt(i) : 0;
    const small = unit | 32;
    if (unit >= 0xc0 || (small >= 97 && small <= 122)) word = Math.imul(word ^ small, 0x9e3779b1) >>> 1;
    else if (word) {
      key = (key << shift) ^ word;
      word = 0;
      visit(key);
    }
  }
  for (let i = 1; i < WORDS_IN_A_KEY; i++) visit(key << (shift * i));
}

function keysIn(text: string): number[] {
  const keys: number[] = [];
  eachKey(text, (key) => keys.push(key));
  return keys;
}

/** The keys of the words before a citation, of those that it starts with, and of those after it. */
export function keysOf(citation: Citation, { text: { content } }: Document): number[] {
  const { start, end } = extentOf(citation);
  const opening = (at: number): number | undefined =>
    keysIn(content.slice(at, at + NEIGHBOUR_CHARACTERS))[WORDS_IN_A_KEY - 1];
  const before = keysIn(content.slice(Math.max(0, start - NEIGHBOUR_CHARACTERS), start)).at(-WORDS_IN_A_KEY);
  return [before, opening(start), opening(end)].flatMap((key) => key ?? []);
}

/** Which versions of which documents have the words around today's citations. Nothing else is kept of them. */
export class PassageIndex {
  readonly #holders = new Map<number, Holder[]>();
  /** Nearly every key of a text is unwanted, and a bit tells that sooner than the map. */
  readonly #mayBeWanted = new Uint8Array(2 ** FILTER_BITS);
  readonly #scans = new Map<string, Promise<void>>();

  constructor(
    documents: Iterable<Document>,
    readonly read: (blob: string) => Promise<string>,
  ) {
    for (const document of documents)
      for (const key of document.citations.flatMap((citation) => keysOf(citation, document))) {
        this.#holders.set(key, []);
        this.#mayBeWanted[slotOf(key)] = 1;
      }
  }

  add(holder: Holder): Promise<void> {
    return cached(this.#scans, `${holder.blob} ${holder.path}`, async () => {
      eachKey(await this.read(holder.blob), (key) => {
        const holders = this.#mayBeWanted[slotOf(key)] ? this.#holders.get(key) : undefined;
        if (holders && holders.at(-1) !== holder) holders.push(holder);
      });
    });
  }

  holdersOf(key: number): readonly Holder[] {
    return this.#holders.get(key) ?? [];
  }
}

const slotOf = (key: number): number => Math.imul(key, 0x85ebca6b) >>> (32 - FILTER_BITS);
