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

type Character = "upper" | "lower" | "digit" | "foreign" | "other";

function characterAt(word: string, at: number): Character {
  const unit = word.charCodeAt(at);
  if (unit >= 97 && unit <= 122) return "lower";
  if (unit >= 65 && unit <= 90) return "upper";
  if (unit >= 48 && unit <= 57) return "digit";
  return unit >= 0xc0 ? "foreign" : "other";
}

/** Where the part of a name that starts here ends: `parseXMLFile2` is `parse`, `XML`, `File` and `2`. */
function endOfPart(word: string, start: number): number {
  const first = characterAt(word, start);
  const rest = first === "upper" && characterAt(word, start + 1) === "lower" ? "lower" : first;
  let end = start + 1;
  while (end < word.length && characterAt(word, end) === rest) end++;
  return rest === "upper" && characterAt(word, end) === "lower" ? end - 1 : end;
}

function hashOf(word: string, start: number, end: number): number {
  let hash = 0;
  for (let at = start; at < end; at++)
    hash = Math.imul(
      hash ^ (word.charCodeAt(at) | (characterAt(word, at) === "upper" ? LOWER_CASE_BIT : 0)),
      FNV_PRIME,
    );
  return hash;
}

/** A name counts by its parts, in any letter case, so that `fileName` equals `FILE_NAME` and is close to `baseName`. */
function addFeatures(word: string, features: number[]): void {
  const count = features.length;
  for (let start = 0, end = 0; start < word.length; start = end) {
    end = endOfPart(word, start);
    if (characterAt(word, start) !== "other") features.push(hashOf(word, start, end));
  }
  if (features.length === count) features.push(hashOf(word, 0, word.length));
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
