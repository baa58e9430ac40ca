import type { Baseline } from "../baseline/baseline.js";
import type { CodeFile } from "../code/codebase.js";
import type { FileName, LineCitation } from "../documents/citation.js";
import { best, only, unique } from "../support/collections.js";
import { fileName } from "../support/paths.js";
import { squeezed } from "../support/words.js";
import { type CodeAnchor, type Resolution, type Unresolved, unresolved } from "./anchor.js";
import { anchorLines } from "./cited-lines.js";
import { CONFIRMED, fitOf } from "./fit.js";
import { type Owner, ownersOf } from "./line-owners.js";
import { doubtAboutPath } from "./path-doubts.js";
import { nameFor, pathsFor, withoutBackups } from "./paths.js";
import type { Scope } from "./scope.js";
import { isAmongShownCode, mayCountListing, speaksOfListing } from "./shown-lines.js";

/** Generated wikis end their ranges a line past the end, and people round up. */
const OVERRUN = 2;
const OF_A_LISTING = "it may count the lines of a listing in the document";

export function resolveLine(citation: LineCitation, baseline: Baseline, scope: Scope): Promise<Resolution> {
  const [name] = citation.names;
  return name ? resolveStated(name, citation, baseline, scope) : resolveBare(citation, baseline, scope);
}

async function resolveStated(
  name: FileName,
  citation: LineCitation,
  baseline: Baseline,
  scope: Scope,
): Promise<Resolution> {
  const isType = name.form === "type";
  const owner: Owner = { name, why: "it names this file", certainty: isType ? "evident" : "stated" };
  const result = await linesOfOwner(name, owner, citation, baseline, scope);
  if (result.kind === "code")
    return doubting(
      result,
      citation.doubt ?? doubtAboutPath(name, result.file.path, citation, baseline.snapshot, scope),
    );
  // `Redis:6379` is a port.
  const isPort = isType && result.kind === "unresolved" && result.cause === "absent";
  return isPort ? unresolved("foreign", result.why) : result;
}

async function resolveBare(citation: LineCitation, baseline: Baseline, scope: Scope): Promise<Resolution> {
  const isOfListing = speaksOfListing(citation, scope) && !scope.rowNumbered(citation.line, citation);
  let failure: Resolution | undefined;
  for (const owner of ownersOf(citation, await filesInEvidence(citation, baseline, scope), scope)) {
    const { name, certainty } = owner;
    if (!name) return failure ?? unresolved("foreign", "it belongs to a file that is not Java");
    const result = await linesOfOwner(name, owner, citation, baseline, scope);
    if (result.kind === "code") {
      const weighed = weigh(result, owner, isOfListing, citation, scope);
      if (weighed) return weighed;
    } else if (certainty !== "possible") {
      if (isOfListing) return unresolved("foreign", OF_A_LISTING);
      if (certainty === "stated" || (result.kind === "unresolved" && result.cause === "ambiguous"))
        return result;
      failure ??= result;
    }
  }
  return failure ?? unresolved("unfit", "no file is named with it or above it");
}

/** Evidence may have been captured again at a later commit, so a row counts only if the baseline has its text there. */
async function filesInEvidence(
  { line }: LineCitation,
  { snapshot }: Baseline,
  scope: Scope,
): Promise<string[]> {
  const paths: string[] = [];
  for (const row of scope.evidenceAtLine(line)) {
    const files = await scope.codebase.filesAt(snapshot, pathsFor(nameFor(row.path), snapshot, undefined));
    const shown = squeezed(row.text).replace(/(?:\.{3}|…)$/, "");
    const file = only(files.filter(({ source }) => squeezed(source.lineText(line)).includes(shown)));
    if (file) paths.push(file.path);
  }
  return unique(paths);
}

/** What becomes of a bare number whose owner has such lines. Nothing, if the next owner is to be tried. */
function weigh(
  anchor: CodeAnchor,
  { certainty }: Owner,
  isOfListing: boolean,
  citation: LineCitation,
  scope: Scope,
): Resolution | undefined {
  const { file } = anchor;
  const isConfirmed = fitOf(citation, file, scope.document).score >= CONFIRMED;
  if (certainty === "possible" && !isConfirmed) return undefined;
  const isBorneOut = (): boolean => isConfirmed || isAmongShownCode(citation, file, scope);
  if (
    isOfListing ||
    (certainty !== "stated" &&
      !scope.rowNumbered(citation.line, citation) &&
      mayCountListing(citation, scope))
  )
    return isBorneOut()
      ? doubting(anchor, OF_A_LISTING)
      : unresolved(isOfListing ? "foreign" : "unfit", OF_A_LISTING);
  const guess =
    certainty === "likely" && !isBorneOut()
      ? `the text does not say that it is a line of ${fileName(file.path)}`
      : undefined;
  return doubting(anchor, citation.doubt ?? guess ?? scope.doubtAbout(file.path));
}

const doubting = (anchor: CodeAnchor, doubt: string | undefined): CodeAnchor =>
  doubt ? { ...anchor, doubt } : anchor;

async function linesOfOwner(
  name: FileName,
  { why, certainty }: Owner,
  citation: LineCitation,
  baseline: Baseline,
  scope: Scope,
): Promise<Resolution> {
  const file = await fileFor(name, citation, baseline, scope);
  if ("kind" in file) return file;
  const { lineCount } = file.source;
  const lines = { line: Math.min(citation.line, lineCount), endLine: Math.min(citation.endLine, lineCount) };
  const title = fileName(file.path);
  // If the file is only a guess, what does not fit it was likely never meant for it.
  const wrong = (fault: string): Resolution =>
    certainty === "stated" && !citation.doubt
      ? { kind: "wrong", baseline, file, lines, why: fault }
      : unresolved("unfit", fault);
  if (citation.line > lineCount + OVERRUN) return wrong(`${title} has only ${lineCount} lines`);
  if (citation.line > lineCount) return unresolved("unfit", `${title} ends at line ${lineCount}`);
  // A stated baseline is the author's word. One from history is an inference, which the text must bear out.
  const isInferred = !["pin", "permalink", "substitute"].includes(baseline.origin);
  const elsewhere = isInferred ? fitOf(citation, file, scope.document).elsewhere : undefined;
  const fault = `${elsewhere?.message} of ${title}, not on line ${citation.line}`;
  if (elsewhere?.bond === "tied") return wrong(fault);
  const anchor = anchorLines(file, lines, baseline, why);
  return anchor.kind === "code" && elsewhere?.bond === "near" ? doubting(anchor, fault) : anchor;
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
  const originals = withoutBackups(files);
  return scope.choose(originals.length > 1 ? best(originals, score) : originals, citation);
}
