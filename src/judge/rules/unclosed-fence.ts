import { DriftError } from "../../support/errors.js";
import type { RuleModule } from "../rule.js";

export const unclosedFence: RuleModule = {
  onText({ document: { blocks, text, frontMatter } }) {
    const last = blocks.fences.at(-1);
    if (!last || last.isClosed || text.content.slice(last.end).trim()) return [];
    const message = `the fence on line ${text.lineAt(last.start)} is never closed`;
    // A pinned document is expected to be checked whole.
    if (frontMatter?.pin) throw new DriftError(`${message}, which hides the rest of the document`);
    return [{ message, at: last.start }];
  },
};
