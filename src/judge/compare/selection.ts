import { separatesStatements, startsDoLoop } from "../../java/boundaries.js";
import { childAt, memberOf, type Node } from "../../java/node.js";
import { declarationAt } from "../../java/outline.js";
import type { Source } from "../../java/source.js";
import { nodeAt } from "../../java/statements.js";
import type { CitedComment, CodeAnchor } from "../../resolve/anchor.js";
import { isDefined, unique } from "../../support/collections.js";
import { derivedPair } from "../../support/memo.js";
import { contains, holds, merged, type Range } from "../../support/range.js";
import { nodesIn } from "../../track/images.js";
import { conditionsIn } from "./queries.js";

/** What is compared for a quote or a line number, and the nodes that must be followed for it. */
export interface Selection {
  runs: Range[];
  nodes: Node[];
}

/** The declaration under a javadoc, or the member around a plain comment. */
export const commentedNodeOf = (source: Source, { comment }: CitedComment): Node =>
  declarationAt(source, comment.next);

export const selectionOf = (anchor: CodeAnchor): Selection => selectionIn(anchor.file.source, anchor);

const selectionIn = derivedPair((source: Source, { runs: stated, comments }: CodeAnchor): Selection => {
  const [first, last] = [stated[0], stated.at(-1)];
  // A line inside a condition stands for the whole condition, and `do` for its `while`.
  const edges = [
    first && !separatesStatements(source, first.start - 1) ? first.start : undefined,
    last && !separatesStatements(source, last.end - 1) ? last.end - 1 : undefined,
  ];
  const widened = [
    ...edges.filter(isDefined).flatMap((token) => conditionsAround(source, token)),
    ...(last ? whileOfDo(source, last) : []),
  ];
  const runs = widened.every((range) => stated.some((run) => contains(run, range)))
    ? stated
    : merged([...stated, ...widened]);
  const nodes = [
    ...unique([...stated, ...runs]).flatMap((run) => nodesIn(source, run)),
    ...comments.map((comment) => commentedNodeOf(source, comment)),
  ];
  return { runs, nodes: unique(nodes) };
});

function conditionsAround(source: Source, token: number): Range[] {
  const node = nodeAt(source, token);
  const member = memberOf(node);
  if (member.kind === "type" || member.kind === "file") return [];
  // A statement of a lambda inside a condition is not that condition.
  return conditionsIn(member).filter((range) => holds(range, token) && range.start >= node.start);
}

function whileOfDo(source: Source, { end }: Range): Range[] {
  if (!startsDoLoop(source, end - 1)) return [];
  const loop = nodeAt(source, end - 1);
  return conditionsIn(memberOf(loop)).filter(
    (range) => holds(loop, range.start) && !childAt(loop, range.start),
  );
}
