import { matchesOf } from "../support/words.js";
import { type CodeSpan, codeSpanOf, type Link } from "./blocks.js";
import { withoutOverlaps } from "./order.js";
import { groupRange } from "./text.js";

/** A span may wrap, but not into the next paragraph, list item or table cell. */
const SPAN_TEXT = String.raw`(?:[^\`\n]|\n(?![ \t]{0,40}(?:[\n|]|[-*.=]+ )))`;
/** A backtick beside a quotation mark makes that mark curly, as in "`so`" and `'s, and opens no span. */
const MONOSPACE = new RegExp(
  String.raw`\`\`(${SPAN_TEXT}{1,500})\`\`|(?<![\w\\\`"'])\`(?![\s\`]|["'](?:[\s.,;:)]|s\b))(${SPAN_TEXT}{1,500})(?<!\s)\``,
  "dg",
);
/** What may stand between the backticks and the code: `+x+`, `pass:[x]`, `*x*` and `_x_`. */
const WRAPPED = /^(?:(\+{1,3}|\*{1,2}|_)(.+?)\1|pass:[a-z,]*\[(.+)\])$/ds;
const JAVADOC =
  /(?<![\w\\])javadoc:(?:[^\s[\]]{0,200}\/)?([A-Za-z][\w.$]{0,300}(?:#\w{1,100}(?:\([\w.,$ [\]]{0,300}\))?)?)\[/dg;
const LINK =
  /(?<![\w\\/}])(?:(?:link|xref):(?:\+\+)?|(?=https?:\/\/|\{[\w-]{1,80}\}))([^\s[\]]{1,1000}?)(?:\+\+)?\[((?:[^\]\n]|\n(?!\n)){0,400})\]/dg;

/** The code spans and links of a text in which listings and comments are blank. A `javadoc:` macro counts as a span. */
export function readAsciidocInlines(text: string): { codeSpans: CodeSpan[]; links: Link[] } {
  const monospaced = matchesOf(text, MONOSPACE).flatMap((match) => {
    const inner = groupRange(match, match[1] ? 1 : 2);
    const wrapped = WRAPPED.exec(text.slice(inner.start, inner.end));
    const { start, end } = wrapped ? groupRange(wrapped, wrapped[2] ? 2 : 3, inner.start) : inner;
    return text.startsWith("javadoc:", start) ? [] : codeSpanOf(text, start, end);
  });
  const macros = matchesOf(text, JAVADOC).map((match) => ({ ...groupRange(match, 1), code: match[1] ?? "" }));
  return {
    codeSpans: withoutOverlaps(monospaced, macros),
    links: matchesOf(text, LINK).map((match) => ({
      ...groupRange(match, 0),
      target: groupRange(match, 1),
      label: groupRange(match, 2),
    })),
  };
}
