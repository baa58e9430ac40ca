import type { CodeFile } from "../code/codebase.js";
import { memberOf, type Node } from "../java/node.js";
import { topLevelType } from "../java/outline.js";
import type { Source } from "../java/source.js";
import { hasSoundBody, statementsOf } from "../java/statements.js";
import { sum } from "../support/collections.js";
import { isSureMember } from "./member-likeness.js";
import { pairMembers } from "./members.js";
import {
  type Arrival,
  type Destination,
  departedFrom,
  findMovedDeclaration,
  findMovedStatement,
} from "./moved.js";
import { wholeBag } from "./similarity.js";
import { statementLikeness } from "./statement-likeness.js";
import { findUnchanged, isSureStatement, pairStatements } from "./statements.js";

/** What some nodes of one file have become. They are followed into one file; those that went elsewhere are missing. */
export interface Counterpart {
  file: CodeFile;
  nodes: Map<Node, Node>;
  /** How well it fits, from 0 to 1: a missing node counts 0, and a sure one 1. */
  confidence: number;
}

/** The most that a node scores if it is not sure. A counterpart above this needs no history to confirm it. */
export const LIKELY = 0.7;
/** What a member scores that is paired, but not surely. Code that has moved unchanged scores more. */
const UNSURE_MEMBER = 0.6;

export const isSure = (counterpart: Counterpart | undefined): boolean =>
  !!counterpart && counterpart.confidence > LIKELY;

/** Whether most nodes were found under their own names, so that no other file needs to be searched. */
export function isSettled(counterpart: Counterpart | undefined, nodes: readonly Node[]): boolean {
  const kept = [...(counterpart?.nodes ?? [])].filter(([from, to]) => from.name === to.name);
  return isSure(counterpart) || kept.length * 2 > nodes.length;
}

export const isTopLevelType = (node: Node): boolean => node.kind === "type" && node.parent?.kind === "file";

export const unchanged = (file: CodeFile, nodes: readonly Node[]): Counterpart => ({
  file,
  nodes: new Map(nodes.map((node) => [node, node])),
  confidence: 1,
});

/** Joins two stretches of history: `later` tells what the nodes of `earlier` became. */
export function continued(earlier: Counterpart, later: Counterpart | undefined): Counterpart | undefined {
  if (!later) return undefined;
  const nodes = new Map<Node, Node>();
  for (const [original, middle] of earlier.nodes) {
    const last = later.nodes.get(middle);
    if (last) nodes.set(original, last);
  }
  return { ...later, nodes };
}

/** The counterpart that comes of finding each node by itself. Nothing if none is found. */
export function gathered(
  file: CodeFile,
  nodes: readonly Node[],
  find: (node: Node) => Arrival | undefined,
): Counterpart | undefined {
  const arrivals = nodes.flatMap((node) => {
    const arrival = find(node);
    return arrival ? { from: node, ...arrival } : [];
  });
  if (!arrivals.length) return undefined;
  return {
    file,
    nodes: new Map(arrivals.map(({ from, node }) => [from, node])),
    confidence: sum(arrivals, ({ score }) => score) / nodes.length,
  };
}

/** A declaration among those of its file, or a statement within its own member. */
function findStaying(node: Node, after: Source): Arrival | undefined {
  const same = node.source === after ? node : isTopLevelType(node) && topLevelType(after, node.name);
  if (same) return { node: same, score: 1 };
  const member = memberOf(node);
  const counterpart = pairMembers(node.source, after).counterpartOf(member);
  if (!counterpart) return undefined;
  const score = isSureMember(member, counterpart) ? 1 : UNSURE_MEMBER;
  if (node === member) return { node: counterpart, score };
  const equal = findUnchanged(node, member, counterpart);
  if (equal) return { node: equal, score };
  const statement = pairStatements(member, counterpart).get(node);
  // Where the parser gave up, the member stands in, and its tokens are compared.
  if (!statement) return hasSoundBody(counterpart) ? undefined : { node: counterpart, score: LIKELY };
  return isSureStatement(node, statement, member, counterpart)
    ? { node: statement, score }
    : { node: statement, score: LIKELY * statementLikeness(node, statement) };
}

/** A node among what is new in a file: with its whole member, or else by itself. It is never sure. */
function findMoved(node: Node, home: Source | undefined, destination: Destination): Arrival | undefined {
  const likely = (arrival: Arrival | undefined): Arrival | undefined =>
    arrival && { node: arrival.node, score: LIKELY * Math.min(1, arrival.score) };
  if (!wholeBag(node).length) return undefined;
  const member = memberOf(node);
  if (node === member) return likely(findMovedDeclaration(member, destination));
  const stayed = home && pairMembers(node.source, home).counterpartOf(member);
  const moved = stayed ? undefined : findMovedDeclaration(member, destination);
  const within = moved && memberOf(moved.node) === moved.node && pairStatements(member, moved.node).get(node);
  if (moved && within) return likely({ node: within, score: moved.score });
  return likely(
    (node.kind === "method" ? findMovedDeclaration(node, destination) : undefined) ??
      findMovedStatement(node, stayed ? departedFrom(member, stayed) : statementsOf(member), destination),
  );
}

/** Finds nodes in a later version of their own file, but no statement outside its own member. That is far quicker. */
export const findInPlace = (nodes: readonly Node[], file: CodeFile): Counterpart | undefined =>
  gathered(file, nodes, (node) => findStaying(node, file.source));

/** Finds nodes anywhere in a later version of their own file. */
export function findInVersion(nodes: readonly Node[], file: CodeFile): Counterpart | undefined {
  const after = file.source;
  return gathered(
    file,
    nodes,
    (node) => findStaying(node, after) ?? findMoved(node, after, { before: node.source, after }),
  );
}

/** Finds nodes among what is new in another file. `home` is what their own file has become, if it is still there. */
export function findInOtherFile(
  nodes: readonly Node[],
  home: Source | undefined,
  before: Source | undefined,
  file: CodeFile,
): Counterpart | undefined {
  return gathered(file, nodes, (node) => findMoved(node, home, { before, after: file.source }));
}
