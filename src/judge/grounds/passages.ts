import type { Document } from "../../documents/document.js";
import { sectionAround } from "../../documents/surroundings.js";
import type { Range } from "../../support/range.js";

/** The text of a citation's section, without the citation. */
export function textBeside(document: Document, citation: Range): string {
  const { start, end } = sectionAround(document, citation.start);
  const { content } = document.text;
  return `${content.slice(start, citation.start)} ${content.slice(citation.end, end)}`;
}

/** From the blank line above a place to the one below it. */
export function paragraphAround({ text: { content } }: Document, { start, end }: Range): Range {
  const below = content.indexOf("\n\n", end);
  return { start: content.lastIndexOf("\n\n", start) + 1, end: below < 0 ? content.length : below };
}

/** The title, and the text up to the first heading below it. */
export const leadOf = (document: Document): Range => ({
  start: 0,
  end: sectionAround(document, document.blocks.headings[0]?.start ?? 0).end,
});

export const wholeOf = ({ prose }: Document): Range => ({ start: 0, end: prose.length });
