import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { LRUCache } from "lru-cache";
import { batched } from "../support/batch.js";
import { cached } from "../support/collections.js";
import { DriftError } from "../support/errors.js";
import { Memo } from "../support/memo.js";
import { foldersUpFrom } from "../support/paths.js";
import { type Commit, convertedTexts, namesEncoding, parseCommit } from "./commit.js";
import { Forest } from "./forest.js";
import { assertUnborn } from "./head.js";
import { type GitObject, ObjectReader } from "./objects.js";
import { Remote } from "./remote.js";
import { runGit } from "./run.js";
import { Shelf } from "./shelf.js";
import { Snapshot } from "./snapshot.js";
import { isUncommitted, WorkingTree } from "./working-tree.js";

/** From this version on, `cat-file` can be told when to write. */
const BUFFERING_GIT = 2_036;
/** From this version on, `fetch` takes its refs on standard input, and can leave FETCH_HEAD alone. */
const FETCHING_GIT = 2_029;
const MOST_ANCESTORS = 64;

export const isFullId = (text: string): boolean => /^([0-9a-f]{40}|[0-9a-f]{64})$/.test(text);

/** The root of the checkout that holds `folder`. Git is not asked: it would take a committed folder for a bare repository. */
export const checkoutAround = (folder: string): string | undefined =>
  foldersUpFrom(folder).find((candidate) => existsSync(join(candidate, ".git")));

export const looksBare = (folder: string): boolean =>
  ["HEAD", "objects", "refs"].every((name) => existsSync(join(folder, name)));

/** A repository, read through its objects. Nothing here checks out, or writes to the index. */
export class Repository {
  readonly memo: Memo = new Memo();
  readonly shelf: Shelf = new Shelf();
  /** What `lookUp` has answered, with an empty id for none, and what `obtain` could not bring. Results rest on these. */
  readonly lookedUp: Map<string, string> = new Map();
  readonly unobtained: Set<string> = new Set();
  /** How often git could not give an object or a history. Some callers go on without it. */
  failedReads = 0;
  readonly #forest = new Forest((ids) => this.#objects(ids));
  readonly #commits = new Map<string, Promise<Commit>>();
  readonly #snapshots = new Map<string, Promise<Snapshot>>();
  readonly #obtained = new Map<string, Promise<string | undefined>>();
  readonly #ancestors = new LRUCache<string, Promise<string>>({ max: MOST_ANCESTORS });
  readonly #isPartial: boolean;
  readonly #uncommitted: WorkingTree;
  #head: Promise<Snapshot> | undefined;
  #lastCommit: string | undefined;
  #workingTree: Promise<Snapshot> | undefined;

  private constructor(
    readonly root: string,
    readonly isBare: boolean,
    readonly objects: ObjectReader,
    readonly remote: Remote,
    uncommitted: WorkingTree,
  ) {
    this.#isPartial = remote.isPartial;
    this.#uncommitted = uncommitted;
  }

  /** `needsDisk`: its working tree is about to be asked for. */
  static async open(root: string, mayFetch: boolean, needsDisk = false): Promise<Repository> {
    const uncommitted = new WorkingTree(root);
    if (needsDisk && existsSync(join(root, ".git"))) uncommitted.lookAtDisk();
    const [facts, configuration, version] = await Promise.all([
      runGit(root, ["rev-parse", "--is-inside-work-tree", "--git-path", "shallow"]),
      runGit(root, ["config", "--list", "-z"]),
      runGit(root, ["version"]),
    ]);
    const [hasWorkTree, shallowFile = ""] = facts.split("\n");
    const settings = new Map(configuration.split("\0").map((entry) => entry.split("\n") as [string, string]));
    const [major = 0, minor = 0] = version.match(/\d+/g)?.map(Number) ?? [];
    const versionNumber = major * 1000 + minor;
    const objects = new ObjectReader(root, versionNumber >= BUFFERING_GIT);
    const tooOld = versionNumber < FETCHING_GIT ? "fetching needs git 2.29 or later" : undefined;
    const hindrance = mayFetch ? tooOld : "fetching is switched off";
    const remote = new Remote(objects, settings, resolve(root, shallowFile), hindrance);
    return new Repository(root, hasWorkTree !== "true", objects, remote, uncommitted);
  }

  /** The commit that a revision names here, without fetching. */
  async lookUp(revision: string): Promise<string | undefined> {
    const commit = await this.find(revision);
    this.lookedUp.set(revision, commit ?? "");
    return commit;
  }

  /** The same, for an answer that no result rests on. */
  async find(revision: string): Promise<string | undefined> {
    if (this.#isPartial && isFullId(revision) && !(await this.remote.ensureObject(revision)))
      return undefined;
    const answer = await this.objects.read(`${revision}^{commit}`);
    return typeof answer === "string" ? undefined : answer.id;
  }

  /** Like `lookUp`, but fetches a full id or a tag that is not here. */
  obtain(revision: string): Promise<string | undefined> {
    return cached(this.#obtained, `${this.remote.deepenings} ${revision}`, () => this.#obtain(revision));
  }

  async #obtain(revision: string): Promise<string | undefined> {
    const here = await this.lookUp(revision);
    if (here) return here;
    const refspec = /^refs\/tags\/[\w.+/@-]+$/.test(revision) ? `${revision}:${revision}` : revision;
    if (refspec === revision && !isFullId(revision)) return undefined;
    await this.remote.fetchRevision(refspec);
    const fetched = await this.lookUp(revision);
    if (!fetched) this.unobtained.add(revision);
    return fetched;
  }

  /** The tip of a branch of the remote: as it is now if it can be fetched, else as it was last seen. */
  async remoteBranch(name: string): Promise<string | undefined> {
    const ref = `refs/remotes/${this.remote.name}/${name}`;
    await this.remote.fetchRevision(`+refs/heads/${name}:${ref}`);
    return this.lookUp(ref);
  }

  async isAmbiguous(abbreviation: string): Promise<boolean> {
    return (await this.objects.read(abbreviation)) === "ambiguous";
  }

  commit(id: string): Promise<Commit> {
    return cached(this.#commits, id, async () => {
      const object = await this.#object(id);
      const commit = parseCommit(object);
      return namesEncoding(object)
        ? { ...commit, ...(await this.#convert(object.id)).get(object.id) }
        : commit;
    });
  }

  async blob(id: string): Promise<Buffer> {
    if (isUncommitted(id)) return this.#uncommitted.read(id);
    return (await this.#object(id)).data;
  }

  /** The same for many, at a fraction of the cost. A failure takes the place of its blob. */
  async blobs(ids: string[]): Promise<(Buffer | Error)[]> {
    if (ids.some(isUncommitted))
      return Promise.all(ids.map((id) => this.blob(id).catch((error: Error) => error)));
    return (await this.#objects(ids)).map((object) => (object instanceof Error ? object : object.data));
  }

  /** For a caller that loses nothing if the blob is missing, so that it is no failed read. */
  async blobIfAny(id: string): Promise<Buffer | undefined> {
    if (isUncommitted(id)) return this.#uncommitted.read(id);
    if (this.#isPartial && !(await this.remote.ensureObject(id))) return undefined;
    const answer = await this.objects.read(id);
    return typeof answer === "string" ? undefined : answer.data;
  }

  snapshot(commit: string): Promise<Snapshot> {
    return cached(this.#snapshots, commit, async () => {
      const root = await this.#forest.root((await this.commit(commit)).tree);
      const snapshot = new Snapshot(this.#forest, root, commit);
      for (const [folder, error] of this.#forest.unreadable) if (snapshot.has(folder)) throw error;
      return snapshot;
    });
  }

  /** What there is before the first commit. */
  emptySnapshot(): Snapshot {
    return new Snapshot(this.#forest, this.#forest.newEntry(this.#forest.top, "", []), "");
  }

  /** Empty if there is no commit yet. */
  head(): Promise<Snapshot> {
    this.#head ??= this.#readHead();
    return this.#head;
  }

  /** The files on disk and those that are unsaved; in a bare repository, those of HEAD. */
  workingTree(): Promise<Snapshot> {
    this.#workingTree ??= this.isBare ? this.head() : this.#uncommitted.over(this.head());
    return this.#workingTree;
  }

  /** Forgets what commits, checkouts and saved files can change. What is known by its content stays. */
  refresh(): void {
    this.#head = undefined;
    this.#workingTree = undefined;
    this.#uncommitted.refresh();
  }

  /** If this grows during a check, that check failed for no lasting reason, and caches may hold the failure. */
  get lostReads(): number {
    return this.#uncommitted.lostReads;
  }

  /** Lays an editor's texts over the working tree, by their paths, in place of those given before. */
  setUnsaved(files: ReadonlyMap<string, Buffer>): void {
    this.#uncommitted.setUnsaved(files);
    this.#workingTree = undefined;
  }

  /** Snapshots keep no modes, since only a new commit needs them. */
  async executablePaths(commit: string): Promise<Set<string>> {
    const entries = (await runGit(this.root, ["ls-tree", "-r", "-z", commit])).split("\0");
    return new Set(entries.flatMap((entry) => entry.match(/^100755 [^\t]+\t(.*)/s)?.[1] ?? []));
  }

  /** The newest commit on the main line of `tip` that is no later than `time`. A shallow history is deepened to reach it. */
  async commitBefore(tip: string, time: number): Promise<string | undefined> {
    const seen = this.remote.deepenings;
    const commit = (
      await runGit(this.root, ["rev-list", "-1", "--first-parent", `--min-age=${time}`, tip])
    ).trim();
    if (commit || !this.remote.isShallow) return commit || undefined;
    if (await this.remote.deepen(seen, tip)) return this.commitBefore(tip, time);
    throw this.remote.missingHistory();
  }

  /** The newest ancestor of all these commits, if the history here reaches one. */
  async commonAncestor(commits: string[]): Promise<string | undefined> {
    const key = [...commits, "to", ...this.remote.boundary()].join();
    const output = await cached<string, Promise<string>>(this.#ancestors, key, () =>
      runGit(this.root, ["merge-base", "--octopus", ...commits]).catch(() => ""),
    );
    return output.trim() || undefined;
  }

  async #readHead(): Promise<Snapshot> {
    const commit = await this.lookUp("HEAD");
    // What could not be had is asked for again after a commit or a pull, and not at every keystroke.
    if (this.#lastCommit && commit !== this.#lastCommit) {
      this.#obtained.clear();
      this.remote.refresh();
    }
    this.#lastCommit = commit;
    if (commit) return this.snapshot(commit);
    await assertUnborn(this.root, this.isBare);
    return this.emptySnapshot();
  }

  readonly #convert = batched(
    (ids: string[]) => convertedTexts(this.root, ids),
    () => this.objects.idle(),
  );

  async #object(id: string): Promise<GitObject> {
    const object = (await this.#objects([id]))[0] as GitObject | Error;
    if (object instanceof Error) throw object;
    return object;
  }

  async #objects(ids: string[]): Promise<(GitObject | Error)[]> {
    const available = this.#isPartial ? await Promise.all(ids.map((id) => this.remote.ensureObject(id))) : [];
    const isLacking = (i: number): boolean => available[i] === false;
    // Git would fetch such an object by itself, so it is asked for the empty name instead.
    const answers = await this.objects
      .readAll(ids.map((id, i) => (isLacking(i) ? "" : id)))
      .catch((error: Error) => ids.map(() => error));
    return answers.map((answer, i) => {
      if (typeof answer === "string" || answer instanceof Error) this.failedReads++;
      if (typeof answer !== "string") return answer;
      const cause = isLacking(i)
        ? `this partial clone lacks it, and ${this.remote.failure}`
        : "the repository is damaged";
      return new DriftError(`git object ${ids[i]} cannot be read: ${cause}. Use a complete clone`);
    });
  }
}
