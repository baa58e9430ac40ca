import { titleOf } from "../../java/node.js";
import { code } from "../../support/words.js";
import { describeConditions } from "../compare/differences.js";
import { editOf } from "../compare/edit.js";
import { changedMembers } from "../compare/name.js";
import { type Compared, captureChange, conditionRule } from "../compare/queries.js";
import type { RuleModule } from "../rule.js";
import type { Observation } from "../verdict.js";

// What counts as a condition is the query in this rule's YAML file.

function conditionChange(compared: Compared): Observation[] {
  const change = captureChange(conditionRule(), compared);
  if (!change) return [];
  const { lost, gained, ...shown } = change;
  return [{ message: describeConditions(lost, gained), ...shown }];
}

export const conditionChanged: RuleModule = {
  on: {
    code: ({ changed, compared }) => (changed.length ? conditionChange(compared) : []),

    name: (comparison) =>
      changedMembers(comparison).flatMap((pair) =>
        conditionChange({ ...pair, from: [pair.from], to: [pair.to] }).map((change) => ({
          ...change,
          message: `in ${code(titleOf(pair.from))}, a ${change.message}`,
          relation: "nearby",
          edit: editOf(pair),
        })),
      ),
  },
};
