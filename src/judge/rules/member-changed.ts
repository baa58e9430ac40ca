import { javadocOf, sameJavadoc } from "../../java/comments.js";
import { type Node, sameTokens, signatureOf, titleOf } from "../../java/node.js";
import { contains } from "../../support/range.js";
import { code } from "../../support/words.js";
import { describeEdit } from "../compare/differences.js";
import { editOf } from "../compare/edit.js";
import type { RuleModule } from "../rule.js";
import { type NodePair, type Observation, type View, viewOf, viewsOf } from "../verdict.js";

/** The change to a member that no rule above has reported. */
export const memberChanged: RuleModule = {
  on: {
    code({ anchor, within }, earlier) {
      if (!within || earlier.length || anchor.runs.some((run) => contains(run, within.member.from)))
        return [];
      return changeTo(within.member);
    },

    name({ anchor, pairs }) {
      if (anchor.isIncidental) return [];
      const changes = pairs
        .filter(({ from, to }) => from.kind !== "type" && sameTokens(from, to))
        .flatMap(changeTo);
      if (pairs.length < anchor.nodes.length)
        changes.push({
          message: `an overload of ${code(titleOf(anchor.nodes[0] as Node))} is gone`,
          relation: "harmless",
        });
      return changes;
    },

    ported: ({ node, path }) => [
      {
        message: `${code(titleOf(node))} is now in ${code(path)}, which is not Java and cannot be checked`,
        relation: node.kind === "type" ? "harmless" : "bearing",
      },
    ],
  },
};

function changeTo(pair: NodePair): Observation[] {
  const { before, after, from, to } = pair;
  const title = code(titleOf(from));
  if (!sameTokens(from, to))
    return [
      {
        message: `${title} ${describeEdit(from, to)}`,
        relation: "nearby",
        edit: editOf(pair),
        ...viewsOf(pair, from, to),
      },
    ];
  if (sameJavadoc(from, to)) return [];
  const javadoc = (file: NodePair["before"], node: Node): View => ({
    ...viewOf(file, signatureOf(node)),
    ...javadocOf(node),
  });
  return [
    {
      message: `the javadoc of ${title} changed`,
      relation: "harmless",
      before: javadoc(before, from),
      after: javadoc(after, to),
    },
  ];
}
