import type { Range } from "../support/range.js";
import { Attributes } from "./asciidoc-attributes.js";
import { readAsciidocInlines } from "./asciidoc-inline.js";
import { type Blocks, type Fence, type Reading, rowsIn } from "./blocks.js";
import type { Row } from "./citation.js";
import { indentedCode } from "./indented-code.js";
import { inOrder } from "./order.js";
import { blanked, type Text } from "./text.js";

/** Opens a block whose lines are not AsciiDoc: a listing, a literal block, a comment, or a fence as in Markdown. */
const VERBATIM = /^(?:-{4,}|\.{4,}|\/{4,})$|^```(?=[\w ,+#-]*$)/;
/** Opens or closes a block whose lines are: an example, a sidebar, a quotation, an open block or a table. */
const COMPOUND = /^(?:={4,}|\*{4,}|_{4,}|\+{4,}|--|[|!,:]={3,})$/;
const HEADING = /^(={1,6}|#{1,6})[ \t]+(\S.*)/;
const UNDERLINE = /^([=~^+-])\1+$/;
const UNDERLINE_LEVELS = "=-~^+";
/** What belongs to the block below it: its attributes, its anchor, its caption, or a list's `+`. */
const METADATA = /^\[.*\]$|^\.[^\s.]|^\+$/;
const SOURCE_STYLE =
  /^\[(?:(?:source|listing|literal)(?:[%#.][^,\]]*)?(?=[,\]])|(?=,))(?:,[ \t]*(?:language=)?"?([\w+#-]+)"?[ \t]*(?=[,\]]))?/;
const DIAGRAM_STYLE = /^\["?(mermaid|plantuml)\b/;
const CONDITION = /^(?:ifn?def|ifeval|endif)::/;
const CALLOUTS = /(?<![ \t])[ \t]*(?:\/\/ ?)?(?:(?<![\w>])<(?:\d{1,2}|\.)> ?){1,9}$/;
const IGNORE = /^\/\/\s*drift-ignore$/i;

/** Reads the text alone. An included file is a citation, and is never opened. */
export function readAsciidoc(text: Text, frontMatter: Range | undefined, readsInlines: boolean): Reading {
  const content = frontMatter ? blanked(text.content, [frontMatter]) : text.content;
  const reader = new BlockReader(content);
  const { blocks, attributes } = reader;
  while (reader.readBlock());
  const hidden = inOrder(blocks.fences, blocks.comments);
  const { codeSpans, links } = readAsciidocInlines(readsInlines ? blanked(text.content, hidden) : "");
  return {
    blocks: { ...blocks, codeSpans },
    links,
    fileNameOf: (written, at, isLinkTarget) => attributes.fileNameOf(written, at, isLinkTarget),
  };
}

class BlockReader {
  readonly blocks: Blocks = { fences: [], codeSpans: [], headings: [], comments: [], ignored: [] };
  readonly attributes: Attributes = new Attributes();
  readonly #rows: Row[];
  /** The rows without trailing space, which AsciiDoc ignores. */
  readonly #lines: string[];
  #next = 0;
  /** The language of a `[source]` line that still waits for its block. */
  #language: string | undefined;
  /** Where a `drift-ignore` stands that still waits for its block. */
  #ignoreFrom: number | undefined;

  constructor(readonly content: string) {
    this.#rows = rowsIn(content, { start: 0, end: content.length });
    this.#lines = this.#rows.map(({ text }) => text.trimEnd());
  }

  /** Reads one block, or one line that is none. False at the end of the text. */
  readBlock(): boolean {
    const first = this.#next++;
    const [row, line] = [this.#rows[first], this.#lines[first] ?? ""];
    if (!row) return false;
    if (!line || this.#readRemark(row, line)) return true;
    if (METADATA.test(line)) {
      const style = line.match(SOURCE_STYLE);
      if (style) this.#language = style[1] ?? this.attributes.valueAt("source-language", row.start) ?? "";
      else this.#language = line.match(DIAGRAM_STYLE)?.[1] ?? this.#language;
      this.attributes.readAnchor(line, this.#lines[this.#next] ?? "", row.start);
      return true;
    }
    const last = this.#readContent(first, line);
    if (this.#ignoreFrom !== undefined) {
      const end =
        COMPOUND.test(line) && last === first ? this.#indexOf(first, (other) => other === line) : last;
      this.blocks.ignored.push({ start: this.#ignoreFrom, end: this.#range(first, end).end });
    }
    [this.#next, this.#language, this.#ignoreFrom] = [last + 1, undefined, undefined];
    return true;
  }

  /** A comment, an attribute entry or a condition, none of which is shown. */
  #readRemark(row: Row, line: string): boolean {
    if (!/^\/\/(?!\/)/.test(line)) return this.attributes.readEntry(line, row.start) || CONDITION.test(line);
    this.blocks.comments.push({ start: row.start, end: row.end });
    if (IGNORE.test(line)) this.#ignoreFrom = row.start;
    return true;
  }

  /** Gives the last line of the block. */
  #readContent(first: number, line: string): number {
    const [delimiter] = line.match(VERBATIM) ?? (line === "--" && this.#language !== undefined ? [line] : []);
    if (delimiter) {
      const last = this.#indexOf(first, (other) => other === delimiter);
      const language = line.slice(delimiter.length).match(/[\w+#-]+/)?.[0] ?? this.#language ?? "";
      if (delimiter.startsWith("/")) this.blocks.comments.push(this.#range(first, last));
      else
        this.#addListing(
          this.#range(first, last),
          this.#rows.slice(first + 1, last),
          language,
          last < this.#rows.length,
        );
      return last;
    }
    if (COMPOUND.test(line)) return first;
    const heading = this.#headingAt(first, line);
    if (heading) {
      this.blocks.headings.push({
        ...this.#range(first, heading.last),
        level: heading.level,
        title: heading.title,
      });
      return heading.last;
    }
    const last = this.#indexOf(first, endsParagraph) - 1;
    const range = this.#range(first, last);
    const literal = this.#language === undefined && /^\s/.test(line) && indentedCode(this.content, range);
    if (literal) this.blocks.fences.push(literal);
    else if (this.#language !== undefined)
      this.#addListing(range, this.#rows.slice(first, last + 1), this.#language, true);
    else
      for (let i = first + 1; i <= last; i++)
        this.#readRemark(this.#rows[i] as Row, this.#lines[i] as string);
    return last;
  }

  #headingAt(first: number, line: string): { level: number; title: string; last: number } | undefined {
    const [, marks, title = ""] = line.match(HEADING) ?? [];
    if (marks) return { level: marks.length, title, last: first };
    // The older form: a line of words, over a line of marks that is as long.
    const below = this.#lines[first + 1] ?? "";
    return UNDERLINE.test(below) && /^\w.*[^:]$/.test(line) && Math.abs(below.length - line.length) <= 1
      ? { level: UNDERLINE_LEVELS.indexOf(below.charAt(0)) + 1, title: line, last: first + 1 }
      : undefined;
  }

  #addListing(range: Range, rows: Row[], language: string, isClosed: boolean): void {
    const fence: Fence = {
      ...range,
      language: language.toLowerCase(),
      rows: rows.map(withoutCallouts),
      isClosed,
    };
    this.blocks.fences.push(fence);
  }

  /** The first line below `after` that passes, or the number of lines. */
  #indexOf(after: number, passes: (line: string) => boolean): number {
    let i = after + 1;
    while (i < this.#lines.length && !passes(this.#lines[i] as string)) i++;
    return i;
  }

  #range(first: number, last: number): Range {
    return { start: (this.#rows[first] as Row).start, end: this.#rows[last]?.end ?? this.content.length };
  }
}

const endsParagraph = (line: string): boolean =>
  !line ||
  line === "+" ||
  /^\[.*\]$/.test(line) ||
  VERBATIM.test(line) ||
  COMPOUND.test(line) ||
  IGNORE.test(line);

function withoutCallouts(row: Row): Row {
  const line = row.text.trimEnd();
  const text = line.endsWith(">") ? line.replace(CALLOUTS, "") : row.text;
  return { start: row.start, end: row.start + text.length, text };
}
