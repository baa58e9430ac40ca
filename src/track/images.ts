import { isJoint, isListComma, opensBlock, startsBranch } from "../java/boundaries.js";
import { afterAnnotations, factsOf } from "../java/declarations.js";
import { memberOf, type Node, ownTokens, sameTokens, stretchOf } from "../java/node.js";
import { outlineOf } from "../java/outline.js";
import type { Source } from "../java/source.js";
import { statementsOf } from "../java/statements.js";
import { firstIndex, isDefined, only, sameItems } from "../support/collections.js";
import { derived, derivedPair } from "../support/memo.js";
import { contains, gapsIn, holds, hull, indexesOf, overlaps, type Range, sizeOf } from "../support/range.js";
import type { Counterpart } from "./counterpart.js";
import { alignWords } from "./pairing.js";

/** The fewest nodes that cover a run of tokens: those inside it, and those of whose own tokens it has some. */
export function nodesIn(source: Source, run: Range): Node[] {
  const nodes: Node[] = [];
  for (const pending = [outlineOf(source).root]; pending.length; ) {
    const node = pending.pop() as Node;
    if (node.kind !== "file" && contains(run, node)) {
      nodes.push(node);
      continue;
    }
    if (node === memberOf(node)) statementsOf(node);
    const { children } = node;
    const inside = children.slice(
      firstIndex(children.length, (i) => (children[i] as Node).end > run.start),
      firstIndex(children.length, (i) => (children[i] as Node).start >= run.end),
    );
    const cited = { start: Math.max(node.start, run.start), end: Math.min(node.end, run.end) };
    const isOwn = ({ start, end }: Range): boolean =>
      end - start > 1 || !inside.length || !isListComma(source, start);
    if (gapsIn(cited, inside).some(isOwn)) nodes.push(node);
    for (const child of inside.reverse()) pending.push(child);
  }
  return nodes;
}

/** Which token of one node is which in its counterpart, and which tokens of the counterpart are new. */
interface Alignment {
  tokens: number[];
  images: Map<number, number>;
  added: Set<number>;
}

function align(a: Node, b: Node, tokensOf: (node: Node) => number[]): Alignment {
  const [tokens, others] = [tokensOf(a), tokensOf(b)];
  const images = new Map<number, number>();
  // The old name goes with the new one, so what is before the names and what is after them are aligned apart.
  const halves = (node: Node, all: number[]): number[][] =>
    a.name && b.name ? [all.filter((t) => t < node.nameAt), all.filter((t) => t > node.nameAt)] : [all];
  if (a.name && b.name) images.set(a.nameAt, b.nameAt);
  for (const [half, from] of halves(a, tokens).entries()) {
    const to = halves(b, others)[half] ?? [];
    const aligned = alignWords(
      from.map((token) => a.source.words[token] as string),
      to.map((token) => b.source.words[token] as string),
    );
    for (const [i, j] of aligned.entries()) if (j >= 0) images.set(from[i] as number, to[j] as number);
  }
  const kept = new Set(images.values());
  return { tokens, images, added: new Set(others.filter((token) => !kept.has(token))) };
}

/** The commas between enum constants are all alike, and would be aligned with those of other constants. */
const parsedOwnTokens = derived((node: Node) => {
  if (node === memberOf(node)) statementsOf(node);
  return ownTokens(node).filter((token) => node.kind !== "type" || !isListComma(node.source, token));
});

const alignOwn = derivedPair((a: Node, b: Node) => align(a, b, parsedOwnTokens));
const alignAll = derivedPair((a: Node, b: Node) => align(a, b, indexesOf));

/** Where a run of tokens stands in the counterpart, with what was put into it. Nothing if it is gone. */
export function imageOf(source: Source, run: Range, counterpart: Counterpart): Range | undefined {
  const after = counterpart.file.source;
  if (after === source) return run;
  const nodes = nodesIn(source, run);
  const images = nodes.map((node) => {
    const other = counterpart.nodes.get(node);
    return other && imageOfPart(node, other, run);
  });
  // If only a `}` of the cited lines is left, the code is gone, not changed.
  const isTelling = (node: Node): boolean =>
    contains(run, node) ||
    parsedOwnTokens(node).some((token) => holds(run, token) && /\w/.test(source.words[token] ?? ""));
  if (nodes.some(isTelling) && nodes.every((node, i) => !images[i] || !isTelling(node))) return undefined;
  const image = hull(images.filter(isDefined));
  if (!image) return undefined;
  if (isListComma(source, run.start) && isListComma(after, image.start - 1)) image.start--;
  if (isListComma(source, run.end - 1) && isListComma(after, image.end)) image.end++;
  return (
    sameLinesAt(source, run, after, image) ??
    withoutExtensions(source, run, after, image, counterpart.nodes.get(nodes[0] as Node))
  );
}

const fillsLines = (source: Source, { start, end }: Range): boolean =>
  source.startsLine(start) && source.startsLine(end);

/**
 * Whole lines that stand unchanged where their tokens were aligned. When `.size(3)` gains the line `.name(n)` above it,
 * its `.` may as well have been aligned with that of the new line.
 */
function sameLinesAt(source: Source, run: Range, after: Source, image: Range): Range | undefined {
  const words = source.wordsIn(run);
  if (!fillsLines(source, run) || sameItems(words, after.wordsIn(image))) return undefined;
  const places = indexesOf({ start: image.start - words.length + 1, end: image.end })
    .filter((start) => after.hasAt(words, start))
    .map((start) => ({ start, end: start + words.length }));
  return only(places.filter((place) => fillsLines(after, place)));
}

/** The image of those tokens of a run that are in one node. */
function imageOfPart(node: Node, other: Node, run: Range): Range | undefined {
  const member = memberOf(node);
  const isUnparsed = node !== member && !node.name && other === memberOf(other);
  if (!isUnparsed && contains(run, node)) return other;
  const annotation = isUnparsed ? undefined : sameAnnotation(node, other, run);
  if (annotation) return annotation;
  const { tokens, images, added } = isUnparsed ? alignAll(member, other) : alignOwn(node, other);
  const cited = tokens.filter(
    (token) => holds(run, token) && overlaps(node, { start: token, end: token + 1 }),
  );
  const [first = run.start, last = first] = [cited[0], cited.at(-1)];
  const kept = cited.flatMap((token) => images.get(token) ?? []);
  const [before, after] = [node.source, other.source];
  if (!kept.length) {
    // Nothing of it is left, so its image is whatever was put in its place.
    const previous =
      images.get(tokens.findLast((token) => token < first && images.has(token)) ?? -1) ?? other.start - 1;
    let end = previous + 1;
    while (added.has(end)) end++;
    return end > previous + 1 ? { start: previous + 1, end } : undefined;
  }
  // If `a && b` is a whole line, `a && b && c` is its image. If it is cited as a part of a line, `&& c` is only beside it.
  const isGained = (token: number, beside: number, isToBrace = false): boolean =>
    added.has(token) && !isJoint(after, token) && (isToBrace || after.lineOf(token) === after.lineOf(beside));
  const endsLine = before.startsLine(last + 1);
  const isBeforeBrace = !endsLine && opensBlock(before, last + 1);
  let [start, end] = [kept[0] as number, (kept.at(-1) as number) + 1];
  if (!images.has(first) || before.startsLine(first)) while (isGained(start - 1, start)) start--;
  if (!images.has(last) || endsLine || isBeforeBrace) while (isGained(end, end - 1, isBeforeBrace)) end++;
  return { start, end };
}

/** A cited annotation that the counterpart has too. If two have changed places, an alignment would keep only one. */
function sameAnnotation(node: Node, other: Node, run: Range): Range | undefined {
  if (!node.name || !other.name || node.source.words[run.start] !== "@") return undefined;
  const cited = stretchOf(node.source, run);
  const copiesIn = (owner: Node): Range[] =>
    factsOf(owner).annotations.filter((annotation) => sameTokens(stretchOf(owner.source, annotation), cited));
  return only(copiesIn(node))?.start === run.start ? only(copiesIn(other)) : undefined;
}

/** A new annotation above cited code, or a new `else` after it, is next to that code and not in it. */
function withoutExtensions(
  source: Source,
  run: Range,
  after: Source,
  image: Range,
  first: Node | undefined,
): Range {
  if (sizeOf(image) <= sizeOf(run)) return image;
  const words = source.wordsIn(run);
  const latest = first?.name ? Math.max(image.start, afterAnnotations(first)) : image.start;
  for (let start = image.start; start <= latest; start++) {
    const end = start + words.length;
    const startsWell = start === image.start || after.startsLine(start);
    const endsWell = end === image.end || startsBranch(after, end);
    if (startsWell && endsWell && after.hasAt(words, start)) return { start, end };
  }
  return image;
}
