import { ORIGINS } from "../baseline/baseline.js";
import { checkIn } from "../check/check.js";
import type { CheckOptions } from "../check/options.js";
import { snippetsOf } from "../check/snippets.js";
import type { Examined } from "../check/stages.js";
import { Workspace } from "../check/workspace.js";
import type { CodeFile } from "../code/codebase.js";
import type { Lines } from "../java/source.js";
import { trackingOf } from "../judge/judge.js";
import type { Judged, View } from "../judge/verdict.js";
import { EXIT } from "../report/entries.js";
import type { CitationReport, FindingReport, Report } from "../report/schema.js";
import { inert, type Paint, renderSnippets } from "../report/terminal.js";
import { unique } from "../support/collections.js";
import { DriftError } from "../support/errors.js";
import { describeCommit, shortId } from "../support/words.js";
import { print, terminalPaint } from "./io.js";

export function explain(target: string, options: CheckOptions): Promise<number> {
  const [, path = target, line] = target.match(/^(.+?):(\d+)(?::\d+)?$/) ?? [];
  const paint = terminalPaint();
  return new Workspace({ ...options, paths: [path] }).use(async (workspace) => {
    const { report, examined } = await checkIn(workspace);
    const [[item], [document]] = [examined, report.documents];
    if (examined.length > 1) throw new DriftError(`${path} is a folder: name one document`);
    if (!item || !document)
      throw new DriftError(`${path} has \`drift: false\`, so nothing in it is taken as a citation`);
    const chosen = [...document.citations.entries()].filter(
      ([, citation]) => !line || (citation.line <= Number(line) && Number(line) <= citation.endLine),
    );
    const blocks = await Promise.all(
      chosen.map(([i, citation]) =>
        explainCitation(item, item.judged?.[i] as Judged, citation, report, paint),
      ),
    );
    print([
      `${paint.bold(inert(document.path))}  ${document.status}`,
      ...document.findings.map((finding) => `  ${findingLine(finding, report)}`),
      ...blocks.flatMap((block) => ["", ...block]),
      ...(blocks.length || document.status === "unverified"
        ? []
        : [`Nothing ${line ? `on line ${line}` : "in it"} was taken as a citation.`]),
    ]);
    return document.status === "unverified" ? EXIT.trouble : EXIT.clean;
  });
}

function findingLine({ severity, rule, message, commit }: FindingReport, { commits }: Report): string {
  return inert(
    `${severity} ${rule}: ${message}${commit ? `, caused by ${describeCommit(commit, commits[commit])}` : ""}`,
  );
}

const viewOfLines = (file: CodeFile, { line, endLine }: Lines): View => ({
  file,
  start: file.source.lineStart(line),
  end: file.source.lineStart(endLine + 1) - 1,
});

async function explainCitation(
  item: Examined,
  judged: Judged,
  citation: CitationReport,
  report: Report,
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
    const after = verdict.head && (await item.tracker?.codebase.fileAt(item.tracker.head, verdict.head.path));
    const snippets =
      "file" in resolution
        ? snippetsOf(
            viewOfLines(resolution.file, resolution.lines),
            after && verdict.head && viewOfLines(after, verdict.head),
          )
        : {};
    rows.push(
      ...note("baseline", `${shortId(baseline.snapshot.commit)}, ${ORIGINS[baseline.origin]}`),
      ...note("bound to", citation.base ? place(citation.base) : undefined),
      ...note("because", why),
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
async function commitsBetween({ tracker }: Examined, { citation, resolution }: Judged): Promise<string[]> {
  if (!tracker || (resolution.kind !== "code" && resolution.kind !== "symbol")) return [];
  if (tracker.head.blobAt(resolution.file.path) === resolution.file.blob) return [];
  const { repository } = tracker.codebase;
  const versions = (await trackingOf(citation, resolution, tracker).history())?.versions;
  if (!versions)
    return [
      `unknown: ${repository.remote.isShallow ? "the history is shallow" : "no history leads from the baseline to the head"}, so only the two ends were compared`,
    ];
  const ids = unique(versions.flatMap(({ change }) => change?.commit ?? []));
  return Promise.all(ids.map(async (id) => describeCommit(id, await repository.commit(id))));
}
