import { javadocOf, sameJavadoc } from "../../java/comments.js";
import { bodyOf, isCallable, sameTokens, titleOf } from "../../java/node.js";
import { code } from "../../support/words.js";
import { weighedMembers } from "../compare/name.js";
import { captureChange, conditionRule } from "../compare/queries.js";
import type { RuleModule } from "../rule.js";
import type { NodePair, Observation } from "../verdict.js";

export const staleJavadoc: RuleModule = {
  on: {
    code: ({ within }) => (within ? outlivedJavadoc(within.member) : []),
    name: (comparison) => weighedMembers(comparison).flatMap(outlivedJavadoc),
  },
};

function outlivedJavadoc(pair: NodePair): Observation[] {
  const { from, to } = pair;
  if (!isCallable(from) || !javadocOf(from) || sameTokens(bodyOf(from), bodyOf(to)) || !sameJavadoc(from, to))
    return [];
  if (!captureChange(conditionRule(), { ...pair, from: [from], to: [to] })) return [];
  return [{ message: `the conditions of ${code(titleOf(from))} changed, and its javadoc did not` }];
}
