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
  // Here lines count from 0.
  const images = alignmentOf(anchor.file.source, file.source);
  const [first, last] = [anchor.lines.line - 1, anchor.lines.endLine - 1];
  const keptAbove = images.subarray(0, first).filter((image) => image >= 0);
  const imageOf = (index: number): number | undefined =>
    (images[index] ?? -1) < 0 ? undefined : images[index];
  const below = images.subarray(last + 1).find((image) => image >= 0) ?? file.source.lineCount;
  const lines = {
    line: (imageOf(first) ?? (keptAbove.at(-1) ?? -1) + 1) + 1,
    endLine: (imageOf(last) ?? below - 1) + 1,
  };
  const added =
    lines.line - 1 - keptAbove.length + (imageOf(first) === undefined ? lines.endLine - lines.line : 0);
  return {
    lines,
    isIntact: lines.line <= lines.endLine && haveSameText(anchor, { file, lines }),
    passing: { line: keptAbove.length + 1, endLine: anchor.lines.line + Math.max(0, added) },
  };
}
