import { unique } from "../support/collections.js";
import { helpByRule } from "./advice.js";
import { allEntries, type Entry, headPlace, worstFirst } from "./entries.js";
import { encodedPath } from "./links.js";
import { type LocationOptions, locate } from "./locations.js";
import type { Report } from "./schema.js";

export interface SarifOptions extends LocationOptions {
  /** Keeps these results apart from those of another run on the same commit. */
  category?: string;
}

const LEVELS = { error: "error", warning: "warning", notice: "note" } as const;
/** GitHub refuses a run with more. */
const MOST_RESULTS = 25_000;

const location = (path: string, region: object): object => ({
  physicalLocation: { artifactLocation: { uri: encodedPath(path) }, region },
});

function resultOf(entry: Entry, options: SarifOptions): object {
  const { document, finding, citations } = entry;
  const [citation] = citations;
  const { path, line, description, isInDocument } = locate(entry, options);
  // Code in another repository has no address here.
  const code = isInDocument && document.code?.folder === (document.home?.folder ?? ".") && headPlace(entry);
  const region =
    citation && isInDocument
      ? {
          startLine: line,
          startColumn: citation.column,
          endLine: citation.endLine,
          endColumn: citation.endColumn,
        }
      : { startLine: line };
  // In a SARIF message, square brackets make a link and braces a placeholder.
  const text = description.replace(/[\\[\]]/g, "\\$&").replace(/[{}]/g, "$&$&");
  return {
    level: LEVELS[finding.severity],
    message: { text: code ? `${text} ([code](1))` : text },
    locations: [location(path, region)],
    relatedLocations: code ? [{ id: 1, ...location(code.path, { startLine: code.line }) }] : undefined,
    partialFingerprints: { "drift/v1": finding.fingerprint },
  };
}

/** SARIF 2.1.0, with the errors and warnings. */
export function renderSarif(report: Report, options: SarifOptions = {}): string {
  const entries = worstFirst(allEntries(report))
    .filter(({ finding }) => finding.severity !== "notice")
    .slice(0, MOST_RESULTS);
  // The standard wants `baselineState` on every result of a run, or on none.
  const hasBaseline = entries.some(({ finding }) => finding.preexisting);
  const ids = unique(entries.map(({ finding }) => finding.rule)).sort();
  const help = helpByRule(entries, report);
  const rules = ids.map((id) => {
    const message = report.rules[id]?.message || id;
    return {
      id,
      shortDescription: { text: message },
      fullDescription: { text: message },
      help: { text: help.get(id) || id },
    };
  });
  const category = report.shard
    ? [options.category ?? "drift", `shard-${report.shard.index}`]
    : [options.category].filter(Boolean);
  const run = {
    tool: { driver: { name: "drift", rules } },
    columnKind: "utf16CodeUnits",
    automationDetails: category.length ? { id: `${category.join("/")}/` } : undefined,
    results: entries.map((entry) => ({
      ruleId: entry.finding.rule,
      ruleIndex: ids.indexOf(entry.finding.rule),
      ...resultOf(entry, options),
      baselineState: hasBaseline ? (entry.finding.preexisting ? "unchanged" : "new") : undefined,
    })),
  };
  return `${JSON.stringify({ $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] }, null, 2)}\n`;
}
