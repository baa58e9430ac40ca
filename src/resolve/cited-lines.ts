import type { Baseline } from "../baseline/baseline.js";
import type { CodeFile } from "../code/codebase.js";
import { withoutJoints, withoutListMark, withoutTypeEnds } from "../java/boundaries.js";
import { commentsIn, commentWords } from "../java/comments.js";
import type { Lines } from "../java/source.js";
import { contains, holds } from "../support/range.js";
import { type CitedComment, type CodeAnchor, type Unresolved, unresolved } from "./anchor.js";
import type { Match } from "./match.js";

export const anchorMatch = (
  file: CodeFile,
  { lines, runs, comments }: Pick<Match, "lines" | "runs" | "comments">,
  baseline: Baseline,
  why: string,
): CodeAnchor => ({
  kind: "code",
  baseline,
  file,
  lines,
  runs,
  comments,
  why,
});

/** What stands on some lines of a file. `isShown`: the text has their code too, and not only their numbers. */
export function anchorLines(
  file: CodeFile,
  lines: Lines,
  baseline: Baseline,
  why: string,
  isShown = false,
): CodeAnchor | Unresolved {
  const { source } = file;
  const whole = withoutJoints(source, withoutTypeEnds(source, source.tokensOn(lines)));
  const tokens = isShown ? whole : withoutListMark(source, whole);
  const hasCode = tokens.end > tokens.start;
  const characters = { start: source.lineStart(lines.line), end: source.lineStart(lines.endLine + 1) };
  // Plain comments count only if they are all that is cited.
  const comments = commentsIn(source, characters)
    .filter(({ isDoc }) => isDoc || !hasCode)
    .flatMap((comment): CitedComment | [] => {
      if (contains(characters, comment)) return { comment, phrases: [], isWhole: true };
      const words = commentWords(source, comment);
      const start = words.findIndex((word) => holds(characters, word.start));
      const end = words.findLastIndex((word) => holds(characters, word.start)) + 1;
      if (start >= 0) return { comment, phrases: [{ start, end }], isWhole: false };
      // The line has only `/**` or `*/`.
      return hasCode ? [] : { comment, phrases: [], isWhole: true };
    });
  if (!hasCode && !comments.length) return unresolved("unfit", `line ${lines.line} of ${file.path} is blank`);
  return anchorMatch(file, { lines, runs: hasCode ? [tokens] : [], comments }, baseline, why);
}
