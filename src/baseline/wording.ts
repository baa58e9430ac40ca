import { type Citation, fileNamesOf, isNumbered } from "../documents/citation.js";
import type { Document } from "../documents/document.js";
import { blanked, sentenceAround } from "../documents/text.js";
import { derived } from "../support/memo.js";
import { stem } from "../support/paths.js";
import { hull, merged, type Range, rangesIn } from "../support/range.js";
import { squeezed } from "../support/words.js";
import type { Version } from "./version.js";

// Whether two citations, in two versions or two documents, are spelled alike and stand in the same words.

/** A sentence with fewer letters than this beside its citation could stand anywhere. */
const TELLING_LETTERS = 12;
const NEIGHBOUR_LETTERS = 20;
const NEIGHBOUR_CHARACTERS = 200;

/** What is left of a text once layout, markup, punctuation, numbers and letter case are taken away. */
const lettersOf = (text: string): string => text.replace(/\P{L}+/gu, "").toLowerCase();

const lettersIn = derived(({ text }: Version) => lettersOf(text));

/** The same for two citations that give the same lines of a file, or the same code. Folders do not count. */
export function spellingOf(citation: Citation, { text }: Document): string {
  const file = stem(fileNamesOf(citation)[0]?.path ?? "");
  if (citation.kind === "line") return `line ${file} ${citation.line} ${citation.endLine}`;
  if (citation.kind !== "quote") return `${citation.kind} ${file || text.slice(citation)}`;
  return `quote ${file} ${isNumbered(citation) ? citation.number.value : ""} ${squeezed(citation.code)}`;
}

/** The words of a citation's sentence, without the citation itself and all else that `fix` may rewrite. */
export function wordingOf(citation: Citation, { prose, mentions, links, citations }: Document): string {
  const sentence = sentenceAround(prose, citation);
  const rewritable = [
    citation,
    ...rangesIn(mentions, sentence),
    ...rangesIn(links, sentence).map(({ target }) => target),
    ...rangesIn(citations, sentence).filter(({ kind }) => kind === "line"),
  ].map(({ start, end }) => ({ start: Math.max(0, start - sentence.start), end: end - sentence.start }));
  return lettersOf(blanked(prose.slice(sentence.start, sentence.end), merged(rewritable)));
}

/** A citation, or for a row its whole excerpt. */
export const extentOf = (citation: Citation): Range =>
  isNumbered(citation) ? (hull(citation.excerpt) as Range) : citation;

/** A test of whether another text has the passage in which a citation stands: its sentence, or what leads up to a quote. */
export function passageProbe(citation: Citation, { text, prose }: Document): (version: Version) => boolean {
  const { start, end } = extentOf(citation);
  const letters = (from: number, to: number): string => lettersOf(text.content.slice(Math.max(0, from), to));
  const isFenced = citation.kind === "quote" && citation.form !== "inline";
  const sentence = isFenced ? { start, end } : sentenceAround(prose, citation);
  const halves = [letters(sentence.start, start), letters(end, sentence.end)];
  if (halves.join("").length >= TELLING_LETTERS)
    return (version) => halves.every((half) => lettersIn(version).includes(half));
  const neighbours = [
    letters(start - NEIGHBOUR_CHARACTERS, start).slice(-NEIGHBOUR_LETTERS),
    letters(end, end + NEIGHBOUR_CHARACTERS).slice(0, NEIGHBOUR_LETTERS),
  ].filter(Boolean);
  return (version) => !neighbours.length || neighbours.some((side) => lettersIn(version).includes(side));
}
