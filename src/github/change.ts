import type { Repository } from "../git/repository.js";
import { DriftError } from "../support/errors.js";
import type { Checkout } from "./checkouts.js";
import { type Environment, isOnDefaultBranch } from "./environment.js";

/** The commit that the event's change starts from. Nothing if the event is no change, and every finding counts. */
export async function baseOf(
  environment: Environment,
  { repository, commit }: Checkout,
): Promise<string | undefined> {
  const { GITHUB_EVENT_NAME: name, event } = environment;
  if (name === "pull_request_target" || name === "workflow_run") {
    throw new DriftError(`${name} checks out the default branch, not the change. Use pull_request`);
  }
  const { pull_request: pull, merge_group: group } = event;
  if (!pull && !group && name !== "push") return undefined;

  // A push to another branch answers for that branch. Its `before` is empty at first, and misleads after a rebase.
  const isBranchPush = name === "push" && !isOnDefaultBranch(environment);
  const defaultBranch = isBranchPush ? event.repository?.default_branch : undefined;
  const mainline = defaultBranch && (await repository.remoteBranch(defaultBranch));
  // The change's own commits tell what caused a finding, and whether a pin was moved.
  await repository.remote.deepen(0, commit, ...(mainline ? [mainline] : []));

  if (mainline) return forkPoint(repository, commit, mainline);
  if (group) return required(repository, group.base_sha);
  if (!pull) return beforePush(repository, event);
  // On a test merge, the event's base.sha may be older than the first parent, and would blame others' commits on this change.
  const [first, second] = (await repository.commit(commit)).parents;
  const isTestMerge = commit !== pull.head.sha && first && second;
  return isTestMerge
    ? required(repository, first)
    : forkPoint(repository, commit, await required(repository, pull.base.sha));
}

async function beforePush(
  repository: Repository,
  { before, commits }: Environment["event"],
): Promise<string | undefined> {
  const previous = before && /[^0]/.test(before) ? await repository.obtain(before) : undefined;
  if (previous) return previous;
  // A first push, or a forced one whose old commit is gone.
  const oldest = commits?.[0] && (await repository.obtain(commits[0].id));
  const [parent] = oldest ? (await repository.commit(oldest)).parents : [];
  return parent && repository.obtain(parent);
}

async function required(repository: Repository, id: string): Promise<string> {
  const commit = await repository.obtain(id);
  if (commit) return commit;
  throw new DriftError(
    `the base commit ${id} cannot be fetched (${repository.remote.failure}). Keep checkout's credentials, or use fetch-depth: 0`,
  );
}

async function forkPoint(repository: Repository, head: string, base: string): Promise<string> {
  const { remote } = repository;
  for (;;) {
    const found = await repository.commonAncestor([head, base]);
    if (found || !(await remote.deepen(remote.deepenings, head, base))) return found ?? base;
  }
}
