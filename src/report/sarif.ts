import { unique } from "../support/collections.js";
import { allEntries, codePath, type Entry, headPlace } from "./entries.js";
import type { Report } from "./schema.js";

const LEVELS = { error: "error", warning: "warning", notice: "note" } as const;
/** GitHub refuses a run with more. */
const MOST_RESULTS = 25_000;

const location = (path: string, region: object): object => ({
  physicalLocation: { artifactLocation: { uri: path.split("/").map(encodeURIComponent).join("/") }, region },
});

function resultOf(entry: Entry, rules: string[]): object {
  const { document, finding, citations, line } = entry;
  const [citation] = citations;
  const head = headPlace(entry);
  const code = head && codePath(document, head.path);
  // Code in another repository has no address here.
  const related =
    head && code && document.code?.folder === "."
      ? [{ id: 1, ...location(code, { startLine: head.line }) }]
      : undefined;
  const region = citation
    ? {
        startLine: line,
        startColumn: citation.column,
        endLine: citation.endLine,
        endColumn: citation.endColumn,
      }
    : { startLine: line };
  // In a SARIF message, square brackets make a link and braces a placeholder.
  const text = finding.message.replace(/[\\[\]]/g, "\\$&").replace(/[{}]/g, "$&$&");
  return {
    ruleId: finding.rule,
    ruleIndex: rules.indexOf(finding.rule),
    level: LEVELS[finding.severity],
    message: { text: related ? `${text} ([code](1))` : text },
    locations: [location(document.path, region)],
    relatedLocations: related,
    partialFingerprints: { "drift/v1": finding.fingerprint },
    baselineState: finding.preexisting && "unchanged",
  };
}

/** SARIF 2.1.0, with the errors and warnings. */
export function renderSarif(report: Report): string {
  const entries = allEntries(report)
    .filter(({ finding }) => finding.severity !== "notice")
    .slice(0, MOST_RESULTS);
  const ids = unique(entries.map(({ finding }) => finding.rule)).sort();
  const rules = ids.map((id) => {
    const { message = id, help = id } = report.rules[id] ?? {};
    return {
      id,
      shortDescription: { text: message },
      fullDescription: { text: message },
      help: { text: help },
    };
  });
  const run = {
    tool: { driver: { name: "drift", rules } },
    columnKind: "utf16CodeUnits",
    automationDetails: report.shard && { id: `drift/shard-${report.shard.index}/` },
    results: entries.map((entry) => resultOf(entry, ids)),
  };
  return `${JSON.stringify({ $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] }, null, 2)}\n`;
}
