import type { Range } from "../support/range.js";
import type { Row } from "./citation.js";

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

/** The parts of a document that matter to citations, each list in order. */
export interface Blocks {
  fences: Fence[];
  codeSpans: CodeSpan[];
  headings: Heading[];
  comments: Range[];
  /** What a `drift-ignore` comment leaves out. */
  ignored: Range[];
}
