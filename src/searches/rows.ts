import { compareText, uniqueBy } from "../support/collections.js";
import { sizeOf } from "../support/range.js";
import { compile, type Matcher } from "./matcher.js";
import type { Grep, PipeStep, SedRange, Span } from "./pipeline.js";

// What each step of a pipe does to the rows that it is given.

/** A line of a file. If only the file is meant, as by `grep -l`, the line is 0 and the text is empty. */
export interface Hit {
  path: string;
  line: number;
  text: string;
}

/** A line of output. */
export interface OutputRow {
  shown: string;
  /** The line that it shows, or the lines that it counts. */
  lines: Hit[];
  /** False for a line that is only listed, or stands around a match. */
  isHit: boolean;
}

export const fileRow = (path: string, shown: string): OutputRow => ({
  shown,
  lines: [{ path, line: 0, text: "" }],
  isHit: true,
});

const countRow = (rows: OutputRow[], prefix = ""): OutputRow => ({
  shown: `${prefix}${rows.length}`,
  lines: rows.flatMap(({ lines, isHit }) => (isHit ? lines : [])),
  isHit: true,
});

/** Rows of which most are never looked at beyond their text, and so are made on demand. */
export interface Input {
  texts: string[];
  rowAt(index: number): OutputRow;
}

/** What a grep prints for one file, or for its input. `label` is the path that it puts before each row. */
export function grepRows(grep: Grep, matcher: Matcher, { texts, rowAt }: Input, label?: string): OutputRow[] {
  const indexes: number[] = [];
  for (let i = 0; i < texts.length && indexes.length < grep.most; i++)
    if (matcher.test(texts[i] as string) !== grep.isInverted) indexes.push(i);
  const printed = (i: number, isMatch: boolean, text?: string): OutputRow => {
    const row = rowAt(i);
    const fields = [...(label ? [label] : []), ...(grep.isNumbered ? [i + 1] : []), text ?? row.shown];
    // To leave some rows out with `-v` makes no hits of the others.
    const isHit = isMatch && (row.isHit || !grep.isInverted || label !== undefined);
    return { shown: fields.join(isMatch ? ":" : "-"), lines: row.lines, isHit };
  };
  if (grep.prints === "counts")
    return indexes.length || grep.showsZeros
      ? [
          countRow(
            indexes.map((i) => printed(i, true)),
            label && `${label}:`,
          ),
        ]
      : [];
  if (grep.prints === "matches")
    return indexes.flatMap((i) => {
      const shown = texts[i] as string;
      return matcher
        .matchesIn(shown)
        .filter(sizeOf)
        .map(({ start, end }) => printed(i, true, shown.slice(start, end)));
    });
  const matching = new Set(indexes);
  const output: OutputRow[] = [];
  let next = 0;
  for (const i of indexes) {
    const last = Math.min(i + grep.after, texts.length - 1);
    for (next = Math.max(next, i - grep.before); next <= last; next++)
      output.push(printed(next, matching.has(next)));
  }
  return output;
}

export async function applyStep(step: PipeStep, rows: OutputRow[]): Promise<OutputRow[]> {
  switch (step.kind) {
    case "grep":
      return grepRows(step, await compile(step.pattern), {
        texts: rows.map(({ shown }) => shown),
        rowAt: (i) => rows[i] as OutputRow,
      });
    case "sed": {
      const printed = await Promise.all(step.ranges.map((range) => indexesInRange(range, rows)));
      return printed
        .flat()
        .sort((a, b) => a - b)
        .map((i) => rows[i] as OutputRow);
    }
    case "replace": {
      const matcher = await compile(step.pattern);
      return rows.map((row) => {
        const matches = matcher.test(row.shown)
          ? matcher.matchesIn(row.shown).slice(0, step.isGlobal ? undefined : 1)
          : [];
        const ends = [0, ...matches.map(({ end }) => end)];
        const kept = ends.map((end, i) => row.shown.slice(end, matches[i]?.start));
        return { ...row, shown: kept.join(step.replacement) };
      });
    }
    case "number": {
      let number = 0;
      return rows.map((row) =>
        row.shown || step.numbersBlanks
          ? { ...row, shown: `${String(++number).padStart(6)}\t${row.shown}` }
          : row,
      );
    }
    case "head":
      return rows.slice(0, step.count);
    case "count":
      return [countRow(rows)];
    case "sort":
      return (step.isUnique ? uniqueBy(rows, ({ shown }) => shown) : rows).toSorted((a, b) =>
        compareText(a.shown, b.shown),
      );
    case "uniq":
      return runsOf(rows).map((run) => {
        const [first] = run as [OutputRow];
        return step.showsCounts ? { ...countRow(run), shown: `${run.length} ${first.shown}` } : first;
      });
    case "cut":
      return rows.map((row) => ({ ...row, shown: cut(row.shown, step.delimiter ?? "", step.spans) }));
  }
}

async function indexesInRange({ from, to }: SedRange, rows: OutputRow[]): Promise<number[]> {
  const [opening, closing] = await Promise.all(
    [from, to].map((address) => (typeof address === "object" ? compile(address) : undefined)),
  );
  const indexes: number[] = [];
  let isOpen = false;
  rows.forEach(({ shown }, i) => {
    const wasOpen = isOpen;
    if (!wasOpen && !(opening ? opening.test(shown) : i + 1 === Math.min(Number(from), rows.length))) return;
    indexes.push(i);
    // A closing pattern is looked for only from the next line on.
    isOpen = closing ? !(wasOpen && closing.test(shown)) : i + 1 < Number(to ?? 0);
  });
  return indexes;
}

/** Neighbours that read the same. */
function runsOf(rows: OutputRow[]): OutputRow[][] {
  const runs: OutputRow[][] = [];
  for (const row of rows) {
    const run = runs.at(-1);
    if (run?.[0]?.shown === row.shown) run.push(row);
    else runs.push([row]);
  }
  return runs;
}

function cut(text: string, delimiter: string, spans: Span[]): string {
  if (!text.includes(delimiter)) return text;
  const isKept = (_: string, i: number): boolean =>
    spans.some(({ first, last }) => first <= i + 1 && i + 1 <= last);
  return text.split(delimiter).filter(isKept).join(delimiter);
}
