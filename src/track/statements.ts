import { type Node, sameTokens } from "../java/node.js";
import { statementsOf } from "../java/statements.js";
import { groupBy } from "../support/collections.js";
import { derived, derivedPair } from "../support/memo.js";
import { sizeOf } from "../support/range.js";
import { alignWords, neighbourOf, pairByScore, pairInOrder } from "./pairing.js";
import { likeness, wholeBag } from "./similarity.js";
import { type Profile, profileLikeness, profileOf, statementLikeness } from "./statement-likeness.js";

export type StatementPairs = Map<Node, Node>;

/** The least likeness for a pair that keeps the order, and for one that breaks it. */
const IN_ORDER = 0.5;
const OUT_OF_ORDER = 0.72;
/** A pair that breaks the order must lead every rival by this. */
const MARGIN = 0.05;
/** The least likeness for a pair whose neighbours are paired: on both sides, or only above. */
const BETWEEN_NEIGHBOURS = 0.25;
const BELOW_NEIGHBOUR = 0.375;
/** Of two equal statements, this makes the one under the same parent win. */
const SAME_PARENT = 0.1;
/** Fewer features than this, as in `return null;`, do not identify a statement. */
const DISTINCTIVE = 3;
/** So many tokens always have them. */
const SURELY_DISTINCTIVE = 16;
const SILHOUETTE_WORDS = 12;
/** A body of this many statements is aligned in pieces, so that the time stays near linear. */
const LONG_BODY = 300;
/** The likeness at which a pair is sure: if no other statement has its header, or else in a member that has hardly changed. */
const SURE_IF_UNIQUE = 0.8;
const SURE_IF_REPEATED = 0.95;
const HARDLY_CHANGED = 0.9;

const headerOf = (node: Node): string => profileOf(node).header;

const isDistinctive = (node: Node): boolean =>
  sizeOf(node) >= SURELY_DISTINCTIVE || wholeBag(node).length >= DISTINCTIVE;

type BySilhouette = Map<number, Node[]>;

/** A number that equal statements share, and few others do. It is made of their size, and the lengths of their first words. */
function silhouetteOf({ source: { words }, start, end }: Node): number {
  let hash = end - start;
  for (let at = start; at < Math.min(end, start + SILHOUETTE_WORDS); at++)
    hash = (hash * 31 + (words[at] as string).length) & 0xffffff;
  return hash;
}

/** The statement of `afters` that equals this one word for word, if each side has just one such. */
function onlyEqual(node: Node, befores: BySilhouette, afters: BySilhouette): Node | undefined {
  const silhouette = silhouetteOf(node);
  const isEqual = (other: Node): boolean => sameTokens(node, other);
  const onlyIn = (all: BySilhouette): Node | undefined => {
    const alike = all.get(silhouette) ?? [];
    const first = alike.find(isEqual);
    return alike.length === 1 || first === alike.findLast(isEqual) ? first : undefined;
  };
  const equal = onlyIn(afters);
  return equal && onlyIn(befores) && isDistinctive(node) ? equal : undefined;
}

const statementsBySilhouette = derived(
  (member: Node): BySilhouette => groupBy(statementsOf(member), silhouetteOf),
);

/** Finds an unchanged statement in another version of its member, without aligning the rest. */
export const findUnchanged = (node: Node, member: Node, counterpart: Node): Node | undefined =>
  onlyEqual(node, statementsBySilhouette(member), statementsBySilhouette(counterpart));

/** Pairs the statements of two versions of a member. */
export const pairStatements: (before: Node, after: Node) => StatementPairs = derivedPair((before, after) =>
  sameTokens(before, after) && statementsOf(before).length === statementsOf(after).length
    ? new Map(statementsOf(before).map((statement, i) => [statement, statementsOf(after)[i] as Node]))
    : alignStatements(statementsOf(before), statementsOf(after), new Map([[before, after]])),
);

/** Adds one-to-one pairs to `pairs`, from the most certain kind to the least. Both lists are in the order of the code. */
export function alignStatements(befores: Node[], afters: Node[], pairs: StatementPairs): StatementPairs {
  const alignment = new Alignment(befores, afters, pairs);
  alignment.pairUnchanged();
  alignment.pairInOrder();
  alignment.pairOutOfOrder();
  alignment.pairByNeighbours();
  return pairs;
}

/** A statement that is to be aligned. It has no profile if it is paired already. */
interface Entrant {
  node: Node;
  partner: Node | undefined;
  profile: Profile | undefined;
}

class Alignment {
  readonly #taken: Set<Node>;

  constructor(
    readonly befores: Node[],
    readonly afters: Node[],
    readonly pairs: StatementPairs,
  ) {
    this.#taken = new Set(pairs.values());
  }

  /** A statement that stands once on each side, word for word, is paired with all that is in it. */
  pairUnchanged(): void {
    const [befores, afters] = [groupBy(this.befores, silhouetteOf), groupBy(this.afters, silhouetteOf)];
    for (const a of this.befores) {
      const b = !this.pairs.has(a) && onlyEqual(a, befores, afters);
      if (!b) continue;
      const pending: [Node, Node][] = [[a, b]];
      for (const [x, y] of pending) {
        this.#pair(x, y);
        for (const [i, child] of x.children.entries())
          if (y.children[i]) pending.push([child, y.children[i]]);
      }
    }
  }

  pairInOrder(): void {
    // Each statement meets hundreds of others, so what is known of it is looked up once.
    const entrantOf = (node: Node): Entrant => ({
      node,
      partner: this.pairs.get(node),
      profile: this.#isFree(node) ? profileOf(node) : undefined,
    });
    const scoreOf = (a: Entrant, b: Entrant): number => {
      if (!a.profile || !b.profile) return a.partner === b.node ? 1 : 0;
      const score = profileLikeness(a.profile, b.profile);
      return score < IN_ORDER ? 0 : score ** 2 + (this.#haveSameParent(a.node, b.node) ? SAME_PARENT : 0);
    };
    for (const [a, b] of this.#pieces()) {
      for (const { before, after } of pairInOrder(a.map(entrantOf), b.map(entrantOf), scoreOf))
        this.#pair(before.node, after.node);
    }
  }

  pairOutOfOrder(): void {
    const left = (nodes: Node[]): Profile[] =>
      nodes.filter((node) => this.#isFree(node) && isDistinctive(node)).map(profileOf);
    const found = pairByScore(left(this.befores), left(this.afters), profileLikeness, OUT_OF_ORDER, MARGIN);
    for (const { before, after } of found) this.#pair(before.node, after.node);
  }

  /** In `a(); x; c();` → `a(); y; c();`, a little likeness is enough to take `y` for `x`. */
  pairByNeighbours(): void {
    const offered = new Set(this.afters);
    for (const a of this.befores.filter((node) => this.#isFree(node))) {
      const previous = neighbourOf(a, -1);
      const above = this.pairs.get(previous ?? (a.parent as Node));
      const b = above && (previous ? neighbourOf(above, 1) : above.children[0]);
      if (!b || !offered.has(b)) continue;
      const [nextA, nextB] = [neighbourOf(a, 1), neighbourOf(b, 1)];
      const isBetween = nextA ? !!nextB && this.pairs.get(nextA) === nextB : !nextB;
      if (statementLikeness(a, b) >= (isBetween ? BETWEEN_NEIGHBOURS : BELOW_NEIGHBOUR)) this.#pair(a, b);
    }
  }

  #isFree(node: Node): boolean {
    return !this.pairs.has(node) && !this.#taken.has(node);
  }

  #pair(a: Node, b: Node): void {
    if (!this.#isFree(a) || !this.#isFree(b)) return;
    this.pairs.set(a, b);
    this.#taken.add(b);
  }

  #haveSameParent({ parent: a }: Node, { parent: b }: Node): boolean {
    return !!a && !!b && (this.pairs.get(a) === b || headerOf(a) === headerOf(b));
  }

  /** The two lists, cut at unchanged statements if they are long. */
  #pieces(): [Node[], Node[]][] {
    const { befores, afters } = this;
    if (befores.length < LONG_BODY) return [[befores, afters]];
    const pieces: [Node[], Node[]][] = [];
    let [fromA, fromB] = [0, 0];
    for (const [i, j] of alignWords(befores.map(headerOf), afters.map(headerOf)).entries()) {
      if (j < 0 || (this.pairs.get(befores[i] as Node) !== afters[j] && i - fromA < LONG_BODY)) continue;
      pieces.push([befores.slice(fromA, i + 1), afters.slice(fromB, j + 1)]);
      [fromA, fromB] = [i + 1, j + 1];
    }
    return [...pieces, [befores.slice(fromA), afters.slice(fromB)]];
  }
}

const statementsByHeader = derived((member: Node) => groupBy(statementsOf(member), headerOf));

/** Whether a pair needs no history to confirm it. */
export function isSureStatement(a: Node, b: Node, member: Node, counterpart: Node): boolean {
  if (sameTokens(member, counterpart)) return true;
  const isUnique = (node: Node, within: Node): boolean =>
    statementsByHeader(within).get(headerOf(node))?.length === 1;
  const score = statementLikeness(a, b);
  if (score >= SURE_IF_UNIQUE && isUnique(a, member) && isUnique(b, counterpart)) return true;
  return score >= SURE_IF_REPEATED && likeness(wholeBag(member), wholeBag(counterpart)) >= HARDLY_CHANGED;
}
