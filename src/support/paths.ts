import { existsSync } from "node:fs";
import { dirname, isAbsolute, relative, sep } from "node:path";

/** A relative path with "/", as git and the reports write it. */
export const relativePath = (from: string, to: string): string => relative(from, to).split(sep).join("/");

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** The same for two paths of a repository, which are written with "/". */
export const isAtOrBelow = (folder: string, path: string): boolean => `${path}/`.startsWith(`${folder}/`);

/** A folder and those above it, nearest first. */
export function foldersUpFrom(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...foldersUpFrom(parent)];
}

/** The path as the disk spells it: macOS writes Hangul decomposed, and people type it composed. */
export const onDisk = (path: string): string | undefined =>
  [path, path.normalize("NFC"), path.normalize("NFD")].find((spelling) => existsSync(spelling));

/** The last part of a path that is written with "/". */
export const fileName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** `Till` for `shop/Till.java`. */
export const stem = (path: string): string => fileName(path).replace(/\.\w+$/, "");

export const partsOf = (path: string): string[] =>
  path.split("/").filter((part) => part && part !== "." && part !== "..");

/** How many folders two paths start with in common. */
export function sharedStart(a: string, b: string): number {
  const [partsA, partsB] = [partsOf(a), partsOf(b)];
  const differs = partsA.findIndex((part, i) => part !== partsB[i]);
  return differs < 0 ? partsA.length : differs;
}

/** `billing/core` for `billing/core/src/main/java/Till.java`. */
export const moduleOf = (path: string): string => path.replace(/(^|\/)(src\/.*|[^/]*)$/, "");
