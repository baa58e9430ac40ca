import { type BlockQuote, isBlock, type LineCitation } from "../documents/citation.js";
import type { Document } from "../documents/document.js";
import { areInOneClause, areTied } from "../documents/surroundings.js";
import { sentenceAround } from "../documents/text.js";
import { cached } from "../support/collections.js";
import { lastFrom, overlaps, type Range, rangeAt, rangesIn } from "../support/range.js";
import { matchesOf } from "../support/words.js";

/**
 * How closely something goes with a line number. In "`open()` (line 7) is skipped by `close()`, but not by `count()`",
 * `open()` is `tied` to it, `close()` is `near` it, and `count()` is `apart`.
 */
export type Bond = "tied" | "near" | "apart";

/** The code that is written with a line number, and can tell whether the number is right. */
export interface Beside {
  spans: { code: string; bond: Bond }[];
  /** The quote that the number stands in, or just above. */
  quote: BlockQuote | undefined;
  quoteBond: Bond;
  /** False if other line numbers stand there too, to which the code may belong. */
  isAlone: boolean;
}

const LINES_TO_QUOTE = 6;
const CHARACTERS_TO_QUOTE = 500;
const LONGEST_LINE = 2000;
/** In words. */
const LONGEST_LABEL = 2;
/** `closeDrawer()`, outside backticks. */
const PLAIN_CALL = /(?<![\w`.])[a-z]+[A-Z]\w*(?=\(\))/g;

export function besideNumber(document: Document, citation: LineCitation): Beside {
  const known = document.text.memo.get(besideNumber, () => new WeakMap<LineCitation, Beside>());
  return cached(known, citation, () => findBeside(document, citation));
}

function findBeside(document: Document, citation: LineCitation): Beside {
  const { text, blocks, citations, prose } = document;
  const line = text.lineAround(citation.start);
  if (line.end - line.start > LONGEST_LINE)
    return { spans: [], quote: undefined, quoteBond: "apart", isAlone: false };
  const spans = rangesIn(blocks.codeSpans, line).filter(
    (span) => !overlaps(span, citation.group) && !/\.java\b/.test(span.code),
  );
  const calls = matchesOf(prose.slice(line.start, line.end), PLAIN_CALL).map(({ index, 0: code }) => ({
    start: line.start + index,
    end: line.start + index + code.length,
    code,
  }));
  const fence = rangeAt(blocks.fences, citation.start) ?? fenceBelow(document, line);
  const neighbours = rangesIn(citations, {
    start: Math.min(line.start, fence?.start ?? line.start),
    end: fence?.end ?? line.end,
  });
  const untilFence = prose.slice(sentenceAround(prose, citation).end, fence?.start ?? 0);
  return {
    spans: [...spans, ...calls].map((span) => ({ code: span.code, bond: bondOf(span, citation, document) })),
    quote: neighbours.find(isBlock),
    // A short label, such as "**Code:**", does not come between a number and its quote. A sentence does.
    quoteBond: (untilFence.match(/\p{L}+/gu)?.length ?? 0) <= LONGEST_LABEL ? "tied" : "apart",
    isAlone: neighbours.filter(({ kind }) => kind === "line").length === 1,
  };
}

function fenceBelow({ blocks, text }: Document, line: Range): Range | undefined {
  const [fence] = rangesIn(blocks.fences, { start: line.end, end: line.end + CHARACTERS_TO_QUOTE });
  const isClose = fence && text.lineAt(fence.start) - text.lineAt(line.end) <= LINES_TO_QUOTE;
  return isClose && (lastFrom(blocks.headings, fence.start)?.start ?? 0) < line.end ? fence : undefined;
}

function bondOf(span: Range, { group }: LineCitation, document: Document): Bond {
  const { prose } = document;
  const isWholeCell =
    /\|[\s*`]{0,6}$/.test(prose.slice(Math.max(0, span.start - 7), span.start)) &&
    /^[\s*`]{0,6}\|/.test(prose.slice(span.end, span.end + 7));
  if (isWholeCell || areTied(document, span, group)) return "tied";
  return areInOneClause(document, span, group) ? "near" : "apart";
}
