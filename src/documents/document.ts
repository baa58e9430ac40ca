import { anyOf, phrases } from "../rules/phrases.js";
import { once } from "../support/collections.js";
import { DriftError } from "../support/errors.js";
import { merged, type Range, rangeAt, rangesIn } from "../support/range.js";
import { matchesOf } from "../support/words.js";
import type { Citation, LineCitation, Mention } from "./citation.js";
import { findClaims } from "./claims.js";
import { findLinks, findMentions, type Link } from "./file-names.js";
import { type FrontMatter, readFrontMatter, type Written } from "./front-matter.js";
import { findLineCitations } from "./line-citations.js";
import { type Blocks, type CodeSpan, type Fence, readBlocks } from "./markdown.js";
import { inlineQuoteOf, quotesOf } from "./quotes.js";
import { fileCitation, parseSymbol } from "./symbols.js";
import { blanked, Text } from "./text.js";

export interface Document {
  text: Text;
  /** The text with everything that is not prose blanked out. */
  prose: string;
  frontMatter: FrontMatter | undefined;
  blocks: Blocks;
  mentions: Mention[];
  /** In document order. */
  citations: Citation[];
  /** A commit that the opening lines call the base. */
  declaredBase: Written | undefined;
  /** The commit of `<!-- drift-reviewed: … -->`. */
  reviewed: Written | undefined;
  /** The `key` of each `:::evidence` block. */
  evidenceKeys: Written[];
}

const OPENING_LINES = 30;
const MAX_CITATIONS = 20_000;
const EVIDENCE_KEY = /^[ \t]{0,8}:::[ \t]?evidence\b[^\n]{0,4000}?\bkey=["']?([^"'\s}]+)/dgm;

const basePattern = once(
  () =>
    new RegExp(
      String.raw`${anyOf(phrases().baseline)}[\s*_\`:：|([]{1,12}(?:[\w/.-]{1,40}\`? ?[@(] ?\`?)?([0-9a-f]{7,64})(?!\w)`,
      "dgi",
    ),
);

/** Finds the citations of a Markdown text. Fails with a `DriftError` that says why the text cannot be read. */
export function parseDocument(saved: string): Document {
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
  const mentions = findMentions(prose, links);
  const lines = findLineCitations(prose, mentions, links).sort((a, b) => a.start - b.start);
  const spans = blocks.codeSpans.filter(({ start }) => !rangeAt(hidden, start));
  const citations: Citation[] = [
    ...quotes.flat(),
    ...lines,
    ...spans.flatMap((span) => spanCitation(span, { prose, mentions, links, lines }) ?? []),
    ...links.flatMap((link) => linkCitation(link, mentions, lines) ?? []),
    ...findClaims(prose),
    ...(frontMatter?.watch ?? []).map(({ start, end, value }): Citation => {
      return { kind: "claim", form: "watch", start, end, entry: value, symbol: parseSymbol(value) };
    }),
  ];
  if (citations.length > MAX_CITATIONS) throw new DriftError(`it has more than ${MAX_CITATIONS} citations`);
  const opening = frontMatter?.pin
    ? ""
    : prose.slice(
        0,
        content.split("\n", OPENING_LINES + text.lineAt(frontMatter?.end ?? 0)).join("\n").length,
      );
  return {
    text,
    prose,
    frontMatter,
    blocks,
    mentions,
    citations: citations.sort((a, b) => a.start - b.start),
    declaredBase: captured(opening, basePattern())[0],
    reviewed: captured(content, /<!--\s*drift-reviewed:\s*([0-9a-f]{7,64})\s*-->/dgi).findLast(({ start }) =>
      rangeAt(blocks.comments, start),
    ),
    evidenceKeys: prose.includes(":::") ? captured(prose, EVIDENCE_KEY) : [],
  };
}

/** What the first group of a pattern matches. */
const captured = (text: string, pattern: RegExp): Written[] =>
  matchesOf(text, pattern).map(({ indices, 1: value = "" }) => {
    const [start, end] = indices?.[1] ?? [0, 0];
    return { start, end, value };
  });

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

interface Surroundings {
  prose: string;
  mentions: Mention[];
  links: Link[];
  lines: LineCitation[];
}

function spanCitation(span: CodeSpan, { prose, mentions, links, lines }: Surroundings): Citation | undefined {
  const link = rangeAt(links, span.start);
  const [mention] = rangesIn(mentions, span);
  const line = rangeAt(lines, span.end - 1);
  if (mention?.end === span.end && mention.start === span.start) {
    const isLinked = link && rangesIn(mentions, link.target).some(({ name }) => name);
    return mention.name && !line && !isLinked ? fileCitation(span, [mention.name]) : undefined;
  }
  if (mention?.name || (line && line.start >= span.start)) return undefined;
  // A name that links to another site is that site's.
  if (link && /^https?:/.test(prose.slice(link.target.start, link.target.end))) return undefined;
  const symbol = parseSymbol(span.code);
  return symbol
    ? { kind: "symbol", start: span.start, end: span.end, symbol, names: [] }
    : inlineQuoteOf(span);
}

/** A link to a Java file that gives no line. */
function linkCitation(link: Link, mentions: Mention[], lines: LineCitation[]): Citation | undefined {
  const names = rangesIn(mentions, link)
    .flatMap(({ name }) => name ?? [])
    .reverse();
  const leadsToJava = (names[0]?.start ?? 0) >= link.target.start;
  return leadsToJava && !rangesIn(lines, link).length ? fileCitation(link, names) : undefined;
}
