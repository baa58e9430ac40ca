import { type Citation, statedLine } from "../documents/citation.js";
import type { Document } from "../documents/document.js";
import { sentenceAround } from "../documents/text.js";
import { best, firstIndex } from "../support/collections.js";
import { lastFrom, type Range, rangeAt } from "../support/range.js";
import { clipped } from "../support/words.js";
import type { FindingReport, Snippet } from "./schema.js";

const MOST_CHARACTERS = 220;
/** How much of a long sentence is kept before the citation. */
const LEAD_IN = 100;
const HEADING_CHARACTERS = 80;
/** How far from a fence a sentence may be, in characters, and still be about it. */
const REACH = 600;
/** Anything shorter is a label, such as "Example:", and the heading says more. */
const FEWEST_LETTERS = 9;

/**
 * The sentence that a finding bears on: the one around its citation, or for a citation in a fence,
 * the one that discusses the changed code, or else introduces the fence.
 */
export function affectedSentence(
  document: Document,
  subject: Citation | Range,
  code: Snippet | undefined,
): FindingReport["sentence"] {
  const { text, blocks } = document;
  const fence = fenceOf(document, subject);
  const range = fence
    ? sentenceAbout(document, fence, "kind" in subject ? statedLine(subject) : undefined, code)
    : sentenceAt(document, subject);
  if (!range) return undefined;
  const whole = plain(text.slice(range));
  if (!whole) return undefined;
  const lead = fence ? "" : plain(text.slice({ start: range.start, end: subject.start }));
  const cut = whole.length > MOST_CHARACTERS ? Math.max(0, lead.length - LEAD_IN) : 0;
  const heading =
    isLabel(whole) && !rangeAt(blocks.headings, range.start) && lastFrom(blocks.headings, range.start);
  const section = heading ? `${clipped(plain(heading.title), HEADING_CHARACTERS)} › ` : "";
  return {
    line: text.lineAt(range.start + text.slice(range).search(/\S/)),
    text: clipped(cut ? `…${whole.slice(cut)}` : section + whole, MOST_CHARACTERS).toWellFormed(),
    aside: range.start < (document.frontMatter?.end ?? 0) || isInDirective(document, range) || undefined,
  };
}

/** A line such as `:::figure caption="…"`, which has attributes and no sentences. */
function isInDirective({ text }: Document, { start, end }: Range): boolean {
  const line = text.lineAround((start + end) >> 1);
  return text.content.startsWith(":::", line.start);
}

function sentenceAt(document: Document, subject: Range): Range {
  const { text, blocks } = document;
  const sentence = within(sentenceAround(text.content, subject), proseAround(document, subject));
  if (!isInDirective(document, subject)) return rangeAt(blocks.headings, subject.start) ?? sentence;
  // Of a caption, the phrase between quotation marks or middle dots.
  const before = text.slice({ start: sentence.start, end: subject.start }).split(/["·]/).at(-1) ?? "";
  const [after = ""] = text.slice({ start: subject.end, end: sentence.end }).split(/["·]/);
  return { start: subject.start - before.length, end: subject.end + after.length };
}

const letterCount = (words: string): number => words.replace(/\P{L}/gu, "").length;

/** "File: `Till.java:12`" says nothing without the heading above it. */
const isLabel = (sentence: string): boolean =>
  letterCount(sentence.replace(/`[^`]*`|\S+\.java\S*/g, "")) < FEWEST_LETTERS;

/** The fence that a citation is in. The range of a whole quote may start before the fence does. */
const fenceOf = ({ blocks: { fences } }: Document, { start, end }: Range): Range | undefined =>
  rangeAt(fences, start) ?? rangeAt(fences, Math.max(start, end - 1));

const within = (range: Range, bounds: Range): Range => ({
  start: Math.max(range.start, bounds.start),
  end: Math.min(range.end + 1, bounds.end),
});

/** The stretch around a range that has no other fence or heading. In front matter, it is one line. */
function proseAround({ blocks, text, frontMatter }: Document, { start, end }: Range): Range {
  const body = frontMatter?.end ?? 0;
  if (start < body) return text.lineAround(start);
  const bounds = { start: body, end: text.content.length };
  for (const stops of [blocks.fences, blocks.headings] as Range[][]) {
    const next = stops[firstIndex(stops.length, (i) => (stops[i] as Range).start >= end)];
    bounds.start = Math.max(bounds.start, Math.min(start, lastFrom(stops, start - 1)?.end ?? 0));
    bounds.end = Math.min(bounds.end, next?.start ?? bounds.end);
  }
  return bounds;
}

function sentenceAbout(
  document: Document,
  fence: Range,
  line: number | undefined,
  code: Snippet | undefined,
): Range | undefined {
  const bounds = proseAround(document, fence);
  const start = Math.max(bounds.start, fence.start - REACH);
  const before = sentencesIn(document, { start, end: fence.start }).reverse();
  const after = sentencesIn(document, { start: fence.end, end: Math.min(bounds.end, fence.end + REACH) });
  const changed = (code?.lines ?? []).flatMap(({ text, marks }) => marks.map((mark) => text.slice(...mark)));
  const clues = new Set([...(changed.join(" ").match(/[A-Za-z_]\w{3,}/g) ?? []), String(line ?? "")]);
  const cluesIn = (sentence: Range): number =>
    new Set(
      document.text
        .slice(sentence)
        .match(/\w+/g)
        ?.filter((word) => clues.has(word)),
    ).size;
  // Of equals, the one that introduces the fence wins, then the one that follows it.
  const candidates = [...before.slice(0, 1), ...after, ...before.slice(1)];
  return best(candidates, cluesIn)[0] ?? lastFrom(document.blocks.headings, fence.start);
}

/** The sentences that touch a stretch on one side of a fence. Comments, directives and labels are none. */
function sentencesIn(document: Document, stretch: Range): Range[] {
  const { text, prose } = document;
  const sentences: Range[] = [];
  for (let at = stretch.start; at < stretch.end; ) {
    const sentence = within(sentenceAround(text.content, { start: at, end: at }), stretch);
    const words = prose.slice(sentence.start, sentence.end).trim();
    const isMarkup = /^(<|\[source)/.test(words) || isInDirective(document, sentence);
    if (!isMarkup && letterCount(words) >= FEWEST_LETTERS) sentences.push(sentence);
    at = Math.max(sentence.end, at + 1);
  }
  return sentences;
}

/** A sentence on one line, without the marks of its list, heading, emphasis and links. Code spans stay. */
const plain = (written: string): string =>
  written
    .replace(/<!--.*?-->/gs, "")
    .replace(/^[ \t>]*(?:[-*+|]|[#=]{1,6}|\d{1,3}[.)])?[ \t]+/gm, " ")
    .replace(/(`+).+?\1|\*\*/g, (found, ticks) => (ticks ? found : ""))
    .replace(/\[([^[\]]+)\]\([^()\s]*\)/g, "$1")
    .replace(/\s+/g, " ")
    .replace(/\|\s?$/, "")
    .trim();
