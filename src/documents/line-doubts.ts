import { anyOf, phrases } from "../rules/phrases.js";
import { firstIndex, once } from "../support/collections.js";
import { lastFrom, type Range, rangesIn } from "../support/range.js";
import type { Fence } from "./blocks.js";
import { isNumbered } from "./citation.js";
import type { WrittenList } from "./line-numbers.js";
import type { DocumentParts } from "./parts.js";
import { sentenceAround } from "./text.js";

/** Whether a phrase such as "line 12" is about Java at all. With neither field set, it surely is. */
export interface Standing {
  isForeign?: boolean;
  doubt?: string;
}

const NEAR = 60;
/** How far past the end of an example a number may still be meant for it, as after rows were cut. */
const MISCOUNT = 10;
/** Words after a quotation mark that is still open, but for the value of an attribute. */
const OPEN_QUOTATION = /(?:^|\s)["“「]\p{L}[^"”」\n]*$/u;

const patterns = once(() => {
  const { otherTexts, shownTexts, ownedBefore, ownedAfter, unsureAfter, unsureBefore, dataWords } = phrases();
  const withTexts = (templates: string[]): string =>
    anyOf(templates).replaceAll("{text}", anyOf([...otherTexts, ...shownTexts]));
  return {
    ownedBefore: new RegExp(`${withTexts(ownedBefore)}$`, "i"),
    ownedAfter: new RegExp(`^${withTexts(ownedAfter)}`, "i"),
    shown: new RegExp(anyOf(shownTexts), "i"),
    unsureAfter: new RegExp(`^${anyOf(unsureAfter)}`),
    unsureBefore: new RegExp(`${anyOf(unsureBefore)}$`, "i"),
    dataWords: new RegExp(anyOf(dataWords), "i"),
  };
});

const unsureAround = once(() => new RegExp(anyOf(phrases().unsureAround).replaceAll("{n}", "\0"), "i"));

/** "In v1.0 it was at Till.java:10" would become false if its number were brought up to date. */
export function doubtFromWording({ start, end }: Range, prose: string): string | undefined {
  const around = `${prose.slice(Math.max(0, start - NEAR), start)}\0${prose.slice(end, end + NEAR)}`;
  return unsureAround().test(unwrapped(around.replace(/[`*]/g, "")))
    ? "the words around it may make it a length, or a line of an earlier version"
    : undefined;
}

/** "Line 12 of the CSV file" is foreign, and "line 12 of the batch" is in doubt. */
export function standingOf(list: WrittenList, parts: DocumentParts): Standing {
  const { prose, mentions } = parts;
  const { ownedBefore, ownedAfter, shown, unsureAfter } = patterns();
  const sentence = sentenceAround(prose, list);
  const before = unwrapped(prose.slice(Math.max(sentence.start, list.start - NEAR), list.start));
  const after = unwrapped(prose.slice(list.end, Math.min(sentence.end, list.end + NEAR))).replace(
    /^[*_`]+/,
    "",
  );
  // "Line 82 of the listing" is a line of Java, if the listing has that number in its margin.
  if (list.items.every(([{ value }]) => excerptNumbers(parts).has(value))) return {};
  const [ownerAfter] = after.match(ownedAfter) ?? [];
  const [owner] = ownerAfter ? [ownerAfter] : (before.match(ownedBefore) ?? []);
  // Nor has a quote of five rows a line 82 of its own.
  if (owner && shown.test(owner) && isBeyondNearbyFences(list, parts)) return {};
  const namesJava = rangesIn(mentions, sentence).some(({ name }) => name);
  if (owner)
    return namesJava && !ownerAfter
      ? { doubt: "the words before it may name another text with lines" }
      : { isForeign: true };
  if (unsureAfter.test(after))
    return { doubt: "the words after it may make it a line or a row of something else" };
  return { doubt: doubtFromWording(list, prose) ?? doubtFromSetting(list, parts) };
}

/** In a sentence that names no Java file, the words around a number may show that it is about something else. */
export function doubtFromSetting(list: WrittenList, { prose, mentions }: DocumentParts): string | undefined {
  const { unsureBefore, dataWords } = patterns();
  const sentence = sentenceAround(prose, list);
  if (rangesIn(mentions, sentence).some(({ name }) => name)) return undefined;
  const [before, after] = [prose.slice(sentence.start, list.start), prose.slice(list.end, sentence.end)];
  if (dataWords.test(unwrapped(before.slice(-NEAR))))
    return "its sentence is about data, and names no Java file";
  if (OPEN_QUOTATION.test(before)) return "it stands in a quotation, which may be a program's message";
  if (`${before}${after}`.replace("``", "").includes("`")) return undefined;
  if (unsureBefore.test(unwrapped(before))) return "the word before it may make it another kind of line";
  const { end } = lastFrom(mentions, sentence.start) ?? { end: 0 };
  return dataWords.test(unwrapped(prose.slice(Math.max(end, sentence.start - NEAR), sentence.start)))
    ? "the sentence before it is about data"
    : undefined;
}

const unwrapped = (text: string): string => text.replace(/\s+/g, " ");

const excerptNumbers = ({ text, quotes }: DocumentParts): Set<number> =>
  text.memo.get(excerptNumbers, () => new Set(quotes.filter(isNumbered).map(({ number }) => number.value)));

function isBeyondNearbyFences({ start, items }: WrittenList, { fences }: DocumentParts): boolean {
  const next = firstIndex(fences.length, (i) => (fences[i] as Fence).start > start);
  const nearby = fences.slice(Math.max(0, next - 1), next + 1);
  return (
    nearby.length > 0 &&
    nearby.every(({ rows }) => items.every(([{ value }]) => value > rows.length + MISCOUNT))
  );
}
