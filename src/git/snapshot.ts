import { cached, compareText } from "../support/collections.js";
import { Memo } from "../support/memo.js";
import { byName, entryIn, type Forest, type PathNode, type TreeEntry, type Visits } from "./forest.js";

export interface FileDifference {
  path: string;
  before: string | undefined;
  after: string | undefined;
}

/** Every file of a revision, or of the working tree. */
export class Snapshot {
  readonly memo: Memo = new Memo();
  readonly #serial: number;

  constructor(
    readonly forest: Forest,
    readonly root: TreeEntry,
    /** For the working tree, the commit that is checked out; empty if there is none. */
    readonly commit: string,
  ) {
    this.#serial = ++forest.snapshots;
  }

  blobAt(path: string): string | undefined {
    const place = this.forest.placeAt(path);
    const entry = place && this.entryAt(place);
    return entry?.children ? undefined : entry?.id;
  }

  /** Unlike the file's blob, this answer outlasts an edit, and so do the cached bindings that rest on it. */
  hasFile(path: string): boolean {
    return !!this.blobAt(path);
  }

  /** Whether there is a file or a folder at this path. */
  hasPath(path: string): boolean {
    const folder = this.forest.placeAt(`${path}/`);
    return this.hasFile(path) || !!(folder && this.entryAt(folder));
  }

  has(entry: TreeEntry): boolean {
    return this.entryAt(entry.place) === entry;
  }

  /** The paths of the files that are called `name`. */
  named(name: string): string[] {
    return this.forest
      .placesNamed(name)
      .filter((place) => this.entryAt(place))
      .map(({ path }) => path)
      .sort(compareText);
  }

  /** Visits each file that earlier walks with this `visited` did not come to. */
  walk(visited: Visits, visit: (file: TreeEntry) => void, entry = this.root): void {
    if (!visited.add(entry)) return;
    if (!entry.children) visit(entry);
    else for (const child of entry.children) this.walk(visited, visit, child);
  }

  /** In the order of their paths. */
  differencesTo(later: Snapshot): FileDifference[] {
    const key = `${this.#serial} ${later.#serial}`;
    return cached<string, FileDifference[]>(this.forest.differences, key, () =>
      differences(this.root, later.root, []),
    );
  }

  entryAt(place: PathNode): TreeEntry | undefined {
    const { parent } = place;
    if (!parent) return this.root;
    // Files are mostly looked up many at a time, in one snapshot. A table for each snapshot would grow with history.
    if (parent.lastSeen?.root !== this.root)
      parent.lastSeen = { root: this.root, entry: this.entryAt(parent) };
    return entryIn(parent.lastSeen.entry, place);
  }
}

/** Adds what differs between two versions of one place. */
function differences(
  a: TreeEntry | undefined,
  b: TreeEntry | undefined,
  found: FileDifference[],
): FileDifference[] {
  if (a === b) return found;
  const { place, children } = (a ?? b) as TreeEntry;
  if (!children) found.push({ path: place.path, before: a?.id, after: b?.id });
  const befores = a?.children ?? [];
  const afters = b?.children ?? [];
  for (let i = 0, j = 0; i < befores.length || j < afters.length; ) {
    const before = befores[i];
    const after = afters[j];
    const order = !before ? 1 : !after ? -1 : before.place === after.place ? 0 : byName(before, after);
    differences(order > 0 ? undefined : befores[i++], order < 0 ? undefined : afters[j++], found);
  }
  return found;
}
