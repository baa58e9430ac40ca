import { without } from "../support/collections.js";
import { grepsOf, isSearch, type Pipeline } from "./pipeline.js";
import type { Row } from "./rows.js";

// What a command printed when it was captured, and whether it still would.

export interface Output {
  lines: string[];
  /** True if rows are left out, by `head` or by hand, so that it does not say what else there is. */
  isPartial: boolean;
  /** The file of its first row. */
  firstPath: string | undefined;
}

/** `exact` has the line numbers too, and `hits` only the files and their text. */
export type Fit = "exact" | "hits" | "none";

/** What a capture script or a person puts after the output. */
const AFTERWORD = /^(?:[[(]?(?:exit|rc|status)\b[ :=a-z]*\d+[\])]?$|#+ |={2,}|-{3,}|─|\(.*\)$|\[[^\]]*\]$)/i;
const ELLIPSIS = /^\s*(?:\.{3}|…)/;
const COMPLAINT = /^(?:grep|rg|find|ls): |^Binary file /;
const PATH = /^(?:\.\/)?([^\s:]{1,500}?\.[A-Za-z]\w{0,11})(?=:|-\d+-|$)/;
const LINE_NUMBER = /^((?:[^\s:]{1,500}?[:-])??) ?\d+(?=[:\s-]|$)/;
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

export const printsCounts = (pipeline: Pipeline): boolean =>
  pipeline.steps.some((step) => step.kind === "count" || (step.kind === "uniq" && step.showsCounts)) ||
  grepsOf(pipeline).some(({ prints }) => prints === "counts");

const isNumbered = (pipeline: Pipeline): boolean =>
  !printsCounts(pipeline) &&
  !grepsOf(pipeline).some(({ prints }) => prints.endsWith("files")) &&
  (grepsOf(pipeline).some((grep) => grep.isNumbered) || pipeline.steps.some(({ kind }) => kind === "number"));

/** Takes the output from among the lines that follow a command. The pipeline comes back as the output shows it to be. */
export function readOutput(following: string[], written: Pipeline): { output: Output; pipeline: Pipeline } {
  const showsText = !isSearch(written) && !isNumbered(written);
  const end = following.findIndex((line) => AFTERWORD.test(line) && !(showsText && line.startsWith("#")));
  const kept = following.slice(0, end < 0 ? undefined : end).filter((line) => !COMPLAINT.test(line));
  let pipeline = written;
  let lines = kept.filter((line) => !ELLIPSIS.test(line));
  let isPartial = lines.length < kept.length;

  const { source, steps } = written;
  if (typeof source !== "string" && !steps.length && hasHeadings(lines)) {
    lines = withoutHeadings(lines);
    pipeline = { ...written, source: { ...source, isNumbered: true } };
  }
  if (source === "names" && !steps.length) lines = lines.flatMap((line) => line.split(/\s+/));
  // Where each row has a number, a line without one is a remark.
  const needsNumber = isNumbered(pipeline) && !steps.some(({ kind }) => kind === "cut" || kind === "replace");
  if (needsNumber || printsCounts(pipeline)) lines = lines.filter((line) => LINE_NUMBER.test(line.trim()));
  lines = lines.map(plain).filter((line) => line && line !== "--");

  // The order of `grep -r` is that of the disk, so which rows `head` let through cannot be known.
  const last = steps.at(-1);
  if (last?.kind === "head" && isSearch(written)) {
    pipeline = { ...pipeline, steps: steps.slice(0, -1) };
    isPartial ||= lines.length >= last.count;
  }
  const showsPaths =
    isSearch(pipeline) && source !== "names" && !steps.some(({ kind }) => kind === "replace");
  const firstPath = showsPaths ? PATH.exec(lines[0] ?? "")?.[1] : undefined;
  return { pipeline, output: { lines, isPartial, firstPath } };
}

/** On a terminal, `rg` puts each file's path on a line of its own. */
const hasHeadings = ([first = "", second = ""]: string[]): boolean =>
  PATH.exec(first)?.[0] === first && /^\d+[:-]/.test(second);

function withoutHeadings(lines: string[]): string[] {
  let path = "";
  return lines.flatMap((line) => {
    const separator = /^\d+([:-])/.exec(line)?.[1];
    if (!separator && line !== "--") path = line;
    return separator ? `${path}${separator}${line}` : [];
  });
}

/** Terminals and editors change tabs, padding and line ends. */
const plain = (line: string): string =>
  line.trim().replace(/^\.\//, "").replace(/\s+/g, " ").replace(/: /g, ":").normalize();

const withoutNumber = (line: string): string => line.replace(LINE_NUMBER, "$1");

/** A test for the rows that an output has, whatever their numbers. */
export function isRecorded({ lines }: Output): (row: Row) => boolean {
  const recorded = new Set(lines.map(withoutNumber));
  return ({ shown }) => recorded.has(withoutNumber(plain(shown)));
}

const pertinent = (lines: string[], pipeline: Pipeline): string[] =>
  lines.filter((line) => !!line && !isIncidental(PATH.exec(line)?.[1] ?? "", pipeline));

const printed = (rows: Row[], pipeline: Pipeline): string[] =>
  pertinent(
    rows.map(({ shown }) => plain(shown)),
    pipeline,
  );

const hitsAmong = (lines: string[], pipeline: Pipeline): string[] =>
  isNumbered(pipeline) ? lines.filter((line) => !CONTEXT_ROW.test(line)).map(withoutNumber) : lines;

export function fitOf(rows: Row[], { lines, isPartial }: Output, pipeline: Pipeline): Fit {
  const [evaluated, recorded] = [printed(rows, pipeline), pertinent(lines, pipeline)];
  const agree = (ours: string[], theirs: string[]): boolean =>
    !without(theirs, ours).length && (isPartial ? theirs.length > 0 : ours.length === theirs.length);
  if (agree(evaluated, recorded)) return "exact";
  return agree(hitsAmong(evaluated, pipeline), hitsAmong(recorded, pipeline)) ? "hits" : "none";
}

/** Whether an output may be of a commit between two others: it has every hit that both have, and none that neither has. */
export function liesBetween(earlier: Row[], later: Row[], { lines }: Output, pipeline: Pipeline): boolean {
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
