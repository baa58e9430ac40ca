import type { DocumentContext } from "../baseline/baseline.js";
import {
  fileNamesOf,
  isNumbered,
  type LineCitation,
  type NumberedQuote,
  type WrittenNumber,
} from "../documents/citation.js";
import type { Text } from "../documents/text.js";
import type { Lines } from "../java/source.js";
import { staleNames } from "../judge/rules/line-moved.js";
import type { Judged } from "../judge/verdict.js";
import type { CodeAnchor } from "../resolve/anchor.js";
import { groupBy } from "../support/collections.js";
import { clipped, code } from "../support/words.js";
import { type Edit, Refusal } from "./edits.js";
import { respelled } from "./respell.js";

const MOST_SHOWN = 80;

/** Brings the numbers and paths of these citations to where their code is at the head. It refuses to guess. */
export function renumber(judged: Judged[], context: DocumentContext): Edit[] {
  const { text } = context.document;
  const changes = (edit: Edit): boolean => edit.text !== text.slice(edit);
  const edits: Edit[] = [];
  const rows = new Map<NumberedQuote, number>();
  for (const item of judged) {
    const { citation, resolution, verdict } = item;
    const { head } = verdict;
    if (!head || !("file" in resolution)) continue;
    const own = [
      ...(citation.kind === "line" ? lineEdits(citation, resolution, head, text) : []),
      ...pathEdits(item, resolution.file.path, head.path, context),
    ];
    const doubt = resolution.doubt ?? (citation.kind === "line" ? citation.doubt : undefined);
    if (doubt && (own.some(changes) || (isNumbered(citation) && citation.number.value !== head.line)))
      throw new Refusal(
        `${code(clipped(text.slice(citation), MOST_SHOWN))} on line ${text.lineAt(citation.start)} may not mean that code (${doubt}): edit it by hand`,
      );
    edits.push(...own);
    if (isNumbered(citation)) rows.set(citation, head.line);
  }
  for (const excerpt of groupBy(rows.keys(), (row) => row.excerpt).keys())
    edits.push(...excerptEdits(excerpt, rows, text));
  // A path that stays is an edit too, so that a list whose lines went to two files is noticed.
  const changedAt = new Set(edits.filter(changes).map(({ start }) => start));
  return edits.filter(({ start }) => changedAt.has(start));
}

function pathEdits(item: Judged, from: string, to: string, context: DocumentContext): Edit[] {
  const stale = staleNames(item, to, context);
  return fileNamesOf(item.citation).map((name) => ({
    start: name.start,
    end: name.end,
    text: stale.includes(name) ? respelled(name, from, to, context) : context.document.text.slice(name),
  }));
}

function lineEdits(
  citation: LineCitation,
  base: Pick<CodeAnchor, "file" | "lines">,
  head: Lines,
  text: Text,
): Edit[] {
  const { line, endLine, numbers } = citation;
  // An end that was written past the end of the file stays as long as the range does.
  const keepsOverrun = endLine > base.file.source.lineCount && head.endLine === base.lines.endLine;
  if (head.line === line && (line === endLine || keepsOverrun)) return [];
  return numbers.map(({ start, end, value }) => ({
    start,
    end,
    text: digitsLike(text.slice({ start, end }), value === line ? head.line : head.endLine),
  }));
}

const FULL_WIDTH_ZERO = 0xff10;

/** `７` is followed by `９`, not by `9`. */
const digitsLike = (written: string, value: number): string =>
  /[０-９]/.test(written)
    ? String(value).replace(/\d/g, (digit) => String.fromCharCode(FULL_WIDTH_ZERO + Number(digit)))
    : String(value);

/** Numbers that were padded to end in one column still do. */
function excerptEdits(excerpt: NumberedQuote[], lines: Map<NumberedQuote, number>, text: Text): Edit[] {
  const cells = excerpt.flatMap((row) => {
    const shift = (lines.get(row) ?? row.number.value) - row.number.value;
    const cell = (
      number: WrittenNumber,
      rowAt: number,
    ): { number: WrittenNumber; rowAt: number; digits: string } => ({
      number,
      rowAt,
      digits: String(Math.max(1, number.value + shift)),
    });
    return [cell(row.number, row.rowAt), ...row.blanks.map((blank) => cell(blank, blank.rowAt))];
  });
  const widths = cells.map(({ number, rowAt }) => number.end - rowAt);
  const paddings = cells.map(({ number, rowAt }) => text.slice({ start: rowAt, end: number.start }));
  const isPadded =
    widths.every((width) => width === widths[0]) &&
    paddings.some(Boolean) &&
    paddings.every((padding) => /^ *$/.test(padding));
  const width = Math.max(widths[0] ?? 0, ...cells.map(({ digits }) => digits.length));
  return cells.map(({ number, rowAt, digits }) => ({
    start: isPadded ? rowAt : number.start,
    end: number.end,
    text: isPadded ? digits.padStart(width) : digits,
  }));
}
