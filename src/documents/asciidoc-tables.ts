import { chunksOf } from "../support/collections.js";
import { hull, type Range } from "../support/range.js";
import { matchesOf } from "../support/words.js";

/** A row of a table, over however many lines it runs. */
export interface TableRow extends Range {
  cells: Range[];
  /** The cells of the table's first row. */
  header: Range[];
}

const MOST_COLUMNS = 50;
const DELIMITER = /^\|={3,}[ \t]*$/gm;
/** `|`, or one with a style such as `a|`, or with a span such as `2+|` and `.3+|`. */
const CELL_START = /(?:(?<!\S)([\d.]{1,5}[+*])?[<^>.]{0,3}[adehlms]?)?(?<!\\)\|/g;

/** The rows of the tables between lines of `|===`, in order. */
export function tableRowsIn(prose: string): TableRow[] {
  return chunksOf(matchesOf(prose, DELIMITER), 2).flatMap(([opening, closing]) =>
    opening && closing ? rowsOf(prose, { start: opening.index + opening[0].length, end: closing.index }) : [],
  );
}

/** Cells fill the rows one after another, and lines mean nothing. Where a cell spans several, no column is sure. */
function rowsOf(prose: string, { start, end }: Range): TableRow[] {
  const body = prose.slice(start, end);
  const marks = matchesOf(body, CELL_START);
  const [first] = marks;
  if (!first || marks.some(([, span]) => span)) return [];
  const cells = marks.map(({ index, 0: mark }, i) => ({
    start: start + index + mark.length,
    end: start + (marks[i + 1]?.index ?? body.length),
  }));
  const cellsBefore = (stop: RegExp): number => {
    const length = body.slice(first.index).search(stop);
    return marks.filter(({ index }) => index < first.index + length).length;
  };
  // The header is the first line or, if its cells too stand on lines of their own, the first paragraph.
  const width = cellsBefore(/\n/) > 1 ? cellsBefore(/\n/) : cellsBefore(/\n\s*\n/);
  if (!width || width > MOST_COLUMNS || cells.length % width) return [];
  const [header = [], ...rows] = chunksOf(cells, width);
  return rows.map((row) => ({ ...(hull(row) as Range), cells: row, header }));
}
