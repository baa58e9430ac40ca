import { deserialize, serialize } from "node:v8";
import type { Lasting } from "../git/shelf.js";
import { cached } from "../support/collections.js";
import { Postings } from "./postings.js";
import { TERMS, type Term, TermReader } from "./terms.js";

/** All the terms that the versions of one file have had. */
export interface Vocabulary {
  number: number;
  /** Where those versions have been seen. */
  paths: Set<string>;
  terms: Int32Array;
  /** The bits of each version, by its blob. */
  versions: Map<string, string>;
}

type SavedVocabulary = Pick<Vocabulary, "terms" | "versions">;

/** An index is saved again once this share of its versions is new. Reading a few again costs less than writing all. */
const NEW_SHARE = 1 / 20;
/** A saved index gathers every version that any run has read. Past this size, it is begun anew. */
const MOST_SAVED_BYTES = 64 * 2 ** 20;

/** One version of a file: a bit for each term of its vocabulary, eight to a character. */
export interface Wording {
  vocabulary: Vocabulary;
  bits: string;
}

export function hasTerm({ vocabulary, bits }: Wording, term: Term): boolean {
  const at = vocabulary.terms.indexOf(term);
  return at >= 0 && (bits.charCodeAt(at >> 3) & (1 << (at & 7))) !== 0;
}

/**
 * Which files hold which terms. The versions of a file have nearly the same ones, so those are listed once for them all,
 * and one more version takes some fifty bytes.
 */
export class WordIndex implements Lasting {
  readonly #reader = new TermReader();
  /** For each term, the vocabularies that have it. */
  readonly #postings = new Postings(TERMS);
  readonly #vocabularies: Vocabulary[] = [];
  readonly #byPath = new Map<string, Vocabulary>();
  /** Where the vocabulary in hand has each term. What is left of others is told by looking there. */
  readonly #places = new Int32Array(TERMS);
  readonly #terms = new Int32Array(TERMS);
  /** By path. One joins the index only when its file is asked about. */
  readonly #saved: Map<string, SavedVocabulary>;
  #bytes = 0;
  #savedVersions = 0;
  #newVersions = 0;

  /** `saved` is what `toBytes` gave in an earlier run. */
  constructor(saved?: Buffer) {
    this.#saved = saved && saved.length <= MOST_SAVED_BYTES ? deserialize(saved) : new Map();
    for (const { versions } of this.#saved.values()) this.#savedVersions += versions.size;
  }

  toBytes(): Buffer {
    const all = new Map(this.#saved);
    for (const [path, { terms, versions }] of this.#byPath) all.set(path, { terms, versions });
    return serialize(all);
  }

  get hasGrown(): boolean {
    return this.#newVersions > this.#savedVersions * NEW_SHARE;
  }

  get bytes(): number {
    return this.#bytes + this.#postings.bytes;
  }

  vocabularyAt(path: string): Vocabulary {
    return cached(this.#byPath, path, () => {
      const { terms, versions } = this.#saved.get(path) ?? { terms: new Int32Array(), versions: new Map() };
      const vocabulary = { number: this.#vocabularies.length, paths: new Set([path]), terms, versions };
      for (let at = 0; at < terms.length; at++) this.#postings.add(terms[at] as Term, vocabulary.number);
      this.#vocabularies.push(vocabulary);
      return vocabulary;
    });
  }

  /** Gives the bits of a version. With its `blob`, they are also kept for later runs. */
  add(bytes: Uint8Array, vocabulary: Vocabulary, blob: string | undefined): string {
    const bits = this.#bitsOf(bytes, vocabulary);
    if (blob) {
      vocabulary.versions.set(blob, bits);
      this.#newVersions++;
    }
    return bits;
  }

  #bitsOf(bytes: Uint8Array, vocabulary: Vocabulary): string {
    const [found, places, terms] = [this.#reader.read(bytes), this.#places, this.#terms];
    const known = vocabulary.terms.length;
    terms.set(vocabulary.terms);
    for (let at = 0; at < known; at++) places[terms[at] as Term] = at;
    const bits = Buffer.allocUnsafe(((known + found.length) >> 3) + 1).fill(0);
    let count = known;
    for (let i = 0; i < found.length; i++) {
      const term = found[i] as Term;
      let at = places[term] as number;
      if (at >= known || terms[at] !== term) {
        at = count++;
        terms[at] = term;
        this.#postings.add(term, vocabulary.number);
      }
      bits[at >> 3] = (bits[at >> 3] as number) | (1 << (at & 7));
    }
    if (count > known) vocabulary.terms = terms.slice(0, count);
    this.#bytes += (count - known) * Int32Array.BYTES_PER_ELEMENT + (count >> 3);
    return bits.toString("latin1", 0, (count >> 3) + 1);
  }

  /** How many files have had a term. */
  frequencyOf(term: Term): number {
    return this.#postings.lengthOf(term);
  }

  vocabulariesWith(term: Term): Vocabulary[] {
    return Array.from(this.#postings.of(term), (number) => this.#vocabularies[number] as Vocabulary);
  }
}
