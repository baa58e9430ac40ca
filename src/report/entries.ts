import { posix } from "node:path";
import { isAtLeast, SEVERITIES, type Severity } from "../rules/catalog.js";
import { groupBy } from "../support/collections.js";
import { plural, shortId } from "../support/words.js";
import type { CitationReport, DocumentReport, FindingReport, Report } from "./schema.js";

/** One finding, and every citation of its document that shares it. */
export interface Entry {
  document: DocumentReport;
  finding: FindingReport;
  /** Empty for a finding of the whole document. */
  citations: CitationReport[];
  line: number;
  column: number;
}

export function entriesOf(document: DocumentReport): Entry[] {
  const cited = document.citations.flatMap((citation) =>
    citation.findings.map((finding) => ({ citation, finding })),
  );
  const shared = groupBy(
    cited,
    ({ citation: { base }, finding: { rule, severity, message, preexisting, before } }) =>
      [rule, severity, message, preexisting, base?.path, before ? before.lines[0]?.number : base?.line].join(
        "\n",
      ),
  );
  return [
    ...document.findings.map((finding) => ({
      document,
      finding,
      citations: [],
      line: finding.line ?? 1,
      column: 1,
    })),
    ...[...shared.values()].map((group) => {
      const [{ citation, finding }] = group as [(typeof group)[number]];
      return {
        document,
        finding,
        citations: group.map((one) => one.citation),
        line: citation.line,
        column: citation.column,
      };
    }),
  ];
}

export const allEntries = (report: Report): Entry[] => report.documents.flatMap(entriesOf);

export const isMove = ({ finding }: Entry): boolean => finding.rule === "line-moved";

export const isMended = ({ mendedBy, resolvedIn }: DocumentReport): boolean => !!mendedBy && !resolvedIn;

export const worstFirst = (entries: Entry[]): Entry[] =>
  entries.toSorted((a, b) => SEVERITIES.indexOf(a.finding.severity) - SEVERITIES.indexOf(b.finding.severity));

/** Where a finding's code is at the head: at the first changed token, if that is known. */
export function headPlace({
  finding: { after },
  citations: [citation],
}: Entry): { path: string; line: number; column: number } | undefined {
  const marked = after?.lines.find(({ marks }) => marks.length);
  const line = marked ?? after?.lines[0];
  if (after && line)
    return {
      path: after.path,
      line: line.number,
      column: marked ? (marked.skipped ?? 0) + (marked.marks[0]?.[0] ?? 0) + 1 : after.column,
    };
  return citation?.head ? { path: citation.head.path, line: citation.head.line, column: 1 } : undefined;
}

/** A path of the code, from the current folder. */
export const codePath = (document: DocumentReport, path: string): string =>
  posix.join(document.code?.folder ?? ".", path);

export interface Totals extends Record<Severity, number> {
  documents: number;
  drifted: number;
  /** Documents with an alarm and no error. */
  suspect: number;
  /** Documents whose defect may have been mended. They are among the drifted or the suspect ones too. */
  mended: number;
  /** Texts about the past, in which a change is only a notice. */
  records: number;
  unverified: number;
  unchecked: number;
  /** Documents that were not followed, because the change since `--since` cannot affect them. */
  unaffected: number;
  checked: number;
  unresolved: number;
  /** Errors and warnings that were already there at `--since`. The counts by severity leave them out. */
  preexisting: number;
}

export function totalsOf(report: Report, entries = allEntries(report)): Totals {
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
  return [
    `${plural(checked, "citation")} checked in ${plural(documents - unaffected, "document")}`,
    `${unresolved} unresolved`,
    unchecked && `${plural(unchecked, "document")} with nothing to check`,
    unaffected && `${plural(unaffected, "document")} left out as unaffected by this change`,
    notice && plural(notice, "notice"),
    preexisting && plural(preexisting, "older finding"),
  ]
    .filter(Boolean)
    .join(", ");
}

export const FAIL_LEVELS = ["error", "warning", "never"] as const;

export type FailLevel = (typeof FAIL_LEVELS)[number];

export const fails = ({ severity, preexisting }: FindingReport, level: FailLevel): boolean =>
  level !== "never" && !preexisting && isAtLeast(severity, level);

export const EXIT = { clean: 0, drift: 1, trouble: 2 } as const;

export function exitCodeOf(report: Report, level: FailLevel): number {
  const failing = (document: DocumentReport, at: FailLevel): boolean =>
    [document, ...document.citations].some(({ findings }) => findings.some((finding) => fails(finding, at)));
  if (report.documents.some((document) => document.status === "unverified" && failing(document, "error")))
    return EXIT.trouble;
  return report.documents.some((document) => failing(document, level)) ? EXIT.drift : EXIT.clean;
}

/** A finding as plain text, for the formats that have one field for it. */
export function describeEntry({ document, finding: { message, sentence } }: Entry): string {
  return [
    message,
    sentence && `Line ${sentence.line} says: “${sentence.text}”`,
    isMended(document) && `The defect may have been mended by ${shortId(document.mendedBy ?? "")}`,
  ]
    .filter(Boolean)
    .join(". ");
}
