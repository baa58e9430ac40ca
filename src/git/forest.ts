import { LRUCache } from "lru-cache";
import { batched } from "../support/batch.js";
import { cached, chunksOf, compareText } from "../support/collections.js";
import type { GitObject } from "./objects.js";
import type { FileDifference } from "./snapshot.js";

/** A path that some revision has. There is one object for each, so paths are neither built nor compared again. */
export interface PathNode {
  /** A folder's name and path end in "/". Those of the root are empty. */
  name: string;
  path: string;
  parent: PathNode | undefined;
  below?: Map<string, PathNode>;
  versions: Map<string, TreeEntry>;
  /** What a folder is in the revision in which it was last looked up. */
  lastSeen?: { root: TreeEntry; entry: TreeEntry | undefined };
}

/** One version of a file or folder. Revisions share the entries that they have in common. */
export interface TreeEntry {
  place: PathNode;
  /** Of the blob or tree. */
  id: string;
  /** A folder's entries, in the order of their names. */
  children?: TreeEntry[];
  /** No other entry of the forest has it. */
  number: number;
}

/** The entries that some walks have come to. A `Set` of them would take forty times the room. */
export class Visits {
  #marks = new Uint8Array(1024);

  /** False if it had been visited. */
  add({ number }: TreeEntry): boolean {
    if (number >= this.#marks.length) {
      const larger = new Uint8Array(2 * number);
      larger.set(this.#marks);
      this.#marks = larger;
    }
    if (this.#marks[number]) return false;
    this.#marks[number] = 1;
    return true;
  }
}

export const isFolder = ({ name }: PathNode): boolean => !name || name.endsWith("/");

export const byName = (a: TreeEntry, b: TreeEntry): number => compareText(a.place.name, b.place.name);

export function entryIn(folder: TreeEntry | undefined, place: PathNode): TreeEntry | undefined {
  const children = folder?.children ?? [];
  // This runs millions of times, and `firstIndex` would call a function for each step.
  for (let low = 0, high = children.length; low < high; ) {
    const middle = (low + high) >>> 1;
    const child = children[middle] as TreeEntry;
    if (child.place === place) return child;
    if (child.place.name < place.name) low = middle + 1;
    else high = middle;
  }
  return undefined;
}

/** Git reads the next trees while these are parsed. */
const TREES_PER_READ = 200;
const RECENT_DIFFERENCES = 40_000;
const NOT_ASCII = /[\x80-\xff]/;

/** The trees of all revisions read so far. One more revision costs only what differs in it. */
export class Forest {
  readonly top: PathNode = { name: "", path: "", parent: undefined, versions: new Map() };
  readonly #byPath = new Map<string, PathNode>();
  readonly #byName = new Map<string, PathNode[]>();
  #entries = 0;
  /** The folders that could not be read. A revision that has one must not be used. */
  readonly unreadable = new Map<TreeEntry, Error>();

  /** How many snapshots have been made of it, which numbers them. */
  snapshots = 0;
  /** By the numbers of two snapshots. Between a head and each of its baselines, they would add up to many times the code. */
  readonly differences: LRUCache<string, FileDifference[]> = new LRUCache({
    maxSize: RECENT_DIFFERENCES,
    sizeCalculation: ({ length }) => Math.min(length + 1, RECENT_DIFFERENCES / 4),
  });

  constructor(readonly read: (ids: string[]) => Promise<(GitObject | Error)[]>) {}

  /** The root folder with this id, and everything below it. */
  async root(id: string): Promise<TreeEntry> {
    await this.#load(id);
    return this.top.versions.get(id) as TreeEntry;
  }

  placeAt(path: string): PathNode | undefined {
    return this.#byPath.get(path);
  }

  placesNamed(name: string): readonly PathNode[] {
    return this.#byName.get(name) ?? [];
  }

  placeIn(parent: PathNode, name: string): PathNode {
    parent.below ??= new Map();
    let place = parent.below.get(name);
    if (!place) {
      place = {
        name,
        path: parent.path + name,
        parent,
        below: undefined,
        versions: new Map(),
        lastSeen: undefined,
      };
      parent.below.set(name, place);
      this.#byPath.set(place.path, place);
      cached(this.#byName, name, () => []).push(place);
    }
    return place;
  }

  newEntry(place: PathNode, id: string, children?: TreeEntry[]): TreeEntry {
    return { place, id, children, number: this.#entries++ };
  }

  /** One batch at a time, so that a folder which is known is also complete. */
  readonly #load = batched(
    (ids: string[]) => {
      const unread: TreeEntry[] = [];
      for (const id of ids) this.#versionOf(this.top, id, unread);
      return this.#fill(unread);
    },
    async () => undefined,
  );

  async #fill(folders: TreeEntry[]): Promise<void> {
    await Promise.all(
      chunksOf(folders, TREES_PER_READ).map(async (share) => {
        const objects = await this.read(share.map(({ id }) => id));
        const unread: TreeEntry[] = [];
        share.forEach((folder, i) => {
          const object = objects[i] as GitObject | Error;
          if (object instanceof Error) this.unreadable.set(folder, object);
          else folder.children = this.#parse(folder.place, object, unread);
        });
        await this.#fill(unread);
      }),
    );
  }

  /** An entry is "MODE NAME", a zero byte, and an id as long as the tree's own: SHA-1 or SHA-256. */
  #parse(folder: PathNode, { id, data }: GitObject, unread: TreeEntry[]): TreeEntry[] {
    const entries: TreeEntry[] = [];
    // Decoding each name and id by itself would cost more than all the rest. Only new ones are, since a slice would keep the whole text alive.
    const [text, hex] = [data.toString("latin1"), data.toString("hex")];
    for (let at = 0; at < text.length; ) {
      const space = text.indexOf(" ", at);
      const zero = text.indexOf("\0", space);
      // Read from the end, 40000 is a folder and 100644 a file. Links (120000) and submodules (160000) may lead outside the repository.
      const kind = text[space - 5];
      at = zero < 0 ? text.length : zero + 1 + id.length / 2;
      if (kind !== "0" && kind !== "4") continue;
      const slash = kind === "4" ? "/" : "";
      const bytes = text.slice(space + 1, zero);
      const place =
        (NOT_ASCII.test(bytes) ? undefined : folder.below?.get(bytes + slash)) ??
        this.placeIn(folder, data.toString("utf8", space + 1, zero) + slash);
      entries.push(
        place.versions.get(hex.slice(2 * zero + 2, 2 * at)) ??
          this.#versionOf(place, data.toString("hex", zero + 1, at), unread),
      );
    }
    return entries.toSorted(byName);
  }

  /** A folder that is seen for the first time is added to `unread`. */
  #versionOf(place: PathNode, id: string, unread: TreeEntry[]): TreeEntry {
    let entry = place.versions.get(id);
    if (!entry) {
      entry = this.newEntry(place, id);
      place.versions.set(id, entry);
      if (isFolder(place)) unread.push(entry);
    }
    return entry;
  }
}
