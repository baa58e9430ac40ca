import { without } from "../support/collections.js";
import { LINE_NUMBER, type Output, PATH, plain } from "./output.js";
import { isNumbered, isSearch, type Pipeline, printsCounts } from "./pipeline.js";
import type { OutputRow } from "./rows.js";

// Whether a command would still print what it did when it was captured.

/** `exact` has the line numbers too, and `hits` only the files and their text. */
export type OutputFit = "exact" | "hits" | "none";

const CONTEXT_ROW = /^(?:[^\s:]{1,500}-)?\d+-/;
/** A search of a whole checkout also finds what was built, and the very documents that report it. */
const INCIDENTAL =
  /\.(?:mdx?|markdown|adoc|txt|log|svg|html)$|^(?:(?!src\/)[^/]+\/)*(?:build|target|out|bin|node_modules|\.\w+)\//;

/** Whether a hit in this file is beside the point of the search. It is not if the command asks for such files. */
export function isIncidental(path: string, { files }: Pipeline): boolean {
  const isAskedFor = (operand: string): boolean =>
    INCIDENTAL.test(operand) || /(?:^|\/)docs?(?:\/|$)/.test(operand);
  return INCIDENTAL.test(path) && !files.operands.some(isAskedFor) && !files.required.flat().some(isAskedFor);
}

/**
 * Whether a command prints the same here as in a checkout, so that another output means other code. A checkout
 * also has folders to list and built files to count, and its files come in the order of the disk.
 */
export function isReproducible(pipeline: Pipeline): boolean {
  const { source, files, steps } = pipeline;
  if (source === "names" || source === "paths") return false;
  if (!files.depth || files.isPathspec) return true;
  const mayCountBuilt =
    printsCounts(pipeline) && !files.operands.every((path) => /(?:^|\/)src(?:\/|$)/.test(path));
  return !mayCountBuilt && !steps.some(({ kind }) => kind === "head" || kind === "sed");
}

const withoutNumber = (line: string): string => line.replace(LINE_NUMBER, "$1");

/** A test for the rows that an output has, whatever their numbers. */
export function isRecorded({ lines }: Output): (row: OutputRow) => boolean {
  const recorded = new Set(lines.map(withoutNumber));
  return ({ shown }) => recorded.has(withoutNumber(plain(shown)));
}

const pertinent = (lines: string[], pipeline: Pipeline): string[] =>
  lines.filter((line) => !!line && !isIncidental(PATH.exec(line)?.[1] ?? "", pipeline));

const printed = (rows: OutputRow[], pipeline: Pipeline): string[] =>
  pertinent(
    rows.map(({ shown }) => plain(shown)),
    pipeline,
  );

const hitsAmong = (lines: string[], pipeline: Pipeline): string[] =>
  isNumbered(pipeline) ? lines.filter((line) => !CONTEXT_ROW.test(line)).map(withoutNumber) : lines;

export function outputFitOf(rows: OutputRow[], { lines, isPartial }: Output, pipeline: Pipeline): OutputFit {
  const [evaluated, recorded] = [printed(rows, pipeline), pertinent(lines, pipeline)];
  const agree = (ours: string[], theirs: string[]): boolean =>
    !without(theirs, ours).length && (isPartial ? theirs.length > 0 : ours.length === theirs.length);
  // Nothing marks the end of a listing, so a remark may follow it.
  const isListed =
    !isSearch(pipeline) && evaluated.length > 0 && agree(evaluated, recorded.slice(0, evaluated.length));
  if (isListed || agree(evaluated, recorded)) return "exact";
  return agree(hitsAmong(evaluated, pipeline), hitsAmong(recorded, pipeline)) ? "hits" : "none";
}

/** Whether an output may be of a commit between two others: it has every hit that both have, and none that neither has. */
export function liesBetween(
  earlier: OutputRow[],
  later: OutputRow[],
  { lines }: Output,
  pipeline: Pipeline,
): boolean {
  const all = [printed(earlier, pipeline), printed(later, pipeline), pertinent(lines, pipeline)];
  const [first, last, recorded] = all.map((some) => hitsAmong(some, pipeline)) as [
    string[],
    string[],
    string[],
  ];
  if (printsCounts(pipeline) && all.every((some) => /^\d+$/.test(some.join())))
    return (Number(recorded) - Number(first)) * (Number(last) - Number(recorded)) > 0;
  const shared = without(first, without(first, last));
  return (
    recorded.length > 0 &&
    !without(without(recorded, first), last).length &&
    !without(shared, recorded).length
  );
}
