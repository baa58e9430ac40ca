import { createHash } from "node:crypto";
import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { LRUCache } from "lru-cache";
import { formatOf } from "../documents/format.js";
import { cached, groupBy } from "../support/collections.js";
import { DriftError } from "../support/errors.js";
import { byName, type Forest, isFolder, type TreeEntry } from "./forest.js";
import { runGit } from "./run.js";
import { Snapshot } from "./snapshot.js";

/** A file with uncommitted changes has no blob. Its id is "uncommitted:STAMP:PATH", and changes with its content. */
const UNCOMMITTED = "uncommitted:";
const MAX_HASHED_BYTES = 2 ** 20;
const MAX_KEPT_BYTES = 32 * 2 ** 20;

/** Hashing every untracked build product would cost more than the check. Other files are stamped as git's index does it. */
const isWorthHashing = (path: string): boolean => path.endsWith(".java") || !!formatOf(path);

export const isUncommitted = (blob: string | undefined): boolean => blob?.startsWith(UNCOMMITTED) ?? false;

const idOf = (stamp: string, path: string): string => `${UNCOMMITTED}${stamp}:${path}`;

/** A path, and the id of the file that is there now, if one is. */
type Overlay = [path: string, id: string | undefined];

/** What differs from HEAD: files on disk, and above them the texts that an editor has not saved. */
export class WorkingTree {
  /** How often a file had changed or gone by the time that it was read. */
  lostReads = 0;
  /** What was hashed lately. A file may be saved again, or edited further, before it is read. */
  readonly #kept = new LRUCache<string, Buffer>({
    maxSize: MAX_KEPT_BYTES,
    sizeCalculation: (bytes) => bytes.length + 1,
  });
  #unsaved: Overlay[] = [];
  #onDisk: Promise<Overlay[]> | undefined;
  #last: { head: Snapshot; ids: string; snapshot: Snapshot } | undefined;

  constructor(readonly root: string) {}

  /** The disk is looked at again on next use. */
  refresh(): void {
    this.#onDisk = undefined;
  }

  setUnsaved(files: ReadonlyMap<string, Buffer>): void {
    this.#unsaved = [...files].map(([path, bytes]) => [path, this.#keep(path, bytes)]);
  }

  /** Git may have to hash every file for this, so it pays to start early. */
  lookAtDisk(): Promise<Overlay[]> {
    this.#onDisk ??= this.#readStatus();
    // A failure shows where the answer is needed, unless that of the head, which tells more, comes first.
    this.#onDisk.catch(() => undefined);
    return this.#onDisk;
  }

  /** The same object for as long as nothing changes, so that what was worked out from it stays of use. */
  async over(pendingHead: Promise<Snapshot>): Promise<Snapshot> {
    const status = this.lookAtDisk();
    const head = await pendingHead;
    const overlays = [...new Map([...(await status), ...this.#unsaved])];
    if (!overlays.length) return head;
    const ids = overlays.join("\0");
    if (this.#last?.head !== head || this.#last.ids !== ids) {
      const snapshot = new Snapshot(head.forest, overlaid(head.forest, head.root, overlays), head.commit);
      this.#last = { head, ids, snapshot };
    }
    return this.#last.snapshot;
  }

  read(id: string): Buffer {
    const kept = this.#kept.get(id);
    if (kept) return kept;
    const path = id.slice(id.indexOf(":", UNCOMMITTED.length) + 1);
    // Caches go by the id, so it must never come to stand for other bytes.
    if (this.#idOnDisk(path) === id) return this.#kept.get(id) ?? readFileSync(join(this.root, path));
    this.lostReads++;
    throw new DriftError(`${path} changed while it was being checked. Run the command again`);
  }

  /** Git is asked, because it knows of sparse and `autocrlf` checkouts. */
  async #readStatus(): Promise<Overlay[]> {
    const args = ["status", "--porcelain=v1", "-z", "--branch", "--no-ahead-behind", "--no-renames"];
    const output = await runGit(this.root, [...args, "--untracked-files=all", "--ignore-submodules=all"]);
    const files = output
      .split("\0")
      .slice(1, -1)
      .filter((entry) => !entry.endsWith("/"));
    return files.map((entry) => {
      const path = entry.slice(3);
      const isDeleted = entry.startsWith("D ") || entry.startsWith(" D");
      return [path, isDeleted ? undefined : this.#idOnDisk(path)];
    });
  }

  #idOnDisk(path: string): string | undefined {
    const file = join(this.root, path);
    const stats = lstatSync(file, { bigint: true, throwIfNoEntry: false });
    if (!stats?.isFile()) return undefined;
    const { ino, size, mtimeNs, ctimeNs } = stats;
    if (isWorthHashing(path) && size <= MAX_HASHED_BYTES) return this.#keep(path, readFileSync(file));
    return idOf([ino, size, mtimeNs, ctimeNs].join("-"), path);
  }

  #keep(path: string, bytes: Buffer): string {
    const id = idOf(createHash("sha1").update(bytes).digest("hex"), path);
    this.#kept.set(id, bytes);
    return id;
  }
}

/** A copy of a folder, with the overlays of the paths below it. */
function overlaid(forest: Forest, folder: TreeEntry, overlays: Overlay[]): TreeEntry {
  const children = new Map(folder.children?.map((child) => [child.place, child]));
  const firstPart = ([path]: Overlay): string =>
    path.slice(folder.place.path.length).replace(/(?<=\/).*/s, "");
  for (const [name, below] of groupBy(overlays, firstPart)) {
    const place = forest.placeIn(folder.place, name);
    const id = below[0]?.[1] ?? "";
    // Snapshots tell files apart by their entries, so each version has only one.
    const entry: TreeEntry = isFolder(place)
      ? overlaid(forest, children.get(place) ?? forest.newEntry(place, ""), below)
      : cached(place.versions, id, () => forest.newEntry(place, id));
    if (entry.id || entry.children?.length) children.set(place, entry);
    else children.delete(place);
  }
  return forest.newEntry(folder.place, "", [...children.values()].sort(byName));
}

export async function hasStagedChanges(root: string): Promise<boolean> {
  return !!(await runGit(root, ["diff-index", "--cached", "--name-only", "HEAD", "--"]));
}

/** The files below `folder` that git tracks or does not ignore, from the root. */
export async function listFiles(root: string, folder: string): Promise<string[]> {
  const args = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
  const output = await runGit(root, [...args, "--", `:(literal)${folder || "."}`]);
  return output.split("\0").filter(Boolean);
}
