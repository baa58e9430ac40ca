import { existsSync, realpathSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { Workspace } from "../check/workspace.js";
import { isDocumentPath } from "../documents/parts.js";
import { checkoutAround, type Repository } from "../git/repository.js";
import { encodedPath, type Links } from "../report/links.js";
import type { DocumentReport } from "../report/schema.js";
import { isDefined, unique } from "../support/collections.js";
import { DriftError } from "../support/errors.js";
import { isInside, relativePath } from "../support/paths.js";
import type { Environment } from "./environment.js";

/** A repository in the workspace. */
export interface Checkout {
  repository: Repository;
  commit: string;
  /** `owner/name`, if it is on this server. */
  slug: string | undefined;
}

/** The repositories that a run reads, and which of them the event is about. */
export class Checkouts {
  private constructor(
    readonly cwd: string,
    readonly all: Checkout[],
    readonly own: Checkout,
    /** False where the change cannot edit the documents. */
    readonly ownHasDocuments: boolean,
  ) {}

  static async find(workspace: Workspace, environment: Environment): Promise<Checkouts> {
    const { cwd, givenRepository, config, options } = workspace;
    const { GITHUB_SHA, GITHUB_REPOSITORY, GITHUB_SERVER_URL, event } = environment;
    const documentRoots = (options.paths?.length ? options.paths : ["."]).map((path) =>
      checkoutAround(resolve(cwd, path)),
    );
    const projectRoots = [...config.projects.values()]
      .flatMap((folder) => (existsSync(folder) ? realpathSync(folder) : []))
      .filter((folder) => isInside(cwd, folder))
      .map(checkoutAround);
    const roots = unique(
      [...documentRoots, givenRepository, ...projectRoots, checkoutAround(cwd)].filter(isDefined),
    );
    const all = await Promise.all(
      roots.map(async (root): Promise<Checkout> => {
        const repository = await workspace.repository(root);
        const { hosting } = repository.remote;
        const slug = hosting?.host === new URL(GITHUB_SERVER_URL).hostname ? hosting.slug : undefined;
        return { repository, commit: (await repository.head()).commit, slug };
      }),
    );
    const own =
      all.find(({ commit }) => commit === GITHUB_SHA || commit === event.pull_request?.head.sha) ??
      all.find(({ slug }) => slug?.toLowerCase() === GITHUB_REPOSITORY.toLowerCase());
    if (!own)
      throw new DriftError(
        `${GITHUB_REPOSITORY} is not checked out where \`paths\` or \`repo\` lead. Add actions/checkout before this step`,
      );
    own.slug = GITHUB_REPOSITORY;
    return new Checkouts(cwd, all, own, documentRoots.includes(own.repository.root));
  }

  /** A document's repository, and its path in it. */
  ofDocument({ path }: DocumentReport): { checkout: Checkout | undefined; path: string } {
    const file = resolve(this.cwd, path);
    const root = checkoutAround(dirname(file));
    return { checkout: this.at(root), path: relativePath(root ?? this.cwd, file) };
  }

  ofCode({ code }: DocumentReport): Checkout | undefined {
    return code && this.at(resolve(this.cwd, code.folder));
  }

  links(server: string): Links {
    const address = (
      slug: string | undefined,
      commit: string,
      path: string,
      line: number,
    ): string | undefined => {
      // A rendered document has no line anchors.
      return (
        slug &&
        `${server}/${slug}/blob/${commit}/${encodedPath(path)}${isDocumentPath(path) ? "?plain=1" : ""}#L${line}`
      );
    };
    return {
      code: (document, revision, path, line) => address(this.ofCode(document)?.slug, revision, path, line),
      document: (document, line) => {
        const { checkout, path } = this.ofDocument(document);
        return address(checkout?.slug, checkout?.commit ?? "", path, line);
      },
    };
  }

  at(root: string | undefined): Checkout | undefined {
    return this.all.find(({ repository }) => repository.root === root);
  }
}
