// A recorded command as plain data. Nothing in this folder starts a process or reads the disk.

/** The syntaxes of `grep`, `grep -E`, `grep -F`, and of `grep -P` and `rg`. */
export type Dialect = "basic" | "extended" | "fixed" | "perl";

export interface Pattern {
  /** A line matches if any of these does. */
  sources: string[];
  dialect: Dialect;
  ignoresCase?: boolean;
  /** What a match must be the whole of. */
  whole?: "word" | "line";
}

/** The files that a command reads. */
export interface FileSet {
  /** Files, folders and globs, from the root of the repository. The root itself is "". */
  operands: string[];
  /** The most folders between an operand and a file. */
  depth: number;
  /** In the pathspecs of git, `*` also matches "/". */
  isPathspec?: boolean;
  skipsHidden?: boolean;
  /** Globs. A file must match one of each list. A glob without "/" or `**` is about the file's name. */
  required: string[][];
  excluded: string[];
}

export interface Grep {
  kind: "grep";
  pattern: Pattern;
  isInverted: boolean;
  prints: "lines" | "matches" | "counts" | "files" | "other files";
  isNumbered: boolean;
  /** Left open, it depends on whether several files are read. */
  showsPath: boolean | undefined;
  /** `rg -c` and `git grep -c` leave out the files without a match. */
  showsZeros: boolean;
  before: number;
  after: number;
  most: number;
}

/** From 1, and with `last` included. */
export interface Span {
  first: number;
  last: number;
}

/** What `sed -n` prints: `80,87p`, or `/open/,/return/p`. */
export interface SedRange {
  from: number | Pattern;
  to: number | Pattern | undefined;
}

export type PipeStep =
  | Grep
  | { kind: "sed"; ranges: SedRange[] }
  | { kind: "replace"; pattern: Pattern; replacement: string; isGlobal: boolean }
  | { kind: "number"; numbersBlanks: boolean }
  | { kind: "head"; count: number }
  | { kind: "count" }
  | { kind: "sort"; isUnique: boolean }
  | { kind: "uniq"; showsCounts: boolean }
  /** Without a delimiter, the spans are of characters. */
  | { kind: "cut"; delimiter: string | undefined; spans: Span[] };

export interface Pipeline {
  /** Where it was run, from the root of the repository. */
  directory: string;
  /** Whether it prints paths with "./" before them. */
  isDotted: boolean;
  files: FileSet;
  /** What goes into the first step: the files one by one, their text, their paths (`find`) or their names (`ls`). */
  source: Grep | "text" | "paths" | "names";
  steps: PipeStep[];
}

/** A command, option or pattern that is beyond what is read here. Such a command is passed over. */
export class Unsupported extends Error {}

export const grepsOf = ({ source, steps }: Pipeline): Grep[] =>
  [...(typeof source === "string" ? [] : [source]), ...steps].filter((step) => step.kind === "grep");

/** A command that only shows lines, such as `sed -n` or `cat -n`, says nothing about what else there is. */
export const isSearch = (pipeline: Pipeline): boolean =>
  pipeline.source !== "text" || grepsOf(pipeline).some(({ isInverted }) => !isInverted);

/** A line can come into a stretch of its file, or leave it, with no change to its text. */
export const readsStretch = ({ source, steps }: Pipeline): boolean =>
  steps.some(({ kind }) => kind === "sed") ||
  (typeof source !== "string" && source.before + source.after > 0 && steps.length > 0);

export const printsCounts = (pipeline: Pipeline): boolean =>
  pipeline.steps.some((step) => step.kind === "count" || (step.kind === "uniq" && step.showsCounts)) ||
  grepsOf(pipeline).some(({ prints }) => prints === "counts");

export const isNumbered = (pipeline: Pipeline): boolean =>
  !printsCounts(pipeline) &&
  !grepsOf(pipeline).some(({ prints }) => prints.endsWith("files")) &&
  (grepsOf(pipeline).some((grep) => grep.isNumbered) || pipeline.steps.some(({ kind }) => kind === "number"));
