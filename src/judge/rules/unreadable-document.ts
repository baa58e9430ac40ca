import type { RuleModule } from "../rule.js";

/** The finding of a document whose reading fails, in `check/examine.ts`. */
export const unreadableDocument: RuleModule = { leavesUnverified: true };
