import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { recordWords } from "../documents/record-words.js";
import { partsOf, relativePath } from "../support/paths.js";
import type { DocumentFile } from "./discover.js";

/** `v2`, `2.x` or `version-2.1`. A bare number is a chapter's. */
const EDITION = /^(?:v|version-|(?=\d+\.x$))(\d+(?:\.\d+)*)(?:\.x)?$/i;

const numberOf = (folder: string): string | undefined => folder.match(EDITION)?.[1];

/** For `docs/v1/till.md`, the folder `docs/v2` if there is one. Under `docs/api/`, `v1` and `v2` may both be served. */
export function laterEditionOf({ root, file }: Pick<DocumentFile, "root" | "file">): string | undefined {
  const folders = partsOf(relativePath(root, file)).slice(0, -1);
  const at = folders.findIndex(
    (folder, i) =>
      numberOf(folder) &&
      folders.slice(Math.max(0, i - 2), i).some(isManual) &&
      !/api/i.test(folders[i - 1] ?? ""),
  );
  const own = numberOf(folders[at] ?? "");
  const above = folders.slice(0, at);
  if (!own || !existsSync(join(root, ...above))) return undefined;
  const later = readdirSync(join(root, ...above))
    .sort()
    .find((folder) => (numberOf(folder) ?? own).localeCompare(own, "en", { numeric: true }) > 0);
  return later && [...above, later].join("/");
}

const isManual = (folder: string): boolean => recordWords().manualFolders.test(folder);
