import { unescape as percentDecoded } from "node:querystring";
import { holds, type Range, rangeAt } from "../support/range.js";
import { matchesOf } from "../support/words.js";
import type { WrittenNumber } from "./citation.js";
import type { Document } from "./document.js";
import { DOCUMENT_EXTENSIONS } from "./format.js";
import type { Written } from "./front-matter.js";

/** A reference to lines of another document, such as `analysis/06-cash.md#L942`. */
export interface DocumentLink extends Range {
  /** Its value is decoded. */
  path: Written;
  line: number;
  endLine: number;
  /** Each place where `line` or `endLine` is written: a link may have them in its text too. */
  numbers: WrittenNumber[];
}

const LINES = new RegExp(
  String.raw`\.(?:${DOCUMENT_EXTENSIONS.join("|")})((?:\?plain=1)?#L|:)([1-9]\d{0,5})(?:-L?([1-9]\d{0,5}))?(?![\d:])`,
  "dgi",
);
const PATH_AT_END = /[^\s`"'()[\]<>,|*=]+$/;
const MAX_PATH = 300;
const LINE_IN_LABEL = /(?<=[#:L-]|^|lines? )\d+(?![\w.-]*\.[a-z])/g;

export const documentLinksOf = (document: Document): DocumentLink[] =>
  document.text.memo.get(documentLinksOf, () =>
    matchesOf(document.prose, LINES).flatMap((match) => linkAt(match, document) ?? []),
  );

function linkAt(match: RegExpMatchArray, { prose, links }: Document): DocumentLink | undefined {
  const [whole, separator, ...digits] = match.indices ?? [];
  if (!whole || !separator) return undefined;
  const written =
    prose.slice(Math.max(0, separator[0] - MAX_PATH), separator[0]).match(PATH_AT_END)?.[0] ?? "";
  const start = separator[0] - written.length;
  const around = rangeAt(links, start);
  // An address leads out of the repository, and the text of a link only repeats its target.
  if (written.includes(":") || (around && holds(around.label, start))) return undefined;
  const numbers = digits.flatMap((at) =>
    at ? { start: at[0], end: at[1], value: Number(prose.slice(...at)) } : [],
  );
  const [line, endLine] = [numbers[0]?.value ?? 0, numbers.at(-1)?.value ?? 0];
  const repeated = around
    ? matchesOf(prose.slice(around.label.start, around.label.end), LINE_IN_LABEL).map(
        ({ index, 0: text }) => ({
          start: around.label.start + index,
          end: around.label.start + index + text.length,
          value: Number(text),
        }),
      )
    : [];
  if (endLine < line) return undefined;
  return {
    start,
    end: whole[1],
    path: { start, end: separator[0], value: percentDecoded(written) },
    line,
    endLine,
    numbers: [...numbers, ...repeated.filter(({ value }) => value === line || value === endLine)],
  };
}
