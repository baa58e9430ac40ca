import { type Checked, checkInRounds, type Found, findDocuments, isComparison } from "../check/check.js";
import type { DocumentFile } from "../check/discover.js";
import { presentState } from "../check/examine.js";
import type { CheckOptions } from "../check/options.js";
import { Past, type Since, sinceFromOptions } from "../check/past.js";
import { assembled } from "../check/present.js";
import { bindInRounds, type Round, type RoundOptions } from "../check/rounds.js";
import { Workspace } from "../check/workspace.js";
import type { DocumentReport, Report } from "../report/schema.js";
import { mapInTurns } from "../support/batch.js";
import { inOrderOfPaths, isDefined } from "../support/collections.js";
import { Cache, orMiss } from "./cache.js";
import type { Comparison } from "./comparison.js";
import { type Sieve, sifted } from "./recall.js";
import { completed } from "./remainder.js";
import { commitsNamedIn, keepResult, knownResult } from "./results.js";
import type { StoredResult } from "./schema.js";

/** Checks documents against the code that they cite. Fails with a `DriftError` on bad options or configuration. */
export async function check(options: CheckOptions = {}): Promise<Report> {
  return new Workspace(options).use(reportIn);
}

/** The report of `checkIn`. Only the documents that the cache cannot answer for are checked. */
export async function reportIn(workspace: Workspace, given?: Since): Promise<Report> {
  const state = presentState(workspace);
  const found = await findDocuments(workspace, state);
  const cache = Cache.open(workspace, state);
  const known = cache ? await knownResults(found, cache, given) : new Map<DocumentFile, StoredResult>();
  const currents = new Map(
    await Promise.all(found.files.map(async (item) => [item.file, await cache?.currentOf(item)] as const)),
  );
  const rest: Found = {
    ...found,
    files: found.files.filter((item) => !known.has(item)),
    otherCodeRoots: [...known.keys()].flatMap(({ file }) => currents.get(file)?.entry.place?.codeRoot ?? []),
    affected: new Set([...currents.keys()].filter((file) => currents.get(file)?.remainder?.isAffected)),
  };
  const results = [...known.values()];
  const take = async ({ report: round, examined }: Checked): Promise<void> => {
    await mapInTurns([...examined.entries()], async ([i, item]) => {
      const remainder = currents.get(item.file)?.remainder;
      const partial = round.documents[i] as DocumentReport;
      const report = remainder ? completed(partial, remainder, item) : partial;
      const commits = commitsNamedIn(report, round.commits, remainder?.commits ?? {});
      results.push({ report, commits });
      if (cache) await orMiss(keepResult(item, report, commits, cache));
    });
  };
  await checkInRounds(rest, workspace, cache?.state ?? state, given, take);
  await cache?.save();
  const commits = results.flatMap((result) => Object.entries(result.commits));
  return assembled(inOrderOfPaths(results.map(({ report }) => report)), commits, workspace);
}

/** For work that needs more of each document than its report, so that only its bindings can come from the cache. */
export async function eachBoundRound(
  workspace: Workspace,
  sieve: Sieve,
  take: (round: Round) => Promise<void>,
  options?: RoundOptions,
): Promise<void> {
  const state = presentState(workspace);
  const { files, missing } = await findDocuments(workspace, state);
  const cache = Cache.open(workspace, state);
  const left = cache ? await sifted(files, sieve, cache) : files;
  await bindInRounds({ files: left, missing }, workspace, cache?.state ?? state, take, options);
  await cache?.save();
}

async function knownResults(
  { files, areMany }: Found,
  cache: Cache,
  given: Since | undefined,
): Promise<Map<DocumentFile, StoredResult>> {
  const { workspace } = cache;
  const known = new Map<DocumentFile, StoredResult>();
  let comparison: Comparison | undefined;
  if (isComparison(workspace, given)) {
    const since = given ?? sinceBeforeReading(workspace, files);
    if (!since) return known;
    comparison = { past: new Past(workspace, since), spares: areMany && !workspace.options.all };
  }
  await mapInTurns(files, async (item) => {
    const result = await orMiss(knownResult(item, cache, comparison));
    if (result) known.set(item, result);
  });
  return known;
}

/** Nothing if it takes the documents to tell which repositories `--since` is meant for, or whether the options are at fault. */
function sinceBeforeReading(workspace: Workspace, files: DocumentFile[]): Since | undefined {
  const { options, givenRepository, config } = workspace;
  const checkouts = files.map(({ checkout }) => checkout);
  const isClear =
    options.documentsSince === undefined
      ? givenRepository || !config.projects.size
      : checkouts.every(isDefined);
  return isClear ? sinceFromOptions(workspace, givenRepository ? [] : checkouts) : undefined;
}
