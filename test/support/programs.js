import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** A program on the PATH. A test that needs it is skipped without it, except where `.ci/run` has installed it. */
export function findProgram(...names) {
  const found = names
    .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
  if (!found && process.env.DRIFT_TEST_EVERYTHING) throw new Error(`${names[0]} is not on the PATH`);
  return found;
}
