import type { CodeFile } from "../../code/codebase.js";
import { isBrace } from "../../java/boundaries.js";
import type { Lines } from "../../java/source.js";
import type { CodeAnchor } from "../../resolve/anchor.js";
import { citedCharacters } from "../../resolve/match.js";
import { hull, type Range } from "../../support/range.js";
import type { Verdict, View } from "../verdict.js";

export const viewOfLines = ({ file, lines }: { file: CodeFile; lines: Lines }): View => ({
  file,
  start: file.source.lineStart(lines.line),
  end: file.source.lineStart(lines.endLine + 1) - 1,
});

export function citedView({ file, runs, comments }: CodeAnchor): View {
  const { source } = file;
  return {
    file,
    ...(hull([
      ...runs.map((run) => source.charactersOf(run)),
      ...comments.map((cited) => citedCharacters(source, cited)),
    ]) as Range),
  };
}

/** Where cited characters stand now, with as many blank or comment lines at either end as the citation took in. */
export function placeAt(
  anchor: CodeAnchor,
  { path, source: after }: CodeFile,
  characters: Range,
): Pick<Verdict, "head" | "status"> {
  const before = anchor.file.source;
  const cited = citedView(anchor);
  const reach = (from: number, step: number, most: number): number => {
    let line = from;
    const isSpare = (next: number): boolean => {
      const { start, end } = after.tokensOn({ line: next, endLine: next });
      return next >= 1 && next <= after.lineCount && end - start <= Number(isBrace(after, start));
    };
    while (Math.abs(line - from) < most && isSpare(line + step)) line += step;
    return line;
  };
  const line = reach(after.lineAt(characters.start), -1, before.lineAt(cited.start) - anchor.lines.line);
  const endLine = reach(
    after.lineAt(characters.end - 1),
    1,
    anchor.lines.endLine - before.lineAt(cited.end - 1),
  );
  const isInPlace =
    path === anchor.file.path && line === anchor.lines.line && endLine === anchor.lines.endLine;
  return { head: { path, line, endLine }, status: isInPlace ? "fresh" : "moved" };
}
