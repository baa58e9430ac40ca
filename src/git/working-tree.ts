import { lstatSync } from "node:fs";
import { join } from "node:path";
import { runGit } from "./run.js";
import { emptyTree, type Tree } from "./snapshot.js";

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

/** A copy of `committed` with the uncommitted paths laid over it. */
export function overlaid(committed: Tree, uncommitted: Map<string, boolean>): Tree {
  const copies = new Set<Tree>();
  const writable = (tree = emptyTree()): Tree => {
    if (copies.has(tree)) return tree;
    const copy = { files: new Map(tree.files), folders: new Map(tree.folders) };
    copies.add(copy);
    return copy;
  };
  const root = writable(committed);
  for (const [path, exists] of uncommitted) {
    const folders = path.split("/");
    const name = folders.pop() ?? "";
    let tree = root;
    for (const folder of folders) {
      const subtree = writable(tree.folders.get(folder));
      tree.folders.set(folder, subtree);
      tree = subtree;
    }
    if (exists) tree.files.set(name, UNCOMMITTED + path);
    else tree.files.delete(name);
  }
  return root;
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
