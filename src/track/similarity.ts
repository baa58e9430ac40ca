import { bodyOf, elseOf, type Node } from "../java/node.js";
import type { Source } from "../java/source.js";
import { derived } from "../support/memo.js";
import { gapsIn, type Range } from "../support/range.js";

/** The features of some code, as sorted hashes with repeats. */
export type Bag = Int32Array;

/** What refactorings add and drop freely, and what all code has. */
const NOISE = new Set("( ) { } ; , . @ final this public private protected static Override".split(" "));
const MOST_REMEMBERED = 200_000;

const featuresByWord = new Map<string, number[]>();

function hashOf(text: string): number {
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash;
}

/** A name counts by its parts, so that `fileName` is close to `filename` and to `baseName`. */
function featuresOf(word: string): number[] {
  const known = featuresByWord.get(word);
  if (known) return known;
  const parts = NOISE.has(word)
    ? []
    : (word.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[\u00c0-\uffff]+/g) ?? [word]);
  const features = parts.map((part) => hashOf(part.toLowerCase()));
  if (featuresByWord.size > MOST_REMEMBERED) featuresByWord.clear();
  featuresByWord.set(word, features);
  return features;
}

export function bagOfWords(
  words: readonly string[],
  ranges: readonly Range[] = [{ start: 0, end: words.length }],
): Bag {
  const features: number[] = [];
  for (const { start, end } of ranges) {
    for (let at = start; at < end; at++)
      for (const feature of featuresOf(words[at] as string)) features.push(feature);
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

export function shared(a: Bag, b: Bag): number {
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

export const nameLikeness = (a: string, b: string): number => likeness(bagOfWords([a]), bagOfWords([b]));
