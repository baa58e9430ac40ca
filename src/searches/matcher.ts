import { messageOf } from "../support/errors.js";
import type { Range } from "../support/range.js";
import { type Pattern, Unsupported } from "./pipeline.js";
import { translate } from "./syntax.js";

/** A pattern that is matched in time linear in the line, whatever it is. */
export interface Matcher {
  /** Every line that matches has one of these texts, in some letter case. */
  needles: string[];
  hasNeedle(text: string): boolean;
  test(line: string): boolean;
  matchesIn(line: string): Range[];
}

/** About three seconds of matching. Only lines that have a needle count. */
const MOST_CHARACTERS = 20_000_000;

export async function compile({ sources, dialect, ignoresCase, whole }: Pattern): Promise<Matcher> {
  const { RE2JS } = await import("re2js");
  const translations = sources.map((source) => translate(source, dialect));
  const any = `(${translations.map(({ expression }) => `(?:${expression})`).join("|")})`;
  const bounded = whole === "line" ? `^${any}$` : whole === "word" ? `(?:^|\\W)${any}(?:\\W|$)` : any;
  let expression: ReturnType<typeof RE2JS.compile>;
  try {
    expression = RE2JS.compile(bounded, ignoresCase ? RE2JS.CASE_INSENSITIVE : 0);
  } catch (error) {
    throw new Unsupported(messageOf(error));
  }
  const folded = (text: string): string => (ignoresCase ? text.toLowerCase() : text);
  const needles = translations.flatMap((translation) => translation.needles).map(folded);
  const hasNeedle = (written: string): boolean => {
    const text = folded(written);
    return needles.some((needle) => text.includes(needle));
  };
  let matched = 0;
  return {
    needles,
    hasNeedle,
    test(line) {
      if (!hasNeedle(line)) return false;
      matched += line.length;
      if (matched > MOST_CHARACTERS) throw new Unsupported("it has too much text to match");
      return expression.test(line);
    },
    matchesIn(line) {
      const matcher = expression.matcher(line);
      const matches: Range[] = [];
      for (let at = 0; at <= line.length && matcher.find(at); at = Math.max(at + 1, matcher.end(1)))
        matches.push({ start: matcher.start(1), end: matcher.end(1) });
      return matches;
    },
  };
}
