import { cached, once } from "../support/collections.js";
import { holds, type Range, rangeAt } from "../support/range.js";
import { matchesOf } from "../support/words.js";
import { tableRowsIn } from "./asciidoc-tables.js";
import { bindingWords } from "./binding-words.js";
import type { Written } from "./front-matter.js";
import type { DocumentParts } from "./parts.js";
import { sentenceAround } from "./text.js";

const CELL = /(?<=\|)(?:\\\||[^|])+/g;
const TABLE_RULE = /^[ \t>]*\|[-:| \t]*-[-:| \t]*$/;
/** One word, with what may set it off before it. */
const VALUE = /^[\s:：=*_`"'(（]{0,8}(\d{1,3}(?:,\d{3})+\b|-?\w[\w./:-]*\w|\w)/;
/** The value in "is `true` by default". */
const LAST_VALUE = /(?<![\w.])[`*]*(?:true|false|\d[\d,.]*\w*)[`*]* $/;
/** Another name in backticks, or the end of the list item or paragraph. */
const END_OF_ENTRY = /`[^`]+`|\n\s*\n|\n\s*(?:[-*+#|]|\d+\.)/;
const END_OF_SECTION = /\n[#=]+ |`[a-z][\w-]*\.[a-z]/;
/** What makes a key the target of links in AsciiDoc: `[[width]]<<width,`. */
const ANCHOR = /\[\[[^\]]*\]\]|\[#[^\]]*\]|<<[^,>]*,/g;
const LITERAL = /(?<![\w.])(?:true|false|\d[\w.]*\w|\d)(?!\w)/;
const SETTING_KEY = /^[a-z][a-z\d-]*(?:\.[a-z][\w-]*)+$/;
const REACH = 300;
const LONGEST_ROW = 4000;

/** Gives the default that the text states for a key: in its table's column of defaults, or in the words after it. */
export function defaultsIn({
  format,
  prose,
  text,
  blocks,
}: DocumentParts): (key: Range) => Written | undefined {
  const cellsOf = ({ start, end }: Range): Range[] =>
    matchesOf(prose.slice(start, Math.min(end, start + LONGEST_ROW)), CELL).map(({ index, 0: cell }) => ({
      start: start + index,
      end: start + index + cell.length,
    }));
  const valueIn = ({ start, end }: Range): Written | undefined => {
    const [whole, value] = prose.slice(start, end).match(VALUE) ?? [];
    return whole && value
      ? { start: start + whole.length - value.length, end: start + whole.length, value }
      : undefined;
  };

  const columnIn = (header: Range[]): number =>
    header.findIndex((cell) => bindingWords().defaults.test(text.slice(cell)));

  const columnsByRow = new Map<number, number>();
  /** Each row asks the one above it, so a long table is walked only once. */
  const columnOfDefaults = (row: Range): number =>
    cached(columnsByRow, row.start, () => {
      for (let line = row; line.start > 0 && prose.slice(line.start, line.end).includes("|"); ) {
        const above = text.lineAround(line.start - 1);
        if (TABLE_RULE.test(prose.slice(line.start, line.end))) return columnIn(cellsOf(above));
        if (columnsByRow.has(above.start)) return columnsByRow.get(above.start) as number;
        line = above;
      }
      return -1;
    });

  const asciidocRows = once(() => (format === "asciidoc" ? tableRowsIn(prose) : []));
  /** The row of a table or, with no cells, the line. */
  const rowAround = ({ start }: Range): Range & { cells: Range[]; header?: Range[] } => {
    const line = text.lineAround(start);
    const isRow = /^[ \t>]{0,20}\|/.test(prose.slice(line.start, line.start + 21));
    return rangeAt(asciidocRows(), start) ?? { ...line, cells: isRow ? cellsOf(line) : [] };
  };

  return (key) => {
    const row = rowAround(key);
    const { cells, header } = row;
    const own = cells.find((cell) => holds(cell, key.start));
    // A key that a description mentions does not take the default of that row.
    const beside =
      own && prose.slice(own.start, key.start).replace(/-D$/, "") + prose.slice(key.end, own.end);
    if (beside && /[\p{L}\d]/u.test(beside.replace(ANCHOR, ""))) return undefined;
    const cell = own && cells[header ? columnIn(header) : columnOfDefaults(row)];
    if (cell) return cell === own ? undefined : valueIn(cell);

    const after = prose
      .slice(key.end, own ? Math.min(row.end, key.end + LONGEST_ROW) : key.end + REACH)
      .replace(/^[^`\s]*`/, (rest) => " ".repeat(rest.length));
    const word = bindingWords().defaults.exec(after);
    if (!word) return undefined;
    const valueBefore = bindingWords().defaultsAfter.test(word[0])
      ? after.slice(0, word.index).search(LAST_VALUE)
      : -1;
    // Under a heading that is the key, the entry is the whole section.
    const isHeading = !/[\p{L}\d]/u.test(prose.slice(row.start, key.start) + prose.slice(key.end, row.end));
    const endOfEntry = isHeading && rangeAt(blocks.headings, key.start) ? END_OF_SECTION : END_OF_ENTRY;
    if (endOfEntry.test(after.slice(0, valueBefore < 0 ? word.index : valueBefore))) return undefined;
    const start = valueBefore < 0 ? word.index + word[0].length : valueBefore;
    return valueIn({ start: key.end + start, end: key.end + after.length });
  };
}

/** An analysis describes the settings as they are, so the number or flag after a key is its value: "`shop.till.float` is 2000". */
export function statedValueOf({ prose, frontMatter }: DocumentParts, key: Range): Written | undefined {
  if (!frontMatter?.pin || !SETTING_KEY.test(prose.slice(key.start, key.end))) return undefined;
  const found = LITERAL.exec(prose.slice(key.end, sentenceAround(prose, key).end));
  if (!found) return undefined;
  const start = key.end + found.index;
  return { start, end: start + found[0].length, value: found[0] };
}
