import type { Snapshot } from "../git/snapshot.js";
import type { Verdict } from "../judge/verdict.js";
import type { Binding } from "../resolve/bind.js";

/** What a check of one citation says, with some earlier revision as its head. */
export interface Replayed {
  verdict: Verdict;
  /** For each alarm, the digest by which a review mark would name it. */
  alarms: string[];
}

export type Replay = (binding: Binding, head: Snapshot) => Promise<Replayed>;

/** Whether a name is no longer there: removed, or renamed. */
export const isGone = ({ status, findings }: Verdict): boolean =>
  status === "removed" || findings.some(({ rule }) => rule === "symbol-renamed");
