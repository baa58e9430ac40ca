import { isNumbered, isSearch, type Pipeline, printsCounts } from "./pipeline.js";

// What a command printed when it was captured.

export interface Output {
  lines: string[];
  /** True if rows are left out, by `head` or by hand, so that it does not say what else there is. */
  isPartial: boolean;
  /** The file of its first row. */
  firstPath: string | undefined;
}

/** What a capture script or a person puts after the output. */
const AFTERWORD = /^(?:[[(]?(?:exit|rc|status)\b[ :=a-z]*\d+[\])]?$|#+ |={2,}|-{3,}|─|\(.*\)$|\[[^\]]*\]$)/i;
const ELLIPSIS = /^\s*(?:\.{3}|…)/;
const COMPLAINT = /^(?:grep|rg|find|ls): |^Binary file /;
export const PATH = /^(?:\.\/)?([^\s:]{1,500}?\.[A-Za-z]\w{0,11})(?=:|-\d+-|$)/;
export const LINE_NUMBER = /^((?:[^\s:]{1,500}?[:-])??) ?\d+(?=[:\s-]|$)/;

/** Takes the output from among the lines that follow a command. The pipeline comes back as the output shows it to be. */
export function readOutput(following: string[], written: Pipeline): { output: Output; pipeline: Pipeline } {
  // Any line may be a listing's own, if it has no number.
  if (!isSearch(written) && !isNumbered(written))
    return {
      pipeline: written,
      output: { lines: following.map(plain).filter(Boolean), isPartial: false, firstPath: undefined },
    };
  const end = following.findIndex((line) => AFTERWORD.test(line));
  const printed = following.slice(0, end < 0 ? undefined : end).filter((line) => !COMPLAINT.test(line));
  const whole = printed.filter((line) => !ELLIPSIS.test(line));

  const { source, steps } = written;
  const isHeaded = typeof source !== "string" && !steps.length && hasHeadings(whole);
  // The order of `grep -r` is that of the disk, so which rows a last `head` let through cannot be known.
  const last = steps.at(-1);
  const limit = last?.kind === "head" && isSearch(written) ? last.count : undefined;
  const pipeline: Pipeline = {
    ...written,
    source: isHeaded ? { ...source, isNumbered: true } : source,
    steps: limit === undefined ? steps : steps.slice(0, -1),
  };
  const lines = rowsAmong(isHeaded ? withoutHeadings(whole) : whole, pipeline);
  const isPartial = whole.length < printed.length || (limit !== undefined && lines.length >= limit);
  const showsPaths =
    isSearch(pipeline) && source !== "names" && !steps.some(({ kind }) => kind === "replace");
  return {
    pipeline,
    output: { lines, isPartial, firstPath: showsPaths ? PATH.exec(lines[0] ?? "")?.[1] : undefined },
  };
}

/** The lines that have the shape of the command's output. The others are remarks. */
function rowsAmong(lines: string[], pipeline: Pipeline): string[] {
  const { source, steps } = pipeline;
  if (source === "names" && !steps.length)
    return lines
      .flatMap((line) => line.split(/\s+/))
      .map(plain)
      .filter(Boolean);
  const printsNoEmptyLine =
    typeof source !== "string" && !source.isInverted && !source.before && !source.after;
  const end = printsNoEmptyLine ? lines.indexOf("") : -1;
  const keepsNumbers =
    isNumbered(pipeline) && !steps.some(({ kind }) => kind === "cut" || kind === "replace");
  const needsNumber = keepsNumbers || printsCounts(pipeline);
  return lines
    .slice(0, end < 0 ? undefined : end)
    .filter((line) => !needsNumber || LINE_NUMBER.test(line.trim()))
    .map(plain)
    .filter((line) => line && line !== "--");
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
export const plain = (line: string): string =>
  line.trim().replace(/^\.\//, "").replace(/\s+/g, " ").replace(/: /g, ":").normalize();
