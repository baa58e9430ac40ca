import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { isInside } from "../support/paths.js";

/** Hooks set these to point git at one repository, and drift reads several. */
const REDIRECTING =
  /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|PREFIX|CONFIG_PARAMETERS|\w+_PATHSPECS)$/;

/** Has git read the repositories inside `folder` whoever owns them, as `safe.directory` does, until this process ends. */
export function trustRepositoriesIn(folder: string): void {
  process.env.DRIFT_TRUSTED_FOLDER = folder;
}

/** Keeps git from every remote until this process ends. In a partial clone it would otherwise fetch unasked. */
export function forbidRemotes(): void {
  process.env.GIT_ALLOW_PROTOCOL = "none";
}

/** The environment in which git runs on the repository at `root`. */
export function gitEnvironment(root: string): NodeJS.ProcessEnv {
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !REDIRECTING.test(name))),
    ...locationOf(root),
    GIT_TERMINAL_PROMPT: "0",
    GCM_INTERACTIVE: "never",
    // Without this, `git status` rewrites the index.
    GIT_OPTIONAL_LOCKS: "0",
    LC_ALL: "C",
  };
}

function locationOf(root: string): NodeJS.ProcessEnv {
  const gitFolder = join(root, ".git");
  const isBare = !existsSync(gitFolder);
  const trusted = process.env.DRIFT_TRUSTED_FOLDER;
  // Git checks the owner only of a repository that it has to look for. Before 2.38 it
  // takes `safe.directory` from the user's own files alone, which are not ours to edit.
  if (trusted && isInside(trusted, realpathSync(root)))
    return isBare ? { GIT_DIR: root } : { GIT_DIR: gitFolder, GIT_WORK_TREE: root };
  return {
    // If this repository is damaged, git must not settle for one around it.
    GIT_CEILING_DIRECTORIES: dirname(root),
    // That setting guards against walking into a bare repository. This one was named.
    ...(isBare && { GIT_CONFIG_PARAMETERS: "'safe.bareRepository=all'" }),
  };
}
