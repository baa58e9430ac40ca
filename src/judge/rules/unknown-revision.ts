import type { RuleModule } from "../rule.js";

/** The finding of a document whose repository or baselines cannot be had, in `check/examine.ts`. */
export const unknownRevision: RuleModule = { leavesUnverified: true };
