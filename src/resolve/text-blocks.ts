import type { Baseline } from "../baseline/baseline.js";
import { searchWords } from "../code/search.js";
import type { BlockQuote } from "../documents/citation.js";
import { isTextLine } from "../java/lexer.js";
import type { Source } from "../java/source.js";
import { only } from "../support/collections.js";
import { indexesOf, type Range } from "../support/range.js";
import type { CodeAnchor } from "./anchor.js";
import { anchorMatch } from "./cited-lines.js";
import { ANYWHERE, fragmentOf, MOST_CANDIDATES } from "./fragments.js";
import type { Scope } from "./scope.js";
import { withoutCopies } from "./ties.js";

const GAP_ROW = /^(?:\.{3}|…)$/;

/** A block that shows lines from inside a text block, such as a query. Without a pin, it is taken for an example. */
export async function resolveInTextBlock(
  quote: BlockQuote,
  baseline: Baseline,
  scope: Scope,
): Promise<CodeAnchor | undefined> {
  if (!scope.isPinned || fragmentOf(quote).weight < ANYWHERE) return undefined;
  const { codebase } = scope;
  const rows = quote.code
    .split("\n")
    .map((row) => row.trim())
    .filter((row) => row && !GAP_ROW.test(row));
  const paths = await codebase.java.holding(baseline.snapshot, searchWords(rows.join(" ")));
  const files = paths.length > MOST_CANDIDATES ? [] : await codebase.filesAt(baseline.snapshot, paths);
  const found = files.flatMap((file) =>
    runsOf(rows, file.source).map((run) => ({ path: file.path, file, run })),
  );
  const place = only(withoutCopies(found, quote, scope));
  if (!place) return undefined;
  const { file, run } = place;
  const why = "its lines stand in a text block of this file";
  return anchorMatch(file, { lines: file.source.linesOf(run), runs: [run], comments: [] }, baseline, why);
}

/** Where some rows follow one another in a text block, however they are indented. Each line of it is one token. */
function runsOf(rows: string[], source: Source): Range[] {
  if (!source.text.includes('"""')) return [];
  const { words } = source;
  const lines = indexesOf({ start: 0, end: words.length }).filter(
    (token) => isTextLine(words[token] as string) && words[token] !== "\n",
  );
  const textOf = (token = -1): string | undefined => words[token]?.replace(/"""\n$/, "").trim();
  return lines.flatMap((start, i) =>
    rows.every((row, j) => textOf(lines[i + j]) === row)
      ? { start, end: (lines[i + rows.length - 1] as number) + 1 }
      : [],
  );
}
