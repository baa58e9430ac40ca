import { readFileSync } from "node:fs";
import { groupBy, inOrderOfPaths, sameItems, sortedRecord, unique } from "../support/collections.js";
import { DriftError, messageOf } from "../support/errors.js";
import { decode } from "../support/text.js";
import { listed, shortId } from "../support/words.js";
import { validated } from "../support/yaml.js";
import { type DocumentReport, type Report, reportSchema } from "./schema.js";
import { totalsOf } from "./totals.js";

export function readReport(file: string): Report {
  let data: unknown;
  try {
    data = JSON.parse(decode(readFileSync(file), "it").replace(/^\uFEFF/, ""));
  } catch (error) {
    throw new DriftError(`${file} cannot be read as a JSON report: ${messageOf(error)}`);
  }
  validated(reportSchema, data, `the report ${file}`);
  // The schema's copy would have its keys in another order than a check gives them.
  return data as Report;
}

/** Joins the reports of shards, or of separate runs. A missing shard is an error: its documents would seem fine. */
export function mergeReports(reports: Report[]): Report {
  const shards = reports.flatMap(({ shard }) => shard ?? []);
  const count = shards[0]?.count ?? 0;
  const given = shards.map((shard) => `${shard.index}/${shard.count}`).sort();
  if (!sameItems(given, Array.from({ length: count }, (_, i) => `${i + 1}/${count}`).sort())) {
    throw new DriftError(
      `each of the ${count} shards is needed once, but the reports are of ${given.join(", ")}`,
    );
  }
  assertOneRevision(reports.filter(({ shard }) => shard).flatMap(({ documents }) => documents));
  const documents = inOrderOfPaths(reports.flatMap((report) => report.documents));
  const [twice] = [...groupBy(documents, ({ path }) => path)].find(([, { length }]) => length > 1) ?? [];
  if (twice) throw new DriftError(`${twice} is in more than one of the reports`);
  return {
    schemaVersion: 1,
    totals: reports.some(({ totals }) => totals) ? totalsOf({ documents }) : undefined,
    documents,
    commits: sortedRecord(reports.flatMap(({ commits }) => Object.entries(commits))),
    rules: sortedRecord(reports.flatMap(({ rules }) => Object.entries(rules))),
  };
}

/** Shards of two commits would add up to a report that is true of neither. */
function assertOneRevision(documents: DocumentReport[]): void {
  for (const side of ["code", "home"] as const) {
    const repositories = documents.flatMap((document) => document[side] ?? []);
    for (const [folder, uses] of groupBy(repositories, ({ folder }) => folder)) {
      const revisions = unique(uses.flatMap(({ revision }) => revision || []));
      if (revisions.length < 2) continue;
      throw new DriftError(
        `the shards are of different commits${folder === "." ? "" : ` of ${folder}`}: ${listed(revisions.map(shortId))}. Check each of them at the same one`,
      );
    }
  }
}
