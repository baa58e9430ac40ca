import type { CodeFile } from "../../code/codebase.js";
import type { PathAnchor } from "../../resolve/anchor.js";
import { isAtOrBelow } from "../../support/paths.js";
import { movedFile } from "../../track/files.js";
import { hasSameContent } from "../compare/intact.js";
import type { Judging } from "../rule.js";
import type { Verdict } from "../verdict.js";
import { findingsOn } from "./findings.js";

/** A watched file or folder, and those of its files whose content differs. */
export interface PathComparison {
  path: string;
  isGone: boolean;
  changed: { path: string; before?: CodeFile; after?: CodeFile }[];
}

export async function followPath(
  { path, baseline: { snapshot } }: PathAnchor,
  { tracker: { codebase, head } }: Judging,
): Promise<Verdict> {
  const changed: PathComparison["changed"] = [];
  let headPath = path;
  for (const difference of snapshot.differencesTo(head).filter((file) => isAtOrBelow(path, file.path))) {
    const before = await codebase.fileAt(snapshot, difference.path);
    const after =
      (await codebase.fileAt(head, difference.path)) ??
      (before?.path === path ? await movedFile({ codebase, from: snapshot, to: head }, before) : undefined);
    if (before?.path === path && after) headPath = after.path;
    if (!before || !after || !hasSameContent(before.source, after.source))
      changed.push({ path: difference.path, before, after });
  }
  const isGone = !head.hasPath(headPath);
  return {
    status: isGone ? "removed" : changed.length ? "changed" : headPath === path ? "fresh" : "moved",
    head: isGone ? undefined : { path: headPath, line: 1, endLine: 1 },
    findings: findingsOn("path", { path, isGone, changed }),
  };
}
