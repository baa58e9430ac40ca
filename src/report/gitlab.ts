import { groupBy } from "../support/collections.js";
import { allEntries, worstFirst } from "./entries.js";
import { type LocationOptions, locate } from "./locations.js";
import type { Report } from "./schema.js";

const SEVERITIES = { error: "major", warning: "minor", notice: "info" } as const;

/**
 * GitLab's Code Quality report, with the errors and warnings. Older ones are in it too:
 * GitLab compares it with the target branch's report, and takes what is missing for fixed.
 */
export function renderGitlab(report: Report, options: LocationOptions = {}): string {
  const entries = worstFirst(allEntries(report)).filter(({ finding }) => finding.severity !== "notice");
  // GitLab keeps one issue for each fingerprint, so those that share one are numbered in the order of their document.
  const issues = [...groupBy(entries, ({ finding }) => finding.fingerprint)].flatMap(([fingerprint, alike]) =>
    alike.map((entry, i) => {
      const { path, line, description } = locate(entry, options);
      return {
        description,
        check_name: entry.finding.rule,
        fingerprint: i ? `${fingerprint}-${i + 1}` : fingerprint,
        severity: SEVERITIES[entry.finding.severity],
        location: { path, lines: { begin: line } },
      };
    }),
  );
  return `${JSON.stringify(issues, null, 2)}\n`;
}
