import { anyOf, phrases } from "../rules/phrases.js";
import { once } from "../support/collections.js";
import { DriftError } from "../support/errors.js";
import { contains, type Range, rangeAt, rangesIn } from "../support/range.js";
import { matchesOf } from "../support/words.js";
import type { CodeSpan, Link } from "./blocks.js";
import type { Citation, FileName, LineCitation, Mention } from "./citation.js";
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
export const parseDocument = (saved: string, path = "document.md"): Document =>
  livingDocument(readParts(saved, path));

export function livingDocument(parts: DocumentParts): Document {
  const marked = [...plainCitations(parts), ...settingQuotes(parts), ...findClaims(parts)].sort(byStart);
  return documentWith(parts, [...marked, ...findFacts(parts), ...incidentalNames(parts, marked)]);
}

/** A record raises no alarm, so its claims, keys, routes, settings and names in passing are not worth looking for. */
export const recordDocument = (parts: DocumentParts): Document => ({
  ...documentWith(parts, plainCitations(parts)),
  isRecord: true,
});

/** An older version is read to learn what an edit replaced. A claim or a fact replaces nothing. */
export function formerDocument(parts: DocumentParts): Document {
  const marked = [...plainCitations(parts), ...settingQuotes(parts)].sort(byStart);
  return documentWith(parts, [...marked, ...incidentalNames(parts, marked)]);
}

/** Where only the blocks of code are asked about, the prose is not read. */
export const listingsDocument = (parts: DocumentParts): Document =>
  documentWith(parts, [...parts.quotes, ...settingQuotes(parts)]);

/** What the text marks as code, or gives a line of. */
function plainCitations(parts: DocumentParts): Citation[] {
  const { prose, mentions, links } = parts;
  const lines = findLineCitations(parts).sort(byStart);
  const around = { prose, mentions, links, lines };
  return [
    ...parts.quotes,
    ...lines,
    ...parts.spans.flatMap((span) => spanCitation(span, around) ?? []),
    ...links.flatMap((link) => linkCitation(link, around) ?? []),
  ];
}

function documentWith(parts: DocumentParts, citations: Citation[]): Document {
  if (citations.length > MAX_CITATIONS) throw new DriftError(`it has more than ${MAX_CITATIONS} citations`);
  const { text, prose, frontMatter } = parts;
  const opening = frontMatter?.pin
    ? ""
    : prose.slice(
        0,
        text.content.split("\n", OPENING_LINES + text.lineAt(frontMatter?.end ?? 0)).join("\n").length,
      );
  return {
    ...parts,
    citations: citations.sort(byStart),
    declaredBase: opening ? captured(opening, basePattern())[0] : undefined,
    evidenceKeys: prose.includes(":::") ? captured(prose, EVIDENCE_KEY) : [],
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
