import { cached, firstIndex, sameItems } from "../support/collections.js";
import { derived } from "../support/memo.js";
import type { Range } from "../support/range.js";
import { matchesOf } from "../support/words.js";
import { RAW_BYTES } from "./encoding.js";
import type { Comment } from "./lexer.js";
import type { Node } from "./node.js";
import type { Source } from "./source.js";

/** A word of a comment in lower case, and the characters it came from. */
export interface ProseWord extends Range {
  word: string;
}

const HTML_TAGS =
  "p|br|hr|a|b|i|u|em|strong|code|tt|pre|ul|ol|li|dl|dt|dd|h[1-6]|table|tr|td|th|thead|tbody|caption|blockquote|div|span|sup|sub|var|cite";
const MARKUP = String.raw`</?(?:${HTML_TAGS})(?:\s[^<>]{0,300})?/?>|\{@\w+|&#?\w{2,8};`;
// Comparisons and the sign of a number carry meaning; other punctuation does not.
const COMPARISON = String.raw`&[lg]t;=?|[<>!=]=|(?<=\s)[<>](?=\s)`;
const UNSPACED = String.raw`\u3040-\u30ff\u3400-\u9fff`;
const LETTERS = String.raw`A-Za-z\d\u00c0-\u1fff\uac00-\ud7a3${RAW_BYTES}`;
const WORD = String.raw`(?:(?<=[\s(])-(?=\d))?[${LETTERS}]+|[${UNSPACED}]`;
const PROSE = new RegExp(`(${WORD}|${COMPARISON})|${MARKUP}`, "gi");

/**
 * The words of prose, apart from wrapping, letter case, punctuation and markup. Chinese and Japanese wrap
 * anywhere, so there each character is a word.
 */
export function proseWords(text: string, offset = 0): ProseWord[] {
  const words: ProseWord[] = [];
  for (const { 1: found, index } of matchesOf(text, PROSE)) {
    if (!found) continue;
    const word = /^\w+$/.test(found)
      ? found.toLowerCase()
      : found.toLowerCase().normalize().replace("&lt;", "<").replace("&gt;", ">");
    const isTypeBracket = found.startsWith("&") && word.length === 1 && /\S/.test(text[index - 1] ?? "");
    if (!isTypeBracket) words.push({ word, start: offset + index, end: offset + index + found.length });
  }
  return words;
}

const wordsByComment = derived((_source: Source) => new Map<Comment, ProseWord[]>());

export const commentWords = (source: Source, comment: Comment): ProseWord[] =>
  cached(wordsByComment(source), comment, () =>
    proseWords(source.text.slice(comment.start, comment.end), comment.start),
  );

export const plainWords = (words: readonly ProseWord[]): string[] => words.map(({ word }) => word);

/** Where `phrase` stands in `words` without a break, at or after `from`; else -1. */
export function findPhrase(words: readonly ProseWord[], phrase: readonly ProseWord[], from = 0): number {
  for (let at = from; at + phrase.length <= words.length; at++) {
    if (phrase.every(({ word }, i) => words[at + i]?.word === word)) return at;
  }
  return -1;
}

/** The comments that overlap a range of characters. */
export function commentsIn(source: Source, { start, end }: Range): Comment[] {
  const { comments } = source;
  return comments.slice(
    firstIndex(comments.length, (i) => (comments[i] as Comment).end > start),
    firstIndex(comments.length, (i) => (comments[i] as Comment).start >= end),
  );
}

/** The javadoc above a declaration, or between its annotations. */
export function javadocOf(node: Node): Comment | undefined {
  const { source } = node;
  const start = node.start ? source.endOf(node.start - 1) : 0;
  return commentsIn(source, { start, end: source.startOf(node.nameAt) }).findLast(({ isDoc }) => isDoc);
}

/** A source that was lightened has new comments, so they are told by their places. */
export const isJavadocOf = (node: Node, comment: Comment): boolean =>
  javadocOf(node)?.start === comment.start;

export function sameJavadoc(a: Node, b: Node): boolean {
  const [docA, docB] = [javadocOf(a), javadocOf(b)];
  if (!docA || !docB) return docA === docB;
  const [textA, textB] = [
    a.source.text.slice(docA.start, docA.end),
    b.source.text.slice(docB.start, docB.end),
  ];
  if (textA === textB || textA.toLowerCase() === textB.toLowerCase()) return true;
  return sameItems(plainWords(commentWords(a.source, docA)), plainWords(commentWords(b.source, docB)));
}
