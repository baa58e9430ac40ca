import { anyOf, phrases } from "../rules/phrases.js";
import { once } from "../support/collections.js";
import type { Range } from "../support/range.js";
import { matchesOf } from "../support/words.js";
import type { WrittenNumber } from "./citation.js";
import { withoutOverlaps } from "./order.js";

/** One item of a list of lines: `40` or `40-45`. */
export type WrittenLines = [WrittenNumber] | [WrittenNumber, WrittenNumber];

/** A list of lines with the words around it, such as `lines 82, 154 and 157`. */
export interface WrittenList extends Range {
  items: WrittenLines[];
}

/** Not the start of a decimal, nor of a round amount such as `1,000`. */
const NUMBER = String.raw`[1-9]\d{0,5}(?!\d|\.\d|,0\d\d)`;
/** A space, or the wrap of a line, unless the next line is an item of a list. */
const SPACE = String.raw`(?: |&nbsp;|[ ]?\n[ \t>]{0,12}(?!\d{1,3}[.)] ))`;
/** Emphasis or backticks, around a file's name or a number. */
const MARKS = "[*_`]{0,3}";
/** Bitbucket writes a range as `#lines-7:9`. */
const BITBUCKET_DASH = String.raw`(?<=#lines-\d+):`;
/** As in `7-9`, `7 - 9`, `7..9` and `7&ndash;9`, and between two code spans. */
const DASHES = ["[-–—~～〜－]", " [-–~] (?=L?\\d)", "\\.\\.", "--", "&[nm]dash;", "`[-–~]`", BITBUCKET_DASH];
/** How much of the text beside a number is compared with the phrases. */
const NEAR = 24;

const grammar = once(() => {
  const { lines, ranges, lists, notBefore, notAfter, units, afterLists, plurals } = phrases();
  const wrapping = (pattern: string): string => pattern.replaceAll(" ", SPACE);
  const dash = anyOf([...ranges.map(wrapping), ...DASHES]);
  const comma = anyOf([...lists, " ?[·ㆍ・、，] ?", ", ?", "/"].map(wrapping));
  const item = `${NUMBER}(?:C\\d{1,3})?(?:${dash}[L:]?${NUMBER}(?:C\\d{1,3})?)?`;
  const list = `${item}(?:${comma}[L:]?${item}){0,50}`;
  const many = `(?=${NUMBER}(?:${dash}|${comma})L?\\d)${list}`;
  const phrase = (template: string): string =>
    wrapping(template)
      .replace(/^\{n\}/, "(?<![\\w.,/-]){n}")
      .replace(/(?<=\{n\})(?=.)/, MARKS)
      .replace(/(?<!-\]\))(?=\{(?:n|many)\})/, MARKS)
      .replace("{n}", `L?${list}`)
      .replace("{many}", `L?${many}`);
  // A phrase is slow to compile and to search for. Its words beside one digit are not, and few texts have those.
  const cueOf = (template: string): string => {
    const [before, after] = wrapping(template).split(/\{(?:n|many)\}/);
    return before ? `${before}${MARKS}L?\\d` : `\\d${MARKS}${after}`;
  };
  return {
    dash: new RegExp(`^(?:C\\d+)?(?:${dash}|:)[L:]?\\d+$`, "i"),
    // `:12,40-45`, `#L9-L24` and `:L9`, directly after a file or the marks that close it.
    attached: new RegExp(
      `(?:(?:</(?:code|b|strong)>|${MARKS})[:：](?:\\*\\*)?L?|(?:\\?plain=1)?#L|#lines-)${list}`,
      "y",
    ),
    anyCue: new RegExp(anyOf(lines.map(cueOf)), "i"),
    phrases: lines.map((template) => ({
      cue: new RegExp(cueOf(template), "i"),
      pattern: once(() => new RegExp(phrase(template), "gi")),
    })),
    // `L1` and `L2` are caches, `L4` and `L7` layers, and `EVIDENCE-L109` an id.
    lettered: new RegExp(`(?<![\\w#/-])L(?=\\d\\d|\\d${dash}L?\\d\\d)${list}(?!\\w)`, "g"),
    colon: new RegExp(`:(?<=[\\s\`(,\\[]:)${list}(?![\\w/:])`, "g"),
    typed: new RegExp(
      `(?<![\\w$./\\\\-])([A-Z](?=[\\w$]{1,120}:\\d)[\\w$]*[a-z][\\w$]*):${list}(?![\\w/:])`,
      "g",
    ),
    notBefore: new RegExp(`${anyOf(notBefore)}$`, "i"),
    notAfter: new RegExp(`^${anyOf(notAfter)}`, "i"),
    unit: new RegExp(`^${anyOf(units)}`, "i"),
    noun: new RegExp(`^(?:[+$]|\\n(?=[a-z])|(?: ${MARKS}|-)?(?=\\p{L}))(?!${anyOf(afterLists)})`, "u"),
    plural: new RegExp(`^${anyOf(plurals)}`, "i"),
  };
});

/** Dates, times and amounts with thousands. */
const OTHER_NUMBER = /^(?:\d{4}[-./]\d\d?[-./]\d|\d\d?:\d\d|\d{1,3},\d{3}(?![\d-])|\d{1,3} \d{3}\b)/;

/** In a phrase, `5,440` is one number, and a length. */
const THOUSANDS = /^\D*\d{1,3},\d{3}(?![\d,-])/;

const textAfter = (prose: string, at: number): string => prose.slice(at, at + NEAR);

function listAt(prose: string, start: number, written: string, numbersFrom = 0): WrittenList {
  const numbers = matchesOf(written, /(?<![C=\d])\d+/g)
    .filter(({ index }) => index >= numbersFrom)
    .map(({ index, 0: digits }) => ({
      start: start + index,
      end: start + index + digits.length,
      value: Number(digits),
    }));
  const whole = { start, end: start + written.length };
  const lines = numbers.slice(0, countOfLines(prose, whole, numbers));
  const items: WrittenLines[] = [];
  for (const number of lines) {
    const last = items.at(-1);
    if (last?.length === 1 && grammar().dash.test(prose.slice(last[0].end, number.end)))
      items[items.length - 1] = [last[0], number];
    else items.push([number]);
  }
  return { start, end: lines.length < numbers.length ? (lines.at(-1)?.end ?? start) : whole.end, items };
}

/** How many of a list's numbers are lines. In "Till.java:7, 12 requests" and "line 7, 10-20% of them", the sentence has moved on. */
function countOfLines(prose: string, list: Range, numbers: WrittenNumber[]): number {
  const { unit, noun, plural } = grammar();
  const gaps = numbers.map(({ start }, i) => prose.slice(numbers[i - 1]?.end ?? start, start));
  const isApart = (gap: string): boolean => /[\s、，]/.test(gap) && !/[L:]$/.test(gap);
  const other = numbers.findIndex(
    ({ start }, i) => isApart(gaps[i] ?? "") && OTHER_NUMBER.test(textAfter(prose, start)),
  );
  if (other >= 0) return other;
  // A word that closes the phrase, as Korean and Japanese have it, covers the whole list.
  if (numbers.at(-1)?.end !== list.end) return numbers.length;
  const after = textAfter(prose, list.end);
  const lastApart = gaps.findLastIndex(isApart);
  if (unit.test(after)) {
    // After `Till.java:7` and a space, what looks like a unit starts the next word.
    const isTied = /[:#]/.test(prose.slice(list.start, numbers[0]?.start)) && after.startsWith(" ");
    return lastApart >= 0 ? lastApart : isTied ? numbers.length : Math.max(0, gaps.lastIndexOf(","));
  }
  if (lastApart < 0 || !noun.test(after) || plural.test(textAfter(prose, list.start))) return numbers.length;
  // In "Till.java:7, 12 and 15 users", a word such as "and" joins two amounts.
  const isJoined = /\p{L}/u.test(gaps[lastApart] ?? "") && isApart(gaps[lastApart - 1] ?? "");
  return isJoined ? lastApart - 1 : lastApart;
}

/** The numbers written directly after a file name that ends at `at`. */
export function attachedList(prose: string, at: number): WrittenList | undefined {
  const { attached } = grammar();
  attached.lastIndex = at;
  const [written] = attached.exec(prose) ?? [];
  const list = written ? listAt(prose, at, written) : undefined;
  return list?.items.length ? list : undefined;
}

/** `line 82`, `L40~L45` and their kin in each language, but no lengths. */
export function phraseLists(prose: string): WrittenList[] {
  const { anyCue, phrases: worded, lettered, notBefore, notAfter } = grammar();
  const cued = anyCue.test(prose) ? worded.filter(({ cue }) => cue.test(prose)) : [];
  const rangesOf = (pattern: RegExp): Range[] =>
    matchesOf(prose, pattern).map(({ index, 0: written }) => ({ start: index, end: index + written.length }));
  return [
    ...withoutOverlaps(cued.flatMap(({ pattern }) => rangesOf(pattern()))),
    ...(/L\d/.test(prose) ? rangesOf(lettered) : []),
  ]
    .map(({ start, end }) => listAt(prose, start, prose.slice(start, end)))
    .filter(
      ({ start, end }) =>
        !THOUSANDS.test(prose.slice(start, end)) &&
        !notBefore.test(prose.slice(Math.max(0, start - NEAR), start)) &&
        !notAfter.test(textAfter(prose, end)),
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
