import { brokenLinks } from "../../resolve/evidence.js";
import { code } from "../../support/words.js";
import type { RuleModule } from "../rule.js";

export const missingEvidence: RuleModule = {
  onText: ({ document, file, root, checkout }) => brokenLinks(document, file, root, !!checkout),

  onCitations: (judged) =>
    judged.flatMap((owner) => {
      const { citation, resolution } = owner;
      if (citation.kind !== "claim" || citation.form !== "watch" || resolution.kind !== "unresolved")
        return [];
      return { owner, message: `${code(citation.entry)} cannot be watched: ${resolution.why}` };
    }),
};
