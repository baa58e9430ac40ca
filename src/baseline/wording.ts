import { type Citation, fileNamesOf, isNumbered } from "../documents/citation.js";
import type { Document } from "../documents/document.js";
import { blanked, sentenceAround } from "../documents/text.js";
import { isDefined } from "../support/collections.js";
import { derived } from "../support/memo.js";
import { hull, merged, type Range, rangesIn } from "../support/range.js";
import { squeezed } from "../support/words.js";
import type { Version } from "./version.js";

// Whether two citations, in two versions or two documents, are spelled alike and stand in the same words.

/** A sentence with fewer letters than this beside its citation could stand anywhere. */
const TELLING_LETTERS = 12;
const NEIGHBOUR_CHARACTERS = 200;

/** Close to `\P{L}`, which is several times slower. */
const NOT_LETTERS = /[^A-Za-z\u00C0-\u1FFF\u3040-\uD7FF]+/g;
/** The twenty letters next to a citation, with what stands between them. */
const FIRST_WORDS = /\p{L}(?:\P{L}*\p{L}){0,19}/u;
const LAST_WORDS = /$(?<=((?:\p{L}\P{L}*){1,20}))/u;

/** What is left of a text once layout, markup, punctuation, numbers and letter case are taken away. */
const lettersOf = (text: string): string => text.replace(NOT_LETTERS, "").toLowerCase();

const lettersIn = derived(({ text }: Version) => lettersOf(text));

/** The `../` of a link changes when its document moves, and says nothing about the code. */
export const withoutDots = (path: string): string => path.replace(/^(\.{1,2}\/)+/, "");

/** The same for two citations that give the same lines of a file, or the same code. */
export function spellingOf(citation: Citation, { text }: Document): string {
  const file = withoutDots(fileNamesOf(citation)[0]?.path ?? "");
  if (citation.kind === "line") return `line ${file} ${citation.line} ${citation.endLine}`;
  if (citation.kind !== "quote") return `${citation.kind} ${file || text.slice(citation)}`;
  return `quote ${file} ${isNumbered(citation) ? citation.number.value : ""} ${squeezed(citation.code)}`;
}

/** Where the body starts, for a place in it. Front matter, with its pin, is no part of any passage there. */
const floorOf = ({ start }: Range, { frontMatter }: Document): number =>
  frontMatter && frontMatter.end <= start ? frontMatter.end : 0;

function sentenceOf(citation: Citation, document: Document): Range {
  const { start, end } = sentenceAround(document.prose, citation);
  return { start: Math.max(start, floorOf(citation, document)), end };
}

/** The words of a citation's sentence, without its quote, and without the paths and numbers that `fix` may rewrite. */
export function wordingOf(citation: Citation, document: Document): string {
  const { prose, mentions, links, citations } = document;
  const sentence = sentenceOf(citation, document);
  const rewritable = [
    ...(citation.kind === "quote" ? [citation] : []),
    ...rangesIn(mentions, sentence),
    ...rangesIn(links, sentence).map(({ target }) => target),
    ...rangesIn(citations, sentence).flatMap(fileNamesOf),
    // `Till.java:7` may be respelled as "`Till.java`, line 7".
    ...rangesIn(citations, sentence).filter((one) => one.kind === "line" && one.form === "phrase"),
  ].map(({ start, end }) => ({ start: Math.max(0, start - sentence.start), end: end - sentence.start }));
  return lettersOf(blanked(prose.slice(sentence.start, sentence.end), merged(rewritable)));
}

/** A citation, or for a row its whole excerpt. */
export const extentOf = (citation: Citation): Range =>
  isNumbered(citation) ? (hull(citation.excerpt) as Range) : citation;

/** A test of whether another text has the passage in which a citation stands: its sentence, or what leads up to a quote. */
export function passageProbe(citation: Citation, document: Document): (version: Version) => boolean {
  const { start, end } = extentOf(citation);
  const between = (from: number, to: number): string =>
    document.text.content.slice(Math.max(floorOf(citation, document), from), to);
  const isFenced = citation.kind === "quote" && citation.form !== "inline";
  const sentence = isFenced ? { start, end } : sentenceOf(citation, document);
  const halves = [between(sentence.start, start), between(end, sentence.end)];
  if (lettersOf(halves.join("")).length >= TELLING_LETTERS)
    return (version) => halves.every((half) => hasWords(version, half));
  const neighbours = [
    between(start - NEIGHBOUR_CHARACTERS, start).match(LAST_WORDS)?.[1],
    between(end, end + NEIGHBOUR_CHARACTERS).match(FIRST_WORDS)?.[0],
  ].filter(isDefined);
  return (version) => !neighbours.length || neighbours.some((side) => hasWords(version, side));
}

/** Whether a text has these words in a row. It is searched as it is first, since that settles nearly every case. */
function hasWords(version: Version, words: string): boolean {
  if (version.text.includes(words)) return true;
  return (
    words.split(NOT_LETTERS).every((word) => version.text.includes(word)) &&
    lettersIn(version).includes(lettersOf(words))
  );
}
