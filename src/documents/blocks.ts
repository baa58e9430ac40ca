import type { Range } from "../support/range.js";
import type { FileName, Row } from "./citation.js";

/** A block of code: fenced, indented, or an AsciiDoc listing. */
export interface Fence extends Range {
  /** Empty if none is given. */
  language: string;
  rows: Row[];
  isClosed: boolean;
}

/** An inline code span. Its range is what stands between the backticks, without padding. */
export interface CodeSpan extends Range {
  code: string;
}

export interface Heading extends Range {
  level: number;
  /** Its words, without the marks that make it a heading. */
  title: string;
}

/** `[label](target)`, `link:target[label]`, or an embed. A link by reference has its target elsewhere in the document. */
export interface Link extends Range {
  label: Range;
  target: Range;
}

/** The parts of a document that matter to citations, each list in order. */
export interface Blocks {
  fences: Fence[];
  codeSpans: CodeSpan[];
  headings: Heading[];
  comments: Range[];
  /** What a `drift-ignore` comment leaves out. */
  ignored: Range[];
}

/** What the reader of one format gives. */
export interface Reading {
  blocks: Blocks;
  links: Link[];
  /** Reads the path of a Java file that is written at an offset. */
  fileNameOf: (written: string, at: number, isLinkTarget: boolean) => FileName;
}

const MAX_SPAN = 500;

/** The span between two offsets, unless it is blank, or so long that a stray backtick must have opened it. */
export function codeSpanOf(text: string, from: number, to: number): CodeSpan[] {
  const inner = text.slice(from, to);
  const code = inner.trim();
  const start = to - inner.trimStart().length;
  return code && code.length <= MAX_SPAN ? [{ start, end: start + code.length, code }] : [];
}

/** Each line of a range. */
export function rowsIn(text: string, { start, end }: Range): Row[] {
  let at = start;
  return text
    .slice(start, end)
    .split("\n")
    .map((line) => {
      const row = { start: at, end: at + line.length, text: line };
      at = row.end + 1;
      return row;
    });
}
