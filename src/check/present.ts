import type { Text } from "../documents/text.js";
import type { Repository } from "../git/repository.js";
import type { Snapshot } from "../git/snapshot.js";
import type { Judged } from "../judge/verdict.js";
import type { CitationReport, DocumentReport, FindingReport, Report } from "../report/schema.js";
import type { Resolution } from "../resolve/anchor.js";
import { mapInTurns } from "../support/batch.js";
import { groupBy, memoizedPair, sortedRecord } from "../support/collections.js";
import { relativePath } from "../support/paths.js";
import type { Range } from "../support/range.js";
import { clipped } from "../support/words.js";
import type { Assessed, AssessedFinding } from "./assess.js";
import { fingerprintOf } from "./fingerprint.js";
import { snippetsOf } from "./snippets.js";
import type { DocumentFinding, Examined } from "./stages.js";
import type { Workspace } from "./workspace.js";

const CODE_LINES = 4;
const CODE_CHARACTERS = 600;

/** Turns assessed documents into the report. */
export async function present(all: Assessed[], { config, cwd }: Workspace): Promise<Report> {
  const commits = new Map<string, Report["commits"][string]>();
  const rules = new Map<string, Report["rules"][string]>();
  const codeFacts = memoizedPair(({ root, remote }: Repository, head: Snapshot) => ({
    folder: relativePath(cwd, root) || ".",
    shallow: remote.isShallow,
    revision: head.commit,
  }));

  const reportFinding = async (item: Examined, assessed: AssessedFinding): Promise<FindingReport> => {
    const { finding, severity, owner, commit, isPreexisting } = assessed;
    const { rule, message } = finding;
    if (commit && item.context) {
      const { author, date, subject } = await item.context.codebase.repository.commit(commit);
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
      fingerprint: fingerprintOf(item, assessed),
      commit,
      preexisting: isPreexisting || undefined,
      line: owner ? undefined : (item.document?.text.lineAt((finding as DocumentFinding).at) ?? 1),
      ...snippetsOf(finding.before, finding.after),
    };
  };

  const reportDocument = async (assessed: Assessed): Promise<DocumentReport> => {
    const { examined: item, status, recordReason, mendedBy } = assessed;
    const { document, context } = item;
    const findings = await Promise.all(assessed.findings.map((one) => reportFinding(item, one)));
    const byOwner = groupBy(findings, (_, i) => assessed.findings[i]?.owner);
    const heading = document?.blocks.headings[0];
    const title =
      document?.frontMatter?.title ?? (heading && document.text.slice(heading).replace(/^#+\s*|\n.*/g, ""));
    return {
      path: item.path,
      status,
      title: title && clipped(title, 200),
      topic: document?.frontMatter?.topic,
      pinned: !!document?.frontMatter?.pin,
      resolvedIn: document?.frontMatter?.resolvedIn,
      record: recordReason,
      mendedBy,
      code: context && codeFacts(context.codebase.repository, context.head),
      findings: byOwner.get(undefined) ?? [],
      citations:
        item.judged?.map((judged) => reportCitation(item.document.text, judged, byOwner.get(judged) ?? [])) ??
        [],
    };
  };

  const documents = await mapInTurns(all, reportDocument);
  return { schemaVersion: 1, documents, commits: sortedRecord(commits), rules: sortedRecord(rules) };
}

function reportCitation(
  text: Text,
  { citation, resolution, verdict }: Judged,
  findings: FindingReport[],
): CitationReport {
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
