import type { Baseline } from "../baseline/baseline.js";
import type { CodeFile } from "../code/codebase.js";
import { commentsIn, commentWords } from "../java/comments.js";
import { declarationAt } from "../java/outline.js";
import type { Lines, Source } from "../java/source.js";
import { contains, holds, type Range } from "../support/range.js";
import { type CitedComment, type CodeAnchor, type Unresolved, unresolved } from "./anchor.js";
import type { Match } from "./match.js";

export const anchorMatch = (
  file: CodeFile,
  { lines, runs, comments }: Match,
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

/** What stands on some lines of a file. */
export function anchorLines(
  file: CodeFile,
  lines: Lines,
  baseline: Baseline,
  why: string,
): CodeAnchor | Unresolved {
  const { source } = file;
  const tokens = withoutJoints(source, withoutTypeEnds(source, source.tokensOn(lines)));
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
  return { kind: "code", baseline, file, lines, runs: hasCode ? [tokens] : [], comments, why };
}

/** A range that runs on to the brace that ends its class does not take in a member that is added there. */
function withoutTypeEnds(source: Source, { start, end }: Range): Range {
  const endsType = (token: number): boolean =>
    source.words[token] === "}" &&
    source.partner(token) < start &&
    declarationAt(source, token).kind === "type";
  let last = end - 1;
  while (source.isJava && last > start && endsType(last)) last--;
  return { start, end: last + 1 };
}

/** `} else if (ready) {` cites `if (ready)`: the rest belongs to its neighbours, and moves with brace style. */
function withoutJoints(source: Source, range: Range): Range {
  const { words } = source;
  let { start, end } = range;
  if (end - start > 1 && words[end - 1] === "{") end--;
  if (end - start > 1 && words[start] === "}" && /^(else|catch|finally|while)$/.test(words[start + 1] ?? ""))
    start++;
  if (end - start > 1 && words[start] === "else" && words[start + 1] === "if") start++;
  return { start, end };
}
