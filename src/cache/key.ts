import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Workspace } from "../check/workspace.js";
import type { Repository } from "../git/repository.js";
import { PACKAGE_ROOT } from "../package-root.js";
import { hashOfAll } from "./folder.js";

/** Runs share a cache file only if they have the same program, configuration, folder and options. */
export function cacheKeyOf({ cwd, givenRepository, settings, options }: Workspace): string {
  // Shards run side by side, and would overwrite each other's file.
  const { shard, fetch = true } = options;
  return hashOfAll(
    ...filesIn(join(PACKAGE_ROOT, "rules")).map((file) => readFileSync(file)),
    programDigest(),
    JSON.stringify([process.versions.unicode, cwd, givenRepository, settings, shard, fetch]),
  );
}

/** What is on a repository's shelf is the same whatever the configuration and the options. Its format may be V8's own. */
export const shelfKeyOf = ({ root }: Repository, name: string): string =>
  hashOfAll(programDigest(), JSON.stringify(["shelf", process.versions.v8, root, name]));

const programDigest = (): Buffer => readFileSync(join(PACKAGE_ROOT, "dist/digest"));

const filesIn = (folder: string): string[] =>
  readdirSync(folder, { withFileTypes: true })
    .flatMap((entry) => (entry.isDirectory() ? filesIn(join(folder, entry.name)) : join(folder, entry.name)))
    .sort();
