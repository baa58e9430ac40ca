import { ORIGINS } from "../baseline/baseline.js";
import type { Checked } from "../check/check.js";
import type { Config } from "../check/config.js";
import { pastReasonOf } from "../check/severity.js";
import { snippetsOf } from "../check/snippets.js";
import type { FollowedDocument } from "../check/stages.js";
import type { Lines } from "../java/source.js";
import { viewOfLines } from "../judge/compare/place.js";
import { trackCode } from "../judge/follow/code.js";
import { trackName } from "../judge/follow/name.js";
import type { Judged } from "../judge/verdict.js";
import type { CitationReport, FindingReport, Report } from "../report/schema.js";
import { inert, type Paint, renderSnippets } from "../report/terminal.js";
import { DriftError } from "../support/errors.js";
import { describeCommit, shortId } from "../support/words.js";
import { coverageLines } from "./coverage.js";

/** A document, or one line of it. */
export interface DocumentTarget {
  path: string;
  line: number | undefined;
}

export function parseDocumentTarget(target: string): DocumentTarget {
  const [, path = target, line] = target.match(/^(.+?):(\d+)(?::\d+)?$/) ?? [];
  return { path, line: line ? Number(line) : undefined };
}

/** How each citation was bound, and what became of it. `checked` is a check of that document alone. */
export async function explainDocument(
  { report, examined }: Checked,
  { path, line }: DocumentTarget,
  config: Config,
  paint: Paint,
): Promise<string[]> {
  const [[item], [document]] = [examined, report.documents];
  if (examined.length > 1) throw new DriftError(`${path} is a folder: name one document`);
  if (!item || !document)
    throw new DriftError(`${path} has \`drift: false\`, so nothing in it is taken as a citation`);
  const blocks = await Promise.all(
    item.judged?.flatMap((judged, i) => {
      const citation = document.citations[i] as CitationReport;
      if (line && (line < citation.line || citation.endLine < line)) return [];
      return explainCitation(item, judged, citation, report, pastReasonOf(judged, item, config), paint);
    }) ?? [],
  );
  const isEmpty = !blocks.length && document.status !== "unverified";
  return [
    `${paint.bold(inert(document.path))}  ${document.status}`,
    ...(document.record
      ? [`  It is a text about the past, and gets only notices: ${inert(document.record)}.`]
      : []),
    ...document.findings.map((finding) => `  ${findingLine(finding, report)}`),
    ...blocks.flatMap((block) => ["", ...block]),
    ...(isEmpty ? [`Nothing ${line ? `on line ${line}` : "in it"} was taken as a citation.`] : []),
    ...(item.judged && !line ? coverageLines(item, paint) : []),
  ];
}

function findingLine({ severity, rule, message, commit }: FindingReport, { commits }: Report): string {
  return inert(
    `${severity} ${rule}: ${message}${commit ? `, caused by ${describeCommit(commit, commits[commit])}` : ""}`,
  );
}

async function explainCitation(
  item: FollowedDocument,
  judged: Judged,
  citation: CitationReport,
  report: Report,
  pastReason: string | undefined,
  paint: Paint,
): Promise<string[]> {
  const { resolution, verdict } = judged;
  const note = (label: string, text: string | undefined): string[] =>
    text ? [`${paint.dim(label.padEnd(9))}${inert(text)}`] : [];
  const place = ({ path, line, endLine }: Lines & { path: string }): string =>
    `${path}:${line}${endLine > line ? `-${endLine}` : ""}`;
  const rows: string[] = [];
  if (resolution.kind === "unresolved")
    rows.push(...note("because", resolution.why), ...note("nearest", await resolution.nearest?.()));
  else {
    const { baseline, why } = resolution;
    const after = verdict.head && (await item.tracker.codebase.fileAt(item.tracker.head, verdict.head.path));
    const snippets =
      "file" in resolution
        ? snippetsOf(
            viewOfLines(resolution),
            after && verdict.head && viewOfLines({ file: after, lines: verdict.head }),
          )
        : {};
    rows.push(
      ...note("baseline", `${shortId(baseline.snapshot.commit)}, ${ORIGINS[baseline.origin]}`),
      ...note("bound to", citation.base ? place(citation.base) : undefined),
      ...note("because", why),
      ...note("doubt", "doubt" in resolution ? resolution.doubt : undefined),
      ...note("past", pastReason),
      ...note("now at", verdict.head && place(verdict.head)),
      ...renderSnippets(snippets.before, verdict.status === "fresh" ? undefined : snippets.after, paint),
      ...(await commitsBetween(item, judged)).flatMap((commit, i) => note(i ? "" : "commits", commit)),
    );
  }
  rows.push(...citation.findings.map((finding) => findingLine(finding, report)));
  return [
    `${inert(item.path)}:${citation.line}:${citation.column}  ${citation.kind}  ${paint.bold(citation.status)}  ${inert(citation.text)}`,
    ...rows.map((row) => `  ${row}`),
  ];
}

/** The commits that touched the cited code or the member around it, oldest first. */
async function commitsBetween(
  { tracker }: FollowedDocument,
  { citation, resolution }: Judged,
): Promise<string[]> {
  if (resolution.kind !== "code" && resolution.kind !== "symbol") return [];
  if (tracker.head.blobAt(resolution.file.path) === resolution.file.blob) return [];
  const { repository } = tracker.codebase;
  const tracked =
    resolution.kind === "code" ? trackCode(resolution, tracker) : trackName(resolution, citation, tracker);
  const commits = await tracked.commits();
  if (commits) return Promise.all(commits.map(async (id) => describeCommit(id, await repository.commit(id))));
  const cause = repository.remote.isShallow
    ? "the history is shallow"
    : "no history leads from the baseline to the head";
  return [`unknown: ${cause}, so only the two ends were compared`];
}
