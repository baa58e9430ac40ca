import { checkoutAround } from "../git/repository.js";
import type { Report } from "../report/schema.js";
import { filterInTurns } from "../support/batch.js";
import { type Assessed, assess } from "./assess.js";
import { type DocumentFile, discover, isInShard, parseShard } from "./discover.js";
import { presentState, type StateReader } from "./examine.js";
import { Past, type Since, sinceFromOptions } from "./past.js";
import { preexistingFindings } from "./preexisting.js";
import { present } from "./present.js";
import { bindInRounds, followAmong, IN_ONE_ROUND, type Round, type RoundOptions } from "./rounds.js";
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

/** Whether a run tells new findings from those that were there before some change. */
export const isComparison = ({ options }: Workspace, given: Since | undefined): boolean =>
  !!given || options.since !== undefined || options.documentsSince !== undefined;

/** A whole check, with all that was worked out on the way. For the report alone, `reportIn` needs less time and memory. */
export async function checkIn(workspace: Workspace, given?: Since): Promise<Checked> {
  const state = presentState(workspace);
  const rounds: Checked[] = [];
  const take = async (round: Checked): Promise<void> => void rounds.push(round);
  await checkInRounds(await findDocuments(workspace, state), workspace, state, given, take, IN_ONE_ROUND);
  return rounds[0] as Checked;
}

/** Takes the documents to their report, some at a time. */
export function checkInRounds(
  found: Found,
  workspace: Workspace,
  state: StateReader,
  given: Since | undefined,
  take: (round: Checked) => Promise<void>,
  options?: RoundOptions,
): Promise<void> {
  let past: Past | undefined;
  const edited: Examined[] = [];
  const check = async ({ examined: bound, isLast, codeRoots, onProgress }: Round): Promise<void> => {
    if (isComparison(workspace, given)) {
      if (!given) refuseOutsiders(bound, workspace);
      past ??= new Past(
        workspace,
        given ?? sinceFromOptions(workspace, [...codeRoots, ...(found.otherCodeRoots ?? [])]),
      );
    }
    // A finding that has moved from one edited document to another is not new, so all of those wait for the last round.
    const waiting = new Set(await filterInTurns(bound, async (item) => !!(await past?.isEdited(item))));
    edited.push(...waiting);
    const all = [...bound.filter((item) => !waiting.has(item)), ...(isLast ? edited : [])];
    const examined = await followAmong(all, workspace, onProgress, await worthFollowing(all, found, past));
    const preexisting = past ? await preexistingFindings(examined, past, state) : new Set<never>();
    const assessed = await assess(examined, workspace, preexisting, onProgress);
    const report = await present(assessed, workspace);
    // A line that was cut from a file keeps the file's whole text alive, and a copy does not.
    await take({ examined, assessed, report: isLast ? report : structuredClone(report) });
  };
  return bindInRounds(found, workspace, state, check, options);
}

/** Of many documents, a comparison follows only those that the change may affect. */
async function worthFollowing(
  all: Examined[],
  found: Found,
  past: Past | undefined,
): Promise<BoundDocument[]> {
  const bound = all.filter(isBound);
  if (!past || !found.areMany || past.workspace.options.all) return bound;
  // A failure shows again when its document is followed.
  return filterInTurns(
    bound,
    async (item) => !!found.affected?.has(item.file) || isAffected(item, past).catch(() => true),
  );
}

function refuseOutsiders(examined: Examined[], { options }: Workspace): void {
  const outside = examined.find(({ document, checkout }) => document && !checkout);
  if (options.documentsSince !== undefined && outside)
    throw new UsageError(`--documents-since needs ${outside.path} to be in a git repository`);
}
