import { createHash } from "node:crypto";
import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { isDocumentPath } from "../documents/parts.js";
import { checkoutAround } from "../git/repository.js";
import { listFiles } from "../git/working-tree.js";
import { cached, inOrderOfPaths, uniqueBy } from "../support/collections.js";
import { DriftError } from "../support/errors.js";
import { isInside, onDisk, relativePath } from "../support/paths.js";
import type { Config } from "./config.js";

export interface DocumentFile {
  /** As reports give it: from the current folder. */
  path: string;
  file: string;
  /** The repository around it, if there is one. */
  checkout: string | undefined;
  /** The folder outside which it may lead nothing to be read. */
  root: string;
}

export interface Shard {
  index: number;
  count: number;
}

interface Problem {
  path: string;
  message: string;
}

/** None of the paths has a document. */
export class NoDocuments extends DriftError {}

/** The documents at these paths, sorted; and a complaint for each path that has none. */
export async function discover(
  paths: string[],
  cwd: string,
  config: Config,
): Promise<{ files: DocumentFile[]; problems: Problem[] }> {
  const problems: Problem[] = [];
  const checkouts = new Map<string, string | undefined>();
  const found = await Promise.all(
    (paths.length ? paths : ["."]).map(async (path) => {
      const given = onDisk(resolve(cwd, path));
      const isFolder = !!given && statSync(given).isDirectory();
      // The folders may be links that the user means; a file that is one is looked at when it is read.
      const target =
        given && (isFolder ? realpathSync(given) : join(realpathSync(dirname(given)), basename(given)));
      const files = !target
        ? []
        : isFolder
          ? (await markdownIn(target)).filter((file) => config.selects(file) && mayHaveText(file))
          : [target].filter(isDocumentPath);
      const fault = !target
        ? "does not exist"
        : isFolder
          ? "has no Markdown document to check"
          : "is not a Markdown document";
      if (!files.length) problems.push({ path, message: `${path === "." ? "this folder" : path} ${fault}` });
      return files.map((file) => {
        const checkout = cached(checkouts, dirname(file), () => checkoutAround(dirname(file)));
        const root = checkout ?? (isInside(cwd, file) ? cwd : isFolder && target ? target : dirname(file));
        return { path: relativePath(cwd, file), file, checkout, root };
      });
    }),
  );
  const files = inOrderOfPaths(uniqueBy(found.flat(), ({ file }) => file));
  if (!files.length)
    throw new NoDocuments(
      `${problems.map(({ message }) => message).join("; ")}. Name the documents, or their folder`,
    );
  return { files, problems };
}

/** Git still lists a file that was deleted, or that a sparse checkout leaves out. A link to such a file has no text either. */
function mayHaveText(file: string): boolean {
  try {
    return !!statSync(file, { throwIfNoEntry: false });
  } catch {
    // Reading it will tell the fault, and fail this document alone.
    return true;
  }
}

async function markdownIn(folder: string): Promise<string[]> {
  const checkout = checkoutAround(folder);
  if (!checkout) return walk(folder);
  const listed = await listFiles(checkout, relativePath(checkout, folder));
  const files = listed.filter(isDocumentPath).map((path) => join(checkout, path));
  return files.filter((file) => !file.includes("/node_modules/", folder.length));
}

async function walk(folder: string): Promise<string[]> {
  const found = await Promise.all(
    readdirSync(folder, { withFileTypes: true }).map((entry) => {
      const path = join(folder, entry.name);
      if (!entry.isDirectory()) return isDocumentPath(entry.name) ? [path] : [];
      if (entry.name === "node_modules" || entry.name.startsWith(".")) return [];
      return existsSync(join(path, ".git")) ? markdownIn(path) : walk(path);
    }),
  );
  return found.flat();
}

export function parseShard(text: string): Shard {
  const [index = 0, count = 0] =
    text
      .match(/^(\d{1,4})\/(\d{1,4})$/)
      ?.slice(1)
      .map(Number) ?? [];
  if (index < 1 || index > count)
    throw new DriftError(`the shard ${text} is not of the form i/n, with i from 1 to n`);
  return { index, count };
}

/** By a hash of the path, so that a new document moves no other to another shard. */
export const isInShard = (path: string, { index, count }: Shard): boolean =>
  createHash("sha1").update(path).digest().readUInt32BE(0) % count === index - 1;
