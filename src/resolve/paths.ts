import { posix } from "node:path";
import type { FileName } from "../documents/citation.js";
import type { Snapshot } from "../git/snapshot.js";
import { best } from "../support/collections.js";
import { fileName, partsOf, sharedStart } from "../support/paths.js";

export const isElision = (part: string): boolean => /^(\.{3,}|…)$/.test(part);

/** Where a relative link leads, from the root of the repository. */
const linkTarget = (name: FileName, documentPath: string): string =>
  posix.join(posix.dirname(documentPath), name.path);

const sharedEnd = (a: string, b: string): number =>
  sharedStart(a.split("/").reverse().join("/"), b.split("/").reverse().join("/"));

/**
 * Whether a written path is true of a file: `Till.java`, `shop/Till.java`, `core/.../Till.java`,
 * or a path on the author's machine that ends in it.
 */
export function fitsPath(name: FileName, path: string, documentPath: string | undefined): boolean {
  if (name.form === "link" && documentPath && linkTarget(name, documentPath) === path) return true;
  const stretches = partsOf(name.path)
    .map((part) => (isElision(part) ? "\0" : part))
    .join("/")
    .split("\0")
    .map((stretch) => stretch.replace(/^\/?/, "/"));
  const last = stretches.pop() ?? "";
  const whole = `/${path}`;
  if (!stretches.length && last.endsWith(whole)) return true;
  let at = 0;
  for (const stretch of stretches) {
    at = whole.indexOf(stretch, at);
    if (at < 0) return false;
    at += stretch.length - 1;
  }
  return whole.slice(at).endsWith(last);
}

/** The files that a name may mean. If its folders fit none, they may have been edited since, and the closest files stand in. */
export function pathsFor(name: FileName, snapshot: Snapshot, documentPath: string | undefined): string[] {
  const target = name.form === "link" && documentPath ? linkTarget(name, documentPath) : name.path;
  const isRooted = name.form !== "type" && target.includes("/");
  if (isRooted && snapshot.hasFile(target)) return [target];
  const named = snapshot.named(fileName(name.path));
  const fitting = named.filter((path) => fitsPath(name, path, documentPath));
  return fitting.length || name.hosted ? fitting : best(named, (path) => sharedEnd(name.path, path));
}

/** Whether a revision has a file that a name is true of, folders and all. */
export const isTrueAt = (name: FileName, snapshot: Snapshot, documentPath: string | undefined): boolean =>
  pathsFor(name, snapshot, documentPath).some((path) => fitsPath(name, path, documentPath));

export const nameFor = (path: string): FileName => ({ start: 0, end: 0, path, form: "path" });

const BACKUP_WORD =
  /(?:^|[/._ -])(?:backups?|bak|old|orig|copy|archived?|attic|legacy|tmp|temp|(?<=\.)history)(?:$|[/._ \d-])/i;

/** A copy that was kept aside, or that a test reads. Only the folders above the source root count: a package may well be called `backup`. */
export function isBackupPath(path: string): boolean {
  if (/(?:^|\/)src\/\w*[tT]est\w*\/resources\//.test(path)) return true;
  const sourceRoot = path.search(/(?:^|\/)(?:java|com|org|net|io)\//);
  return BACKUP_WORD.test(path.slice(0, sourceRoot < 0 ? path.lastIndexOf("/") + 1 : sourceRoot));
}

/** The backups count only if there is nothing else. */
export const withoutBackups = <T extends { path: string }>(files: T[]): T[] =>
  best(files, ({ path }) => Number(!isBackupPath(path)));
