import { keyOf, type Node, ownTokens, sameTokens } from "../java/node.js";
import { statementsOf } from "../java/statements.js";
import { groupBy, only } from "../support/collections.js";
import { derived, derivedPair } from "../support/memo.js";
import { neighbourOf } from "./members.js";
import { alignWords, pairByScore, pairInOrder } from "./pairing.js";
import { innerBag, likeness, ownBag, wholeBag } from "./similarity.js";

export type StatementPairs = Map<Node, Node>;

/** The least likeness for a pair that keeps the order, for one that breaks it, and for one between paired neighbours. */
const IN_ORDER = 0.5;
const OUT_OF_ORDER = 0.72;
const BETWEEN_NEIGHBOURS = 0.25;
/** Fewer features than this, as in `return null;`, do not identify a statement. */
const DISTINCTIVE = 3;

const wholeKey = derived(keyOf);

const headerKey: (node: Node) => string = derived((node) =>
  ownTokens(node)
    .map((token) => node.source.words[token])
    .filter((word) => word !== "{" && word !== "}" && word !== "else")
    .join("\0"),
);

const SIMPLE = ["statement", "return"];
/** Kinds of statement that an edit turns into one another, and how much of their likeness then counts. */
const KINDRED = [
  { kinds: SIMPLE, kinship: 0.85 },
  { kinds: ["for", "while", "do"], kinship: 0.85 },
  { kinds: ["for", "while", "if"], kinship: 0.7 },
];

/** An edited header is known by its body, and an edited body by its header. */
export function statementLikeness(a: Node, b: Node): number {
  const kinship =
    a.kind === b.kind
      ? 1
      : (KINDRED.find(({ kinds }) => kinds.includes(a.kind) && kinds.includes(b.kind))?.kinship ?? 0);
  if (!kinship) return 0;
  const own = headerKey(a) === headerKey(b) ? 1 : 0.95 * likeness(ownBag(a), ownBag(b));
  if (!a.children.length || !b.children.length)
    return (
      kinship * (SIMPLE.includes(a.kind) ? Math.max(0.9 * own, likeness(wholeBag(a), wholeBag(b))) : own)
    );
  const inner = likeness(innerBag(a), innerBag(b));
  // `try` and `do` say nothing by themselves.
  const [ownWeight, innerWeight] = [
    Math.min(4, ownBag(a).length - 0.8, ownBag(b).length - 0.8),
    Math.min(4, innerBag(a).length / 2),
  ];
  const mean =
    (Math.max(0.2, ownWeight) * own + innerWeight * inner) / (Math.max(0.2, ownWeight) + innerWeight);
  return (
    kinship * Math.max(mean, ownWeight >= 1 ? 0.7 * own * own : 0, innerWeight >= 3 ? 0.7 * inner * inner : 0)
  );
}

/** Pairs the statements of two versions of a member. */
export const pairStatements: (before: Node, after: Node) => StatementPairs = derivedPair((before, after) =>
  sameTokens(before, after) && statementsOf(before).length === statementsOf(after).length
    ? new Map(statementsOf(before).map((statement, i) => [statement, statementsOf(after)[i] as Node]))
    : alignStatements(statementsOf(before), statementsOf(after), new Map([[before, after]])),
);

/** Adds one-to-one pairs to `pairs`, from the most certain kind to the least. Both lists are in the order of the code. */
export function alignStatements(befores: Node[], afters: Node[], pairs: StatementPairs): StatementPairs {
  const taken = new Set(pairs.values());
  const free = (nodes: Node[]): Node[] => nodes.filter((node) => !pairs.has(node) && !taken.has(node));
  const pair = (a: Node, b: Node): void => {
    pairs.set(a, b);
    taken.add(b);
  };
  const pairWhole = (a: Node, b: Node): void => {
    for (const pending = [[a, b] as const]; pending.length; ) {
      const [x, y] = pending.pop() as [Node, Node];
      if (free([x, y]).length === 2) pair(x, y);
      for (const [i, child] of x.children.entries()) if (y.children[i]) pending.push([child, y.children[i]]);
    }
  };

  const [sameBefore, sameAfter] = [groupBy(befores, wholeKey), groupBy(afters, wholeKey)];
  for (const a of befores) {
    const b = only(sameAfter.get(wholeKey(a)) ?? []);
    if (b && !pairs.has(a) && sameBefore.get(wholeKey(a))?.length === 1 && wholeBag(a).length >= DISTINCTIVE)
      pairWhole(a, b);
  }

  const inOrder = (a: Node, b: Node): number => {
    if (pairs.has(a) || taken.has(b)) return pairs.get(a) === b ? 1 : 0;
    const score = statementLikeness(a, b);
    return score >= IN_ORDER ? score * score + context(a, b, pairs) : 0;
  };
  for (const [a, b] of stretchesBetween(befores, afters, pairs)) {
    for (const { before, after } of pairInOrder(a, b, inOrder)) if (!pairs.has(before)) pair(before, after);
  }

  const distinctive = (nodes: Node[]): Node[] =>
    free(nodes).filter((node) => wholeBag(node).length >= DISTINCTIVE);
  for (const { before, after } of pairByScore(
    distinctive(befores),
    distinctive(afters),
    statementLikeness,
    OUT_OF_ORDER,
    0.05,
  ))
    pair(before, after);

  for (const a of free(befores)) {
    const previous = neighbourOf(a, -1);
    const above = pairs.get(previous ?? (a.parent as Node));
    const b = above && (previous ? neighbourOf(above, 1) : above.children[0]);
    if (!b || taken.has(b) || !afters.includes(b)) continue;
    const [nextA, nextB] = [neighbourOf(a, 1), neighbourOf(b, 1)];
    const isBetween = nextA ? !!nextB && pairs.get(nextA) === nextB : !nextB;
    if (statementLikeness(a, b) >= (isBetween ? BETWEEN_NEIGHBOURS : (BETWEEN_NEIGHBOURS + IN_ORDER) / 2))
      pair(a, b);
  }
  return pairs;
}

/** Among equals, the one under the same parent. */
function context(a: Node, b: Node, pairs: StatementPairs): number {
  if (!a.parent || !b.parent) return 0;
  return pairs.get(a.parent) === b.parent || headerKey(a.parent) === headerKey(b.parent) ? 0.1 : 0;
}

const LONG_BODY = 300;

/** A long body is cut at its unchanged statements, so that the time stays near linear. */
function stretchesBetween(befores: Node[], afters: Node[], pairs: StatementPairs): [Node[], Node[]][] {
  if (befores.length < LONG_BODY) return [[befores, afters]];
  const images = alignWords(befores.map(headerKey), afters.map(headerKey));
  const stretches: [Node[], Node[]][] = [];
  let [fromA, fromB] = [0, 0];
  for (const [i, j] of images.entries()) {
    if (j < 0 || (pairs.get(befores[i] as Node) !== afters[j] && i - fromA < LONG_BODY)) continue;
    stretches.push([befores.slice(fromA, i + 1), afters.slice(fromB, j + 1)]);
    [fromA, fromB] = [i + 1, j + 1];
  }
  return [...stretches, [befores.slice(fromA), afters.slice(fromB)]];
}

/** Whether a pair needs no history to confirm it. */
export function isSureStatement(a: Node, b: Node, member: Node, counterpart: Node): boolean {
  if (sameTokens(member, counterpart)) return true;
  const rivals = (node: Node, within: Node): number =>
    statementsOf(within).filter((other) => headerKey(other) === headerKey(node)).length;
  const isUnique = rivals(a, member) === 1 && rivals(b, counterpart) === 1;
  const score = statementLikeness(a, b);
  return (
    (isUnique && score >= 0.8) || (score >= 0.95 && likeness(wholeBag(member), wholeBag(counterpart)) >= 0.9)
  );
}
