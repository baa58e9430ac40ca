import type { RuleModule } from "../rule.js";

/** Binding finds the contradiction, and words it. */
export const wrongAtBaseline: RuleModule = {
  onCitations: (judged) =>
    judged.flatMap((owner) =>
      owner.resolution.kind === "wrong" ? { owner, message: owner.resolution.why } : [],
    ),
};
