import { javadocOf, sameJavadoc } from "../../java/comments.js";
import { bodyOf, childAt, type Node, sameTokens, signatureOf, titleOf } from "../../java/node.js";
import { without } from "../../support/collections.js";
import { contains, overlaps, type Range } from "../../support/range.js";
import { code, listed } from "../../support/words.js";
import type { CodeComparison } from "../compare/code.js";
import { describeEdit } from "../compare/differences.js";
import { editOf } from "../compare/edit.js";
import { changedMembers, weighedMembers } from "../compare/name.js";
import { conditionsIn } from "../compare/queries.js";
import { wrappersOf } from "../compare/wrappers.js";
import type { RuleModule } from "../rule.js";
import { type NodePair, type Observation, type View, viewOf, viewsOf } from "../verdict.js";

/** The change to a member that no rule above has reported. */
export const memberChanged: RuleModule = {
  on: {
    code(comparison, earlier) {
      const { anchor, within } = comparison;
      if (!within || earlier.length || anchor.runs.some((run) => contains(run, within.member.from)))
        return [];
      return changeTo(within.member).map((change) =>
        change.edited ? (branchChange(comparison, within.member) ?? wrapperChange(within) ?? change) : change,
      );
    },

    name(comparison) {
      const { anchor, pairs } = comparison;
      if (anchor.isIncidental) return [];
      const changes = pairs
        .filter(({ from, to }) => from.kind !== "type" && sameTokens(from, to))
        .flatMap(changeTo);
      for (const { from, to } of without(changedMembers(comparison), weighedMembers(comparison)))
        if (!sameTokens(bodyOf(from), bodyOf(to)))
          changes.push({ message: `the body of ${code(titleOf(from))} changed`, relation: "harmless" });
      if (pairs.length < anchor.nodes.length)
        changes.push({
          message: `an overload of ${code(titleOf(anchor.nodes[0] as Node))} is gone`,
          relation: "harmless",
        });
      return changes;
    },

    outOfSight: ({ title }) => [
      {
        message: `${title} can no longer be checked: it may have moved to code that is not in this repository`,
        relation: "bearing",
      },
    ],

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
        edited: pair,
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

/** To show a condition is to speak of what it leads to, so an edit to its branch always bears on the text. */
function branchChange({ anchor, counterpart }: CodeComparison, member: NodePair): Observation | undefined {
  const isShown = (condition: Range): boolean => anchor.runs.some((run) => overlaps(run, condition));
  const conditions = conditionsIn(member.from).filter(isShown);
  for (const [from, to] of counterpart.nodes) {
    const isBranch =
      !from.name &&
      from.children.length > 0 &&
      conditions.some((range) => contains(from, range) && !childAt(from, range.start));
    if (!isBranch || sameTokens(from, to)) continue;
    const { keyOf } = editOf(member.from, member.to);
    if (keyOf(from) !== keyOf(to))
      return {
        message: `the branch of the cited condition ${describeEdit(from, to)}`,
        relation: "bearing",
        ...viewsOf(member, from, to),
      };
  }
  return undefined;
}

/** Shown code that comes to run under a lock or a `catch` keeps its tokens, and does something else. */
function wrapperChange({ member, first }: NonNullable<CodeComparison["within"]>): Observation | undefined {
  if (first.from.name || first.to.name) return undefined;
  const [was, is] = [wrappersOf(first.from), wrappersOf(first.to)];
  const [gained, lost] = [without(is, was), without(was, is)];
  const parts = [
    gained.length && `now runs under ${listed(gained)}`,
    lost.length && `no longer runs under ${listed(lost)}`,
  ].filter(Boolean);
  if (!parts.length) return undefined;
  return {
    message: `the cited code ${parts.join(", and ")}`,
    relation: "bearing",
    ...viewsOf(member, member.from, member.to),
  };
}
