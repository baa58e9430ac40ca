import type { Codebase } from "../code/codebase.js";
import type { Repository } from "../git/repository.js";
import type { Snapshot } from "../git/snapshot.js";
import { CodeChange } from "../judge/code-change.js";
import { memoized, memoizedPair, only } from "../support/collections.js";
import { fileName, relativePath } from "../support/paths.js";
import type { DocumentFile } from "./discover.js";
import { bindDocuments, followDocuments, type StateReader } from "./examine.js";
import { type BoundDocument, type Examined, isBound } from "./stages.js";
import type { Workspace } from "./workspace.js";

/** The revision from which on a repository's change counts, as the code's and as the documents'. */
export interface Since {
  code(root: string): string | undefined;
  documents(root: string): string | undefined;
}

/** Where the two share a repository, `--since` stands for both. */
export function sinceFromOptions(
  { options: { since, documentsSince }, givenRepository }: Workspace,
  codeRoots: readonly (string | undefined)[],
): Since {
  const hasCode = new Set([givenRepository, ...codeRoots]);
  return {
    code: () => since,
    documents: (root) => documentsSince ?? (hasCode.has(root) ? since : undefined),
  };
}

/** A document's repository before and after the change. */
export interface Earlier {
  repository: Repository;
  before: Snapshot;
  now: Snapshot;
  /** Where the document was. Absent if it is new. */
  path: string | undefined;
  isEdited: boolean;
}

/** The code and the documents as they were before a change. Each is absent if no revision is given for its repository. */
export class Past {
  readonly codeOf = this.#snapshots("code", "--since");
  readonly #documentsOf = this.#snapshots("documents", "--documents-since");

  constructor(
    readonly workspace: Workspace,
    readonly since: Since,
  ) {}

  /** Examines documents as they were, against the code as it was. None of them may be new. */
  async examine(items: Examined[], present: StateReader): Promise<Examined[]> {
    const state = this.#state(present);
    const kept: BoundDocument[] = [];
    const anew: Examined[] = [];
    for (const item of items) {
      if (item.bindings && keepsBindings(item, await this.documentOf(item))) {
        const head = await state.headOf(item.context.codebase.repository);
        kept.push({ ...item, context: { ...item.context, head }, tracker: undefined, judged: undefined });
      } else anew.push(item);
    }
    const rebound = await bindDocuments(anew, this.workspace, state);
    const followed = await followDocuments([...kept, ...rebound.filter(isBound)], this.workspace);
    return [...rebound.filter((item) => !isBound(item)), ...followed];
  }

  readonly documentOf = memoized(async ({ checkout, file }: DocumentFile): Promise<Earlier | undefined> => {
    const repository = checkout ? await this.workspace.repository(checkout) : undefined;
    const before = repository && (await this.#documentsOf(repository));
    if (!repository || !before) return undefined;
    const now = await repository.workingTree();
    const pathNow = relativePath(repository.root, file);
    const path = formerPath(pathNow, before, now);
    return { repository, before, now, path, isEdited: !path || before.blobAt(path) !== now.blobAt(pathNow) };
  });

  async isEdited(item: Examined): Promise<boolean> {
    // Where one revision stands for both, a mistake in it is told by the name of `--since`.
    if (item.context) await this.codeOf(item.context.codebase.repository);
    return !!(await this.documentOf(item))?.isEdited;
  }

  /** What has changed in the code. */
  readonly changeTo = memoizedPair(async (codebase: Codebase, head: Snapshot): Promise<CodeChange> => {
    const then = await this.codeOf(codebase.repository);
    return new CodeChange(codebase, then?.differencesTo(head) ?? []);
  });

  #state(present: StateReader): StateReader {
    return {
      headOf: async (repository) => (await this.codeOf(repository)) ?? present.headOf(repository),
      documentsOf: async (repository) => (await this.#documentsOf(repository)) ?? repository.workingTree(),
      read: async (file) => {
        const { repository, before, path } = (await this.documentOf(file)) ?? {};
        const blob = path && before?.blobAt(path);
        return repository && blob ? repository.blob(blob) : present.read(file);
      },
      homeOf: async (file, repository) => {
        const earlier = await this.documentOf(file);
        return earlier?.path
          ? { path: earlier.path, tip: earlier.before.commit }
          : present.homeOf(file, repository);
      },
    };
  }

  #snapshots(side: keyof Since, option: string): (repository: Repository) => Promise<Snapshot | undefined> {
    return memoized(async (repository) => {
      const revision = this.since[side](repository.root);
      return revision === undefined ? undefined : this.workspace.snapshotAt(repository, revision, option);
    });
  }
}

/** The same text in the same place was bound the same, unless it took its baseline from the head. */
function keepsBindings(
  { bindings, links, context, root, file }: Examined,
  earlier: Earlier | undefined,
): boolean {
  if (
    !bindings ||
    links?.length ||
    (earlier && (earlier.isEdited || earlier.path !== relativePath(root, file)))
  )
    return false;
  return bindings.every(
    ({ resolution }) =>
      !("baseline" in resolution) ||
      (resolution.baseline.origin !== "dated" && resolution.baseline.snapshot !== context?.head),
  );
}

/** Where a document was before, if it was there: moving one does not make its drift new. */
function formerPath(path: string, then: Snapshot, now: Snapshot): string | undefined {
  if (then.blobAt(path)) return path;
  const gone = then.differencesTo(now).filter(({ after }) => !after);
  return (
    gone.find(({ before }) => before === now.blobAt(path)) ??
    only(gone.filter((other) => fileName(other.path) === fileName(path)))
  )?.path;
}
