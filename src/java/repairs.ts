import type { Range } from "../support/range.js";
import { isIdentifier, isKeyword, isTextLine, isWordUnit } from "./lexer.js";
import type { Source } from "./source.js";

// The grammar rejects some valid Java, and a rejected statement would hide a change in its condition. So the parser is
// given a stand-in that has the same shape: `case Shape.Circle(final int r)` is parsed as `case x00(int r)`.
// Only the parser sees it. Names and sameness still come from the file's own tokens.

/** The text that the parser gets in place of a token. */
export type Repairs = Map<number, string>;

const NAME = "x";
const NUMBER = "1";
const DROPPED = " ";
/** Goes on the name or number before it, with no space between. */
export const JOINED = "0";

const NUMBER_LITERAL = /0x[\da-f_.]*(?:p[+-]?[\d_]+)?\w?|\d[\d_]*\.?[\d_]*(?:e[+-]?[\d_]+)?\w*/iy;
const ESCAPED_NAME = /(?:\\u+[\da-f]{4}|[\w$])+/iy;
/** Keywords in some places, and plain names in all others. */
const CONTEXTUAL = new Set(["sealed", "permits", "record", "yield", "when", "open", "module"]);

export function repairsOf(source: Source, tokens: readonly number[]): Repairs {
  const { words } = source;
  const repairs: Repairs = new Map();
  const matchAt = (token: number, pattern: RegExp): Range => {
    const sticky = new RegExp(pattern);
    sticky.lastIndex = source.startOf(token);
    return { start: token, end: sticky.test(source.text) ? source.tokenFrom(sticky.lastIndex) : token };
  };
  for (const token of tokens) {
    if (repairs.has(token)) continue;
    const word = words[token] as string;
    if (word === "case") repairLabel(source, token + 1, repairs);
    else if (word === "instanceof") repairPattern(source, typePatternAt(source, token + 1), repairs);
    // A constructor may run statements before it calls another.
    else if ((word === "super" || word === "this") && words[token + 1] === "(") repairs.set(token, NAME);
    else if (word === "@" && words[afterAnnotationsAt(source, token)] === "...")
      drop({ start: token, end: afterAnnotationsAt(source, token) }, repairs);
    else if (/^0[\d_]|^0x/i.test(word)) join(matchAt(token, NUMBER_LITERAL), NUMBER, repairs);
    else if (/^["']/.test(word) && word.includes("\\u") && !isTextLine(word)) repairs.set(token, '""');
    else if (word === "\\") join(matchAt(token, ESCAPED_NAME), NAME, repairs);
    else if (isIdentifier(word) && (/[^\w$]/.test(word) || isKeywordAsName(words, token)))
      repairs.set(token, NAME);
  }
  return repairs;
}

function isKeywordAsName(words: string[], at: number): boolean {
  const [word = "", before = "", after = ""] = [words[at], words[at - 1], words[at + 1]];
  if (!CONTEXTUAL.has(word)) return false;
  if (word === "yield") return !/^([;{}:)]|else|do)$/.test(before) || /^([.,;)[]|[-+*/%&|^]?=)$/.test(after);
  if (word === "when" && (after === "(" || after === "!")) return false;
  return after === "instanceof" || !(isWordUnit(after.charCodeAt(0)) || after === "@");
}

/** The token after the annotations that start here; the same token if none does. */
export function afterAnnotationsAt(source: Source, start: number): number {
  const { words } = source;
  let at = start;
  while (words[at] === "@" && words[at + 1] !== "interface") {
    at += 2;
    while (words[at] === ".") at += 2;
    if (words[at] === "(") at = Math.max(at, source.partner(at)) + 1;
  }
  return at;
}

/** The grammar takes one pattern for a label, so of `case Circle _, Square _ ->` it gets the last. */
function repairLabel(source: Source, start: number, repairs: Repairs): void {
  const { words } = source;
  let [end, last, depth] = [start, start, 0];
  for (; !/^(->|:|when|;|\{|\}|)$/.test(words[end] ?? ""); end = Math.max(end, source.partner(end)) + 1) {
    depth += words[end] === "<" ? 1 : words[end] === ">" ? -1 : 0;
    if (words[end] === "," && !depth) last = end + 1;
  }
  const isPattern =
    words[end - 1] === "_" || (words[end - 1] === ")" && isIdentifier(words[source.partner(end - 1) - 1]));
  repairPattern(source, { start, end }, repairs);
  if (isPattern) drop({ start, end: last }, repairs);
}

/** What follows `instanceof`, up to the end of its type or of its components. */
function typePatternAt(source: Source, start: number): Range {
  const { words } = source;
  let end = afterAnnotationsAt(source, words[start] === "final" ? start + 1 : start);
  while (isIdentifier(words[end]) || isKeyword(words[end] ?? "") || /^[.<>?,[\]]$/.test(words[end] ?? ""))
    end++;
  return { start, end: words[end] === "(" ? Math.max(end, source.partner(end)) : end };
}

/** The grammar allows a pattern no modifiers, and a record pattern no qualified name. */
function repairPattern(source: Source, { start, end }: Range, repairs: Repairs): void {
  const { words } = source;
  for (let at = start; at < end; ) {
    let next = words[at] === "final" ? at + 1 : afterAnnotationsAt(source, at);
    if (next > at) drop({ start: at, end: next }, repairs);
    else {
      for (next++; words[next] === "." && isIdentifier(words[next + 1]); ) next += 2;
      const isRecord = next > at + 1 && (words[next] === "(" || words[next] === "<");
      if (isRecord && isIdentifier(words[at])) join({ start: at, end: next }, NAME, repairs);
    }
    at = next;
  }
}

function drop({ start, end }: Range, repairs: Repairs): void {
  for (let token = start; token < end; token++) repairs.set(token, DROPPED);
}

function join({ start, end }: Range, first: string, repairs: Repairs): void {
  for (let token = start; token < end; token++) repairs.set(token, token === start ? first : JOINED);
}
