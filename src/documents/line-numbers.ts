import { anyOf, phrases } from "../rules/phrases.js";
import { once } from "../support/collections.js";
import type { Range } from "../support/range.js";
import { matchesOf } from "../support/words.js";
import type { WrittenNumber } from "./citation.js";

/** One item of a list of lines: `40` or `40-45`. */
export type WrittenLines = [WrittenNumber] | [WrittenNumber, WrittenNumber];

/** A list of lines with the words around it, such as `82·154·157행`. */
export interface WrittenList extends Range {
  items: WrittenLines[];
}

const NUMBER = String.raw`[1-9]\d{0,5}(?!\d|\.\d|,\d{3}(?![\d-]).{0,2}(?:행|줄|라인| lines))`;

const grammar = once(() => {
  const { lines, ranges, lists, notBefore, notAfter } = phrases();
  const dash = anyOf([...ranges, "[-–—~～〜]", " [-–~] (?=L?\\d{1,6}(?! ?[a-z가-힣]{2})(?!\\d))", "\\.\\."]);
  const comma = anyOf([...lists, " ?[·ㆍ・、，] ?", ", ?", "/"]);
  const item = `${NUMBER}(?:C\\d{1,3})?(?:${dash}[L:]?${NUMBER}(?:C\\d{1,3})?)?`;
  const list = `${item}(?:${comma}[L:]?${item}){0,50}`;
  const many = `(?=${NUMBER}(?:${dash}|${comma})L?\\d)${list}`;
  const phrase = (template: string): string =>
    template
      .replace(/^\{n\}/, "(?<![\\w.,/-]){n}")
      .replace("{n}", `L?${list}`)
      .replace("{many}", `L?${many}`);
  return {
    dash: new RegExp(`^(?:C\\d+)?${dash}[L:]?$`, "i"),
    // `:12,40-45`, `#L9-L24` and `:L9`, directly after a file or its closing backtick.
    attached: new RegExp(`(?:\`?:L?|(?:\\?plain=1)?#L|#lines-)${list}`, "y"),
    phrases: new RegExp(anyOf(lines.map(phrase)), "gi"),
    // `L1` and `L2` are caches, `L4` and `L7` layers, and `EVIDENCE-L109` an id.
    lettered: new RegExp(`(?<![\\w#/-])L(?=\\d\\d|\\d${dash}L?\\d\\d)${list}(?!\\w)`, "g"),
    colon: new RegExp(`:(?<=[\\s\`(,\\[]:)${list}(?![\\w/:])`, "g"),
    typed: new RegExp(
      `(?<![\\w$./\\\\-])([A-Z](?=[\\w$]{1,120}:\\d)[\\w$]*[a-z][\\w$]*):${list}(?![\\w/:%])`,
      "g",
    ),
    notBefore: new RegExp(`${anyOf(notBefore)}$`, "i"),
    notAfter: new RegExp(`^${anyOf(notAfter)}`, "i"),
  };
});

function listAt(prose: string, start: number, written: string, numbersFrom = 0): WrittenList {
  const items: WrittenLines[] = [];
  let end = start + written.length;
  for (const { index, 0: digits } of matchesOf(written, /(?<![C=\d])\d+/g)) {
    if (index < numbersFrom) continue;
    const number = { start: start + index, end: start + index + digits.length, value: Number(digits) };
    const last = items.at(-1);
    const previous = last?.at(-1);
    const between = prose.slice(previous?.end ?? number.start, number.start);
    if (last?.length === 1 && grammar().dash.test(between)) items[items.length - 1] = [last[0], number];
    // In "Till.java:12, 3 callers", the list has ended.
    else if (
      previous &&
      between.includes(" ") &&
      end === number.end &&
      /^(?: [a-z]{2}|[개건번회곳%])/.test(prose.slice(end, end + 3)) &&
      number.value < Math.max(10, previous.value)
    )
      end = previous.end;
    else items.push([number]);
  }
  return { start, end, items };
}

/** The numbers written directly after a file name that ends at `at`. */
export function attachedList(prose: string, at: number): WrittenList | undefined {
  const { attached } = grammar();
  attached.lastIndex = at;
  const [written] = attached.exec(prose) ?? [];
  return written ? listAt(prose, at, written) : undefined;
}

/** `line 82`, `82행`, `L40~L45` and the like, but no lengths. */
export function phraseLists(prose: string): WrittenList[] {
  const { phrases: worded, lettered, notBefore, notAfter } = grammar();
  return [...matchesOf(prose, worded), ...matchesOf(prose, lettered)]
    .map(({ index, 0: written }) => listAt(prose, index, written))
    .filter(
      ({ start, end }) =>
        !notBefore.test(prose.slice(Math.max(0, start - 12), start)) &&
        !notAfter.test(prose.slice(end, end + 12)),
    );
}

/** A bare `:88`. */
export const colonLists = (prose: string): WrittenList[] =>
  matchesOf(prose, grammar().colon).map(({ index, 0: written }) => listAt(prose, index, written));

/** `CashTill:42` */
export const typedLists = (prose: string): (WrittenList & { type: string })[] =>
  matchesOf(prose, grammar().typed).map(({ index, 0: written, 1: type = "" }) => ({
    ...listAt(prose, index, written, type.length),
    type,
  }));
