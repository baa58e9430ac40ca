import { isJavaPath } from "../code/codebase.js";
import { outlineOf } from "../java/outline.js";
import type { CodeAnchor, SymbolAnchor } from "../resolve/anchor.js";
import { fileName, stem } from "../support/paths.js";
import { code } from "../support/words.js";
import type { Tracker } from "../track/tracker.js";
import type { Verdict } from "./verdict.js";

/** The verdict for code that seems changed or gone only because it cannot be read any more. */
export async function excuseFor(
  anchor: CodeAnchor | SymbolAnchor,
  verdict: Verdict,
  { codebase, head }: Tracker,
): Promise<Verdict | undefined> {
  const { path, source } = anchor.file;
  if (!isJavaPath(path)) return undefined;
  const isGone = verdict.status === "removed";
  const now = await codebase.fileAt(head, verdict.head?.path ?? path);
  if (!now) {
    const [rewritten] = ["kt", "groovy"]
      .flatMap((kind) => head.named(`${stem(path)}.${kind}`))
      .filter((other) => !anchor.baseline.snapshot.blobAt(other));
    const message = `${code(fileName(path))} is now ${code(rewritten ?? "")}, which is not Java and cannot be checked`;
    return rewritten ? { status: "unresolved", findings: [{ rule: "member-changed", message }] } : undefined;
  }
  const { damage } = outlineOf(now.source);
  const isNew = damage !== outlineOf(source).damage;
  const isStillNamed =
    anchor.kind === "symbol"
      ? now.source.words.includes(anchor.nodes[0]?.name ?? "")
      : anchor.runs.some((run) => now.source.find(source.wordsIn(run)).length);
  // Where only one declaration fails to parse, the others can still be judged.
  const isInDoubt =
    damage === "declaration"
      ? isGone && isStillNamed
      : isNew && (damage === "conflict" || isGone || verdict.status === "changed");
  if (!damage || !isInDoubt) return undefined;
  return {
    status: "unresolved",
    findings: [{ rule: "unreadable-code", message: `${code(now.path)} cannot be read: ${DAMAGES[damage]}` }],
  };
}

const DAMAGES = {
  conflict: "it has conflict markers",
  unclosed: "a comment or text block is not closed",
  brackets: "its brackets do not pair up",
  declaration: "the declaration does not parse",
};
