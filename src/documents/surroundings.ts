import { firstIndex } from "../support/collections.js";
import { lastFrom, type Range } from "../support/range.js";
import { bindingWords } from "./binding-words.js";
import type { Heading } from "./blocks.js";
import type { DocumentParts } from "./parts.js";

// What stands around a place in a document: its section, the lines that lead up to it, and the words before the next thing.

/** How far above a fence the text may say where it is from. */
const LEAD_IN_LINES = 3;
const LEAD_IN_CHARACTERS = 1500;
const LONGEST_TIE = 200;
const CLAUSE_END = /[,;.!?，、；。](?!\w)|\n\s*\n/;

/** From the heading above an offset to the next heading. */
export function sectionAround({ blocks: { headings }, prose }: DocumentParts, offset: number): Range {
  const next = firstIndex(headings.length, (i) => (headings[i] as Range).start > offset);
  return { start: headings[next - 1]?.start ?? 0, end: headings[next]?.start ?? prose.length };
}

/** An offset's own section, then the opening of each section that holds it, and last that of the document. */
export function enclosingSections(document: DocumentParts, offset: number): Range[] {
  const { headings } = document.blocks;
  const parents = document.text.memo.get(parentsOf, () => parentsOf(headings));
  const starts: number[] = [];
  for (let heading = lastFrom(headings, offset); heading; heading = parents.get(heading))
    starts.push(heading.start);
  return [...starts, -1].map((start) => sectionAround(document, start));
}

function parentsOf(headings: Heading[]): Map<Heading, Heading | undefined> {
  const parents = new Map<Heading, Heading | undefined>();
  for (const [i, heading] of headings.entries()) {
    let parent = headings[i - 1];
    while (parent && parent.level >= heading.level) parent = parents.get(parent);
    parents.set(heading, parent);
  }
  return parents;
}

/** Where the text says what a place is about, nearest first: the place with the few lines above it, and its heading. */
export function introductionOf({ text, blocks }: DocumentParts, place: Range): Range[] {
  let { start } = text.lineAround(place.start);
  for (let i = 0; i <= LEAD_IN_LINES && start > 0; i++) start = text.lineAround(start - 1).start;
  const leadIn = { start: Math.max(start, place.start - LEAD_IN_CHARACTERS), end: place.end };
  const heading = lastFrom(blocks.headings, place.start);
  return heading ? [leadIn, heading] : [leadIn];
}

const textBetween = ({ prose }: DocumentParts, a: Range, b: Range): string =>
  prose.slice(Math.min(a.end, b.end), Math.max(a.start, b.start));

export const areInOneClause = (document: DocumentParts, a: Range, b: Range): boolean =>
  !CLAUSE_END.test(textBetween(document, a, b));

/** Whether one is given as the place of the other, as in "`close()` (line 15)" or "line 15 of `Till.java`". */
export function areTied(document: DocumentParts, a: Range, b: Range): boolean {
  const between = textBetween(document, a, b);
  if (between.length > LONGEST_TIE || CLAUSE_END.test(between)) return false;
  return bindingWords().places.test(between.replace(/\S+\.java\b|\P{L}/gu, ""));
}
