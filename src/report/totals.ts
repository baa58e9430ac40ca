import type { Severity } from "../rules/catalog.js";
import { plural } from "../support/words.js";
import { allEntries, isMended } from "./entries.js";
import type { DocumentReport, Report, Totals } from "./schema.js";

export type { Totals };

export function totalsOf(report: Pick<Report, "documents">, entries = allEntries(report)): Totals {
  const { documents } = report;
  const withStatus = (status: DocumentReport["status"]): number =>
    documents.filter((document) => document.status === status).length;
  const citations = documents.flatMap((document) => document.citations);
  const unresolved = citations.filter(({ status }) => status === "unresolved").length;
  const counted = (severity: Severity): number =>
    entries.filter(({ finding }) => finding.severity === severity && !finding.preexisting).length;
  return {
    documents: documents.length,
    drifted: withStatus("drifted"),
    suspect: withStatus("suspect"),
    mended: documents.filter(isMended).length,
    records: documents.filter(({ record, resolvedIn }) => record && !resolvedIn).length,
    resolved: documents.filter(({ resolvedIn }) => resolvedIn).length,
    unverified: withStatus("unverified"),
    unchecked: withStatus("unchecked"),
    unaffected: withStatus("unaffected"),
    checked: citations.length - unresolved,
    unresolved,
    error: counted("error"),
    warning: counted("warning"),
    notice: counted("notice"),
    preexisting: entries.filter(({ finding }) => finding.preexisting && finding.severity !== "notice").length,
  };
}

export function headline(totals: Totals): string {
  const { error, warning, unverified, preexisting, unaffected, checked } = totals;
  const found = [error && plural(error, "error"), warning && plural(warning, "warning")]
    .filter(Boolean)
    .join(", ");
  const verdict =
    found || (preexisting || unaffected ? "No new drift" : checked ? "No drift" : "Nothing could be checked");
  return unverified ? `${verdict}; ${plural(unverified, "document")} could not be verified` : verdict;
}

/** What was checked, and what was not. */
export function coverage(totals: Totals): string {
  const { checked, unresolved, documents, unchecked, unaffected, notice, preexisting } = totals;
  const { suspect, mended, records, resolved } = totals;
  return [
    `${plural(checked, "citation")} checked in ${plural(documents - unaffected, "document")}`,
    `${unresolved} unresolved`,
    suspect && plural(suspect, "suspect document"),
    mended && `${plural(mended, "document")} that may have been mended`,
    resolved && plural(resolved, "resolved document"),
    records && `${plural(records, "record")} of the past`,
    unchecked && `${plural(unchecked, "document")} with nothing to check`,
    unaffected && `${plural(unaffected, "document")} left out as unaffected by this change`,
    notice && plural(notice, "notice"),
    preexisting && plural(preexisting, "older finding"),
  ]
    .filter(Boolean)
    .join(", ");
}
