import { gapsIn, merged, type Range, rangeAt, rangesIn } from "../support/range.js";
import { readAsciidoc } from "./asciidoc.js";
import type { Blocks, CodeSpan, Fence, Link } from "./blocks.js";
import type { Mention, Quote } from "./citation.js";
import { type Embed, findEmbeds } from "./embeds.js";
import { findMentions } from "./file-names.js";
import { type DocumentFormat, formatOf } from "./format.js";
import { type FrontMatter, readFrontMatter } from "./front-matter.js";
import { readMarkdown } from "./markdown.js";
import { inOrder, withoutOverlaps } from "./order.js";
import { quotesOf } from "./quotes.js";
import type { Region } from "./regions.js";
import { refuseStrayPin } from "./stray-pins.js";
import { blanked, Text, withPlainDigits } from "./text.js";

/** A document in any format, in the parts that citations are found in. Each list is in order. */
export interface DocumentParts {
  format: DocumentFormat;
  text: Text;
  /** The text with everything that is not prose blanked out, and with plain digits and spaces. */
  prose: string;
  frontMatter: FrontMatter | undefined;
  blocks: Blocks;
  mentions: Mention[];
  links: Link[];
  /** The code spans that are neither in a comment nor ignored. */
  spans: CodeSpan[];
  /** The same for blocks of code. */
  fences: Fence[];
  /** The quotes that are blocks of their own. */
  quotes: Quote[];
  /** Each is also among the links, and its file among the mentions. */
  embeds: Embed[];
  regions: Region[];
}

export const isDocumentPath = (path: string): boolean => !!formatOf(path);

/** Without `readsInlines`, which is quicker, the parts have no code spans and no links. */
export function readParts(saved: string, path: string, readsInlines = true): DocumentParts {
  const format = formatOf(path) ?? "markdown";
  const text = new Text(saved);
  const frontMatter = readFrontMatter(text.content, format);
  const reading =
    format === "asciidoc"
      ? readAsciidoc(text, frontMatter?.syntax === "asciidoc" ? undefined : frontMatter, readsInlines)
      : readMarkdown(text, frontMatter, format === "mdx", readsInlines);
  const { blocks } = reading;
  refuseStrayPin(text, frontMatter, blocks);

  const embeds = findEmbeds(text, reading);
  const hidden = merged([...blocks.ignored, ...blocks.comments, ...(frontMatter?.notProse ?? [])]);
  const isShown = ({ start }: Range): boolean => !rangeAt(hidden, start);
  const fences = blocks.fences.filter(isShown);
  const quotes = fences.map((fence) => aroundEmbeds(fence, embeds).flatMap(quotesOf));
  const code = fences.flatMap((fence, i) => (quotes[i]?.[0]?.form === "numbered" ? fence : codeOf(fence)));
  const prose = withPlainDigits(blanked(text.content, merged([...hidden, ...code, ...embeds])));
  const links = withoutOverlaps(reading.links).filter(
    (link) => isShown(link) && !rangeAt(embeds, link.start) && !rangesIn(embeds, link).length,
  );
  return {
    format,
    text,
    prose,
    frontMatter,
    blocks,
    mentions: inOrder(
      findMentions(prose, { ...reading, links }),
      embeds.map(({ target, file }): Mention => ({ ...target, name: file })),
    ),
    links: inOrder(
      links,
      embeds.map(({ start, end, target }): Link => ({ start, end, label: { start, end: start }, target })),
    ),
    spans: blocks.codeSpans.filter(isShown),
    fences,
    quotes: quotes.flat(),
    embeds,
    regions: embeds.flatMap(({ regions }) => regions),
  };
}

/** A directive is no code, so the rows above it and those below it are quotes of their own. */
function aroundEmbeds(fence: Fence, embeds: Embed[]): Fence[] {
  const inside = rangesIn(embeds, fence);
  if (!inside.length) return [fence];
  return gapsIn(fence, inside).map((gap) => ({
    ...fence,
    rows: rangesIn(fence.rows, gap).filter(({ end }) => end <= gap.end),
  }));
}

/** All of a fence but its comments, where people cite lines as they do in prose. */
function codeOf({ start, end, rows, language }: Fence): Range[] {
  const ranges: Range[] = [];
  let from = start;
  for (const row of rows) {
    const at = row.text.search(
      language === "java" ? /(?<![:"])\/\/|\/\*|^\s*\* |←/ : /(?<![:"])\/\/|(?<!\S)# |←/,
    );
    if (at < 0) continue;
    ranges.push({ start: from, end: row.start + at });
    // The line end stays, to end the sentence.
    from = row.end + 1;
  }
  return [...ranges, { start: Math.min(from, end), end }];
}
