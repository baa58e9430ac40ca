import type { Readable } from "node:stream";
import { simpleGit } from "simple-git";
import { DriftError, messageOf } from "../support/errors.js";
import { gitEnvironment } from "./environment.js";

const GIT_MISSING = "git was not found. Install it, or put it on the PATH";

interface RunOptions {
  input?: string;
  /** Ends git after it has printed nothing for this many milliseconds. */
  silence?: number;
}

/**
 * Runs git, and fails on any exit code but 0. Callers use plumbing commands, whose output no user
 * setting changes, and prefer those that always print: simple-git waits 50 ms after a silent one.
 */
export async function runGit(
  folder: string,
  args: string[],
  { input, silence }: RunOptions = {},
): Promise<string> {
  const lowSpeed = silence && {
    GIT_HTTP_LOW_SPEED_LIMIT: "1",
    GIT_HTTP_LOW_SPEED_TIME: String(Math.ceil(silence / 500)),
  };
  const environment = { ...lowSpeed, ...gitEnvironment(folder) };
  const git = simpleGit({
    baseDir: folder,
    // The environment is the user's own, and fetching needs its credentials and proxies.
    allowEnvironment: Object.keys(environment),
    allowConfig: ["*"],
    // For the one fixed setting that `gitEnvironment` gives a bare repository.
    unsafe: { allowUnsafeConfigEnvCount: true },
    // By default, output that is still in the pipe 50 ms after the exit is dropped.
    completion: silence ? {} : { onClose: true, onExit: false },
    timeout: silence ? { block: silence } : undefined,
    input: () => input,
    errors: (error, { exitCode, stdErr }) => error ?? (exitCode ? Buffer.concat(stdErr) : undefined),
  });
  const pipes: Readable[] = [];
  git
    .env(environment)
    .outputHandler((_command, ...streams) => pipes.push(streams[0] as Readable, streams[1] as Readable));
  try {
    return await git.raw(args);
  } catch (error) {
    // A transport that git started may outlive it, and would hold this process through the pipes.
    for (const pipe of pipes) pipe.destroy();
    throw new DriftError(explain(messageOf(error), args[0]));
  }
}

function explain(output: string, command: string | undefined): string {
  if (output.includes("spawn git ENOENT")) return GIT_MISSING;
  if (output.includes("block timeout")) return "the remote did not answer in time";
  if (output.includes("not a git repository"))
    return "git does not take the folder for a repository: its HEAD or its .git is damaged. Clone it again";
  const fatal = output.match(/^(?:fatal|error): (.*)/m)?.[1] ?? output.trim().split("\n")[0];
  const remedy = output.match(/git config --global --add safe\.directory .*/)?.[0];
  const cause = fatal?.replace(/(?<=:\/\/)[^/@\s]+@/g, "");
  return `git ${command} failed: ${cause}${remedy ? `. To trust it, run: ${remedy}` : ""}`;
}
