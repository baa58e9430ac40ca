import { posix } from "node:path";
import type { DocumentContext } from "../baseline/baseline.js";
import {
  type FileName,
  fileNamesOf,
  isNumbered,
  type LineCitation,
  type NumberedQuote,
  type WrittenNumber,
} from "../documents/citation.js";
import type { Text } from "../documents/text.js";
import type { Lines } from "../java/source.js";
import { staleNames } from "../judge/judge.js";
import type { Judged } from "../judge/verdict.js";
import { isElision } from "../resolve/paths.js";
import { groupBy } from "../support/collections.js";
import { partsOf, sharedStart, stem } from "../support/paths.js";
import type { Edit } from "./edits.js";

/** Brings the numbers and paths of these citations to where their code is at the head. */
export function renumber(judged: Judged[], context: DocumentContext): Edit[] {
  const { text } = context.document;
  const edits: Edit[] = [];
  const rows = new Map<NumberedQuote, number>();
  for (const item of judged) {
    const {
      citation,
      resolution,
      verdict: { head },
    } = item;
    if (!head || !("file" in resolution)) continue;
    if (citation.kind === "line") edits.push(...lineEdits(citation, resolution.lines, head));
    if (isNumbered(citation)) rows.set(citation, head.line);
    // A path that stays is an edit too, so that a list whose lines went to two files is noticed.
    const stale = staleNames(item, head.path, context);
    for (const name of fileNamesOf(citation)) {
      const written = text.slice(name);
      edits.push({
        start: name.start,
        end: name.end,
        text: stale.includes(name)
          ? respelled(name, written, resolution.file.path, head.path, context)
          : written,
      });
    }
  }
  for (const excerpt of groupBy(rows.keys(), (row) => row.excerpt).keys())
    edits.push(...excerptEdits(excerpt, rows, text));
  return edits.filter(
    (edit) =>
      edit.text !== text.slice(edit) ||
      edits.some((other) => other.start === edit.start && other.text !== edit.text),
  );
}

function lineEdits({ line, endLine, numbers }: LineCitation, base: Lines, head: Lines): Edit[] {
  // An end that was written past the end of the file stays as long as the range does.
  if (head.line === base.line && (line === endLine || head.endLine === base.endLine)) return [];
  return numbers.map(({ start, end, value }) => ({
    start,
    end,
    text: String(value === line ? head.line : head.endLine),
  }));
}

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

/** The new path, written the way the old one was: as a link, in full, by its last folders, or with `...`. */
function respelled(
  name: FileName,
  written: string,
  from: string,
  to: string,
  { home }: DocumentContext,
): string {
  if (name.form === "type") return stem(to);
  const path = newPath(name, from, to, home?.path ?? "");
  if (written.includes("\\")) return path.replaceAll("/", "\\");
  return written.includes("%") || (name.form === "link" && /[ ()]/.test(path))
    ? encodeURI(path).replace(/[()]/g, (bracket) => (bracket === "(" ? "%28" : "%29"))
    : path;
}

function newPath({ path, form }: FileName, from: string, to: string, documentPath: string): string {
  const dots = path.match(/^(\.{0,2}\/)*/)?.[0] ?? "";
  if (form === "link" && posix.join(posix.dirname(documentPath), path) === from) {
    const relative = posix.relative(posix.dirname(`/${documentPath}`), `/${to}`);
    return dots === "./" && !relative.startsWith(".") ? `./${relative}` : relative;
  }
  if (`/${path}`.endsWith(`/${from}`)) return path.slice(0, -from.length) + to;
  const [parts, old, target] = [partsOf(path), from.split("/"), to.split("/")];
  const [firstGap, lastGap] = [parts.findIndex(isElision), parts.findLastIndex(isElision)];
  if (firstGap < 0) {
    // The folder that the text started from stays its start, if the file is still below it.
    const hidden = old.length - parts.length;
    const keepsStart = hidden >= 0 && old[hidden] === parts[0] && sharedStart(from, to) >= hidden;
    const start =
      parts.length < 2 ? -1 : keepsStart ? hidden : target.slice(0, -1).lastIndexOf(parts[0] as string);
    return dots + target.slice(start < 0 ? -parts.length : start).join("/");
  }
  const tail = target.slice(lastGap + 1 - parts.length);
  const opening = parts.slice(0, firstGap);
  const start =
    `/${to}`.includes(`/${opening.join("/")}/`) || !firstGap
      ? opening
      : target.slice(0, Math.min(firstGap, target.length - tail.length));
  return dots + [...start, parts[firstGap], ...tail].join("/");
}
