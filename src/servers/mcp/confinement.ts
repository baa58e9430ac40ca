import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import type { CheckOptions } from "../../check/options.js";
import { Workspace } from "../../check/workspace.js";
import { checkoutAround } from "../../git/repository.js";
import { DriftError } from "../../support/errors.js";
import { foldersUpFrom, isInside, onDisk } from "../../support/paths.js";

/** Where links lead. Of a path that does not exist, the nearest folder that does. */
const realPlaceOf = (path: string): string =>
  realpathSync(onDisk(path) ?? (foldersUpFrom(path).find((folder) => existsSync(folder)) as string));

/**
 * The repositories that the server was started with: those of its folder and its paths, `--repo`, and the projects
 * that the configuration mapped then. A caller that can edit the configuration gains no other by it.
 */
export class Confinement {
  readonly #roots: string[];

  constructor(readonly options: CheckOptions) {
    const { cwd, config, givenRepository } = new Workspace(options);
    const given = [cwd, ...(options.paths ?? []), givenRepository ?? cwd, ...config.projects.values()];
    this.#roots = given
      .map((path) => resolve(cwd, path))
      .filter((path) => existsSync(path))
      .map((path) => realpathSync(path))
      .map((path) => checkoutAround(path) ?? path);
  }

  /** A workspace for one call, which sees the files as they are now and never fetches. */
  open({ paths, since }: Pick<CheckOptions, "paths" | "since">): Workspace {
    for (const path of paths ?? []) this.#admit(path, path);
    const chosen = paths?.length ? paths : this.options.paths;
    const workspace = new Workspace({ ...this.options, paths: chosen, since, fetch: false });
    for (const [project, folder] of workspace.config.projects)
      if (existsSync(folder)) this.#admit(folder, `the folder of the project ${project}`);
    return workspace;
  }

  #admit(path: string, name: string): void {
    const place = realPlaceOf(resolve(path));
    if (!this.#roots.some((root) => isInside(root, place)))
      throw new DriftError(`${name} is outside the repositories that this server was started with`);
  }
}
