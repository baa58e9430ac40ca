import { posix } from "node:path";
import { DOCUMENT_EXTENSIONS } from "../documents/format.js";
import { batched } from "../support/batch.js";
import { cached, chunksOf, groupBy, isDefined, once, unique } from "../support/collections.js";
import { derived } from "../support/memo.js";
import { ChangeLog } from "./change-log.js";
import type { Change } from "./history.js";
import type { Repository } from "./repository.js";
import { runGit } from "./run.js";

/** Past these, one pass over every file of the kind is cheaper than naming paths. */
const MOST_PATHS = 100;
const MOST_PASSES = 3;
const CODE = ".java";
/** From this many commits on, two processes share a pass. */
const COMMITS_TO_SHARE = 300;
/** Git's whole answer about so many commits is in memory at once. */
const COMMITS_AT_ONCE = 5000;

const logsWhileShallow = derived((_: Repository) => new Map<string, ChangeLog>());

/** The changes to files over a stretch of commits. Questions asked together share one pass of git. */
export class CommitStretch {
  readonly #changes = new Map<string, Promise<Change[]>>();
  readonly #renames = new Map<string, Promise<Change[]>>();
  /** The pass that took in a path, by name or with every file of its extension. */
  readonly #named = new Map<string, Map<string, Change[]>>();
  readonly #wholeKinds = new Map<string, ChangeLog>();
  /** The commits of the stretch, newest first, each with its parents. */
  readonly parents: () => Promise<Map<string, string[]>>;
  readonly #places = once(async () => new Map([...(await this.parents()).keys()].map((id, i) => [id, i])));
  readonly #expected = new Set<string>();
  #passes = 0;

  /** `revisions` gives the stretch as `git rev-list` takes it. */
  constructor(
    readonly repository: Repository,
    revisions: string[],
  ) {
    this.parents = once(async () => {
      const input = revisions.join("\n");
      const args = ["rev-list", "--date-order", "--parents", "--stdin"];
      const lines = input ? (await runGit(repository.root, args, { input })).split("\n").filter(Boolean) : [];
      return new Map(lines.map((line) => line.split(" ")).map((ids) => [ids[0] as string, ids.slice(1)]));
    });
  }

  /** The next pass also takes in these paths, so that later questions need none. */
  expect(paths: readonly string[]): void {
    for (const path of paths) this.#expected.add(path);
  }

  /** Newest first. */
  changesOf(path: string): Promise<Change[]> {
    return cached(this.#changes, path, async () => {
      if (!this.#isScanned(path)) await this.#scan(path);
      const log = this.#wholeKinds.get(posix.extname(path));
      if (!log) return this.#named.get(path)?.get(path) ?? [];
      const places = await this.#places();
      const placeOf = ({ commit }: Change): number => places.get(commit) ?? -1;
      return log
        .changesOf(path)
        .filter((change) => placeOf(change) >= 0)
        .sort((a, b) => placeOf(a) - placeOf(b));
    });
  }

  /** The rename by which an added document came to its path. */
  async renameOf({ commit, path }: Change): Promise<Change | undefined> {
    const renames = await cached(
      this.#renames,
      commit,
      async () => (await this.#findRenames(commit)).get(commit) ?? [],
    );
    return renames.find((rename) => rename.path === path);
  }

  /** Whether the changes to all Java files are at hand. */
  get hasCode(): boolean {
    return this.#wholeKinds.has(CODE);
  }

  #isScanned(path: string): boolean {
    return this.#named.has(path) || this.#wholeKinds.has(posix.extname(path));
  }

  readonly #scan = batched(
    async (asked: string[]) => {
      const paths = unique([...asked, ...this.#expected]).filter((path) => !this.#isScanned(path));
      if (!paths.length) return;
      const wide = paths.length > MOST_PATHS || ++this.#passes > MOST_PASSES;
      // A wide pass walks every changed folder anyway, and the code's history is nearly always wanted next.
      const kinds = unique([...paths.map(posix.extname), ...(wide && !this.hasCode ? [CODE] : [])]).filter(
        (kind) => /^\.\w+$/.test(kind) && (wide || !this.#logOf(kind).isEmpty),
      );
      const named = paths.filter((path) => !kinds.includes(posix.extname(path)));
      const commits = [...(await this.parents()).keys()];
      await Promise.all([this.#scanKinds(kinds, commits), this.#scanNamed(named, commits)]);
    },
    () => this.repository.objects.idle(),
  );

  async #scanNamed(paths: string[], commits: string[]): Promise<void> {
    const changes = await this.#changesIn(
      commits,
      paths.map((path) => `:(literal)${path}`),
    );
    const byPath = groupBy(changes, ({ path }) => path);
    for (const path of paths) this.#named.set(path, byPath);
  }

  /** Stretches overlap, so git is asked only about the commits that no other has had. */
  async #scanKinds(kinds: string[], commits: string[]): Promise<void> {
    const logs = kinds.map((kind) => ({ kind, log: this.#logOf(kind) }));
    const unread = commits.filter((commit) => logs.some(({ log }) => !log.has(commit)));
    const pathspecs = kinds.map((kind) => `*${kind}`);
    for (const some of chunksOf(unread, COMMITS_AT_ONCE)) {
      const changes = await this.#changesIn(some, pathspecs);
      for (const { kind, log } of logs)
        log.add(
          some,
          changes.filter(({ path }) => path.endsWith(kind)),
        );
    }
    for (const { kind, log } of logs) this.#wholeKinds.set(kind, log);
  }

  #logOf(kind: string): ChangeLog {
    const { shelf, remote } = this.repository;
    const boundary = remote.boundary();
    // Deepening a shallow clone changes what the commits at its boundary did.
    return boundary.size
      ? cached(logsWhileShallow(this.repository), `${kind} ${[...boundary]}`, () => new ChangeLog())
      : shelf.get(`changes to ${kind}`, (saved) => new ChangeLog(saved));
  }

  async #changesIn(commits: string[], pathspecs: string[]): Promise<Change[]> {
    return pathspecs.length ? this.#diff(commits, ["-c", "--root", "--no-renames", "--", ...pathspecs]) : [];
  }

  readonly #findRenames = batched(
    async (commits: string[]) => {
      // A move often rewrites every relative link, so less likeness than git's 50% is enough.
      const options = [
        "-M25%",
        "-l2000",
        "--diff-filter=R",
        "--",
        ...DOCUMENT_EXTENSIONS.map((extension) => `:(icase)*.${extension}`),
      ];
      return groupBy(await this.#diff(commits, options), ({ commit }) => commit);
    },
    () => this.repository.objects.idle(),
  );

  async #diff(commits: string[], options: string[]): Promise<Change[]> {
    const half = commits.length < COMMITS_TO_SHARE ? commits.length : commits.length >> 1;
    const shares = [commits.slice(0, half), commits.slice(half)].filter((share) => share.length);
    const args = ["diff-tree", "--stdin", "--always", "-r", "--raw", "-z", "--no-abbrev", ...options];
    const outputs = await Promise.all(
      shares.map((share) => runGit(this.repository.root, args, { input: `${share.join("\n")}\n` })),
    );
    return outputs.flatMap(parseChanges);
  }
}

/** A commit id, then for each file ":MODE MODE BLOB BLOB STATUS" (with a colon more for each further parent) and its paths. */
function parseChanges(output: string): Change[] {
  const changes: Change[] = [];
  const fields = output.split("\0");
  let commit = "";
  for (let i = 0; i < fields.length; i++) {
    const field = fields[i] ?? "";
    if (!field.startsWith(":")) {
      commit = field.trim();
      continue;
    }
    const parents = field.lastIndexOf(":") + 1;
    const parts = field.split(" ");
    const blobs = parts.slice(parents + 1, -1).map((id) => (/^0+$/.test(id) ? undefined : id));
    const formerPath = parents === 1 && parts.at(-1)?.startsWith("R") ? fields[++i] : undefined;
    const blob = blobs.pop();
    const path = fields[++i] ?? "";
    changes.push({ commit, path, blob, before: blobs.filter(isDefined), formerPath });
  }
  return changes;
}
