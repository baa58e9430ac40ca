import type { Source } from "../java/source.js";
import { alignWords } from "../track/pairing.js";

// The comments that an author has added to a quote outlive the rows that are replaced.

/** The code of a row, with its strings whole, and then a comment or an arrow. */
const NOTE = /^((?:"(?:\\.|[^"\\])*"|[^"])*?)(\s*(?:\/\/|←|\/\*(?=.*\*\/\s*$)).*)$/;

function partsOf(row: string): { code: string; note: string } {
  const [, code = row, note = ""] = row.match(NOTE) ?? [];
  return { code, note };
}

/** `quoted` is the source as it was quoted. A comment that it has is the code's, and goes as the code goes. */
function authorsNote(row: string, quoted: Source): string {
  const { note } = partsOf(row);
  return quoted.text.includes(note.trim()) ? "" : note;
}

/** A line of code, with the author's comment on the row that it replaces. */
export function withNoteOf(row: string, line: string, quoted: Source): string {
  const note = authorsNote(row, quoted);
  return note ? partsOf(line).code + note : line;
}

/** Lines of code, with the author's comments beside and between the rows that they replace. */
export function withNotes(lines: string[], rows: string[], quoted: Source): string[] {
  const remarks: string[][] = [[]];
  const codeRows = rows.filter((row) => {
    const isRemark = !!authorsNote(row, quoted) && !partsOf(row).code.trim();
    if (isRemark) remarks.at(-1)?.push(row);
    else remarks.push([]);
    return !isRemark;
  });
  const keyOf = (row: string): string => partsOf(row).code.trim();
  const kept = alignWords(lines.map(keyOf), codeRows.map(keyOf));
  let next = 0;
  const written = lines.flatMap((line, i) => {
    // A line that is new replaces the next row, unless that row is kept further down.
    const same = kept[i] ?? -1;
    const at = same >= 0 || kept.includes(next) ? same : next;
    const row = codeRows[at];
    if (row === undefined) return line;
    const above = remarks.slice(next, at + 1).flat();
    next = at + 1;
    return [...above, withNoteOf(row, line, quoted)];
  });
  return [...written, ...remarks.slice(next).flat()];
}
