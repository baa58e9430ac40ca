import type { Range } from "../support/range.js";
import type { Source } from "./source.js";

/** The range without the brackets that enclose all of it. */
export function unwrapped(source: Source, range: Range): Range {
  let { start, end } = range;
  while (source.words[start] === "(" && source.partner(start) === end - 1)
    [start, end] = [start + 1, end - 1];
  return { start, end };
}

/** The parts that `&&` and `||` join, through any brackets that only group them. */
export function operandsOf(source: Source, condition: Range): Range[] {
  const operands: Range[] = [];
  for (const pending = [condition]; pending.length; ) {
    const { start, end } = unwrapped(source, pending.pop() as Range);
    const parts: Range[] = [];
    let from = start;
    for (let at = start; at < end; at = Math.max(at, source.partner(at)) + 1) {
      if (source.words[at] !== "&&" && source.words[at] !== "||") continue;
      parts.push({ start: from, end: at });
      from = at + 1;
    }
    if (parts.length) pending.push({ start: from, end }, ...parts.reverse());
    else operands.push({ start, end });
  }
  return operands;
}

const OPPOSITES: Record<string, string> = { "!=": "==", ">=": "<", ">": "<=" };

/** An operand's tokens with its negations counted out: `!a` and `a`, or `x != y` and `x == y`, share a key. */
export function polarityOf(source: Source, operand: Range): { key: string; isNegated: boolean } {
  let isNegated = source.words[operand.start] === "!";
  const inner = unwrapped(source, { start: operand.start + (isNegated ? 1 : 0), end: operand.end });
  const words = source.wordsIn(inner).map((word) => {
    if (!Object.hasOwn(OPPOSITES, word)) return word;
    isNegated = !isNegated;
    return OPPOSITES[word];
  });
  return { key: words.join("\0"), isNegated };
}
