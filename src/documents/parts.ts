import { merged, type Range, rangeAt } from "../support/range.js";
import type { Blocks, CodeSpan, Fence } from "./blocks.js";
import type { Mention, Quote } from "./citation.js";
import { findLinks, findMentions, type Link } from "./file-names.js";
import { type Format, formatOf } from "./format.js";
import { type FrontMatter, readFrontMatter } from "./front-matter.js";
import { readBlocks } from "./markdown.js";
import { quotesOf } from "./quotes.js";
import type { Region } from "./regions.js";
import { blanked, Text } from "./text.js";

/** What the reader of a format gives, and citations are found in. */
export interface DocumentParts {
  format: Format;
  text: Text;
  /** The text with everything that is not prose blanked out. */
  prose: string;
  frontMatter: FrontMatter | undefined;
  blocks: Blocks;
  mentions: Mention[];
  links: Link[];
  /** The code spans that are neither in a comment nor ignored. */
  spans: CodeSpan[];
  /** The quotes that are blocks of their own. */
  quotes: Quote[];
  /** The blocks of code that are neither in a comment nor ignored. */
  fences: Fence[];
  regions: Region[];
}

export const isDocumentPath = (path: string): boolean => /\.(md|markdown|mdx)$/i.test(path);

export function readParts(saved: string, path: string): DocumentParts {
  const text = new Text(saved);
  const { content } = text;
  const frontMatter = readFrontMatter(content);
  const blocks = readBlocks(content, frontMatter);
  const hidden = merged([...blocks.ignored, ...blocks.comments, ...(frontMatter?.notProse ?? [])]);
  const fences = blocks.fences.filter(({ start }) => !rangeAt(hidden, start));
  const quotes = fences.map(quotesOf);
  const code = fences.flatMap((fence, i) => (quotes[i]?.[0]?.form === "numbered" ? fence : codeOf(fence)));
  const prose = blanked(content, merged([...hidden, ...code]));
  const links = findLinks(prose);
  const spans = blocks.codeSpans.filter(({ start }) => !rangeAt(hidden, start));
  return {
    format: formatOf(path) ?? "markdown",
    fences,
    regions: [],
    text,
    prose,
    frontMatter,
    blocks,
    mentions: findMentions(prose, links),
    links,
    spans,
    quotes: quotes.flat(),
  };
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
