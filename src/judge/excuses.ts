import { isJavaPath, isTestPath } from "../code/codebase.js";
import type { SymbolCitation } from "../documents/citation.js";
import { hasConflict, outlineOf } from "../java/outline.js";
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
  if (!isGone && verdict.status !== "changed" && !hasConflict(now.source)) return undefined;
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

/**
 * A name with no path or owner says only that the code has such a thing. If the code still uses that name,
 * be it from a library now, the text may well be true. Only a pinned document is held to its binding.
 */
export async function isStillInUse(
  citation: SymbolCitation,
  anchor: SymbolAnchor,
  { codebase, head }: Tracker,
): Promise<boolean> {
  const { types, member, packageName } = citation.symbol;
  const isPinned = anchor.baseline.origin === "pin" || anchor.baseline.origin === "substitute";
  if (
    isPinned ||
    packageName ||
    citation.names.some(({ path }) => path.includes("/")) ||
    (member && types.length)
  )
    return false;
  const name = member ?? types.at(-1) ?? "";
  const paths = (await codebase.java.holding(head, [name])).filter((path) => !isTestPath(path));
  return (await codebase.filesAt(head, paths.slice(0, MOST_USERS))).some(({ source }) =>
    source.words.includes(name),
  );
}

const MOST_USERS = 20;

const DAMAGES = {
  conflict: "it has conflict markers",
  unclosed: "a comment or text block is not closed",
  brackets: "its brackets do not pair up",
  declaration: "the declaration does not parse",
};
