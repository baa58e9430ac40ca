import { posix } from "node:path";
import type { CodeAt } from "../code/lookup.js";
import type { TreeEntry } from "../git/forest.js";
import { fileName } from "../support/paths.js";
import { mayHolding, searchedLinesOf, selectFiles } from "./files.js";
import { isGlob } from "./globs.js";
import { compile } from "./matcher.js";
import { type Grep, type Pipeline, Unsupported } from "./pipeline.js";
import { applyStep, fileRow, grepRows, type Input, type OutputRow } from "./rows.js";

/** No evidence file holds more, and no text reasons from more. */
const MOST_ROWS = 50_000;

/** What a command would print at a snapshot. Fails with `Unsupported` past a limit, or for a pattern that RE2 refuses. */
export async function evaluate(pipeline: Pipeline, at: CodeAt): Promise<OutputRow[]> {
  let rows = await sourceRows(pipeline, at);
  for (const step of pipeline.steps) rows = await applyStep(step, rows);
  return rows;
}

const shownPath = ({ directory, isDotted }: Pipeline, { place: { path } }: TreeEntry): string =>
  (isDotted ? "./" : "") + (directory ? posix.relative(`/${directory}`, `/${path}`) : path);

const inputOf = ({ place: { path } }: TreeEntry, texts: string[]): Input => ({
  texts,
  rowAt(i) {
    const text = texts[i] as string;
    return { shown: text, lines: [{ path, line: i + 1, text }], isHit: false };
  },
});

function rowsOf(file: TreeEntry, lines: string[]): OutputRow[] {
  const { rowAt } = inputOf(file, lines);
  return lines.map((_, i) => rowAt(i));
}

async function sourceRows(pipeline: Pipeline, at: CodeAt): Promise<OutputRow[]> {
  const { source, files, directory } = pipeline;
  const selected = selectFiles(files, directory, at.snapshot);
  if (source === "text") return collect(selected, (file) => searchedLinesOf(file, at.codebase), rowsOf);
  if (typeof source !== "string") return search(source, selected, pipeline, at);
  // `ls` gives the names of what is in a folder, and the paths that a glob stands for.
  const isInFolder =
    source === "names" && files.operands.some((path) => !isGlob(path) && !at.snapshot.blobAt(path));
  return selected.map((file) =>
    fileRow(file.place.path, isInFolder ? fileName(file.place.path) : shownPath(pipeline, file)),
  );
}

async function search(
  grep: Grep,
  selected: TreeEntry[],
  pipeline: Pipeline,
  at: CodeAt,
): Promise<OutputRow[]> {
  const { operands } = pipeline.files;
  const matcher = await compile(grep.pattern);
  const readsOneFile =
    operands.length === 1 &&
    selected.length === 1 &&
    (!pipeline.files.depth || selected[0]?.place.path === operands[0]);
  const labelOf = (file: TreeEntry): string =>
    (grep.showsPath ?? !readsOneFile) ? shownPath(pipeline, file) : "";
  const candidates =
    grep.isInverted || readsOneFile ? selected : await mayHolding(selected, matcher.needles, at.codebase);
  const read = (file: TreeEntry): Promise<string[]> =>
    searchedLinesOf(file, at.codebase, grep.isInverted ? undefined : matcher.hasNeedle);

  if (grep.prints === "files" || grep.prints === "other files") {
    const asRow = (file: TreeEntry): OutputRow => fileRow(file.place.path, shownPath(pipeline, file));
    const found = await collect(candidates, read, (file, lines) =>
      lines.some((line) => matcher.test(line) !== grep.isInverted) ? [asRow(file)] : [],
    );
    const paths = new Set(found.map(({ shown }) => shown));
    return grep.prints === "files" ? found : selected.map(asRow).filter(({ shown }) => !paths.has(shown));
  }
  const rows = await collect(candidates, read, (file, lines) =>
    grepRows(grep, matcher, inputOf(file, lines), labelOf(file)),
  );
  if (grep.prints !== "counts" || !grep.showsZeros) return rows;
  const wereRead = new Set(candidates);
  return [
    ...rows,
    ...selected.flatMap((file) =>
      wereRead.has(file) ? [] : grepRows(grep, matcher, inputOf(file, []), labelOf(file)),
    ),
  ];
}

async function collect(
  files: TreeEntry[],
  read: (file: TreeEntry) => Promise<string[]>,
  rowsIn: (file: TreeEntry, lines: string[]) => OutputRow[],
): Promise<OutputRow[]> {
  const rows: OutputRow[] = [];
  for (const file of files) {
    for (const row of rowsIn(file, await read(file))) rows.push(row);
    if (rows.length > MOST_ROWS) throw new Unsupported(`it prints more than ${MOST_ROWS} lines`);
  }
  return rows;
}
