import type { Baseline } from "../baseline/baseline.js";
import type { Citation, LineCitation } from "../documents/citation.js";
import { sentenceAround } from "../documents/text.js";
import type { CodeAnchor, Resolution } from "../resolve/anchor.js";
import type { Resolutions } from "../resolve/bind.js";
import { anchorLines } from "../resolve/cited-lines.js";
import type { Scope } from "../resolve/scope.js";
import { rangesIn } from "../support/range.js";
import { shareALine, whereaboutsOf } from "./whereabouts.js";

/** How far from a fence the line that says where it is from may stand. */
const CAPTION_LINES = 3;
const CAPTION_CHARACTERS = 600;

/**
 * A line number and the quote that goes with it cite one piece of code. When the quote has been brought up to date,
 * so has the number's passage; and a number that never fitted is known to belong where its quote stands.
 */
export async function followListings(resolutions: Resolutions, scope: Scope): Promise<void> {
  for (const [citation, resolution] of resolutions) {
    if (citation.kind !== "line" || (resolution.kind !== "code" && resolution.kind !== "wrong")) continue;
    for (const quote of quotesWith(citation, scope)) {
      const shown = resolutions.get(quote);
      if (shown?.kind !== "code" || shown.file.path !== resolution.file.path || shown.doubt) continue;
      const anchor =
        resolution.kind === "code"
          ? await renewed(citation, resolution, shown, scope)
          : corrected(citation, resolution.baseline, shown);
      if (anchor?.kind === "code") resolutions.set(citation, { ...anchor, doubt: resolution.doubt });
    }
  }
}

/** The quotes in a citation's sentence, and the fences that it is the caption of. */
function quotesWith(citation: LineCitation, { document: { citations, prose, text } }: Scope): Citation[] {
  const sentence = sentenceAround(prose, citation);
  const line = text.lineAt(citation.start);
  const around = { start: sentence.start, end: sentence.end + CAPTION_CHARACTERS };
  const above = citations.findLast((other) => other.end <= sentence.start && other.kind === "quote");
  return [...(above ? [above] : []), ...rangesIn(citations, around)].filter((other) => {
    if (other.kind !== "quote") return false;
    if (other.form === "inline") return sentence.start <= other.start && other.start < sentence.end;
    // The fence's own first and last lines stand between.
    const distance = Math.max(text.lineAt(other.start) - line, line - text.lineAt(other.end)) - 1;
    return distance <= CAPTION_LINES;
  });
}

async function renewed(
  citation: LineCitation,
  anchor: CodeAnchor,
  shown: CodeAnchor,
  { codebase: { repository }, context }: Scope,
): Promise<Resolution | undefined> {
  if (shown.file.blob === anchor.file.blob || shown.baseline.origin === "parent") return undefined;
  // The head is asked last, since cached bindings hold only while it gives the same answers.
  if (context.head.blobAt(anchor.file.path) === anchor.file.blob) return undefined;
  const { lines, isIntact } = whereaboutsOf(anchor, shown.file);
  // A quote of lines that did not change says nothing of those that did.
  const showsChange = !whereaboutsOf(shown, anchor.file).isIntact;
  if (isIntact || !showsChange || lines.endLine < lines.line || !shareALine(lines, shown.lines))
    return undefined;
  const timeOf = async ({ snapshot }: Baseline): Promise<number> =>
    snapshot === context.head ? Number.POSITIVE_INFINITY : (await repository.commit(snapshot.commit)).time;
  const [then, now] = [anchor.baseline.snapshot.commit, shown.baseline.snapshot.commit];
  const [was, is] = await Promise.all([timeOf(anchor.baseline), timeOf(shown.baseline)]);
  const isNewer = was === is ? (await repository.commonAncestor([then, now])) === then : was < is;
  if (!isNewer) return undefined;
  const isInPlace = citation.line === citation.endLine && shareALine(citation, lines);
  const place = isInPlace ? { line: citation.line, endLine: citation.line } : lines;
  return anchorLines(shown.file, place, shown.baseline, "the quote that goes with it was brought up to date");
}

/** Only a range as long as its listing, or the number of a listing of one line, is sure to mean just those lines. */
function corrected(citation: LineCitation, baseline: Baseline, shown: CodeAnchor): Resolution | undefined {
  const { line, endLine } = shown.lines;
  const isSameLength = citation.endLine - citation.line === endLine - line;
  return isSameLength && baseline.snapshot === shown.baseline.snapshot
    ? anchorLines(shown.file, shown.lines, baseline, "the quote that goes with it stands on these lines")
    : undefined;
}
