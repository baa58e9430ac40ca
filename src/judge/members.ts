import { javadocOf, sameJavadoc } from "../java/comments.js";
import type { Node } from "../java/node.js";
import { bodyOf, isCallable, sameTokens, signatureOf, titleOf } from "../java/node.js";
import { cached } from "../support/collections.js";
import { derivedPair } from "../support/memo.js";
import { code } from "../support/words.js";
import { describeEdit, unshared } from "./differences.js";
import { capturesOf, conditionRule } from "./queries.js";
import { type Finding, type NodePair, type View, viewOf, viewsOf } from "./verdict.js";

export function signatureFinding(pair: NodePair): Finding | undefined {
  const { from, to } = pair;
  const [was, is] = [signatureOf(from), signatureOf(to)];
  if (sameTokens(was, is)) return undefined;
  return {
    rule: "signature-changed",
    message: `the signature of ${code(titleOf(from))} ${describeEdit(was, is)}`,
    ...viewsOf(pair, was, is),
  };
}

export const hasSameBody = ({ from, to }: NodePair): boolean => sameTokens(bodyOf(from), bodyOf(to));

/** The change to a member that no other finding reports. */
export const memberFinding = (pair: NodePair): Finding | undefined =>
  cached(memberFindings(pair.from, pair.to), `${pair.before.path} ${pair.after.path}`, () =>
    describeMember(pair),
  );

/** Many citations rest on one member. */
const memberFindings = derivedPair((_from: Node, _to: Node) => new Map<string, Finding | undefined>());

function describeMember(pair: NodePair): Finding | undefined {
  const { before, after, from, to } = pair;
  const title = code(titleOf(from));
  if (!sameTokens(from, to))
    return {
      rule: "member-changed",
      message: `${title} ${describeEdit(from, to)}`,
      ...viewsOf(pair, from, to),
    };
  if (sameJavadoc(from, to)) return undefined;
  const javadoc = (file: NodePair["before"], node: Node): View => ({
    ...viewOf(file, signatureOf(node)),
    ...javadocOf(node),
  });
  return {
    rule: "member-changed",
    message: `the javadoc of ${title} changed`,
    before: javadoc(before, from),
    after: javadoc(after, to),
  };
}

export function staleJavadocFinding(pair: NodePair): Finding | undefined {
  const { from, to } = pair;
  if (!isCallable(from) || !javadocOf(from) || hasSameBody(pair) || !sameJavadoc(from, to)) return undefined;
  const { lost, gained } = unshared(...capturesOf(conditionRule(), { ...pair, from: [from], to: [to] }));
  if (!lost.length && !gained.length) return undefined;
  return {
    rule: "stale-javadoc",
    message: `the conditions of ${code(titleOf(from))} changed, and its javadoc did not`,
  };
}
