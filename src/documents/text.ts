import { countUpTo } from "../support/collections.js";
import { Memo } from "../support/memo.js";
import { lastFrom, type Range } from "../support/range.js";
import { lineStartsOf } from "../support/text.js";

/** From 1, in UTF-16 units of the file as saved. */
export interface Position {
  line: number;
  column: number;
}

/** What differs between the ways of saving one text: a BOM, line ends, and decomposed letters. */
const SPELLINGS = /^\uFEFF|\r\n?|[\u1100-\u11FF]{2,3}|[^\r\n][\u0300-\u036F\u3099\u309A]{1,4}/g;

/** The test is far quicker than the search, and most texts pass it. */
const isPlain = (saved: string): boolean => !/[\u0300-\u036F\u3099\u309A\r\uFEFF\u1100-\u11FF]/.test(saved);

/** A document in one plain spelling, with the way back to the characters of the file. */
export class Text {
  readonly memo: Memo = new Memo();
  readonly content: string;
  /** From each `start` in the content on, the file is `ahead` characters further. */
  readonly #shifts: { start: number; ahead: number }[] = [];
  #lineStarts: number[] | undefined;

  constructor(readonly saved: string) {
    let ahead = 0;
    this.content = isPlain(saved)
      ? saved
      : saved.replace(SPELLINGS, (found: string, offset: number) => {
          const plain = found === "\uFEFF" ? "" : found.startsWith("\r") ? "\n" : found.normalize();
          const start = offset - ahead + plain.length;
          ahead += found.length - plain.length;
          this.#shifts.push({ start, ahead });
          return plain;
        });
  }

  get lineEnding(): string {
    return this.saved.match(/\r\n?|\n/)?.[0] ?? "\n";
  }

  slice({ start, end }: Range): string {
    return this.content.slice(start, end);
  }

  savedOffset(offset: number): number {
    return offset + (lastFrom(this.#shifts, offset)?.ahead ?? 0);
  }

  lineAt(offset: number): number {
    return countUpTo(this.#starts, offset);
  }

  /** The line around an offset, without its line end. */
  lineAround(offset: number): Range {
    const line = this.lineAt(offset);
    return { start: this.#starts[line - 1] ?? 0, end: (this.#starts[line] ?? this.content.length + 1) - 1 };
  }

  positionOf(offset: number): Position {
    const column = this.savedOffset(offset) - this.savedOffset(this.lineAround(offset).start) + 1;
    return { line: this.lineAt(offset), column };
  }

  get #starts(): number[] {
    this.#lineStarts ??= lineStartsOf(this.content);
    return this.#lineStarts;
  }
}

/** The text with these sorted ranges turned to spaces, so that offsets stay as they are. */
export function blanked(text: string, ranges: readonly Range[]): string {
  let [result, at] = ["", 0];
  for (const { start, end } of ranges) {
    if (end <= at) continue;
    result += text.slice(at, start);
    result += " ".repeat(end - Math.max(at, start));
    at = end;
  }
  return result + text.slice(at);
}

const REACH = 400;
/** A full stop, a blank line, or a line that starts a list item, table row, heading or YAML key. */
const SENTENCE_END =
  /[.!?](?=\s)|[。！？]|\n(?=[ \t>]{0,40}(?:[\n|#]|[-*+] |\d{1,3}[.)] |\*\*|:::|\w{1,40}: ))/g;

export function sentenceAround(text: string, { start, end }: Range): Range {
  const from = Math.max(0, start - REACH);
  const stops = Array.from(text.slice(from, end + REACH).matchAll(SENTENCE_END), ({ index }) => from + index);
  return {
    start: (stops.findLast((stop) => stop < start) ?? from - 1) + 1,
    end: stops.find((stop) => stop >= end) ?? Math.min(text.length, end + REACH),
  };
}

/** Where a group of a pattern with the `d` flag matched, in a text that starts at `offset`. */
export function groupRange({ indices }: RegExpExecArray, group: number | string, offset = 0): Range {
  const [start, end] = (typeof group === "number" ? indices?.[group] : indices?.groups?.[group]) ?? [0, 0];
  return { start: offset + start, end: offset + end };
}

/** Full-width digits and no-break spaces as their plain kin, which take the same room. */
export const withPlainDigits = (text: string): string =>
  text.replace(/[\uFF10-\uFF19\u00A0\u202F\u3000]/g, (character) => character.normalize("NFKC"));
