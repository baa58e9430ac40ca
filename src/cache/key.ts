import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Workspace } from "../check/workspace.js";
import { PACKAGE_ROOT } from "../package-root.js";
import { hashOfAll } from "./folder.js";

/** Runs share a cache file only if they have the same program, configuration, folder and options. */
export function cacheKeyOf({ cwd, givenRepository, settings, options }: Workspace): string {
  // Shards run side by side, and would overwrite each other's file.
  const { shard, fetch = true } = options;
  return hashOfAll(
    ...filesIn(join(PACKAGE_ROOT, "rules")).map((file) => readFileSync(file)),
    readFileSync(join(PACKAGE_ROOT, "dist/digest")),
    JSON.stringify([process.versions.unicode, cwd, givenRepository, settings, shard, fetch]),
  );
}

const filesIn = (folder: string): string[] =>
  readdirSync(folder, { withFileTypes: true })
    .flatMap((entry) => (entry.isDirectory() ? filesIn(join(folder, entry.name)) : join(folder, entry.name)))
    .sort();
