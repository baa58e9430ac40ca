import { PARTS_OF_AN_EDIT } from "../check/assess.js";
import type { DocumentFile } from "../check/discover.js";
import type { Past } from "../check/past.js";
import { findingsIn } from "../check/present.js";
import { UNVERIFYING } from "../judge/rules/index.js";
import type { CitationReport, DocumentReport, FindingReport } from "../report/schema.js";
import { unique } from "../support/collections.js";
import type { Repositories } from "./place.js";
import type { StoredResult } from "./schema.js";

/** What `--since` asks of a run. */
export interface Comparison {
  past: Past;
  /** Whether the documents that the change cannot affect are left out. */
  spares: boolean;
}

/** A document's result as `--since` reports it. Nothing if it takes the earlier state to tell which findings are new. */
export async function resultUnder(
  { past, spares }: Comparison,
  result: StoredResult,
  item: DocumentFile,
  where: Repositories | undefined,
): Promise<StoredResult | undefined> {
  const { report, basis } = result;
  const earlier = await past.documentOf(item);
  const change = where && (await past.changeTo(where.codebase, where.head));
  const isFollowed = report.status !== "unaffected";
  const mayBeSpared = spares && basis?.canBeSpared;
  if (isFollowed && !findingsIn(report).length && (!mayBeSpared || earlier?.isEdited)) return result;
  if (!basis || !change || earlier?.isEdited || (await change.touches(basis.dependencies))) return undefined;

  const uncaused = { ...report, mendedBy: undefined };
  if (mayBeSpared && !(await change.touches(basis.guesses)))
    return { report: { ...uncaused, status: "unaffected", findings: [], citations: [] }, commits: {} };
  if (!isFollowed || !isPlainlyOld(report)) return undefined;
  const citations = report.citations.map((one) => ({ ...one, findings: one.findings.map(asPreexisting) }));
  return { report: { ...uncaused, citations }, commits: {} };
}

/** A finding of the whole document may be new though no cited code changed. So is any that leaves it unverified. */
const isPlainlyOld = ({ findings, citations }: DocumentReport): boolean =>
  !findings.length &&
  citations.every((one) => !wouldMerge(one) && !one.findings.some(({ rule }) => UNVERIFYING.has(rule)));

/** Old findings are given no cause, so the parts of several edits would be told as one. */
function wouldMerge({ findings }: CitationReport): boolean {
  const parts = findings.filter(({ rule }) => PARTS_OF_AN_EDIT.includes(rule));
  return unique(parts.map(({ severity }) => severity)).length < parts.length;
}

/** With its keys in the order in which a check gives them. */
function asPreexisting({ commit: _, preexisting: __, ...finding }: FindingReport): FindingReport {
  const { rule, severity, message, fingerprint, ...rest } = finding;
  return { rule, severity, message, fingerprint, preexisting: true, ...rest };
}
