import { type Node, sameTokens } from "../java/node.js";
import { outlineOf } from "../java/outline.js";
import type { Source } from "../java/source.js";
import { statementsOf } from "../java/statements.js";
import { best, memoized, memoizedPair, sum } from "../support/collections.js";
import { derivedPair } from "../support/memo.js";
import { sizeOf } from "../support/range.js";
import { memberLikeness, pairMembers } from "./members.js";
import { containment, innerBag, ownBag, wholeBag } from "./similarity.js";
import { alignStatements, pairStatements, statementLikeness } from "./statements.js";

/** A file that code may have moved into. What it had before is a look-alike, not a destination. */
export interface Destination {
  before: Source | undefined;
  after: Source;
}

export interface Arrival {
  node: Node;
  score: number;
}

const MOVED_MEMBER = 0.66;
const MOVED_STATEMENT = 0.6;
/** How many features must have moved together before it is no accident. */
const EVIDENCE = 7;

const originOf = (node: Node, { before, after }: Destination): Node | undefined =>
  before && pairMembers(before, after).originOf(node);

/** The members that are new or changed there, and have most of a node's features. */
function hostsFor(node: Node, destination: Destination): Node[] {
  return outlineOf(destination.after).nodes.filter((host) => {
    if (host.kind === "type" || host.kind === "import") return false;
    if (sizeOf(host) * 3 < sizeOf(node) || containment(wholeBag(node), wholeBag(host)) < 0.5) return false;
    const origin = originOf(host, destination);
    return !origin || !sameTokens(origin, host);
  });
}

const statementsAdded = derivedPair((origin: Node, host: Node) => {
  const old = new Set(pairStatements(origin, host).values());
  return statementsOf(host).filter((statement) => !old.has(statement));
});

function newStatementsIn(host: Node, destination: Destination): Node[] {
  const origin = originOf(host, destination);
  return origin ? statementsAdded(origin, host) : statementsOf(host);
}

/** The statements of a member that its counterpart lacks. */
export const departedFrom: (member: Node, counterpart: Node) => Node[] = derivedPair((member, counterpart) =>
  statementsOf(member).filter((statement) => !pairStatements(member, counterpart).has(statement)),
);

/** Which of the departed statements arrived, and how many features came with them. */
const arrivalsAmong = memoizedPair((departed: Node[], added: Node[]) => {
  const pairs = alignStatements(departed, added, new Map());
  return { pairs, evidence: sum([...pairs], ([a, b]) => ownBag(a).length * statementLikeness(a, b) ** 3) };
});

/** Where a declaration went, by its body. A short one must have kept its name. */
export function findMovedDeclaration(node: Node, destination: Destination): Arrival | undefined {
  if (node.kind === "import" || node.kind === "file") return undefined;
  const scoreOf = memoized((candidate: Node): number => {
    const [size, other] = [sizeOf(node), sizeOf(candidate)];
    const isFarInSize = candidate.name !== node.name && Math.min(size, other) * 3 < Math.max(size, other);
    if (isFarInSize || (candidate.kind === "type") !== (node.kind === "type")) return 0;
    if (candidate.name !== node.name && innerBag(node).length < EVIDENCE) return 0;
    const score = memberLikeness(node, candidate);
    if (candidate.name !== node.name) return score;
    return node.kind === "type"
      ? 0.6 + 0.4 * score
      : score + (innerBag(node).length >= EVIDENCE ? 0.08 : -0.1);
  });
  const candidates = [
    ...outlineOf(destination.after).nodes.filter(
      (candidate) => scoreOf(candidate) >= MOVED_MEMBER && !originOf(candidate, destination),
    ),
    ...(node.kind === "method"
      ? hostsFor(node, destination).flatMap((host) => newStatementsIn(host, destination))
      : []),
  ];
  const [found] = best(candidates, scoreOf);
  return found && scoreOf(found) >= MOVED_MEMBER ? { node: found, score: scoreOf(found) } : undefined;
}

/** Where a statement went, judged together with the others that left its member.  */
export function findMovedStatement(
  node: Node,
  departed: Node[],
  destination: Destination,
): Arrival | undefined {
  const arrivals = hostsFor(node, destination).flatMap((host) => {
    const { pairs, evidence } = arrivalsAmong(departed, newStatementsIn(host, destination));
    const found = pairs.get(node);
    if (!found || statementLikeness(node, found) < MOVED_STATEMENT) return [];
    return evidence >= EVIDENCE
      ? { node: found, score: statementLikeness(node, found) * Math.min(1, 0.8 + evidence / 200) }
      : [];
  });
  return best(arrivals, ({ score }) => score)[0];
}
