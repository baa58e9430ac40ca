import { type DocumentContext, pathAmongCode } from "../../baseline/baseline.js";
import { type FileName, fileNamesOf, statedLine } from "../../documents/citation.js";
import type { Lines } from "../../java/source.js";
import type { Binding } from "../../resolve/bind.js";
import { fitsPath } from "../../resolve/paths.js";
import { fileName } from "../../support/paths.js";
import type { RuleModule } from "../rule.js";
import type { Judged } from "../verdict.js";

export const lineMoved: RuleModule = {
  onCitations: (judged, { context }) =>
    judged.flatMap((owner) => {
      const message = moveOf(owner, context);
      return message ? { owner, message } : [];
    }),
};

/** The spellings of a citation's file that are not true of where the code is now. */
export function staleNames(
  { citation, resolution }: Binding,
  headPath: string,
  context: DocumentContext,
): FileName[] {
  if (!("file" in resolution) || headPath === resolution.file.path) return [];
  return fileNamesOf(citation).filter((name) => !fitsPath(name, headPath, pathAmongCode(context)));
}

function moveOf(judged: Judged, context: DocumentContext): string | undefined {
  const { citation, resolution, verdict } = judged;
  const { head, status, findings } = verdict;
  // Where the text must be edited anyway, its numbers are not worth a second finding.
  const isStatedChange =
    status === "changed" &&
    findings.some(({ rule, relation = "stated" }) => relation === "stated" && rule !== "stale-javadoc");
  if (!head || isStatedChange || !("file" in resolution)) return undefined;
  const line = statedLine(citation);
  const isRange = citation.kind === "line" && citation.endLine > citation.line;
  const shown = (lines: Lines): string => (isRange ? `${lines.line}-${lines.endLine}` : `${lines.line}`);

  const isInOtherFile =
    citation.kind === "line" &&
    !citation.names.length &&
    fileName(head.path) !== fileName(resolution.file.path);
  if (isInOtherFile || staleNames(judged, head.path, context).length)
    return `the code moved to ${head.path}${line ? `:${shown(head)}` : ""}`;
  if (line === undefined) return undefined;
  const written = { line, endLine: isRange ? citation.endLine : line };
  // An end that was written past the end of the file is right for as long as the code stays in place.
  const isOverrun =
    written.endLine > resolution.file.source.lineCount &&
    shown(head) === shown({ ...resolution.lines, line });
  if (shown(head) === shown(written) || isOverrun) return undefined;
  return isRange ? `lines ${shown(written)} are now ${shown(head)}` : `line ${line} is now ${head.line}`;
}
