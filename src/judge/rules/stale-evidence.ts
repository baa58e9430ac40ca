import { code, shortId } from "../../support/words.js";
import type { RuleModule } from "../rule.js";

export const staleEvidence: RuleModule = {
  onCitations: (judged) =>
    judged.flatMap((owner) => {
      const { resolution } = owner;
      if (resolution.kind !== "recorded" || !resolution.stale.length) return [];
      const [first = "", ...others] = resolution.stale;
      const commands = `${code(first)}${others.length ? `, and of ${others.length} more,` : ""}`;
      const pin = shortId(resolution.baseline.snapshot.commit);
      return {
        owner,
        message: `the recorded output of ${commands} fits neither ${pin} nor the head`,
        state: "",
      };
    }),
};
