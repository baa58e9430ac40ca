import {
  type BlockContext,
  type BlockParser,
  parser as commonMark,
  type Element,
  type Line,
  type MarkdownParser,
} from "@lezer/markdown";
import { once } from "../support/collections.js";

// CommonMark, with the blocks that site generators add to it.

export const MAX_DEPTH = 100;
const INDENT = 4;
const FENCE = /^(?:`{3,}[^`]*|~{3,}.*)$/;
const TAG = /^<\/?(?!(?:pre|script|style|textarea)\b)[a-z][\w.-]*(?:[\s/>]|$)/i;

/** `{% highlight java %}` in Jekyll, and `{{< highlight java >}}` in Hugo. */
const HIGHLIGHT = /^(\{(?:%-?|\{[<%]) ?highlight "?)(\w+)[^}]*\}\}?[ \t]*$/;
const END_OF_HIGHLIGHT = /^[ \t]*\{(?:%-? ?end|\{[<%] ?\/ ?)highlight\b/;

const restOf = (line: Line): string => line.text.slice(line.pos);

const isIndented = (line: Line): boolean => line.indent >= line.baseIndent + INDENT;

/** The parser counts the open blocks that a line continues, but does not declare the field. */
const leavesItsBlock = (cx: BlockContext, line: Line): boolean =>
  (line as Line & { depth: number }).depth < cx.depth;

/** Indented text is code in CommonMark, but Markdown in a MkDocs tab, an admonition or JSX. It is parsed, and its reader decides. */
const indented: BlockParser = {
  name: "IndentedCode",
  parse(cx, line) {
    if (!isIndented(line) || cx.depth > MAX_DEPTH) return false;
    cx.startComposite("Indented", line.basePos);
    line.moveBaseColumn(line.baseIndent + INDENT);
    return null;
  },
  endLeaf: (cx, line) => cx.parentType().name === "Indented" && leavesItsBlock(cx, line),
  // An indented fence directly below `=== "Java"` does not continue that paragraph.
  leaf: () => ({
    nextLine(cx, line, leaf) {
      if (!isIndented(line) || !FENCE.test(restOf(line))) return false;
      cx.addLeafElement(leaf, cx.elt("Paragraph", leaf.start, leaf.start + leaf.content.length));
      return true;
    },
    finish: () => false,
  }),
};

/** A tag takes only its own line, so that it hides no fence directly below `<TabItem>` or `<summary>`. */
const tagLine: BlockParser = {
  name: "TagLine",
  before: "HTMLBlock",
  parse(cx, line) {
    if (!TAG.test(restOf(line))) return false;
    cx.addElement(cx.elt("Paragraph", cx.lineStart + line.pos, cx.lineStart + line.text.length));
    cx.nextLine();
    return true;
  },
};

/** A template's tags around code are read as a fence. */
const highlight: BlockParser = {
  name: "Highlight",
  parse(cx, line) {
    const [tag, opening = "", language = ""] = restOf(line).match(HIGHLIGHT) ?? [];
    if (!tag) return false;
    const start = cx.lineStart + line.pos;
    const rest = (name: string): Element =>
      cx.elt(name, cx.lineStart + line.basePos, cx.lineStart + line.text.length);
    const info = start + opening.length;
    const parts = [cx.elt("CodeMark", start, info), cx.elt("CodeInfo", info, info + language.length)];
    while (cx.nextLine() && !leavesItsBlock(cx, line)) {
      const isLast = END_OF_HIGHLIGHT.test(restOf(line));
      parts.push(rest(isLast ? "CodeMark" : "CodeText"));
      if (!isLast) continue;
      cx.nextLine();
      break;
    }
    cx.addElement(cx.elt("FencedCode", start, cx.prevLineEnd(), parts));
    return true;
  },
  endLeaf: (_, line) => HIGHLIGHT.test(restOf(line)),
};

const mdxComment: BlockParser = {
  name: "MdxComment",
  parse(cx, line) {
    if (!restOf(line).startsWith("{/*")) return false;
    const start = cx.lineStart + line.pos;
    while (!line.text.includes("*/") && cx.nextLine());
    cx.addElement(cx.elt("CommentBlock", start, cx.lineStart + line.text.length));
    cx.nextLine();
    return true;
  },
  endLeaf: (_, line) => restOf(line).startsWith("{/*"),
};

function blockParser(extras: BlockParser[]): MarkdownParser {
  const parser = commonMark.configure({
    // The parser of link definitions reads a paragraph anew for each of its lines.
    remove: ["LinkReference"],
    defineNodes: [
      {
        name: "Indented",
        block: true,
        composite(_, line) {
          if (isIndented(line)) line.moveBaseColumn(line.baseIndent + INDENT);
          else return line.next === -1;
          return true;
        },
      },
    ],
    parseBlock: [indented, tagLine, highlight, ...extras],
  });
  // markdown-inline.ts runs the inline pass, on the text that needs it.
  return Object.assign(parser, { parseInline: () => [] });
}

export const markdownParser: () => MarkdownParser = once(() => blockParser([]));

export const mdxParser: () => MarkdownParser = once(() => blockParser([mdxComment]));
