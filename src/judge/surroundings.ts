import { isCallable, memberOf, type Node, sameTokens, titleOf } from "../java/node.js";
import type { CodeAnchor } from "../resolve/anchor.js";
import { isDefined, unique } from "../support/collections.js";
import { contains } from "../support/range.js";
import { code } from "../support/words.js";
import type { Counterpart } from "../track/counterpart.js";
import { pairMembers } from "../track/members.js";
import { describeEdit } from "./differences.js";
import { guardFinding } from "./guards.js";
import { memberFinding, staleJavadocFinding } from "./members.js";
import { selectionOf } from "./selection.js";
import { type Finding, type NodePair, type Pair, viewsOf } from "./verdict.js";

/** What changed around the cited code, in its member. */
export function surroundingFindings(
  anchor: CodeAnchor,
  counterpart: Counterpart,
  isSame: boolean,
  isReported: boolean,
): Finding[] {
  const { nodes } = selectionOf(anchor);
  const [from] = nodes;
  const to = from && counterpart.nodes.get(from);
  const [member, ...others] = unique(nodes.map(memberOf));
  if (
    !from ||
    !to ||
    !member ||
    others.length ||
    member.kind === "type" ||
    member.kind === "file" ||
    !member.source.isJava
  )
    return [];
  const files: Pair = { before: anchor.file, after: counterpart.file };
  const members: NodePair = { from: member, to: memberOf(to), ...files };
  const findings = [staleJavadocFinding(members)];
  if (!sameTokens(members.from, members.to)) {
    const isStatement = (node: Node): boolean => !node.name && node !== memberOf(node);
    if (isSame && isStatement(from) && isStatement(to)) {
      const stayed = pairMembers(member.source, to.source).counterpartOf(member) === members.to;
      findings.push(guardFinding({ from, to, ...files }, !stayed));
    } else if (!anchor.runs.length && anchor.comments[0]?.comment.isDoc && isCallable(member)) {
      const message = `${code(titleOf(member))}, which the cited javadoc describes, ${describeEdit(members.from, members.to)}`;
      findings.push({ rule: "subject-changed", message, ...viewsOf(files, members.from, members.to) });
    }
  }
  const isExplained =
    isReported || findings.slice(1).some(isDefined) || anchor.runs.some((run) => contains(run, member));
  return [...findings, isExplained ? undefined : memberFinding(members)].filter(isDefined);
}
