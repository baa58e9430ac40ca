import { DriftError } from "../support/errors.js";
import { merged, type Range } from "../support/range.js";
import { type Blocks, type Fence, type Reading, rowsIn } from "./blocks.js";
import { fileNameOf } from "./file-names.js";
import { indentedCode } from "./indented-code.js";
import { readInlines } from "./markdown-inline.js";
import { MAX_DEPTH, markdownParser, mdxParser } from "./markdown-parser.js";
import { inOrder } from "./order.js";
import { blanked, type Text } from "./text.js";

const TOO_DEEP = new RegExp(
  String.raw`^(?:[ \t]{0,4}(?:>|[-*+][ \t]|\d{1,9}[.)][ \t])){${MAX_DEPTH}}(?![-* \t]*$)`,
  "m",
);
const IGNORE = /^(?:<!--|\{\/\*)\s*drift-ignore\s*(?:-->|\*\/\})$/i;

type SyntaxNode = ReturnType<ReturnType<typeof markdownParser>["parse"]>["topNode"];

export function readMarkdown(
  text: Text,
  frontMatter: Range | undefined,
  isMdx: boolean,
  readsInlines: boolean,
): Reading {
  const { content } = text;
  if (TOO_DEEP.test(content))
    throw new DriftError(`it nests lists or quotations more than ${MAX_DEPTH} deep`);
  const blocks: Blocks = { fences: [], codeSpans: [], headings: [], comments: [], ignored: [] };
  // Front matter is not Markdown, but people write backticks there too.
  const paragraphs: Range[] = frontMatter ? rowsIn(content, frontMatter) : [];
  // The end of indented text that was found to be no code. Only the body of a tab or admonition is searched further.
  let triedUpTo = 0;

  const parser = isMdx ? mdxParser() : markdownParser();
  parser.parse(frontMatter ? blanked(content, [frontMatter]) : content).iterate({
    enter(cursor) {
      const { name, from: start, to: end } = cursor;
      if (name === "Paragraph" || name === "HTMLBlock") paragraphs.push({ start, end });
      else if (name === "FencedCode") blocks.fences.push(fenceOf(content, cursor.node));
      else if (/Heading\d$/.test(name)) {
        const title = content.slice(start, end).replace(/^#+[ \t]*|\n.*/g, "");
        // In indented text, `# ` is as likely to start a comment of the shell.
        if (start >= triedUpTo) blocks.headings.push({ start, end, level: Number(name.at(-1)), title });
        paragraphs.push({ start, end });
      } else if (name === "CommentBlock") {
        const comment = commentAt(content, { start, end });
        const rest = { start: comment.end, end };
        blocks.comments.push(comment);
        paragraphs.push(rest);
        if (IGNORE.test(text.slice(comment)))
          blocks.ignored.push({ start, end: text.slice(rest).trim() ? end : endOfNextBlock(cursor.node) });
      } else if (name === "Indented" && !isMdx && start >= triedUpTo) {
        const lines = { start: text.lineAround(start).start, end };
        const fence = indentedCode(content, lines);
        if (fence) blocks.fences.push(fence);
        else if (!/^(?:===|!!!|\?\?\?)/.test(previousText(content, cursor.node))) triedUpTo = end;
        return !fence;
      } else return true;
      return false;
    },
  });
  const { codeSpans, links, comments } = readInlines(content, readsInlines ? paragraphs : []);
  const ignoredLines = comments
    .filter((comment) => IGNORE.test(text.slice(comment)))
    .map(({ start }) => text.lineAround(start));
  return {
    blocks: {
      ...blocks,
      codeSpans,
      comments: inOrder(blocks.comments, comments),
      ignored: merged([...blocks.ignored, ...ignoredLines]),
    },
    links,
    fileNameOf,
  };
}

function previousText(content: string, { prevSibling }: SyntaxNode): string {
  return prevSibling ? content.slice(prevSibling.from, prevSibling.to) : "";
}

/** The block of a comment goes on to the end of its last line. */
function commentAt(content: string, block: Range): Range {
  const closer = content[block.start] === "<" ? "-->" : "*/}";
  const close = content.slice(block.start, block.end).indexOf(closer);
  return close < 0 ? block : { start: block.start, end: block.start + close + closer.length };
}

function endOfNextBlock(node: SyntaxNode): number {
  let next = node.nextSibling;
  while (next?.name === "QuoteMark") next = next.nextSibling;
  return (next ?? node).to;
}

/** The first word, but for a directive or a path in its place: `{code-block} java`, `7:9:shop/Till.java`. */
function languageOf(info: string): string {
  const written = info.toLowerCase().replace(/^\{(?:code|code-block|sourcecode)\}/, "");
  return /^[\w:./-]+\.java(?!\S)/.test(written) && !/^[a-z]+:/.test(written)
    ? "java"
    : (written.match(/[a-z][\w+#-]*/)?.[0] ?? "");
}

/** In a list or quotation, the code comes in several parts, with the markers between them left out. */
function fenceOf(content: string, node: SyntaxNode): Fence {
  const info = node.getChild("CodeInfo");
  return {
    start: node.from,
    end: node.to,
    language: info ? languageOf(content.slice(info.from, info.to)) : "",
    rows: node
      .getChildren("CodeText")
      .flatMap(({ from, to }) =>
        rowsIn(content, { start: from, end: content[to - 1] === "\n" ? to - 1 : to }),
      ),
    isClosed: node.getChildren("CodeMark").length > 1,
  };
}
