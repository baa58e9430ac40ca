import type { Text } from "../documents/text.js";
import type { Repository } from "../git/repository.js";
import type { Snapshot } from "../git/snapshot.js";
import type { Judged } from "../judge/judge.js";
import type { Finding } from "../judge/verdict.js";
import type { CitationReport, DocumentReport, FindingReport, Report } from "../report/schema.js";
import type { Resolution } from "../resolve/anchor.js";
import { mapInTurns } from "../support/batch.js";
import { groupBy, memoizedPair, sortedRecord } from "../support/collections.js";
import { DriftError } from "../support/errors.js";
import { relativePath } from "../support/paths.js";
import type { Range } from "../support/range.js";
import { clipped } from "../support/words.js";
import { UNVERIFYING } from "./config.js";
import type { DocumentFinding, Examined } from "./examine.js";
import { fingerprintOf } from "./fingerprint.js";
import { type Graded, grade } from "./severity.js";
import { snippetsOf } from "./snippets.js";
import type { Workspace } from "./workspace.js";

const CODE_LINES = 4;
const CODE_CHARACTERS = 600;

/** Turns what was examined into the report, and names the commit behind each new error. */
export async function present(
  examined: Examined[],
  workspace: Workspace,
  preexisting: Set<Finding>,
): Promise<Report> {
  const { config, options, cwd } = workspace;
  const commits = new Map<string, Report["commits"][string]>();
  const rules = new Map<string, Report["rules"][string]>();
  const codeFacts = memoizedPair(({ root, remote }: Repository, head: Snapshot) => ({
    folder: relativePath(cwd, root) || ".",
    shallow: remote.isShallow,
    revision: head.commit,
  }));
  let done = 0;

  const reportFinding = async (item: Examined, graded: Graded): Promise<FindingReport> => {
    const { finding, severity, owner } = graded;
    const { rule, message } = finding;
    const isOld = preexisting.has(finding);
    const commit = severity === "error" && !isOld ? await causeOf(finding) : undefined;
    if (commit && item.subject) {
      const { author, date, subject } = await item.subject.codebase.repository.commit(commit);
      commits.set(commit, { author, date, subject });
    }
    rules.set(rule, {
      message: config.rules.get(rule)?.message ?? "",
      help: config.rules.get(rule)?.help ?? "",
    });
    return {
      rule,
      severity,
      message,
      fingerprint: fingerprintOf(item, graded),
      commit,
      preexisting: isOld || undefined,
      line: owner ? undefined : (item.document?.text.lineAt((finding as DocumentFinding).at) ?? 1),
      ...snippetsOf(finding.before, finding.after),
    };
  };

  const reportDocument = async (item: Examined): Promise<DocumentReport> => {
    const { document, subject } = item;
    const graded = grade(item, config);
    const findings = await Promise.all(graded.map((one) => reportFinding(item, one)));
    const byOwner = groupBy(findings.keys(), (i) => graded[i]?.owner);
    const findingsOf = (owner: Judged | undefined): FindingReport[] =>
      (byOwner.get(owner) ?? []).map((i) => findings[i] as FindingReport);
    const citations = item.judged.map((judged) => reportCitation(item, judged, findingsOf(judged)));
    const heading = document?.blocks.headings[0];
    const title =
      document?.frontMatter?.title ?? (heading && document.text.slice(heading).replace(/^#+\s*|\n.*/g, ""));
    options.onProgress?.({ step: "finding causes", done: ++done, total: examined.length });
    return {
      path: item.path,
      status: item.bindings && !item.tracker ? "unaffected" : statusOf(findings, citations),
      title: title && clipped(title, 200),
      topic: document?.frontMatter?.topic,
      pinned: !!document?.frontMatter?.pin,
      resolvedIn: document?.frontMatter?.resolvedIn,
      code: subject && codeFacts(subject.codebase.repository, subject.head),
      findings: findingsOf(undefined),
      citations,
    };
  };

  const documents = await mapInTurns(examined, reportDocument);
  return { schemaVersion: 1, documents, commits: sortedRecord(commits), rules: sortedRecord(rules) };
}

/** A verdict stands even if the history behind it cannot be read. */
async function causeOf(finding: Finding): Promise<string | undefined> {
  try {
    return await finding.findCause?.();
  } catch (error) {
    if (error instanceof DriftError) return undefined;
    throw error;
  }
}

function statusOf(findings: FindingReport[], citations: CitationReport[]): DocumentReport["status"] {
  const errors = findings.filter(({ severity }) => severity === "error");
  if (errors.some(({ rule }) => UNVERIFYING.has(rule))) return "unverified";
  if (errors.length) return "drifted";
  if (citations.every(({ status }) => status === "unresolved")) return "unchecked";
  return findings.some(({ rule }) => rule === "line-moved") ? "moved" : "fresh";
}

function reportCitation(
  { document }: Examined,
  { citation, resolution, verdict }: Judged,
  findings: FindingReport[],
): CitationReport {
  const text = (document as NonNullable<typeof document>).text;
  const [start, end] = [text.positionOf(citation.start), text.positionOf(citation.end)];
  return {
    kind: citation.kind,
    status: verdict.status,
    line: start.line,
    column: start.column,
    endLine: end.line,
    endColumn: end.column,
    text: writtenAs(citation, text),
    reason: resolution.kind === "unresolved" ? resolution.why : undefined,
    base: baseOf(resolution),
    head: verdict.head ?? null,
    findings,
  };
}

/** The first line of a citation; of a link, its text. */
export function writtenAs({ start, end }: Range, text: Text): string {
  const written = text.slice({ start, end: Math.min(end, start + 400) });
  return clipped(
    written
      .trim()
      .replace(/\n[\s\S]*/, " …")
      .replace(/^\[(.+)\]\(.*/, "$1"),
    120,
  );
}

function baseOf(resolution: Resolution): CitationReport["base"] {
  if (resolution.kind === "unresolved") return null;
  const revision = resolution.baseline.snapshot.commit;
  if (resolution.kind === "path") return { revision, path: resolution.path, line: 1, endLine: 1 };
  const { file, lines } = resolution;
  const { source } = file;
  const end = Math.min(
    source.lineStart(Math.min(lines.endLine + 1, lines.line + CODE_LINES)) - 1,
    source.lineStart(lines.line) + CODE_CHARACTERS,
  );
  return {
    revision,
    path: file.path,
    line: lines.line,
    endLine: lines.endLine,
    code: source.text.slice(source.lineStart(lines.line), end).toWellFormed(),
  };
}
