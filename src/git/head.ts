import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { DriftError } from "../support/errors.js";
import { runGit } from "./run.js";

/**
 * For a HEAD that leads to no commit. Fails unless that is because there is none yet: a damaged repository
 * would look like one in which every document is new, and so has not drifted.
 */
export async function assertUnborn(root: string, isBare: boolean): Promise<void> {
  const cause = await damageOf(root, isBare);
  if (cause) throw new DriftError(`HEAD cannot be read: ${cause}`);
}

async function damageOf(root: string, isBare: boolean): Promise<string | undefined> {
  const ask = async (...args: string[]): Promise<string> => (await runGit(root, args).catch(() => "")).trim();
  const remedy = "Run `git fsck`, or clone again";

  const id = await ask("rev-parse", "--verify", "--quiet", "HEAD");
  if (id) return `its commit ${id} is missing. ${remedy}`;
  const branch = await ask("symbolic-ref", "--quiet", "HEAD");
  if (!branch) return `the ref of its branch is corrupt. ${remedy}`;
  // A branch gets its log with its first commit.
  if (existsSync(resolve(root, await ask("rev-parse", "--git-path", `logs/${branch}`))))
    return `its branch ${branch} has been lost. ${remedy}`;
  if (isBare && (await ask("for-each-ref", "--count=1")))
    return `its branch ${branch} does not exist. Give a revision with --at`;
  return undefined;
}
