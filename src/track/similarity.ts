import { bodyOf, elseOf, type Node } from "../java/node.js";
import type { Source } from "../java/source.js";
import { derived } from "../support/memo.js";
import { gapsIn, type Range } from "../support/range.js";

/** The features of some code, as sorted hashes with repeats. A feature is an operator, or one part of a name. */
export type Bag = Int32Array;

/** What refactorings add and drop freely, and what all code has. */
const NOISE = new Set("( ) { } ; , . @ final this public private protected static Override".split(" "));
const FNV_PRIME = 0x01000193;
const LOWER_CASE_BIT = 32;

const [OTHER, LOWER, UPPER, DIGIT, FOREIGN] = [0, 1, 2, 3, 4];
const KINDS = new Uint8Array(0x10000)
  .fill(DIGIT, 48, 58)
  .fill(UPPER, 65, 91)
  .fill(LOWER, 97, 123)
  .fill(FOREIGN, 0xc0);

/**
 * A name counts by its parts, in any letter case, so that `fileName` equals `FILE_NAME` and is close to `baseName`.
 * `parseXMLFile2` is `parse`, `XML`, `File` and `2`. An operator has no parts, and counts whole.
 */
function addFeatures(word: string, features: number[]): void {
  const count = features.length;
  let hash = 0;
  let previous = OTHER;
  for (let at = 0; at < word.length; at++) {
    const unit = word.charCodeAt(at);
    const kind = KINDS[unit] as number;
    const startsPart =
      previous === UPPER && kind === UPPER
        ? at + 1 < word.length && KINDS[word.charCodeAt(at + 1)] === LOWER
        : kind !== previous && !(previous === UPPER && kind === LOWER);
    if (startsPart && previous !== OTHER) features.push(hash);
    hash = Math.imul((startsPart ? 0 : hash) ^ (kind === UPPER ? unit | LOWER_CASE_BIT : unit), FNV_PRIME);
    previous = kind;
  }
  if (previous !== OTHER || features.length === count) features.push(hash);
}

export function bagOfWords(
  words: readonly string[],
  ranges: readonly Range[] = [{ start: 0, end: words.length }],
): Bag {
  const features: number[] = [];
  for (const { start, end } of ranges) {
    for (let at = start; at < end; at++) {
      const word = words[at] as string;
      if (!NOISE.has(word)) addFeatures(word, features);
    }
  }
  return new Int32Array(features).sort();
}

export const bagOf = (source: Source, ...ranges: Range[]): Bag => bagOfWords(source.words, ranges);

export const wholeBag: (node: Node) => Bag = derived((node) => bagOf(node.source, node));

/** A statement without the statements in it: for an `if`, its condition. */
export const ownBag: (node: Node) => Bag = derived((node) =>
  node.children.length ? bagOfWords(node.source.words, gapsIn(node, node.children)) : wholeBag(node),
);

/** The body of a declaration, or the statements inside a statement, without those of an `else`. */
export const innerBag: (node: Node) => Bag = derived((node) => {
  const elseAt = node.kind === "if" ? elseOf(node) : node.end;
  const ranges =
    node.bodyAt < node.end ? [bodyOf(node)] : node.children.filter(({ start }) => start < elseAt);
  return bagOfWords(node.source.words, ranges);
});

function shared(a: Bag, b: Bag): number {
  let count = 0;
  for (let i = 0, j = 0; i < a.length && j < b.length; ) {
    const x = a[i] as number;
    const y = b[j] as number;
    if (x === y) count++;
    if (x <= y) i++;
    if (y <= x) j++;
  }
  return count;
}

/** From 0 to 1; two empty bags are alike. */
export const likeness = (a: Bag, b: Bag): number =>
  a.length + b.length ? (2 * shared(a, b)) / (a.length + b.length) : 1;

/** How much of `part` is in `whole`. */
export const containment = (part: Bag, whole: Bag): number =>
  part.length ? shared(part, whole) / part.length : 0;

export const bodyLikeness = (a: Node, b: Node): number => likeness(innerBag(a), innerBag(b));

export const nameLikeness = (a: string, b: string): number => likeness(bagOfWords([a]), bagOfWords([b]));
