import { lstatSync } from "node:fs";
import { join } from "node:path";
import { groupBy } from "../support/collections.js";
import { byName, type Entry, type Forest, isFolder } from "./forest.js";
import { runGit } from "./run.js";

/** A file with uncommitted changes has no blob, so its id is this and its path. */
export const UNCOMMITTED = "uncommitted:";

export const isUncommitted = (blob: string | undefined): boolean => blob?.startsWith(UNCOMMITTED) ?? false;

/** The paths that differ from HEAD, and whether each is a file now. Git knows of sparse and `autocrlf` checkouts. */
export async function uncommittedPaths(root: string): Promise<Map<string, boolean>> {
  const args = ["status", "--porcelain=v1", "-z", "--branch", "--no-ahead-behind", "--no-renames"];
  const output = await runGit(root, [...args, "--untracked-files=all", "--ignore-submodules=all"]);
  const paths = new Map<string, boolean>();
  for (const entry of output.split("\0").slice(1, -1)) {
    const path = entry.slice(3);
    const deleted = entry.startsWith("D ") || entry.startsWith(" D");
    if (path.endsWith("/")) continue;
    paths.set(path, !deleted && !!lstatSync(join(root, path), { throwIfNoEntry: false })?.isFile());
  }
  return paths;
}

/** A copy of a folder with the uncommitted paths below it laid over it. */
export function overlaid(forest: Forest, folder: Entry, uncommitted: [string, boolean][]): Entry {
  const children = new Map(folder.children?.map((child) => [child.place, child]));
  const firstPart = ([path]: [string, boolean]): string =>
    path.slice(folder.place.path.length).replace(/(?<=\/).*/s, "");
  for (const [name, paths] of groupBy(uncommitted, firstPart)) {
    const place = forest.placeIn(folder.place, name);
    const entry = isFolder(place)
      ? overlaid(forest, children.get(place) ?? { place, id: "" }, paths)
      : { place, id: UNCOMMITTED + place.path };
    if (paths.some(([, exists]) => exists) || entry.children?.length) children.set(place, entry);
    else children.delete(place);
  }
  return { place: folder.place, id: "", children: [...children.values()].sort(byName) };
}

/** The files below `folder` that git tracks or does not ignore, from the root. */
export async function listFiles(root: string, folder: string): Promise<string[]> {
  const args = [
    "ls-files",
    "-z",
    "--cached",
    "--others",
    "--exclude-standard",
    "--",
    `:(literal)${folder || "."}`,
  ];
  return (await runGit(root, args)).split("\0").filter(Boolean);
}
