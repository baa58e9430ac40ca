import type { Range } from "../support/range.js";
import { type Fence, rowsIn } from "./blocks.js";
import { quotesOf } from "./quotes.js";

const MARKUP = /`|\]\(|^[ \t>]*~~~/m;
const STATEMENT_END = /[;{}][ \t]*(?:\/\/.*)?$/m;

/** These whole lines as a block of code, if they look like Java. Other indented text is as likely to be prose. */
export function indentedCode(text: string, lines: Range): Fence | undefined {
  const written = text.slice(lines.start, lines.end).trimEnd();
  if (MARKUP.test(written) || !STATEMENT_END.test(written)) return undefined;
  const range = { start: lines.start, end: lines.start + written.length };
  const rows = rowsIn(text, range);
  const margins = rows.map((row) => row.text.search(/[^ \t>]/)).filter((margin) => margin >= 0);
  const margin = margins.reduce((a, b) => Math.min(a, b));
  const fence: Fence = {
    ...range,
    language: "",
    isClosed: true,
    rows: rows.map(({ start, end, text }) => ({
      start: Math.min(start + margin, end),
      end,
      text: text.slice(margin),
    })),
  };
  return quotesOf(fence).length ? fence : undefined;
}
