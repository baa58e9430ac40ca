import { reportIn } from "../cache/run.js";
import type { CheckOptions } from "../check/options.js";
import { Workspace } from "../check/workspace.js";
import { checkoutAround, type Repository } from "../git/repository.js";
import { hasStagedChanges } from "../git/working-tree.js";
import type { Report } from "../report/schema.js";
import { DriftError } from "../support/errors.js";

/** A check that fails only on what is being committed or pushed in the current repository, be that code or documents. */
export function checkAsHook(options: CheckOptions, variables: NodeJS.ProcessEnv): Promise<Report> {
  return new Workspace(options).use(async (workspace) => {
    const root = checkoutAround(workspace.cwd);
    if (!root) throw new DriftError("a hook runs in a git repository, and this folder is in none");
    const base = await baseOf(await workspace.repository(root), variables);
    const revisionOf = (other: string): string | undefined => (other === root ? base : undefined);
    return reportIn(workspace, base ? { code: revisionOf, documents: revisionOf } : undefined);
  });
}

/** Nothing if there is no change, as under `pre-commit run --all-files`: measured from HEAD, any drift would pass. */
async function baseOf(repository: Repository, variables: NodeJS.ProcessEnv): Promise<string | undefined> {
  // Git sets the first for the hooks of a commit. The pre-commit framework sets the second for a push, and for --from-ref.
  const { GIT_INDEX_FILE: isCommitting, PRE_COMMIT_FROM_REF: from } = variables;
  const { commit } = await repository.head();
  if (!commit) return undefined;
  if (from) {
    const start = await repository.obtain(from);
    return start && ((await repository.commonAncestor([commit, start])) ?? start);
  }
  return isCommitting || (await hasStagedChanges(repository.root)) ? commit : undefined;
}
