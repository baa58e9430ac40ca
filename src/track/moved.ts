import { type Node, sameTokens } from "../java/node.js";
import { outlineOf } from "../java/outline.js";
import type { Source } from "../java/source.js";
import { statementsOf } from "../java/statements.js";
import { best, cached, sum } from "../support/collections.js";
import { derivedPair } from "../support/memo.js";
import { sizeOf } from "../support/range.js";
import { isValue, memberLikeness } from "./member-likeness.js";
import { pairMembers } from "./members.js";
import { mayBeRenamedValue } from "./renames.js";
import { containment, innerBag, ownBag, wholeBag } from "./similarity.js";
import { profileLikeness, profileOf, statementLikeness } from "./statement-likeness.js";
import { alignStatements, pairStatements, type StatementPairs } from "./statements.js";

/** A file that code may have moved into. What it had before is a look-alike, not a destination. */
export interface Destination {
  before: Source | undefined;
  after: Source;
}

/** What a node may have become, and how well that fits, from 0 to 1. */
export interface Arrival {
  node: Node;
  score: number;
}

const MOVED_MEMBER = 0.66;
const MOVED_STATEMENT = 0.6;
/** How many features must have moved together before it is no accident. */
const EVIDENCE = 7;
/** A moved statement scores this share of its likeness, and more as the evidence grows to `FULL_EVIDENCE`. */
const LEAST_TRUST = 0.8;
const FULL_EVIDENCE = 40;
/** Code does not grow or shrink by more than this factor as it moves. */
const MOST_GROWTH = 3;
/** A member that a statement has moved into has this share of the statement's features. */
const HOSTED = 0.5;
/** What the same name is worth: a type's share of the score, and what a member gains if long, or loses if short. */
const TYPE_NAME = 0.6;
const LONG_NAMESAKE = 0.08;
const SHORT_NAMESAKE = -0.1;

const originOf = (node: Node, { before, after }: Destination): Node | undefined =>
  before && pairMembers(before, after).originOf(node);

/** The members that are new or changed there, and have most of a node's features. */
function hostsFor(node: Node, destination: Destination): Node[] {
  return outlineOf(destination.after).nodes.filter((host) => {
    if (host.kind === "type" || host.kind === "import" || sizeOf(host) * MOST_GROWTH < sizeOf(node))
      return false;
    const origin = originOf(host, destination);
    return !(origin && sameTokens(origin, host)) && containment(wholeBag(node), wholeBag(host)) >= HOSTED;
  });
}

const statementsAdded = derivedPair((host: Node, origin: Node) => {
  const old = new Set(pairStatements(origin, host).values());
  return statementsOf(host).filter((statement) => !old.has(statement));
});

function newStatementsIn(host: Node, destination: Destination): Node[] {
  const origin = originOf(host, destination);
  return origin ? statementsAdded(host, origin) : statementsOf(host);
}

/** The statements of a member that its counterpart lacks. */
export const departedFrom: (member: Node, counterpart: Node) => Node[] = derivedPair(
  (member, counterpart) => {
    const kept = pairStatements(member, counterpart);
    return statementsOf(member).filter((statement) => !kept.has(statement));
  },
);

function movedScore(node: Node, candidate: Node): number {
  if ((candidate.kind === "type") !== (node.kind === "type")) return 0;
  if (candidate.name === node.name) {
    const score = memberLikeness(node, candidate);
    if (node.kind === "type") return TYPE_NAME + (1 - TYPE_NAME) * score;
    return score + (innerBag(node).length >= EVIDENCE ? LONG_NAMESAKE : SHORT_NAMESAKE);
  }
  const sizes = [sizeOf(node), sizeOf(candidate)];
  if (Math.min(...sizes) * MOST_GROWTH < Math.max(...sizes) || innerBag(node).length < EVIDENCE) return 0;
  return isValue(node) && !mayBeRenamedValue(node, candidate) ? 0 : memberLikeness(node, candidate);
}

/** Where a declaration went, by its body. A short one must have kept its name. A method may be in an anonymous class now. */
export function findMovedDeclaration(node: Node, destination: Destination): Arrival | undefined {
  if (node.kind === "import" || node.kind === "file") return undefined;
  const scored = (candidates: Node[]): Arrival[] =>
    candidates
      .map((candidate) => ({ node: candidate, score: movedScore(node, candidate) }))
      .filter(({ score }) => score >= MOVED_MEMBER);
  const members = scored(outlineOf(destination.after).nodes).filter(
    (found) => !originOf(found.node, destination),
  );
  const inner = (node.kind === "method" ? hostsFor(node, destination) : []).flatMap((host) =>
    scored(statementsOf(host).filter(({ kind }) => kind === "method")).filter((found) =>
      newStatementsIn(host, destination).includes(found.node),
    ),
  );
  const [found, rival] = best([...members, ...inner], ({ score }) => score);
  // Between two equal copies under different new names, either choice would be a guess.
  return rival && rival.node.name !== found?.node.name ? undefined : found;
}

interface Migration {
  pairs: StatementPairs;
  /** How many features came along. Those of a statement that is only somewhat alike count for little. */
  evidence: number;
}

const migrationsInto = derivedPair((_host: Node, _departed: Node[]) => new WeakMap<Node[], Migration>());

/** Which of the departed statements are among those that a host has gained. */
function migrationOf(departed: Node[], host: Node, added: Node[]): Migration {
  return cached(migrationsInto(host, departed), added, () => {
    const pairs = alignStatements(departed, added, new Map());
    return { pairs, evidence: sum([...pairs], ([a, b]) => ownBag(a).length * statementLikeness(a, b) ** 3) };
  });
}

/** Where a statement went, judged together with the others that left its member. */
export function findMovedStatement(
  node: Node,
  departed: Node[],
  destination: Destination,
): Arrival | undefined {
  const profile = profileOf(node);
  const isAlike = (other: Node): boolean => profileLikeness(profile, profileOf(other)) >= MOVED_STATEMENT;
  const arrivals = hostsFor(node, destination).flatMap((host) => {
    // Aligning is costly, so the host must first have something like the statement, and that must be new.
    const added = statementsOf(host).some(isAlike) ? newStatementsIn(host, destination) : [];
    if (!added.some(isAlike)) return [];
    const { pairs, evidence } = migrationOf(departed, host, added);
    const found = pairs.get(node);
    if (!found || !isAlike(found) || evidence < EVIDENCE) return [];
    const trust = LEAST_TRUST + (1 - LEAST_TRUST) * Math.min(1, evidence / FULL_EVIDENCE);
    return { node: found, score: statementLikeness(node, found) * trust };
  });
  return best(arrivals, ({ score }) => score)[0];
}
