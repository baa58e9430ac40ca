import type { Baseline } from "../baseline/baseline.js";
import type { CodeFile } from "../code/codebase.js";
import type { FileName, LineCitation } from "../documents/citation.js";
import { best } from "../support/collections.js";
import { fileName } from "../support/paths.js";
import { type Resolution, type Unresolved, unresolved } from "./anchor.js";
import { anchorLines } from "./cited-lines.js";
import { fitOf } from "./fit.js";
import { ownersOf } from "./line-owners.js";
import { pathsFor } from "./paths.js";
import type { Scope } from "./scope.js";

/** Generated wikis end their ranges a line past the end, and people round up. */
const OVERRUN = 2;

export async function resolveLine(
  citation: LineCitation,
  baseline: Baseline,
  scope: Scope,
): Promise<Resolution> {
  const [stated] = citation.names;
  const owners = stated
    ? [{ name: stated, why: "it names this file", isCertain: stated.form !== "type", needsWitness: false }]
    : ownersOf(citation, scope);
  let failure: Resolution | undefined;
  for (const { name, why, isCertain, needsWitness } of owners) {
    if (!name) return failure ?? unresolved("foreign", "it belongs to a file that is not Java");
    const file = await fileFor(name, citation, baseline, scope);
    const result = "kind" in file ? file : linesIn(file, citation, baseline, scope, why, isCertain);
    const isConfirmed =
      result.kind === "code" && (!needsWitness || fitOf(citation, result.file, scope.document).score >= 1);
    if (
      isConfirmed ||
      isCertain ||
      (result.kind === "unresolved" && result.cause === "ambiguous" && !needsWitness)
    )
      return result;
    if (!needsWitness) failure ??= result;
  }
  // `Redis:6379` is a port.
  if (stated?.form === "type" && failure?.kind === "unresolved" && failure.cause === "absent")
    return unresolved("foreign", failure.why);
  return failure ?? unresolved("unfit", "no file is named with it or above it");
}

async function fileFor(
  name: FileName,
  citation: LineCitation,
  { snapshot }: Baseline,
  scope: Scope,
): Promise<CodeFile | Unresolved> {
  const files = await scope.codebase.filesAt(snapshot, pathsFor(name, snapshot, scope.documentPath));
  if (!files.length) return unresolved("absent", `there is no ${fileName(name.path)} at its baseline`);
  const score = (file: CodeFile): number =>
    citation.line > file.source.lineCount ? -1 : Math.floor(fitOf(citation, file, scope.document).score);
  return scope.choose(files.length > 1 ? best(files, score) : files, citation);
}

function linesIn(
  file: CodeFile,
  citation: LineCitation,
  baseline: Baseline,
  scope: Scope,
  why: string,
  isCertain: boolean,
): Resolution {
  const { lineCount } = file.source;
  const lines = { line: Math.min(citation.line, lineCount), endLine: Math.min(citation.endLine, lineCount) };
  const name = fileName(file.path);
  // If the file is only a guess, what does not fit it was likely never meant for it.
  const wrong = (fault: string): Resolution =>
    isCertain ? { kind: "wrong", baseline, file, lines, why: fault } : unresolved("unfit", fault);
  if (citation.line > lineCount + OVERRUN) return wrong(`${name} has only ${lineCount} lines`);
  if (citation.line > lineCount) return unresolved("unfit", `${name} ends at line ${lineCount}`);
  // A stated baseline is the author's word. One from history is an inference, which the text must bear out.
  const isInferred = !["pin", "permalink", "substitute"].includes(baseline.origin);
  const contradiction = isInferred && fitOf(citation, file, scope.document).contradiction;
  if (contradiction) return wrong(`${contradiction} of ${name}, not on line ${citation.line}`);
  return anchorLines(file, lines, baseline, why);
}
