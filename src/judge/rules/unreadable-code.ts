import { hasConflict, outlineOf } from "../../java/outline.js";
import type { CodeAnchor, SymbolAnchor } from "../../resolve/anchor.js";
import { code } from "../../support/words.js";
import type { Tracker } from "../../track/tracker.js";
import type { RuleModule } from "../rule.js";
import type { Verdict } from "../verdict.js";

export const unreadableCode: RuleModule = { leavesUnverified: true };

const DAMAGES = {
  conflict: "it has conflict markers",
  unclosed: "a comment or text block is not closed",
  brackets: "its brackets do not pair up",
  declaration: "the declaration does not parse",
};

/** Takes the place of a verdict that says "changed" or "gone" only because the file is half typed or half merged. */
export async function unreadableVerdict(
  anchor: CodeAnchor | SymbolAnchor,
  verdict: Verdict,
  { codebase, head }: Tracker,
): Promise<Verdict | undefined> {
  const { path, source } = anchor.file;
  const now = source.isJava ? await codebase.fileAt(head, verdict.head?.path ?? path) : undefined;
  const isGone = verdict.status === "removed";
  if (!now || !(isGone || verdict.status === "changed" || hasConflict(now.source))) return undefined;
  const { damage } = outlineOf(now.source);
  if (!damage) return undefined;
  const isStillWritten = (): boolean =>
    anchor.kind === "symbol"
      ? now.source.words.includes(anchor.nodes[0]?.name ?? "")
      : anchor.runs.some((run) => now.source.find(source.wordsIn(run)).length);
  // Where only one declaration fails to parse, the others can still be judged.
  const isInDoubt =
    damage === "declaration" ? isGone && isStillWritten() : damage !== outlineOf(source).damage;
  const message = `${code(now.path)} cannot be read: ${DAMAGES[damage]}`;
  return isInDoubt ? { status: "unresolved", findings: [{ rule: "unreadable-code", message }] } : undefined;
}
