import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { Codebase } from "../code/codebase.js";
import type { Document } from "../documents/document.js";
import { checkoutAround, looksBare, Repository } from "../git/repository.js";
import type { Snapshot } from "../git/snapshot.js";
import { cached, memoized, only } from "../support/collections.js";
import { DriftError } from "../support/errors.js";
import { isInside, relativePath } from "../support/paths.js";
import { code } from "../support/words.js";
import { type Config, findConfig, loadConfig } from "./config.js";
import type { DocumentFile } from "./discover.js";
import type { CheckOptions } from "./options.js";

/** The configuration and the repositories of one run. */
export class Workspace {
  readonly cwd: string;
  readonly config: Config;
  /** Differs whenever the configuration, or a rule that it loads, has been edited. */
  readonly settings: string;
  /** The root of `--repo`. */
  readonly givenRepository: string | undefined;
  readonly #repositories = new Map<string, Promise<Repository>>();
  readonly #codebases = memoized((repository: Repository) => new Codebase(repository));

  /** `fence`, if given, is a folder outside which the configuration may name no repository. */
  constructor(
    readonly options: CheckOptions,
    readonly fence?: string,
  ) {
    this.cwd = realpathSync(options.cwd ?? process.cwd());
    const folders = (options.paths ?? [])
      .map((path) => resolve(this.cwd, path))
      .filter((path) => existsSync(path));
    const file = options.config
      ? resolve(this.cwd, options.config)
      : findConfig([
          this.cwd,
          ...folders
            .slice(0, 1)
            .map((path) => realpathSync(statSync(path).isDirectory() ? path : dirname(path))),
        ]);
    this.config = loadConfig(file, this.cwd);
    this.settings = JSON.stringify([file, file && readFileSync(file, "utf8"), [...this.config.rules]]);
    this.givenRepository =
      options.repo === undefined
        ? undefined
        : rootOf(resolve(this.cwd, options.repo), `--repo ${options.repo}`);
  }

  /** Runs `work`, and ends the git processes however it ends. */
  async use<T>(work: (workspace: Workspace) => Promise<T>): Promise<T> {
    try {
      return await work(this);
    } finally {
      await this.close();
    }
  }

  async close(): Promise<void> {
    await Promise.allSettled(
      [...this.#repositories.values()].map(async (repository) => (await repository).objects.close()),
    );
  }

  repository(root: string, needsDisk = false): Promise<Repository> {
    return cached(this.#repositories, root, () =>
      Repository.open(root, this.options.fetch ?? true, needsDisk),
    );
  }

  /** `--repo`, else the repository that the document's project is mapped to, else the one around the document. */
  async codebaseFor({ checkout }: DocumentFile, project: string | undefined): Promise<Codebase> {
    const root = this.givenRepository ?? (project && this.#projectRoot(project)) ?? checkout;
    if (!root) throw new DriftError("it is in no git repository, so its code is unknown. Pass --repo DIR");
    return this.codebaseAt(root);
  }

  async codebaseAt(root: string): Promise<Codebase> {
    return this.#codebases(await this.repository(root));
  }

  /** A revision that the user gave. Without one, the working tree. */
  async snapshotAt(repository: Repository, revision: string | undefined, option: string): Promise<Snapshot> {
    if (revision === undefined) return repository.workingTree();
    const commit = await repository.obtain(revision);
    if (commit) return repository.snapshot(commit);
    const hint = repository.remote.isShallow
      ? " This clone is shallow: give the full commit id, which can be fetched"
      : "";
    throw new UsageError(
      `${option} ${revision} names no commit in ${relativePath(this.cwd, repository.root) || "this repository"}.${hint}`,
    );
  }

  /** The project that a document names, if nothing says where its code is. */
  unmappedProjectOf({ frontMatter }: Document): string | undefined {
    const project = frontMatter?.project;
    return project && !this.givenRepository && !this.#folderOf(project) ? project : undefined;
  }

  #folderOf(project: string): string | undefined {
    const { projects } = this.config;
    const inOtherCase = [...projects].filter(([name]) => name.toLowerCase() === project.toLowerCase());
    return projects.get(project) ?? only(inOtherCase)?.[1];
  }

  #projectRoot(project: string): string | undefined {
    const folder = this.#folderOf(project);
    if (!folder) return undefined;
    const what = `the folder of the project ${code(project)}, ${relativePath(this.cwd, folder)},`;
    const root = rootOf(folder, what);
    if (this.fence && !isInside(this.fence, root)) throw new DriftError(`${what} is outside the workspace`);
    // A bare repository can be committed as plain files, and its own configuration can make git run commands.
    const around = checkoutAround(root);
    if (around && around !== root)
      throw new DriftError(
        `${what} is a bare repository inside a checkout. Pass it with --repo if you trust it`,
      );
    return root;
  }
}

/** A fault of the whole run, which no single document is to blame for. */
export class UsageError extends DriftError {}

function rootOf(folder: string, what: string): string {
  if (!existsSync(folder)) throw new DriftError(`${what} does not exist`);
  const real = realpathSync(folder);
  const root = looksBare(real) ? real : checkoutAround(real);
  if (!root) throw new DriftError(`${what} is not a git repository`);
  return root.replace(/[\\/]\.git$/, "");
}
