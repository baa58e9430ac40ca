import { checkoutAround } from "../git/repository.js";
import type { Report } from "../report/schema.js";
import { compareText } from "../support/collections.js";
import { discover, isInShard, parseShard } from "./discover.js";
import { type Examined, examine, presentMoment } from "./examine.js";
import type { CheckOptions } from "./options.js";
import { present } from "./present.js";
import { preexistingFindings, type Since, sinceFromOptions } from "./since.js";
import { Workspace } from "./workspace.js";

export interface Checked {
  report: Report;
  /** In the order of the report's documents. */
  examined: Examined[];
}

/** Finds and examines the documents. A path that has none is itself an unverified document, so that the others are still checked. */
export async function examineAll(
  workspace: Workspace,
  moment = presentMoment(workspace),
): Promise<Examined[]> {
  const { options, cwd, config, givenRepository } = workspace;
  const shard = options.shard ? parseShard(options.shard) : undefined;
  // Git reads the code's trees while the documents are found and parsed. A failure shows again where they are needed.
  const likelyCode = givenRepository ?? (config.projects.size ? undefined : checkoutAround(cwd));
  if (likelyCode)
    workspace
      .repository(likelyCode)
      .then(moment.headOf)
      .catch(() => undefined);
  const { files, problems } = await discover(options.paths ?? [], cwd, config);
  const examined = await examine(
    shard ? files.filter(({ path }) => isInShard(path, shard)) : files,
    workspace,
    moment,
  );
  const missing = problems.map(({ path, message }): Examined => {
    return {
      path,
      file: path,
      checkout: undefined,
      root: cwd,
      judged: [],
      findings: [{ rule: "unreadable-document", message, at: 0 }],
    };
  });
  return [...examined, ...missing.filter(({ path }) => !shard || isInShard(path, shard))].sort((a, b) =>
    compareText(a.path, b.path),
  );
}

export async function checkIn(workspace: Workspace, given?: Since): Promise<Checked> {
  const moment = presentMoment(workspace);
  const examined = await examineAll(workspace, moment);
  const since = given ?? sinceFromOptions(workspace, examined);
  const preexisting = since
    ? await preexistingFindings(examined, workspace, moment, since)
    : new Set<never>();
  const report = await present(examined, workspace, preexisting);
  const { shard } = workspace.options;
  return { examined, report: shard ? { ...report, shard: parseShard(shard) } : report };
}

/** Checks documents against the code that they cite. Fails with a `DriftError` on bad options or configuration. */
export async function check(options: CheckOptions = {}): Promise<Report> {
  return (await new Workspace(options).use(checkIn)).report;
}
