import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import { reportIn } from "../cache/run.js";
import { type Checked, checkIn } from "../check/check.js";
import { Workspace } from "../check/workspace.js";
import { trustRepositoriesIn } from "../git/environment.js";
import { allEntries } from "../report/entries.js";
import { exitCodeOf, type FailLevel } from "../report/exit-code.js";
import { render } from "../report/formats.js";
import type { Links } from "../report/links.js";
import { renderMarkdown } from "../report/markdown.js";
import type { Report } from "../report/schema.js";
import { totalsOf } from "../report/totals.js";
import { DriftError, isExpected } from "../support/errors.js";
import { annotateFindings } from "./annotations.js";
import { baseOf } from "./change.js";
import { Checkouts } from "./checkouts.js";
import { Client, describeRefusal } from "./client.js";
import { updateComment } from "./comment.js";
import { type Environment, isOnDefaultBranch, isRevalidation, readEnvironment } from "./environment.js";
import { updateFixRequest } from "./fix-request.js";
import { updateIssue } from "./issue.js";
import { withoutPrivateText } from "./privacy.js";
import { readResults, writeResults } from "./results.js";
import { addSummary, logQuoted, remark } from "./runner.js";

/** The runner drops a summary over 1 MiB whole. */
const MAX_SUMMARY_BYTES = 1_000_000;

/** Checks, reports through the runner, and only then calls the API, where nothing can change the verdict. */
export async function runAction(variables: NodeJS.ProcessEnv): Promise<number> {
  const environment = readEnvironment(variables);
  const {
    DRIFT_PATHS: paths,
    DRIFT_REPO: repo,
    DRIFT_CONFIG: config,
    DRIFT_SHARD: shard,
    DRIFT_RESULTS: results,
  } = environment;
  const cwd = realpathSync(environment.GITHUB_WORKSPACE);
  // In a container job the checkouts belong to another user, and the trust that actions/checkout gave them is gone.
  trustRepositoriesIn(cwd);
  try {
    // Code scanning closes the alerts that a SARIF file lacks.
    const all = !!environment.DRIFT_SARIF;
    return await new Workspace({ cwd, paths, repo, config, shard, all }, cwd).use(async (workspace) => {
      const checkouts = await Checkouts.find(workspace, environment);
      const client = new Client(environment);
      const level = environment.DRIFT_FAIL_ON ?? (checkouts.ownHasDocuments ? "error" : "never");
      const checked = results
        ? { report: readResults(resolve(cwd, results)), examined: [] }
        : await checkEvent(workspace, checkouts, environment);
      const report = await withoutPrivateText(
        checked.report,
        workspace.config.folder,
        checkouts,
        client,
        environment,
      );
      const links = checkouts.links(environment.GITHUB_SERVER_URL);

      logQuoted(render(report, "text"));
      // The shards have made their own annotations.
      if (!results)
        await annotateFindings(report, checkouts, level, environment.event.pull_request?.head.sha);
      addSummary(
        environment,
        renderMarkdown(report, {
          links,
          maxBytes: MAX_SUMMARY_BYTES,
          groupBy: isRevalidation(environment) ? "commit" : "document",
        }),
      );
      writeResults(report, checkouts, environment);
      // A shard knows only a part, so the job that merges them speaks for all.
      if (!shard) await publish(report, client, environment, links, level);
      if (environment.DRIFT_FIX && speaksForDefaultBranch(environment)) {
        if (shard || results)
          remark(
            "`fix` needs a run that checks all documents itself, without `shard` or `results`.",
            "warning",
          );
        else
          await attempt(
            "The pull request with fixes",
            "contents: write",
            "warning",
            updateFixRequest(checked.examined, workspace, checkouts.own, client, environment),
          );
      }
      return exitCodeOf(report, level);
    });
  } catch (error) {
    if (isExpected(error)) remark(`Nothing was checked: ${error.message}`, "error");
    throw error;
  }
}

/** A shallow clone is deepened only while some new error lacks the history that would confirm it and name its cause. */
async function checkEvent(
  workspace: Workspace,
  checkouts: Checkouts,
  environment: Environment,
): Promise<Pick<Checked, "report" | "examined">> {
  const base = await baseOf(environment, checkouts.own);
  const revisionOf = (root: string): string | undefined =>
    root === checkouts.own.repository.root ? base : undefined;
  const since = base ? { code: revisionOf, documents: revisionOf } : undefined;
  for (;;) {
    // Fixes take more than a report.
    const checked = environment.DRIFT_FIX
      ? await checkIn(workspace, since)
      : { report: await reportIn(workspace, since), examined: [] };
    const unexplained = allEntries(checked.report).filter(
      ({ finding: { severity, commit, preexisting, rule }, document }) => {
        return (
          severity === "error" &&
          !commit &&
          !preexisting &&
          rule !== "wrong-at-baseline" &&
          document.status === "drifted" &&
          document.code?.shallow
        );
      },
    );
    const wanting = checkouts.all.filter((checkout) =>
      unexplained.some(({ document }) => checkouts.ofCode(document) === checkout),
    );
    const deepened = await Promise.all(
      wanting.map(({ repository: { remote }, commit }) => remote.deepen(remote.deepenings, commit)),
    );
    if (!deepened.includes(true)) return checked;
  }
}

/** A run that was started by hand on some other branch says nothing about the default one. */
const speaksForDefaultBranch = (environment: Environment): boolean =>
  isRevalidation(environment) && isOnDefaultBranch(environment);

async function publish(
  report: Report,
  client: Client,
  environment: Environment,
  links: Links,
  level: FailLevel,
): Promise<void> {
  if (environment.event.pull_request && environment.DRIFT_COMMENT) {
    await attempt(
      "The comment",
      "pull-requests: write",
      "notice",
      updateComment(report, client, environment, links),
    );
  }
  if (!speaksForDefaultBranch(environment) || !environment.DRIFT_ISSUE) return;
  if (totalsOf(report).unverified)
    remark("The tracking issue was left as it is, because some documents could not be verified.");
  else
    await attempt(
      "The tracking issue",
      "issues: write",
      "warning",
      updateIssue(report, client, environment, links, level),
    );
}

async function attempt(
  what: string,
  permission: string,
  level: "notice" | "warning",
  work: Promise<void>,
): Promise<void> {
  try {
    await work;
  } catch (error) {
    remark(
      `${what} could not be written: ${error instanceof DriftError ? error.message : describeRefusal(error, permission)}`,
      level,
    );
  }
}
