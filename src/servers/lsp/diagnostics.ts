import { join } from "node:path";
import { type Diagnostic, DiagnosticSeverity, type Location, Range } from "vscode-languageserver/node";
import { isUncommitted } from "../../git/working-tree.js";
import { codePlace } from "../../queries/code-place.js";
import { describeEntry, type Entry, headPlace, isMove } from "../../report/entries.js";
import type { CitationReport, FindingReport } from "../../report/schema.js";
import { describeCommit } from "../../support/words.js";
import type { OpenFiles } from "./open-files.js";
import type { Result } from "./results.js";

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  notice: DiagnosticSeverity.Hint,
} as const;

// The report counts from 1 and the protocol from 0. Both count UTF-16 units.
export const rangeOf = ({ line, column, endLine, endColumn }: CitationReport): Range =>
  Range.create(line - 1, column - 1, endLine - 1, endColumn - 1);

export const restOfLine = (line: number, column = 1): Range => Range.create(line - 1, column - 1, line, 0);

export const codeFileOf = ({ examined: { context } }: Result, path: string): string =>
  join(context?.codebase.repository.root ?? "", path);

const diagnostic = ({ rule, severity }: FindingReport, range: Range, message: string): Diagnostic => ({
  range,
  severity: SEVERITIES[severity],
  source: "drift",
  code: rule,
  message,
});

const related = (location: Location, message: string): Pick<Diagnostic, "relatedInformation"> => ({
  relatedInformation: [{ location, message }],
});

/** Every finding of a document, on each citation that has it. */
export function documentDiagnostics(result: Result, open: OpenFiles): Diagnostic[] {
  return result.entries.flatMap((entry) => {
    const { finding, citations, line } = entry;
    const { message, commit } = finding;
    const text = commit ? `${message}, caused by ${describeCommit(commit, result.commits[commit])}` : message;
    const code = headPlace(entry);
    const location = code && {
      uri: open.uriOf(codeFileOf(result, code.path)),
      range: restOfLine(code.line, code.column),
    };
    return (citations.length ? citations.map(rangeOf) : [restOfLine(line)]).map((range) => ({
      ...diagnostic(finding, range, text),
      ...(location && related(location, "The cited code")),
    }));
  });
}

/** What uncommitted edits do to a document, each on its line of the code. Drift that a commit caused is the document's business. */
export function codeDiagnostics(result: Result, open: OpenFiles): { file: string; diagnostic: Diagnostic }[] {
  const { context, file } = result.examined;
  const isByEdit = (entry: Entry): boolean =>
    entry.finding.severity !== "notice" && !entry.finding.commit && !isMove(entry);
  return result.entries.filter(isByEdit).flatMap((entry) => {
    const code = codePlace(entry);
    if (!code || !isUncommitted(context?.head.blobAt(code.path))) return [];
    const [citation] = entry.citations;
    const message = `${entry.document.path}:${entry.line} cites this code: ${describeEntry(entry)}`;
    const location = { uri: open.uriOf(file), range: citation ? rangeOf(citation) : restOfLine(entry.line) };
    return {
      file: codeFileOf(result, code.path),
      diagnostic: {
        ...diagnostic(entry.finding, restOfLine(code.line, code.column), message),
        ...related(location, "The citation"),
      },
    };
  });
}
