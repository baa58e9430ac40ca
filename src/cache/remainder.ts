import { mendingCommitOf, statusAmong } from "../check/assess.js";
import { findingsIn } from "../check/present.js";
import type { Examined } from "../check/stages.js";
import type { CitationReport, DocumentReport, Report } from "../report/schema.js";
import type { StoredGroup } from "./schema.js";

// A change seldom touches all that a guide cites. So only some of its citations are followed again, and put among the others.

/** What stands of a document's last result. */
export interface Remainder {
  /** The indexes of the citations to follow again, rising. */
  open: number[];
  /** All citations. Those that are open are out of date. */
  citations: CitationReport[];
  commits: Report["commits"];
  /** The groups that are not open. */
  groups: StoredGroup[];
  /** True if `--since` must not leave the document out, whatever the open citations depend on. */
  isAffected?: boolean;
}

export function remainderOf(
  citations: CitationReport[],
  commits: Report["commits"],
  groups: StoredGroup[],
  stale: ReadonlySet<StoredGroup>,
): Remainder {
  const open = [...stale].flatMap((group) => group.citations).sort((a, b) => a - b);
  return { open, citations, commits, groups: groups.filter((group) => !stale.has(group)) };
}

/** The whole report of a document, from that of its open citations. */
export function completed(
  partial: DocumentReport,
  { open, citations }: Remainder,
  item: Examined,
): DocumentReport {
  if (!item.judged) return partial;
  const fresh = new Map(open.map((index, i) => [index, partial.citations[i]]));
  const report = { ...partial, citations: citations.map((citation, i) => fresh.get(i) ?? citation) };
  const findings = findingsIn(report).map((finding) => ({ ...finding, finding }));
  return {
    ...report,
    status: statusAmong(findings, report.citations),
    mendedBy: report.record ? undefined : mendingCommitOf(findings, item.document),
  };
}
