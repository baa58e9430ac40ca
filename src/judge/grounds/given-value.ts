import { bindingWords } from "../../documents/binding-words.js";
import type { Document } from "../../documents/document.js";
import { sentenceAround } from "../../documents/text.js";
import { isIdentifier, isText } from "../../java/lexer.js";
import { bodyOf, type Node } from "../../java/node.js";
import { without } from "../../support/collections.js";
import { hull, type Range, rangesIn } from "../../support/range.js";
import type { NodePair } from "../verdict.js";
import { folded } from "./vocabulary.js";

const WORDS = /[\p{L}_$][\w$]*|\d(?:[\d_]|[,.](?=\d))*/gu;

/** A property that callers set. It outlives its field, and the value that it starts with is only its default. */
export const hasSetter = ({ kind, name }: Node, words: readonly string[]): boolean =>
  kind === "field" && words.includes(`set${name.charAt(0).toUpperCase()}${name.slice(1)}`);

/** Whether the sentence, list item or table row of a name has a part of its value that is gone: "`Till.LIMIT` is 100". */
export function givesOldValue(
  { prose, text, spans }: Document,
  name: Range,
  { from, to }: NodePair,
): boolean {
  const [sentence, line] = [sentenceAround(prose, name), text.lineAround(name.start)];
  const around = `${prose.slice(Math.min(sentence.start, line.start), name.start)} ${prose.slice(name.end, Math.max(sentence.end, line.end))}`;
  // "Set `mode` to `NONE`" stays true whatever the default is.
  const isInTable = text.slice(line).includes("|");
  if (hasSetter(to, to.source.words) && !isInTable && !bindingWords().defaults.test(around)) return false;
  const written = new Set(around.match(WORDS)?.map((word) => (/^\d/.test(word) ? folded(word) : word)));
  const marked = new Set(
    rangesIn(spans, hull([sentence, line]) as Range).flatMap(({ start, code }) =>
      start === name.start ? [] : (code.match(WORDS) ?? []),
    ),
  );
  const [was, is] = [from, to].map((node) => node.source.wordsIn(bodyOf(node))) as [string[], string[]];
  const isGiven = (token: string): boolean => {
    // A constant is often built from its own name.
    if (token.replaceAll('"', "") === from.name) return false;
    if (isText(token)) return token.length > 2 && around.includes(token.slice(1, -1).trim());
    if (/^\d/.test(token)) return written.has(folded(token));
    if (token === "true" || token === "false") return written.has(token);
    // The `of` of `Set.of(…)` is in many sentences.
    return isIdentifier(token) && written.has(token) && (/.\p{Lu}/u.test(token) || marked.has(token));
  };
  return (
    without(was, is).some(isGiven) ||
    (!!productOf(was) && productOf(was) !== productOf(is) && written.has(productOf(was)))
  );
}

/** `= 60 * 1000;` is written as 60000 in a text. Empty for any other kind of value. */
function productOf(tokens: string[]): string {
  const factors = tokens.filter((token) => !/^[=;,*]$/.test(token)).map((token) => Number(folded(token)));
  return factors.length && factors.every(Number.isFinite) ? String(factors.reduce((a, b) => a * b)) : "";
}
