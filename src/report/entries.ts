import { posix } from "node:path";
import { SEVERITIES } from "../rules/catalog.js";
import { groupBy, unique, uniqueBy } from "../support/collections.js";
import { fileName } from "../support/paths.js";
import { listed, shortId } from "../support/words.js";
import type { CitationReport, DocumentReport, FindingReport, Report, Sentence } from "./schema.js";

/** One finding, and every citation of its document that shares it. */
export interface Entry {
  document: DocumentReport;
  finding: FindingReport;
  /** Empty for a finding of the whole document. */
  citations: CitationReport[];
  /** The sentences that it bears on, each once. */
  sentences: Sentence[];
  /** The same for findings that say the same about the same code, in whichever document. */
  cause: string;
  line: number;
  column: number;
}

function causeOf(finding: FindingReport, citation?: CitationReport): string {
  const { rule, severity, message, preexisting, before, commit, fingerprint } = finding;
  const base = citation?.base;
  // A commit that takes code out of a file is one cause, whichever parts of it are cited.
  if (rule === "code-removed" && commit && base)
    return [rule, severity, message, commit, fileName(base.path)].join("\n");
  // Where a report withholds the code, only the fingerprint tells two changes apart.
  const code = before
    ? [before.path, before.lines[0]?.number]
    : base
      ? [base.path, base.line]
      : [citation && fingerprint];
  return [rule, severity, message, preexisting, ...code].join("\n");
}

/** Front matter and captions repeat what the body says, so they are shown only where it is silent. */
function sentencesOf(findings: FindingReport[]): Sentence[] {
  const all = uniqueBy(
    findings.flatMap(({ sentence }) => sentence ?? []),
    ({ text }) => text,
  );
  return all.every(({ aside }) => aside) ? all : all.filter(({ aside }) => !aside);
}

export function entriesOf(document: DocumentReport): Entry[] {
  const entryOf = (findings: FindingReport[], citations: CitationReport[]): Entry => {
    const [finding, citation] = [findings[0] as FindingReport, citations[0]];
    return {
      document,
      finding,
      citations,
      sentences: sentencesOf(findings),
      cause: causeOf(finding, citation),
      line: citation?.line ?? finding.line ?? 1,
      column: citation?.column ?? 1,
    };
  };
  const cited = document.citations.flatMap((citation) =>
    citation.findings.map((finding) => ({ citation, finding })),
  );
  const shared = groupBy(cited, ({ finding, citation }) => causeOf(finding, citation));
  return [
    ...document.findings.map((finding) => entryOf([finding], [])),
    ...[...shared.values()].map((group) =>
      entryOf(
        group.map(({ finding }) => finding),
        group.map(({ citation }) => citation),
      ),
    ),
  ];
}

const MOST_OTHER_LINES = 8;

/** "lines 12 and 40", if the document cites the same code there too. */
export function otherLines({ citations }: Entry): string | undefined {
  const lines = unique(citations.map(({ line }) => String(line))).slice(1);
  return lines.length
    ? `${lines.length > 1 ? "lines" : "line"} ${listed(lines, MOST_OTHER_LINES)}`
    : undefined;
}

export const allEntries = (report: Pick<Report, "documents">): Entry[] => report.documents.flatMap(entriesOf);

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

/** Where a finding's code was: at the first changed line, if that is known. */
export function basePlace({
  finding: { before },
  citations: [citation],
}: Entry): { path: string; line: number } | undefined {
  const line = before?.lines.find(({ marks }) => marks.length) ?? before?.lines[0];
  return before && line ? { path: before.path, line: line.number } : (citation?.base ?? undefined);
}

/** A path of the code, from the current folder. */
export const codePath = (document: DocumentReport, path: string): string =>
  posix.join(document.code?.folder ?? ".", path);

/** A finding as plain text, for the formats that have one field for it. */
export function describeEntry({ document, finding: { message }, sentences: [sentence] }: Entry): string {
  return [
    message,
    sentence && `Line ${sentence.line} says: “${sentence.text}”`,
    isMended(document) && `The defect may have been mended by ${shortId(document.mendedBy ?? "")}`,
    document.status === "suspect" && "The document is suspect",
  ]
    .filter(Boolean)
    .join(". ");
}
