import { parser as commonMark, type Element, type InlineParser } from "@lezer/markdown";
import { once } from "../support/collections.js";
import type { Range } from "../support/range.js";
import { matchesOf } from "../support/words.js";
import { type CodeSpan, codeSpanOf, type Link } from "./blocks.js";
import { groupRange } from "./text.js";

export interface Inlines {
  codeSpans: CodeSpan[];
  links: Link[];
  comments: Range[];
}

/** The parser does not declare that an element has children. */
type Node = Element & { children: readonly Node[] };

/** Unclosed brackets take the parser quadratic time, so it sees a long paragraph through a window. */
const WINDOW = 2000;
/** The end of a window is read again with the next one, so an element of this length is never cut. */
const OVERLAP = 800;
const HAS_MARKUP = /[`[]|<!--|\{\/\*/;
const PLAIN_TEXT = /[^\\`<![\]{]+/y;
const DEFINITION =
  /^[ \t]*\[([^\]\n^][^\]\n]{0,200})\]:[ \t]*(?:<([^<>\n]+)>|(\S+))(?:[ \t]+["'(].*)?[ \t]*$/dgm;

/** The parser would offer every character to each of its rules. */
const plainText: InlineParser = {
  name: "PlainText",
  before: "Escape",
  parse(cx, _, at) {
    PLAIN_TEXT.lastIndex = at - cx.offset;
    return PLAIN_TEXT.test(cx.text) ? cx.offset + PLAIN_TEXT.lastIndex : -1;
  },
};

const mdxComment: InlineParser = {
  name: "MdxComment",
  parse(cx, next, at) {
    const [comment] =
      (next === "{".charCodeAt(0) && cx.slice(at, cx.end).match(/^\{\/\*[\s\S]*?\*\/\}/)) || [];
    return comment ? cx.addElement(cx.elt("Comment", at, at + comment.length)) : -1;
  },
};

const inlineParser = once(() =>
  commonMark.configure({ remove: ["Entity", "Emphasis", "HardBreak"], parseInline: [plainText, mdxComment] }),
);

const nameOf = ({ type }: Node): string | undefined => inlineParser().nodeSet.types[type]?.name;

const rangeOf = ({ from, to }: Node): Range => ({ start: from, end: to });

/** The code spans, links and comments of these paragraphs, which are in order. */
export function readInlines(text: string, paragraphs: Range[]): Inlines {
  const inlines: Inlines = { codeSpans: [], links: [], comments: [] };
  const definitions = new Map<string, Link>();
  const references: (Omit<Link, "target"> & { key: string })[] = [];
  const keyOf = ({ start, end }: Range): string => text.slice(start, end).toLowerCase().replace(/\s+/g, " ");

  const visit = (node: Node): void => {
    const name = nameOf(node);
    const { from, to, children } = node;
    if (name === "Comment") inlines.comments.push(rangeOf(node));
    else if (name === "InlineCode") {
      const ticks = (children[0]?.to ?? from) - from;
      inlines.codeSpans.push(...codeSpanOf(text, from + ticks, to - ticks));
    } else if (name === "Link" || name === "Image") {
      const child = (wanted: string): Node[] => children.filter((child) => nameOf(child) === wanted);
      const label = { start: from + 1, end: child("LinkMark")[1]?.from ?? to };
      const [[url], [reference]] = [child("URL"), child("LinkLabel")];
      const key = reference && reference.to - reference.from > 2 ? withoutBrackets(reference) : label;
      if (name === "Link" && url)
        inlines.links.push({
          ...rangeOf(node),
          label,
          target: text[url.from] === "<" ? withoutBrackets(url) : rangeOf(url),
        });
      else if (name === "Link" && text[to] !== ":")
        references.push({ ...rangeOf(node), label, key: keyOf(key) });
      children.forEach(visit);
    }
  };
  for (const { start, end } of paragraphs) {
    const written = text.slice(start, end);
    if (!HAS_MARKUP.test(written)) continue;
    const paragraph = written.replace(/^[ \t]*>[ \t>]*/gm, (marks) => " ".repeat(marks.length));
    for (const link of definitionsIn(paragraph, start)) {
      inlines.links.push(link);
      if (!definitions.has(keyOf(link.label))) definitions.set(keyOf(link.label), link);
    }
    // A lone backtick does not reach into the next row of a table.
    let at = start;
    for (const row of paragraph.split(/(?=\n[ \t]{0,40}\|)/)) {
      elementsOf(row, at).forEach(visit);
      at += row.length;
    }
  }
  for (const { key, ...link } of references) {
    const target = definitions.get(key)?.target;
    if (target) inlines.links.push({ ...link, target });
  }
  return inlines;
}

const withoutBrackets = ({ from, to }: Node): Range => ({ start: from + 1, end: to - 1 });

function elementsOf(text: string, offset: number): Node[] {
  const elements: Node[] = [];
  for (let at = 0; at < text.length; ) {
    const sureUpTo = at + WINDOW >= text.length ? text.length : at + WINDOW - OVERLAP;
    const found = inlineParser().parseInline(text.slice(at, at + WINDOW), offset + at) as Node[];
    elements.push(...found.filter(({ from }) => from < offset + sureUpTo));
    at = Math.max(sureUpTo, (elements.at(-1)?.to ?? 0) - offset);
  }
  return elements;
}

/** `[till]: ../Till.java` */
function definitionsIn(paragraph: string, offset: number): Link[] {
  if (!paragraph.includes("]:")) return [];
  return matchesOf(paragraph, DEFINITION).map((match) => ({
    ...groupRange(match, 0, offset),
    label: groupRange(match, 1, offset),
    target: groupRange(match, match[2] ? 2 : 3, offset),
  }));
}
