import { cached } from "../support/collections.js";
import { Postings } from "./postings.js";
import { TERMS, type Term, TermReader } from "./terms.js";

/** All the terms that the versions of one file have had. */
export interface Vocabulary {
  number: number;
  /** Where those versions have been seen. */
  paths: Set<string>;
  terms: Int32Array;
}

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
export class WordIndex {
  readonly #reader = new TermReader();
  /** For each term, the vocabularies that have it. */
  readonly #postings = new Postings(TERMS);
  readonly #vocabularies: Vocabulary[] = [];
  readonly #byPath = new Map<string, Vocabulary>();
  /** Where the vocabulary in hand has each term. What is left of others is told by looking there. */
  readonly #places = new Int32Array(TERMS);
  readonly #terms = new Int32Array(TERMS);
  #bytes = 0;

  get bytes(): number {
    return this.#bytes + this.#postings.bytes;
  }

  vocabularyAt(path: string): Vocabulary {
    return cached(this.#byPath, path, () => {
      const vocabulary = {
        number: this.#vocabularies.length,
        paths: new Set([path]),
        terms: new Int32Array(),
      };
      this.#vocabularies.push(vocabulary);
      return vocabulary;
    });
  }

  /** Gives the bits of a version. */
  add(bytes: Uint8Array, vocabulary: Vocabulary): string {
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
