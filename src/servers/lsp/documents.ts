import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { type DocumentFile, discover, NoDocuments } from "../../check/discover.js";
import type { Workspace } from "../../check/workspace.js";
import { formatOf } from "../../documents/format.js";
import { checkoutAround } from "../../git/repository.js";
import { DriftError } from "../../support/errors.js";
import { isInside, relativePath } from "../../support/paths.js";
import type { OpenTexts } from "./editor-state.js";

/** The documents that `drift check` would find, and those that it will find once they are first saved. */
export async function documentsOf(
  { cwd, config, options }: Workspace,
  open: OpenTexts,
): Promise<DocumentFile[]> {
  const paths = options.paths?.length ? options.paths : ["."];
  const missing = paths.find((path) => !existsSync(resolve(cwd, path)));
  if (missing) throw new DriftError(`${missing} does not exist`);

  const { files } = await discover(paths, cwd, config).catch((error: unknown) => {
    // An editor starts the server in any project.
    if (error instanceof NoDocuments) return { files: [] };
    throw error;
  });
  const drafts = [...open.keys()]
    .filter((file) => formatOf(file) && !existsSync(file) && config.selects(file))
    .filter((file) => paths.some((path) => isInside(resolve(cwd, path), file)))
    .map((file): DocumentFile => {
      const checkout = checkoutAround(dirname(file));
      return { path: relativePath(cwd, file), file, checkout, root: checkout ?? cwd };
    });
  return [...files, ...drafts];
}
