import { PARTS_OF_AN_EDIT } from "../check/assess.js";
import type { DocumentFile } from "../check/discover.js";
import type { Past } from "../check/past.js";
import { findingsIn } from "../check/present.js";
import type { CitationReport, FindingReport } from "../report/schema.js";
import { unique } from "../support/collections.js";
import { touchedBy } from "./changes.js";
import type { Repositories } from "./place.js";
import { type Remainder, remainderOf } from "./remainder.js";
import type { StoredGroup, StoredResult } from "./schema.js";

/** What `--since` asks of a run. */
export interface Comparison {
  past: Past;
  /** Whether the documents that the change cannot affect are left out. */
  spares: boolean;
}

/**
 * A document's result as `--since` reports it; or what stands of it, if it takes the earlier state to tell which of some
 * findings are new. `outdated` are the groups that have changed since the result was kept.
 */
export async function recalledUnder(
  { past, spares }: Comparison,
  result: StoredResult,
  outdated: ReadonlySet<StoredGroup>,
  item: DocumentFile,
  where: Repositories | undefined,
): Promise<StoredResult | Remainder | undefined> {
  const { report, basis } = result;
  const earlier = await past.documentOf(item);
  const change = where && (await past.changeTo(where.codebase, where.head));
  const isFollowed = report.status !== "unaffected";
  const mayBeSpared = spares && basis?.canBeSpared && !earlier?.isEdited;
  if (isFollowed && !outdated.size && !findingsIn(report).length && !mayBeSpared) return result;
  if (!basis || !change || earlier?.isEdited) return undefined;

  const uncaused = { ...report, mendedBy: undefined };
  const spared: StoredResult = {
    report: { ...uncaused, status: "unaffected", findings: [], citations: [] },
    commits: {},
  };
  if (mayBeSpared && report.record && !report.pinned) return spared;
  const { groups } = basis;
  const stale = new Set([...outdated, ...(await touchedBy(change, groups, "dependencies"))]);
  const standing = groups.filter((group) => !stale.has(group));
  const isAffected = (await touchedBy(change, standing, "guesses")).length > 0;
  if (mayBeSpared && !stale.size && !isAffected) return spared;
  if (!isFollowed) return undefined;

  const citedIn = (group: StoredGroup): CitationReport[] =>
    group.citations.flatMap((i) => report.citations[i] ?? []);
  // Findings are told apart by the text of their citations, so those that are spelled alike are compared together.
  const reopened = new Set([...stale].flatMap(citedIn).map(({ text }) => text));
  const isInDoubt = (one: CitationReport): boolean =>
    wouldMerge(one) || (one.findings.length > 0 && reopened.has(one.text));
  for (const group of standing) if (citedIn(group).some(isInDoubt)) stale.add(group);
  const citations = report.citations.map((one) => ({ ...one, findings: one.findings.map(asPreexisting) }));
  // A finding of the whole document may be new though no cited code changed.
  return stale.size || report.findings.length
    ? { ...remainderOf(citations, {}, groups, stale), isAffected }
    : { report: { ...uncaused, citations }, commits: {} };
}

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
