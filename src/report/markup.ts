import { inert } from "./terminal.js";

/** Text for XML or HTML, in an element or an attribute. Characters that XML forbids are replaced. */
export const escaped = (text: string): string =>
  text
    .replace(/[&<>"']/g, (special) => `&#${special.charCodeAt(0)};`)
    .replace(/(?![\t\n])[\p{Cc}\p{Cs}\ufffe\uffff]/gu, "\ufffd");

const CODE_SPAN = /(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)/;

/** A message or a sentence, cut at its code spans. Every second part is code, without its backticks. */
export const splitAtCode = (text: string): string[] =>
  text
    .split(CODE_SPAN)
    .filter((_, i) => i % 3 !== 1)
    .map((part, i) => (i % 2 ? part.trim() : part));

export const longestBacktickRun = (text: string): number =>
  (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);

/** Text for Markdown. In a code span, `@Override` mentions nobody, `#12` links to nothing and `List<String>` is no tag. */
export function span(text: string): string {
  const plain = inert(text.replace(/\s+/g, " ")).trim() || " ";
  const ticks = "`".repeat(longestBacktickRun(plain) + 1);
  return ticks.length > 1 ? `${ticks} ${plain} ${ticks}` : `${ticks}${plain}${ticks}`;
}

const PLAIN_WORD = /^[("]?[A-Za-z\d']+(-[a-z]+|-\d+(?<=\d-\d+))*"?[.,:;)]{0,2}$|^[,.:;)]$/;

/** A message for Markdown. It is our words around code, but names a file or a commit too, so each word is checked. */
export const markdownMessage = (message: string): string =>
  splitAtCode(message)
    .map((part, i) =>
      i % 2 ? span(part) : part.replace(/\S+/g, (word) => (PLAIN_WORD.test(word) ? word : ` ${span(word)} `)),
    )
    .join("")
    .replace(/\s+/g, " ")
    .trim();
