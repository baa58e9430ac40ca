import { mkdtempSync, readdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { render } from "../report/formats.js";
import { mergeReports, readReport } from "../report/merge.js";
import type { Report } from "../report/schema.js";
import { totalsOf } from "../report/totals.js";
import { DriftError } from "../support/errors.js";
import { writeWhole } from "../support/files.js";
import { relativePath } from "../support/paths.js";
import type { Checkouts } from "./checkouts.js";
import type { Environment } from "./environment.js";
import { setOutputs } from "./runner.js";

/** The report of all shards, from the folder that their artifacts were downloaded to. */
export function readResults(folder: string): Report {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith(".json"),
  );
  if (!files.length) throw new DriftError(`there is no JSON report in ${folder}`);
  return mergeReports(files.map((name) => readReport(join(folder, name))));
}

/** Reports go to the runner's temporary folder, so that the workspace stays as it was. */
export function writeResults(report: Report, { cwd, own }: Checkouts, environment: Environment): void {
  const { RUNNER_TEMP, DRIFT_SARIF, DRIFT_KEY } = environment;
  const folder = mkdtempSync(join(RUNNER_TEMP ?? tmpdir(), "drift-"));
  writeWhole(join(folder, "report.json"), render(report, "json"));
  writeWhole(join(folder, "report.html"), render(report, "html"));
  if (DRIFT_SARIF) {
    const file = resolve(cwd, DRIFT_SARIF);
    const repository = relativePath(cwd, own.repository.root) || ".";
    writeWhole(file, render(report, "sarif", { category: DRIFT_KEY, repository }));
  }
  const { error, warning, drifted, suspect, unverified, checked, unresolved } = totalsOf(report);
  setOutputs(environment, {
    errors: error,
    warnings: warning,
    drifted,
    suspect,
    unverified,
    checked,
    unresolved,
    report: join(folder, "report.json"),
    folder,
    artifact: report.shard ? `${DRIFT_KEY}-shard-${report.shard.index}` : `${DRIFT_KEY}-report`,
  });
}
