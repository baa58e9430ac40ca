export { check } from "./cache/run.js";
export type { CheckOptions, Progress } from "./check/options.js";
export { exitCodeOf, type FailLevel } from "./report/exit-code.js";
export { type Format, type RenderOptions, render } from "./report/formats.js";
export { mergeReports } from "./report/merge.js";
export type { CitationReport, DocumentReport, FindingReport, Report, Snippet } from "./report/schema.js";
export { type Totals, totalsOf } from "./report/totals.js";
export { DriftError } from "./support/errors.js";
