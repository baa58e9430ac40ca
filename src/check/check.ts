import { checkoutAround } from "../git/repository.js";
import type { Report } from "../report/schema.js";
import { filterInTurns } from "../support/batch.js";
import { compareText } from "../support/collections.js";
import { type Assessed, assess } from "./assess.js";
import { type DocumentFile, discover, isInShard, parseShard } from "./discover.js";
import { bindDocuments, followDocuments, presentState, type StateReader } from "./examine.js";
import { Past, type Since, sinceFromOptions } from "./past.js";
import { preexistingFindings } from "./preexisting.js";
import { present } from "./present.js";
import { isAffected } from "./since.js";
import { type BoundDocument, type Examined, isBound } from "./stages.js";
import { UsageError, type Workspace } from "./workspace.js";

export interface Checked {
  report: Report;
  /** In the order of the report's documents. */
  examined: Examined[];
  assessed: Assessed[];
}

/** The documents of a run. */
export interface Found {
  files: DocumentFile[];
  /** A path that has no document is itself an unverified one, so that the others are still checked. */
  missing: Examined[];
  /** Whether there are so many, in all shards together, that it pays to follow only some. */
  areMany: boolean;
  /** The code's repositories of those documents that were taken out of `files`, because their results are known. */
  otherCodeRoots?: string[];
  /** The files that are known to be affected by the change under test. */
  affected?: ReadonlySet<string>;
}

/** Given all documents once they are bound, tells of each whether it must be followed. */
type Selector = (all: Examined[]) => (item: BoundDocument) => Promise<boolean>;

/** With no more documents than this, following all costs little, and a report is the fuller for it. */
const FEW_DOCUMENTS = 50;

export async function findDocuments(workspace: Workspace, state: StateReader): Promise<Found> {
  const { options, cwd, config, givenRepository } = workspace;
  const shard = options.shard ? parseShard(options.shard) : undefined;
  // Git reads the code's trees while the documents are found and parsed. A failure shows again where they are needed.
  const likelyCode = givenRepository ?? (config.projects.size ? undefined : checkoutAround(cwd));
  const opened = likelyCode ? workspace.repository(likelyCode, options.at === undefined) : undefined;
  opened?.then(state.headOf).catch(() => undefined);
  const [{ files, problems }] = await Promise.all([
    discover(options.paths ?? [], cwd, config),
    opened?.catch(() => undefined),
  ]);
  const isWanted = ({ path }: { path: string }): boolean => !shard || isInShard(path, shard);
  const missing = problems.filter(isWanted).map(({ path, message }): Examined => {
    const findings = [{ rule: "unreadable-document", message, at: 0 } as const];
    return { path, file: path, checkout: undefined, root: cwd, findings };
  });
  return { files: files.filter(isWanted), missing, areMany: files.length > FEW_DOCUMENTS };
}

/** Finds and examines the documents. Of many, only those are followed that `select` keeps. */
export async function examineAll(
  workspace: Workspace,
  select?: Selector,
  state: StateReader = presentState(workspace),
): Promise<Examined[]> {
  return examineFound(await findDocuments(workspace, state), workspace, state, select);
}

async function examineFound(
  { files, missing, areMany }: Found,
  workspace: Workspace,
  state: StateReader,
  select: Selector | undefined,
): Promise<Examined[]> {
  const examined = await bindDocuments(files, workspace, state);
  const keeps = areMany ? select?.(examined) : undefined;
  // A failure shows again when its document is followed.
  const bound = examined.filter(isBound);
  const chosen = new Set<Examined>(
    keeps ? await filterInTurns(bound, (item) => keeps(item).catch(() => true)) : bound,
  );
  const followed = await followDocuments(
    bound.filter((item) => chosen.has(item)),
    workspace,
  );
  return inOrderOfPaths([...examined.filter((item) => !chosen.has(item)), ...followed, ...missing]);
}

export const inOrderOfPaths = <T extends { path: string }>(documents: T[]): T[] =>
  documents.sort((a, b) => compareText(a.path, b.path));

/** Whether a run tells new findings from those that were there before some change. */
export const isComparison = ({ options }: Workspace, given: Since | undefined): boolean =>
  !!given || options.since !== undefined || options.documentsSince !== undefined;

/** A whole check, with all that was worked out on the way. For the report alone, `reportIn` is quicker. */
export async function checkIn(
  workspace: Workspace,
  given?: Since,
  state: StateReader = presentState(workspace),
): Promise<Checked> {
  return checkFound(await findDocuments(workspace, state), workspace, state, given);
}

export async function checkFound(
  found: Found,
  workspace: Workspace,
  state: StateReader,
  given: Since | undefined,
): Promise<Checked> {
  const isChange = isComparison(workspace, given);
  let past: Past | undefined;
  const pastOf = (examined: Examined[]): Past => {
    past ??= new Past(workspace, given ?? sinceOf(examined, found, workspace));
    return past;
  };
  const affected: Selector = (examined) => {
    const before = pastOf(examined);
    return async (item) => !!found.affected?.has(item.file) || isAffected(item, before);
  };
  const select = isChange && !workspace.options.all ? affected : undefined;
  const examined = await examineFound(found, workspace, state, select);
  const preexisting = isChange
    ? await preexistingFindings(examined, pastOf(examined), state)
    : new Set<never>();
  const assessed = await assess(examined, workspace, preexisting);
  return { examined, assessed, report: await present(assessed, workspace) };
}

function sinceOf(examined: Examined[], { otherCodeRoots = [] }: Found, workspace: Workspace): Since {
  const outside = examined.find(({ document, checkout }) => document && !checkout);
  if (workspace.options.documentsSince !== undefined && outside)
    throw new UsageError(`--documents-since needs ${outside.path} to be in a git repository`);
  const codeRoots = examined.map(({ context }) => context?.codebase.repository.root);
  return sinceFromOptions(workspace, [...codeRoots, ...otherCodeRoots]);
}
