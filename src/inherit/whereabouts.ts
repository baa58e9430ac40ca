import type { CodeFile } from "../code/codebase.js";
import type { Lines, Source } from "../java/source.js";
import type { CodeAnchor } from "../resolve/anchor.js";
import { derivedPair } from "../support/memo.js";
import { squeezed } from "../support/words.js";
import { alignWords } from "../track/pairing.js";

/** Where cited lines stand in another version of their file, by a diff of lines. That needs no parser and no history. */
export interface Whereabouts {
  /** If they changed, all that took their place. If nothing did, it ends before it starts. */
  lines: Lines;
  isIntact: boolean;
  /** The numbers that the first line may have had between the two versions, with only some of the edits made. */
  passing: Lines;
}

const linesOf = (source: Source): string[] => source.text.split("\n").map(squeezed);

const alignmentOf = derivedPair((before: Source, after: Source) =>
  alignWords(linesOf(before), linesOf(after)),
);

export const textOn = (source: Source, { line, endLine }: Lines): string =>
  source.text.slice(source.lineStart(line), source.lineStart(endLine + 1));

export const haveSameText = (
  a: Pick<CodeAnchor, "file" | "lines">,
  b: Pick<CodeAnchor, "file" | "lines">,
): boolean => squeezed(textOn(a.file.source, a.lines)) === squeezed(textOn(b.file.source, b.lines));

export const shareALine = (a: Lines, b: Lines): boolean => a.line <= b.endLine && b.line <= a.endLine;

export function whereaboutsOf(anchor: CodeAnchor, file: CodeFile): Whereabouts {
  if (anchor.file.blob === file.blob) {
    const { lines } = anchor;
    return { lines, isIntact: true, passing: { line: lines.line, endLine: lines.line } };
  }
  const place = whereaboutsAmong(
    alignmentOf(anchor.file.source, file.source),
    anchor.lines,
    file.source.lineCount,
  );
  const { lines } = place;
  return { ...place, isIntact: lines.line <= lines.endLine && haveSameText(anchor, { file, lines }) };
}

/** `images` has, for each old line, the index of the same line in the new text, or -1. */
export function whereaboutsAmong(
  images: Int32Array,
  cited: Lines,
  lineCount: number,
): Omit<Whereabouts, "isIntact"> {
  const [first = -1, last = -1] = [images[cited.line - 1], images[cited.endLine - 1]];
  const keptAbove = images.subarray(0, cited.line - 1).filter((image) => image >= 0);
  const below = images.subarray(cited.endLine).find((image) => image >= 0) ?? lineCount;
  const line = (first < 0 ? (keptAbove.at(-1) ?? -1) + 1 : first) + 1;
  const endLine = last < 0 ? below : last + 1;
  const added = (first < 0 ? Math.max(line, endLine) : line) - 1 - keptAbove.length;
  return { lines: { line, endLine }, passing: { line: keptAbove.length + 1, endLine: cited.line + added } };
}
