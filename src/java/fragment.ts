import { unique } from "../support/collections.js";
import { indexesIn, type Range } from "../support/range.js";
import { type ProseWord, proseWords } from "./comments.js";
import { isIdentifier, isKeyword, isText } from "./lexer.js";
import { Source } from "./source.js";

/** Tokens of a quote that must stand together in the source: a line, or the part of one beside a `...`. */
export interface Piece extends Range {
  words: string[];
  /** From 0, within the quote. */
  row: number;
  /** False if it follows a `...` in its row. */
  startsRow: boolean;
}

export interface FragmentComment {
  isDoc: boolean;
  /** The stretches of words between its `...` marks. */
  phrases: ProseWord[][];
  /** True if it shows both its ends and has no gap. */
  isWhole: boolean;
  /** The token that follows. */
  next: number;
  rows: Range;
}

/** Quoted Java, which is seldom balanced or complete. */
export interface Fragment {
  source: Source;
  pieces: Piece[];
  comments: FragmentComment[];
  /** The distinct identifiers and strings in its code, longest first. */
  terms: string[];
  /** How unlikely its code is to stand somewhere by accident. */
  weight: number;
}

const GAPS = new Set(["...", "…", "⋯", "⋮"]);
const isArrow = (words: string[], at: number): boolean =>
  ["←", "→", "⬅"].includes(words[at] ?? "") || (words[at] === "<" && words[at + 1] === "--");
/** A word in an East Asian script that is not used as a name, such as one for "omitted" after a `...`. */
const isAuthorsNote = (words: string[], at: number): boolean =>
  (words[at]?.charCodeAt(0) ?? 0) > 0x2000 &&
  !isText(words[at] ?? "") &&
  !/^[(=;.,){]$/.test(words[at + 1] ?? "");
const isVarargs = (source: Source, at: number): boolean =>
  source.endOf(at - 1) === source.startOf(at) &&
  isIdentifier(source.words[at + 1]) &&
  /^[,)]$/.test(source.words[at + 2] ?? "");
const isGap = (source: Source, at: number): boolean =>
  GAPS.has(source.words[at] ?? "") ? !isVarargs(source, at) : isAuthorsNote(source.words, at);

export function parseFragment(text: string): Fragment {
  // A quote may start in the middle of a javadoc.
  const isInsideDoc = /^\s*\*/.test(text);
  const source = new Source(isInsideDoc ? `/** ${text}` : text);
  const pieces = piecesOf(source);
  const words = unique(indexesIn(pieces).map((token) => source.words[token] as string));
  const terms = words
    .filter((word) => isIdentifier(word) || isText(word))
    .sort((a, b) => b.length - a.length);
  // Beside code, a plain comment is the author's, and is never compared.
  const comments = source.comments
    .filter(({ isDoc }) => isDoc || !terms.length)
    .map(({ start, end, isDoc, next }) => {
      const written = source.text.slice(start, end);
      const parts = written.split(/\.{3}|…/);
      return {
        isDoc,
        next,
        phrases: parts.map((part) => proseWords(part)).filter((phrase) => phrase.length),
        isWhole: parts.length === 1 && written.endsWith("*/") && !(isInsideDoc && start === 0),
        rows: { start: source.lineAt(start) - 1, end: source.lineAt(end - 1) },
      };
    });
  const weight = words.reduce((total, word) => total + distinctivenessOf(word), 0);
  return {
    source,
    pieces,
    comments,
    terms,
    weight,
  };
}

/** A long name or message says more than `i` or `null`. */
function distinctivenessOf(word: string): number {
  if (isText(word)) return Math.min(6, word.length / 6);
  if (isKeyword(word)) return 0.25;
  return isIdentifier(word) ? Math.min(3, word.length / 6) : /^\d/.test(word) ? 0.5 : 0;
}

function piecesOf(source: Source): Piece[] {
  const { words } = source;
  const pieces: Piece[] = [];
  const row = { start: 0, end: 0 };
  for (let line = 1; line <= source.lineCount; line++) {
    row.start = row.end;
    while (row.end < words.length && source.startOf(row.end) < source.lineStart(line + 1)) row.end++;
    let start = row.start;
    for (let at = row.start; at <= row.end; at++) {
      const endsRow = at === row.end || isArrow(words, at);
      if (!endsRow && !isGap(source, at)) continue;
      const piece = {
        start,
        end: at,
        words: words.slice(start, at),
        row: line - 1,
        startsRow: start === row.start,
      };
      if (at > start) pieces.push(piece);
      if (endsRow) break;
      start = at + 1;
    }
  }
  return pieces;
}
