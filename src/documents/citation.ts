import type { Memo } from "../support/memo.js";
import type { Range } from "../support/range.js";
import type { Claim } from "./claims.js";
import type { FactCitation } from "./facts.js";

// What a document says about code, before any code is looked at. All ranges are in its `Text`.

/** The way that a text names a Java file. Its range is the path alone, which `fix` may rewrite. */
export interface FileName extends Range {
  /** Decoded, with "/". A name such as `CashTill:42` gives `CashTill.java`. */
  path: string;
  /** The start of `path` that is not written here, because an attribute such as `{sources}` stands for it. */
  prefix?: string;
  /** `link` is a link target that is relative to the document. */
  form: "path" | "type" | "link";
  /** For a link to a code host. */
  hosted?: { slug: string; revision: string };
}

/** A file that the text names, which later bare numbers may belong to. It has no name if it is not Java. */
export interface Mention extends Range {
  name: FileName | undefined;
}

/** The digits of a line number. */
export interface WrittenNumber extends Range {
  value: number;
}

/** A line of a fence. */
export interface Row extends Range {
  text: string;
}

interface QuotedCode extends Range {
  kind: "quote";
  code: string;
  /** Holds what is worked out from `code`, so a copy with other code needs a new one. */
  memo: Memo;
}

export interface BlockQuote extends QuotedCode {
  form: "block";
  rows: Row[];
  /** True if it is not Java but YAML, properties, XML, SQL or the like. */
  isSetting?: boolean;
}

export interface InlineQuote extends QuotedCode {
  form: "inline";
}

/** One line of a numbered excerpt. */
export interface NumberedQuote extends QuotedCode {
  form: "numbered";
  codeAt: number;
  /** Where the row starts, before any padding. */
  rowAt: number;
  number: WrittenNumber;
  /** The numbers of empty rows beside it, which move with it. */
  blanks: (WrittenNumber & { rowAt: number })[];
  names: FileName[];
  /** All rows of its fence, itself included. */
  excerpt: NumberedQuote[];
}

export interface LineCitation extends Range {
  kind: "line";
  /** `stated` has its file with it; `colon` is a bare `:88`; `phrase` is `line 88` and the like. */
  form: "stated" | "colon" | "phrase";
  line: number;
  endLine: number;
  /** Each place where `line` or `endLine` is written: a link has them in its text and its target. */
  numbers: WrittenNumber[];
  /** Each spelling of the file, the most exact first. */
  names: FileName[];
  /** The whole of `Till.java:12,40-45`, which makes two citations. */
  group: Range;
  /** True if a site generator copies these lines into the page, so that the text shows whatever stands there. */
  isEmbed?: boolean;
  /** Why the number may be no line of Java at all. Such a number is never rewritten. */
  doubt?: string;
}

/** `com.shop.Till.Drawer#open(String)` */
export interface SymbolName {
  packageName?: string;
  /** Outermost first. Empty for a bare member. */
  types: string[];
  member?: string;
  /** Present if brackets are written. */
  parameters?: string[];
}

export interface SymbolCitation extends Range {
  kind: "symbol";
  symbol: SymbolName;
  /** Not empty if it is written as a file, such as `shop/Till.java`. */
  names: FileName[];
  /** True if it is not marked as code: it stands in plain prose, a diagram, a command or an example's imports. */
  isIncidental?: boolean;
}

export type Quote = BlockQuote | InlineQuote | NumberedQuote;

export type Citation = Quote | LineCitation | SymbolCitation | Claim | FactCitation;

export const fileNamesOf = (citation: Citation): FileName[] => ("names" in citation ? citation.names : []);

export const isBlock = (citation: Citation): citation is BlockQuote =>
  citation.kind === "quote" && citation.form === "block";

export const isSettingBlock = (citation: Citation): citation is BlockQuote & { isSetting: true } =>
  isBlock(citation) && !!citation.isSetting;

export const isNumbered = (citation: Citation): citation is NumberedQuote =>
  citation.kind === "quote" && citation.form === "numbered";

/** The line that the text gives for the code, if it gives one. */
export const statedLine = (citation: Citation): number | undefined =>
  citation.kind === "line" ? citation.line : isNumbered(citation) ? citation.number.value : undefined;
