import { plural } from "../../support/words.js";
import type { RuleModule } from "../rule.js";

/** A pin asks for a document to be checked, so one in which nothing resolves must not pass for a clean one. */
export const nothingChecked: RuleModule = {
  onBindings({ context, bindings }) {
    const pin = context.document.frontMatter?.pin;
    if (!pin || bindings.some(({ resolution }) => resolution.kind !== "unresolved")) return [];
    const message = bindings.length
      ? `nothing was checked: it has ${plural(bindings.length, "citation")}, and none resolves at its sourceRevision`
      : "nothing was checked: it has a sourceRevision, and cites no code";
    return [{ message, at: pin.start }];
  },
};
