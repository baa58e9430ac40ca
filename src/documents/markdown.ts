import { parser as commonMark } from "@lezer/markdown";
import { DriftError } from "../support/errors.js";
import type { Range } from "../support/range.js";
import { matchesOf } from "../support/words.js";
import type { Blocks, Fence } from "./blocks.js";
import type { Row } from "./citation.js";
import { blanked } from "./text.js";

export type { CodeSpan, Fence, Heading } from "./blocks.js";

// Of the inline syntax only code spans matter, and the rest is where parsers are slow, or turn quadratic.
const parser = Object.assign(commonMark.configure({ remove: ["LinkReference"] }), { parseInline: () => [] });

/** A span may wrap, but not into the next paragraph, list item or table row. */
const CODE_SPAN =
  /(?<![`\\])(`{1,3})(?!`)((?:[^\n]|\n(?![ \t>]{0,40}(?:[\n|#]|[-*+] |\d{1,3}\. ))){1,500}?)(?<!`)\1(?!`)/g;

const MAX_DEPTH = 100;
const TOO_DEEP = new RegExp(
  String.raw`^(?:[ \t]{0,4}(?:>|[-*+][ \t]|\d{1,9}[.)][ \t])){${MAX_DEPTH}}(?![-* \t]*$)`,
  "m",
);
const IGNORE = /<!--\s*drift-ignore\s*-->/i;

type SyntaxNode = ReturnType<typeof parser.parse>["topNode"];

export function readBlocks(text: string, frontMatter: Range | undefined): Blocks {
  if (TOO_DEEP.test(text)) throw new DriftError(`it nests lists or quotations more than ${MAX_DEPTH} deep`);
  const blocks: Blocks = { fences: [], codeSpans: [], headings: [], comments: [], ignored: [] };

  parser.parse(frontMatter ? blanked(text, [frontMatter]) : text).iterate({
    enter(cursor) {
      const { name, from: start, to: end } = cursor;
      if (name === "FencedCode") blocks.fences.push(fenceOf(text, cursor.node));
      else if (/Heading\d$/.test(name))
        blocks.headings.push({
          start,
          end,
          level: Number(name.at(-1)),
          title: text.slice(start, end).replace(/^#+\s*|\n.*/g, ""),
        });
      else if (name === "CommentBlock") {
        const close = text.slice(start, end).indexOf("-->");
        blocks.comments.push({ start, end: close < 0 ? end : start + close + 3 });
        if (IGNORE.test(text.slice(start, end))) blocks.ignored.push(ignoredAfter(text, cursor.node));
      }
      return name !== "FencedCode";
    },
  });
  // Front matter and raw HTML are not Markdown, but people write backticks there too.
  blocks.codeSpans = matchesOf(blanked(text, blocks.fences), CODE_SPAN).map(
    ({ index, 1: ticks = "", 2: inner = "" }) => {
      const start = index + ticks.length + inner.length - inner.trimStart().length;
      return { start, end: start + inner.trim().length, code: inner.trim() };
    },
  );
  return blocks;
}

/** The rest of the comment's own line if there is text on it, else the next block. */
function ignoredAfter(text: string, comment: SyntaxNode): Range {
  let next = comment.nextSibling;
  while (next?.name === "QuoteMark") next = next.nextSibling;
  const standsAlone = text.slice(comment.from, comment.to).trimEnd().endsWith("-->");
  return { start: comment.from, end: standsAlone && next ? next.to : comment.to };
}

/** In a list or quotation, the code comes in several parts, with the markers between them left out. */
function fenceOf(text: string, node: SyntaxNode): Fence {
  const rows: Row[] = [];
  for (const { from, to } of node.getChildren("CodeText")) {
    let start = from;
    for (const line of text.slice(from, to).replace(/\n$/, "").split("\n")) {
      rows.push({ start, end: start + line.length, text: line });
      start += line.length + 1;
    }
  }
  const info = node.getChild("CodeInfo");
  return {
    start: node.from,
    end: node.to,
    language: info
      ? (text
          .slice(info.from, info.to)
          .toLowerCase()
          .match(/[a-z][\w+#-]*/)?.[0] ?? "")
      : "",
    rows,
    isClosed: node.getChildren("CodeMark").length > 1,
  };
}
