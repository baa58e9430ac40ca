import { anyOf, phrases } from "../rules/phrases.js";
import { once } from "../support/collections.js";
import { DriftError } from "../support/errors.js";
import { contains, type Range, rangeAt, rangesIn } from "../support/range.js";
import { matchesOf } from "../support/words.js";
import type { CodeSpan, Link } from "./blocks.js";
import { type Citation, type FileName, isBlock, type LineCitation, type Mention } from "./citation.js";
import { findClaims } from "./claims.js";
import { findFacts } from "./facts.js";
import type { Written } from "./front-matter.js";
import { incidentalNames } from "./incidental.js";
import { findLineCitations } from "./line-citations.js";
import { type DocumentParts, readParts } from "./parts.js";
import { inlineQuoteOf } from "./quotes.js";
import { settingQuotes } from "./settings.js";
import { fileCitation, parseSymbol } from "./symbols.js";

export interface Document extends DocumentParts {
  /** In document order. */
  citations: Citation[];
  /** A commit that the opening lines call the base. */
  declaredBase: Written | undefined;
  /** The `key` of each `:::evidence` block. */
  evidenceKeys: Written[];
  /** True for a text about the past, in which only what is plainly cited is looked for. */
  isRecord?: boolean;
}

const OPENING_LINES = 30;
const MAX_CITATIONS = 20_000;
const EVIDENCE_KEY = /^[ \t]{0,8}:::[ \t]?evidence\b[^\n]{0,4000}?\bkey=["']?([^"'\s}]+)/dgm;

const byStart = (a: Range, b: Range): number => a.start - b.start;

const basePattern = once(
  () =>
    new RegExp(
      String.raw`${anyOf(phrases().baseline)}[\s*_\`:：|([]{1,12}(?:[\w/.-]{1,40}\`? ?[@(] ?\`?)?([0-9a-f]{7,64})(?!\w)`,
      "dgi",
    ),
);

/** Finds the citations of a text. Fails with a `DriftError` that says why the text cannot be read. */
export function parseDocument(saved: string, path = "document.md"): Document {
  const parts = readParts(saved, path);
  const { text, prose, frontMatter, mentions, links } = parts;
  const { content } = text;
  const lines = findLineCitations(parts).sort(byStart);
  const marked: Citation[] = [
    ...parts.quotes,
    ...settingQuotes(parts),
    ...lines,
    ...parts.spans.flatMap((span) => spanCitation(span, { prose, mentions, links, lines }) ?? []),
    ...links.flatMap((link) => linkCitation(link, { prose, mentions, links, lines }) ?? []),
    ...findClaims(parts),
  ].sort(byStart);
  const citations = [...marked, ...findFacts(parts), ...incidentalNames(parts, marked)].sort(byStart);
  if (citations.length > MAX_CITATIONS) throw new DriftError(`it has more than ${MAX_CITATIONS} citations`);
  const opening = frontMatter?.pin
    ? ""
    : prose.slice(
        0,
        content.split("\n", OPENING_LINES + text.lineAt(frontMatter?.end ?? 0)).join("\n").length,
      );
  return {
    ...parts,
    citations,
    declaredBase: captured(opening, basePattern())[0],
    evidenceKeys: prose.includes(":::") ? captured(prose, EVIDENCE_KEY) : [],
  };
}

/** A record raises no alarm, so its keys, routes, settings and names in passing are not worth reading history for. */
export function asRecord(document: Document): Document {
  const isInPassing = (citation: Citation): boolean =>
    citation.kind === "fact" ||
    (citation.kind === "symbol" && !!citation.isIncidental) ||
    (isBlock(citation) && !!citation.isSetting);
  if (document.frontMatter?.pin) return document;
  return {
    ...document,
    isRecord: true,
    citations: document.citations.filter((citation) => !isInPassing(citation)),
  };
}

/** What the first group of a pattern matches. */
export const captured = (text: string, pattern: RegExp): Written[] =>
  matchesOf(text, pattern).map(({ indices, 1: value = "" }) => {
    const [start, end] = indices?.[1] ?? [0, 0];
    return { start, end, value };
  });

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
  if (mention?.start === span.start) {
    const isLinked = link && rangesIn(mentions, link.target).some(({ name }) => name);
    const citation = mention.name && fileCitation(span, [mention.name], prose.slice(mention.end, span.end));
    const isWhole = mention.end === span.end || !!citation?.symbol.member;
    if (isWhole) return line || isLinked ? undefined : citation;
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
function linkCitation(link: Link, { prose, mentions, lines }: Surroundings): Citation | undefined {
  const namesIn = (range: Range): FileName[] => rangesIn(mentions, range).flatMap(({ name }) => name ?? []);
  // A link by reference has its target elsewhere, and that is cited where it stands.
  const [target] = contains(link, link.target) ? namesIn(link.target) : [];
  if (!target || rangesIn(lines, link).length) return undefined;
  const inLabel = namesIn(link.label).filter((name) => name !== target);
  return fileCitation(link, [target, ...inLabel], prose.slice(target.end, link.target.end));
}
