import { type Stretch, titleOf } from "../../java/node.js";
import { code } from "../../support/words.js";
import { describeConditions } from "../compare/differences.js";
import { editOf } from "../compare/edit.js";
import { weighedMembers } from "../compare/name.js";
import { type Compared, captureChange, conditionRule } from "../compare/queries.js";
import type { RuleModule } from "../rule.js";
import type { NodePair, Observation } from "../verdict.js";

// What counts as a condition is the query in this rule's YAML file.

function conditionChange(compared: Compared, key?: (stretch: Stretch) => string): Observation[] {
  const change = captureChange(conditionRule(), compared, key);
  if (!change) return [];
  const { lost, gained, ...shown } = change;
  return [{ message: describeConditions(lost, gained), ...shown }];
}

/** Where a condition is not shown, a renamed local or a new `this.` does not change it. */
function namedChange(pair: NodePair): Observation[] {
  const compared = { ...pair, from: [pair.from], to: [pair.to] };
  return conditionChange(compared).length ? conditionChange(compared, editOf(pair.from, pair.to).keyOf) : [];
}

export const conditionChanged: RuleModule = {
  on: {
    code: ({ changed, compared }) => (changed.length ? conditionChange(compared) : []),

    name: (comparison) =>
      weighedMembers(comparison).flatMap((pair) =>
        namedChange(pair).map((change) => ({
          ...change,
          message: `in ${code(titleOf(pair.from))}, a ${change.message}`,
          relation: "nearby",
          edited: pair,
        })),
      ),
  },
};
