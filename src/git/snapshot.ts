import { cached, compareText } from "../support/collections.js";
import { fileName } from "../support/paths.js";
import type { GitObject } from "./objects.js";

/** A folder at one revision. Revisions share the trees that they have in common. */
export interface Tree {
  /** File name to blob id. */
  files: Map<string, string>;
  folders: Map<string, Tree>;
}

export interface FileDifference {
  path: string;
  before: string | undefined;
  after: string | undefined;
}

export const emptyTree = (): Tree => ({ files: new Map(), folders: new Map() });

/** The trees, by folder, that a walk has been through. */
export type Visited = Map<Tree, Set<string>>;

/** Every file of a revision, or of the working tree. */
export class Snapshot {
  readonly #named = new Map<string, string[]>();
  readonly #blobs = new Map<string, string | undefined>();
  readonly #differences = new Map<Snapshot, FileDifference[]>();

  constructor(
    readonly forest: Forest,
    readonly root: Tree,
    /** For the working tree, the commit that is checked out; empty if there is none. */
    readonly commit: string,
  ) {}

  blobAt(path: string): string | undefined {
    return cached(this.#blobs, path, () =>
      this.treeAt(path.split("/").slice(0, -1))?.files.get(fileName(path)),
    );
  }

  treeAt(folders: readonly string[]): Tree | undefined {
    let tree: Tree | undefined = this.root;
    for (const name of folders) tree = tree?.folders.get(name);
    return tree;
  }

  /** The paths of the files that are called `name`. */
  named(name: string): string[] {
    return cached(this.#named, name, () =>
      this.forest
        .pathsNamed(this, name)
        .filter((path) => this.blobAt(path))
        .sort(compareText),
    );
  }

  /** Visits each file, but for those in trees that earlier walks with this `visited` went through. */
  walk(visited: Visited, visit: (path: string, blob: string) => void, tree = this.root, folder = ""): void {
    const folders = cached(visited, tree, () => new Set<string>());
    if (folders.has(folder)) return;
    folders.add(folder);
    for (const [name, blob] of tree.files) visit(folder + name, blob);
    for (const [name, subtree] of tree.folders) this.walk(visited, visit, subtree, `${folder}${name}/`);
  }

  differencesTo(later: Snapshot): FileDifference[] {
    return cached(this.#differences, later, () => differences(this.root, later.root, "", []));
  }
}

function differences(
  a: Tree | undefined,
  b: Tree | undefined,
  folder: string,
  found: FileDifference[],
): FileDifference[] {
  if (a === b) return found;
  for (const [name, before] of a?.files ?? []) {
    const after = b?.files.get(name);
    if (before !== after) found.push({ path: folder + name, before, after });
  }
  for (const [name, after] of b?.files ?? []) {
    if (!a?.files.has(name)) found.push({ path: folder + name, before: undefined, after });
  }
  for (const name of new Set([...(a?.folders.keys() ?? []), ...(b?.folders.keys() ?? [])])) {
    differences(a?.folders.get(name), b?.folders.get(name), `${folder}${name}/`, found);
  }
  return found;
}

/** The trees of all revisions read so far. One more revision costs only what differs in it. */
export class Forest {
  readonly #trees = new Map<string, Promise<Tree>>();
  readonly #pathsByName = new Map<string, Set<string>>();
  readonly #named: Visited = new Map();

  constructor(readonly read: (id: string) => Promise<GitObject>) {}

  tree(id: string): Promise<Tree> {
    return cached(this.#trees, id, async () => this.#parse(await this.read(id)));
  }

  /** Where a file of this name stands in `snapshot` or in any other that was asked about. */
  pathsNamed(snapshot: Snapshot, name: string): string[] {
    snapshot.walk(this.#named, (path) =>
      cached(this.#pathsByName, fileName(path), () => new Set()).add(path),
    );
    return [...(this.#pathsByName.get(name) ?? [])];
  }

  /** An entry is "MODE NAME", a zero byte, and an id as long as the tree's own: SHA-1 or SHA-256. */
  async #parse({ id, data }: GitObject): Promise<Tree> {
    const tree = emptyTree();
    const folders: [string, Promise<Tree>][] = [];
    for (let at = 0; at < data.length; ) {
      const zero = data.indexOf(0, at);
      const entry = data.toString("utf8", at, zero);
      at = zero + 1 + id.length / 2;
      const name = entry.slice(entry.indexOf(" ") + 1);
      const target = data.toString("hex", zero + 1, at);
      // Symbolic links (120000) and submodules (160000) may lead outside the repository.
      if (entry.startsWith("100")) tree.files.set(name, target);
      else if (/^0?40000 /.test(entry)) folders.push([name, this.tree(target)]);
    }
    const subtrees = await Promise.all(folders.map(([, subtree]) => subtree));
    for (const [i, [name]] of folders.entries()) tree.folders.set(name, subtrees[i] as Tree);
    return tree;
  }
}
