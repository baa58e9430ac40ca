import { bindingWords } from "../../documents/binding-words.js";
import type { Document } from "../../documents/document.js";
import { sentenceAround } from "../../documents/text.js";
import { isIdentifier, isText } from "../../java/lexer.js";
import { bodyOf, type Node } from "../../java/node.js";
import { isDefined, sameItems, without } from "../../support/collections.js";
import { hull, type Range, rangesIn } from "../../support/range.js";
import type { CitedCode } from "../compare/cited-code.js";
import type { NodePair } from "../verdict.js";
import { folded } from "./vocabulary.js";

const WORDS = /[\p{L}_$][\w$]*|\d(?:[\d_]|[,.](?=\d))*/gu;

/** A property that callers set. It outlives its field, and the value that it starts with is only its default. */
export const hasSetter = ({ kind, name }: Node, words: readonly string[]): boolean =>
  kind === "field" && words.includes(`set${name.charAt(0).toUpperCase()}${name.slice(1)}`);

/** The sentence, list item or table row of a citation. */
interface Statement {
  /** Its text without the citation. */
  words: string;
  /** What its other code spans have. */
  spans: string[];
}

function statementAround({ prose, text, spans }: Document, citation: Range): Statement {
  const range = hull([sentenceAround(prose, citation), text.lineAround(citation.start)]) as Range;
  return {
    words: `${prose.slice(range.start, citation.start)} ${prose.slice(citation.end, range.end)}`,
    spans: rangesIn(spans, range).flatMap(({ start, code }) => (start === citation.start ? [] : code)),
  };
}

/** A test of whether a statement gives a token of the code: a string, a number or a name. */
function givenBy({ words, spans }: Statement): (token: string) => boolean {
  const written = new Set(words.match(WORDS)?.map((word) => (/^\d/.test(word) ? folded(word) : word)));
  const marked = new Set(spans.flatMap((code) => code.match(WORDS) ?? []));
  return (token) => {
    if (isText(token)) return token.length > 2 && words.includes(token.slice(1, -1).trim());
    if (/^\d/.test(token)) return written.has(folded(token));
    if (token === "true" || token === "false") return written.has(token);
    // The `of` of `Set.of(…)` is in many sentences.
    return isIdentifier(token) && written.has(token) && (/.\p{Lu}/u.test(token) || marked.has(token));
  };
}

/** Whether the statement around a name has a part of its value that is gone: "`Till.LIMIT` is 100". */
export function givesOldValue(document: Document, name: Range, { from, to }: NodePair): boolean {
  const { text } = document;
  const statement = statementAround(document, name);
  // "Set `mode` to `NONE`" stays true whatever the default is.
  const isInTable = text.slice(text.lineAround(name.start)).includes("|");
  const isDefault = bindingWords().defaults.test(statement.words);
  if (hasSetter(to, to.source.words) && !isInTable && !isDefault) return false;
  const isGiven = givenBy(statement);
  const [was, is] = [from, to].map((node) => node.source.wordsIn(bodyOf(node))) as [string[], string[]];
  // A constant is often built from its own name.
  const lost = without(was, is).filter((token) => token.replaceAll('"', "") !== from.name);
  return lost.some(isGiven) || (productOf(was) !== productOf(is) && isGiven(productOf(was)));
}

/**
 * Whether the statement around a line number has been brought up to date: the code only exchanged some values or names,
 * and the text gives each new one and no old one. A single digit may stand in any sentence.
 */
export function givesNewValues({ citation, resolution, verdict }: CitedCode, document: Document): boolean {
  const { images } = verdict;
  if (citation.kind !== "line" || !images?.runs.every(isDefined)) return false;
  const was = resolution.runs.flatMap((run) => resolution.file.source.wordsIn(run));
  const is = images.runs.flatMap((run) => images.file.source.wordsIn(run as Range));
  const isGiven = givenBy(statementAround(document, citation.group));
  const isFollowed = (old: string, now: string): boolean => now.length > 1 && isGiven(now) && !isGiven(old);
  return (
    was.length === is.length &&
    !sameItems(was, is) &&
    was.every((old, i) => old === is[i] || isFollowed(old, is[i] as string))
  );
}

/** `= 60 * 1000;` is written as 60000 in a text. Empty for any other kind of value. */
function productOf(tokens: string[]): string {
  const factors = tokens.filter((token) => !/^[=;,*]$/.test(token)).map((token) => Number(folded(token)));
  return factors.length && factors.every(Number.isFinite) ? String(factors.reduce((a, b) => a * b)) : "";
}
