import { describeCommit } from "../support/words.js";
import { describeEntry, type Entry, entriesOf } from "./entries.js";
import { type FailLevel, fails } from "./exit-code.js";
import { escaped } from "./markup.js";
import type { DocumentReport, Report } from "./schema.js";

type Outcome = "error" | "failure" | "skipped" | "passed";

/** One test case for each document: an unverified one is an error, and one that was not checked is skipped. */
export function renderJunit(report: Report, level: FailLevel = "error"): string {
  const describe = (entry: Entry): string => {
    const { severity, rule, commit } = entry.finding;
    const cause = commit ? ` (${describeCommit(commit, report.commits[commit])})` : "";
    return `${entry.document.path}:${entry.line} ${severity} ${rule}: ${describeEntry(entry)}${cause}`;
  };
  const cases = report.documents.map((document) => {
    const entries = entriesOf(document).filter(({ finding }) => finding.severity !== "notice");
    const failing = entries.filter(({ finding }) =>
      fails(finding, document.status === "unverified" ? "error" : level),
    );
    const outcome = outcomeOf(document, failing.length);
    const text = escaped(entries.map(describe).join("\n"));
    const body = {
      passed: text && `<system-out>${text}</system-out>`,
      skipped: `<skipped message="${document.status === "unaffected" ? "unaffected by this change" : "no citation resolved"}"/>`,
      failure: `<failure type="drift" message="${escaped(failing[0]?.finding.message ?? "")}">${text}</failure>`,
      error: `<error type="unverified" message="${escaped(failing[0]?.finding.message ?? "")}">${text}</error>`,
    }[outcome];
    const path = escaped(document.path);
    return {
      outcome,
      xml: `    <testcase classname="drift" name="${path}" file="${path}" time="0">${body}</testcase>\n`,
    };
  });
  const count = (outcome: Outcome): number => cases.filter((one) => one.outcome === outcome).length;
  // Consumers parse `time`, but a report holds none: the same input gives the same bytes.
  const counts = `name="drift" time="0" tests="${cases.length}" failures="${count("failure")}" errors="${count("error")}"`;
  return `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites ${counts}>\n  <testsuite ${counts} skipped="${count("skipped")}">\n${cases.map(({ xml }) => xml).join("")}  </testsuite>\n</testsuites>\n`;
}

function outcomeOf({ status }: DocumentReport, failures: number): Outcome {
  if (failures) return status === "unverified" ? "error" : "failure";
  return ["unchecked", "unverified", "unaffected"].includes(status) ? "skipped" : "passed";
}
