import { realpathSync } from "node:fs";
import type { Examined } from "../check/stages.js";
import type { Workspace } from "../check/workspace.js";
import { planFix } from "../rewrite/plans.js";
import { planRewrites } from "../rewrite/rewrite.js";
import { relativePath } from "../support/paths.js";
import type { Checkout } from "./checkouts.js";
import { remark } from "./runner.js";

export interface FixedFile {
  path: string;
  mode: "100644" | "100755";
  content: string;
}

/** The documents that `fix` changes, as they would be committed. The working tree may hold other bytes and modes than git does. */
export async function fixedFiles(
  examined: Examined[],
  workspace: Workspace,
  { repository, commit }: Checkout,
): Promise<FixedFile[]> {
  const own = examined.filter(({ checkout }) => checkout === repository.root);
  const rewrites = await planRewrites(own, workspace, (one) => planFix(one, workspace.config, false));
  const [snapshot, executable] = await Promise.all([
    repository.snapshot(commit),
    repository.executablePaths(commit),
  ]);
  const files: FixedFile[] = [];
  for (const rewrite of rewrites) {
    if ("refusal" in rewrite) continue;
    const path = relativePath(repository.root, realpathSync(rewrite.examined.file));
    const blob = snapshot.blobAt(path);
    const content = blob && inCommittedForm(rewrite, String(await repository.blob(blob)));
    if (content) files.push({ path, content, mode: executable.has(path) ? "100755" : "100644" });
    else remark(`${path} is not as it was committed, so the pull request with fixes leaves it out.`);
  }
  return files;
}

/** Nothing if the text on disk differs from the committed one in more than the line ends that a checkout converts. */
function inCommittedForm(
  { before, after }: { before: string; after: string },
  committed: string,
): string | undefined {
  if (before === committed) return after;
  return before.replaceAll("\r\n", "\n") === committed ? after.replaceAll("\r\n", "\n") : undefined;
}
