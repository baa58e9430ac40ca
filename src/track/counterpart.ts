import type { CodeFile } from "../code/codebase.js";
import { memberOf, type Node } from "../java/node.js";
import type { Source } from "../java/source.js";
import { hasSoundBody, statementsOf } from "../java/statements.js";
import { bareType, isBareType, withMembers } from "../java/top-level.js";
import { sum } from "../support/collections.js";
import { isSureMember, pairMembers } from "./members.js";
import {
  type Arrival,
  type Destination,
  departedFrom,
  findMovedDeclaration,
  findMovedStatement,
} from "./moved.js";
import { wholeBag } from "./similarity.js";
import { isSureStatement, pairStatements, statementLikeness } from "./statements.js";

/** What some nodes of one file have become. They are followed into one file; those that went elsewhere are missing. */
export interface Counterpart {
  file: CodeFile;
  nodes: Map<Node, Node>;
  /** How well it fits, from 0 to 1: a missing node counts 0, and a sure one 1. */
  confidence: number;
}

const LIKELY = 0.7;

export const isSure = (counterpart: Counterpart | undefined): boolean =>
  !!counterpart && counterpart.confidence > LIKELY;

/** Whether most nodes were found under their own names, so that no other file needs to be searched. */
export function isSettled(counterpart: Counterpart | undefined, nodes: readonly Node[]): boolean {
  const kept = [...(counterpart?.nodes ?? [])].filter(([from, to]) => from.name === to.name);
  return isSure(counterpart) || kept.length * 2 > nodes.length;
}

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

function gathered(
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

function findMoved(node: Node, home: Source | undefined, destination: Destination): Arrival | undefined {
  const member = memberOf(node);
  const stayed = node !== member && home ? pairMembers(node.source, home).counterpartOf(member) : undefined;
  const moved = stayed ? undefined : findMovedDeclaration(member, destination);
  if (node === member) return moved;
  const within =
    moved && memberOf(moved.node) === moved.node ? pairStatements(member, moved.node).get(node) : undefined;
  if (moved && within) return { node: within, score: moved.score };
  return (
    (node.kind === "method" ? findMovedDeclaration(node, destination) : undefined) ??
    findMovedStatement(node, stayed ? departedFrom(member, stayed) : statementsOf(member), destination)
  );
}

/** Finds nodes in a later version of their own file. */
export function findInVersion(nodes: readonly Node[], file: CodeFile): Counterpart | undefined {
  const after = file.source;
  return gathered(file, nodes, (given) => {
    const same = given.source === after ? given : isBareType(given) && bareType(after, given.name);
    if (same) return { node: same, score: 1 };
    const node = isBareType(given) ? withMembers(given) : given;
    const member = memberOf(node);
    const counterpart = pairMembers(node.source, after).counterpartOf(member);
    const score = counterpart && isSureMember(member, counterpart) ? 1 : LIKELY - 0.1;
    if (counterpart && node === member) return { node: counterpart, score };
    const statement = counterpart && pairStatements(member, counterpart).get(node);
    if (counterpart && statement) {
      return {
        node: statement,
        score: isSureStatement(node, statement, member, counterpart)
          ? score
          : LIKELY * statementLikeness(node, statement),
      };
    }
    // Where the parser gave up, the member stands in, and its tokens are compared.
    if (counterpart && !hasSoundBody(counterpart)) return { node: counterpart, score: LIKELY };
    const moved = wholeBag(node).length ? findMoved(node, after, { before: node.source, after }) : undefined;
    return moved && { node: moved.node, score: LIKELY * Math.min(1, moved.score) };
  });
}

/** Finds nodes among what is new in another file. `home` is what their own file has become, if it is still there. */
export function findInOtherFile(
  nodes: readonly Node[],
  home: Source | undefined,
  before: Source | undefined,
  file: CodeFile,
): Counterpart | undefined {
  return gathered(file, nodes, (node) => {
    const moved = findMoved(node, home, { before, after: file.source });
    return moved && { node: moved.node, score: LIKELY * Math.min(1, moved.score) };
  });
}
