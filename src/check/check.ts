import { checkoutAround } from "../git/repository.js";
import type { Report } from "../report/schema.js";
import { filterInTurns } from "../support/batch.js";
import { compareText } from "../support/collections.js";
import { type Assessed, assess } from "./assess.js";
import { discover, isInShard, parseShard } from "./discover.js";
import { bindDocuments, followDocuments, presentState } from "./examine.js";
import type { CheckOptions } from "./options.js";
import { Past, type Since, sinceFromOptions } from "./past.js";
import { preexistingFindings } from "./preexisting.js";
import { present } from "./present.js";
import { isAffected } from "./since.js";
import { type BoundDocument, type Examined, isBound } from "./stages.js";
import { Workspace } from "./workspace.js";

export interface Checked {
  report: Report;
  /** In the order of the report's documents. */
  examined: Examined[];
  assessed: Assessed[];
}

/** Given all documents once they are bound, tells of each whether it must be followed. */
type Selector = (all: Examined[]) => (item: BoundDocument) => Promise<boolean>;

/** With no more documents than this, following all costs little, and a report is the fuller for it. */
const FEW_DOCUMENTS = 50;

/**
 * Finds and examines the documents. Of many, only those are followed that `select` keeps.
 * A path that has none is itself an unverified document, so that the others are still checked.
 */
export async function examineAll(
  workspace: Workspace,
  select?: Selector,
  state = presentState(workspace),
): Promise<Examined[]> {
  const { options, cwd, config, givenRepository } = workspace;
  const shard = options.shard ? parseShard(options.shard) : undefined;
  // Git reads the code's trees while the documents are found and parsed. A failure shows again where they are needed.
  const likelyCode = givenRepository ?? (config.projects.size ? undefined : checkoutAround(cwd));
  if (likelyCode)
    workspace
      .repository(likelyCode)
      .then(state.headOf)
      .catch(() => undefined);
  const { files, problems } = await discover(options.paths ?? [], cwd, config);
  const examined = await bindDocuments(
    shard ? files.filter(({ path }) => isInShard(path, shard)) : files,
    workspace,
    state,
  );
  const keeps = files.length > FEW_DOCUMENTS ? select?.(examined) : undefined;
  // A failure shows again when its document is followed.
  const bound = examined.filter(isBound);
  const chosen = new Set<Examined>(
    keeps ? await filterInTurns(bound, (item) => keeps(item).catch(() => true)) : bound,
  );
  const followed = await followDocuments(
    bound.filter((item) => chosen.has(item)),
    workspace,
  );
  const missing = problems.map(({ path, message }): Examined => {
    return {
      path,
      file: path,
      checkout: undefined,
      root: cwd,
      findings: [{ rule: "unreadable-document", message, at: 0 }],
    };
  });
  return [
    ...examined.filter((item) => !chosen.has(item)),
    ...followed,
    ...missing.filter(({ path }) => !shard || isInShard(path, shard)),
  ].sort((a, b) => compareText(a.path, b.path));
}

export async function checkIn(workspace: Workspace, given?: Since): Promise<Checked> {
  const state = presentState(workspace);
  const { since, documentsSince, all, shard } = workspace.options;
  const isChange = !!given || since !== undefined || documentsSince !== undefined;
  let past: Past | undefined;
  const pastOf = (examined: Examined[]): Past => {
    past ??= new Past(workspace, given ?? sinceFromOptions(workspace, examined));
    return past;
  };
  const affected: Selector = (examined) => isAffected(pastOf(examined));
  const examined = await examineAll(workspace, isChange && !all ? affected : undefined, state);
  const preexisting = isChange
    ? await preexistingFindings(examined, pastOf(examined), state)
    : new Set<never>();
  const assessed = await assess(examined, workspace, preexisting);
  const report = await present(assessed, workspace);
  return { examined, assessed, report: shard ? { ...report, shard: parseShard(shard) } : report };
}

/** Checks documents against the code that they cite. Fails with a `DriftError` on bad options or configuration. */
export async function check(options: CheckOptions = {}): Promise<Report> {
  return (await new Workspace(options).use(checkIn)).report;
}
