import type { Acceptance, Baseline } from "../baseline/baseline.js";
import { statedLine } from "../documents/citation.js";
import type { Snapshot } from "../git/snapshot.js";
import type { Verdict } from "../judge/verdict.js";
import { isAnchor, type Resolution } from "../resolve/anchor.js";
import type { Binding } from "../resolve/bind.js";
import { resolveAt } from "../resolve/binders.js";
import { anchorLines } from "../resolve/cited-lines.js";
import type { Scope } from "../resolve/scope.js";
import { unique } from "../support/collections.js";
import type { Replay } from "./replay.js";

/**
 * Moves a citation's baseline up to the code that a person has read. If no commit is known to have just that code,
 * the mark's seal tells whether a revision has it: one with any other alarm does not.
 */
export async function afterAcceptance(
  binding: Binding,
  { review, exact, written }: Acceptance,
  scope: Scope,
  replay: Replay,
): Promise<Resolution> {
  let current = binding;
  // The mark may have been committed before the code.
  for (const snapshot of exact ? [exact] : unique([written, scope.context.head])) {
    if (!isAnchor(current.resolution)) break;
    const { verdict, alarms } = await replay(current, snapshot);
    const isRead = !!exact || alarms.every((digest) => review.seal?.includes(digest));
    if (!isRead || (!alarms.length && snapshot !== (exact ?? written))) continue;
    const resolution = await rebound(current, snapshot, verdict, scope);
    // What was read to be gone has nothing left to be bound to.
    if (alarms.length) return resolution;
    if (isAnchor(resolution)) current = { ...current, resolution };
  }
  return current.resolution;
}

/** A number may have fallen behind its code between the review and the commit, so the code is followed. */
async function rebound(
  { citation, resolution }: Binding,
  snapshot: Snapshot,
  { head }: Verdict,
  scope: Scope,
): Promise<Resolution> {
  const baseline: Baseline = { origin: "reviewed", snapshot };
  const file =
    head && statedLine(citation) !== undefined && (await scope.codebase.fileAt(snapshot, head.path));
  if (!file || resolution.kind !== "code" || resolution.doubt) return resolveAt(citation, baseline, scope);
  return anchorLines(file, { line: head.line, endLine: head.endLine }, baseline, resolution.why);
}
