import type { DocumentContext } from "../baseline/baseline.js";
import type { Binding } from "../resolve/bind.js";
import type { Rules } from "../rules/catalog.js";
import type { Tracker } from "../track/tracker.js";
import { follow } from "./follow/index.js";
import { relateToText } from "./grounds/relate.js";
import type { BoundText, Judging, ReadText } from "./rule.js";
import { modulesFor, RULE_MODULES, type RuleId } from "./rules/index.js";
import type { DocumentFinding, Judged } from "./verdict.js";

export const judgeText = (read: ReadText): DocumentFinding[] =>
  RULE_MODULES.flatMap(([rule, { onText }]) => (onText?.(read) ?? []).map((found) => ({ rule, ...found })));

export const judgeBindings = (bound: BoundText): DocumentFinding[] =>
  RULE_MODULES.flatMap(([rule, { onBindings }]) =>
    (onBindings?.(bound) ?? []).map((found) => ({ rule, ...found })),
  );

/** Follows each bound citation of a document to the head, and says what became of it. */
export const judgeDocument = (
  context: DocumentContext,
  bindings: Binding[],
  tracker: Tracker,
  rules: Rules,
): Promise<Judged[]> => judgeCitations(bindings, { context, tracker, rules });

/** The same, without the rule `except`. */
export async function judgeCitations(
  bindings: readonly Binding[],
  judging: Judging,
  except?: RuleId,
): Promise<Judged[]> {
  const followed = await Promise.all(
    bindings.map(
      async (binding): Promise<Judged> => ({ ...binding, verdict: await follow(binding, judging) }),
    ),
  );
  // Documents share verdicts. From here on, each citation has findings of its own.
  const judged = await relateToText(followed, judging);
  for (const [rule, { onCitations }] of modulesFor(judging.context.document)) {
    if (!onCitations || rule === except || judging.rules.get(rule)?.isOff) continue;
    for (const { owner, ...observation } of await onCitations(judged, judging)) {
      owner.verdict.findings.push({ rule, ...observation });
      // A claim cites no tokens, so it has changed exactly when a rule says so.
      if (owner.citation.kind === "claim" && owner.verdict.status === "fresh")
        owner.verdict.status = "changed";
    }
  }
  return judged;
}
