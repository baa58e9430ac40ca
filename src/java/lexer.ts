import type { Range } from "../support/range.js";

// Tokens come from a lexer of our own, not from the syntax tree: quotes are fragments that no grammar
// accepts, and taking each leaf across the native binding costs several times the parse.

export interface Comment extends Range {
  isDoc: boolean;
  /** The index of the token that follows. */
  next: number;
}

export interface Tokens {
  /** What sameness compares. A text block has one word for each line, ending in a newline. */
  words: string[];
  starts: Int32Array;
  comments: Comment[];
  /** Set if a comment or text block runs to the end of the text. */
  unclosed: boolean;
}

// `>>` and `>>>` are left apart, so that `List<List<T>>` and `List<List<T> >` are the same.
const OPERATORS = new Set("== != <= >= && || ++ -- += -= *= /= %= &= |= ^= -> :: <<".split(" "));

const [SPACE, WORD, JOINABLE] = [1, 2, 3];
const CLASSES = new Uint8Array(0x10000).fill(SPACE, 0, 33).fill(WORD, 0xc0);
for (const [characters, kind] of [
  ["\u00a0\u2002\u2003\u2009\u200b\u3000\ufeff", SPACE],
  ["abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$¢£¤¥ªµº", WORD],
  ["=!<>&|+-*/%^:", JOINABLE],
  ["…⋯⋮←→⬅", 0],
] as const) {
  for (const character of characters) CLASSES[character.charCodeAt(0)] = kind;
}

const [NEWLINE, QUOTE, APOSTROPHE, STAR, DOT, SLASH, BACKSLASH] = [10, 34, 39, 42, 46, 47, 92];

export const isWordUnit = (unit: number): boolean => CLASSES[unit] === WORD;

const RECENT_WORDS = 1 << 14;

/** Splits Java, or any piece of it, into tokens and comments. One lexer serves many texts. */
export class Lexer {
  /** Most words have been seen before. Sharing their strings spares the collector, and makes them quick to compare. */
  readonly #recent: string[];
  /** Tokens gather here and are copied out once. Lists that grew anew for each file would leave three times their size in garbage. */
  readonly #words: string[] = [];
  readonly #starts: number[] = [];
  #count = 0;

  /** `slots`: how many words it remembers, a power of two. */
  constructor(slots: number = RECENT_WORDS) {
    this.#recent = new Array(slots).fill("");
  }

  /** Line ends must be "\n". */
  lex(text: string): Tokens {
    const comments: Comment[] = [];
    const mask = this.#recent.length - 1;
    let unclosed = false;
    this.#count = 0;
    for (let at = 0; at < text.length; ) {
      const unit = text.charCodeAt(at);
      const kind = CLASSES[unit];
      const start = at++;
      if (kind === SPACE) continue;
      if (kind === WORD) {
        let hash = unit;
        for (; at < text.length; at++) {
          const next = text.charCodeAt(at);
          if (CLASSES[next] !== WORD) break;
          hash = (hash * 31 + next) & mask;
        }
        this.#add(this.#recentWord(hash & mask, text, start, at), start);
        continue;
      } else if (unit === SLASH && text.charCodeAt(at) === STAR) {
        const close = text.indexOf("*/", at + 1);
        unclosed ||= close < 0;
        at = close < 0 ? text.length : close + 2;
        const isDoc = text.charCodeAt(start + 2) === STAR && at - start > 4;
        comments.push({ start, end: at, isDoc, next: this.#count });
        continue;
      } else if (unit === SLASH && text.charCodeAt(at) === SLASH) {
        at = lineEnd(text, at);
        addLineComment(comments, text, { start, end: at }, this.#count);
        continue;
      } else if (unit === QUOTE && text.startsWith('"""', start)) {
        at = this.#addTextBlock(text, start);
        unclosed ||= at > text.length;
        continue;
      } else if (unit === QUOTE || unit === APOSTROPHE) {
        at = literalEnd(text, at, unit);
      } else if (unit === DOT) {
        if (text.startsWith("..", at)) at += 2;
      } else if (kind === JOINABLE && CLASSES[text.charCodeAt(at)] === JOINABLE) {
        if (OPERATORS.has(text.slice(start, at + 1))) at++;
      }
      this.#add(text.slice(start, at), start);
    }
    const starts = new Int32Array(this.#starts.slice(0, this.#count));
    return { words: this.#words.slice(0, this.#count), starts, comments, unclosed };
  }

  #add(word: string, start: number): void {
    this.#words[this.#count] = word;
    this.#starts[this.#count++] = start;
  }

  #recentWord(slot: number, text: string, start: number, end: number): string {
    const known = this.#recent[slot] as string;
    if (known.length === end - start && text.startsWith(known, start)) return known;
    // A plain slice would keep the whole text alive for as long as any other file shares the word.
    const word = ` ${text.slice(start, end)}`.slice(1);
    this.#recent[slot] = word;
    return word;
  }

  /** Drops the indentation that the compiler drops. Returns the end, which is past the text if the block is not closed. */
  #addTextBlock(text: string, start: number): number {
    let close = start + 3;
    while (close < text.length && !text.startsWith('"""', close)) close += text[close] === "\\" ? 2 : 1;
    const [opening = "", ...lines] = text.slice(start + 3, close + 3).split("\n");
    const margin = lines.reduce(
      (least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least),
      text.length,
    );
    this.#add(`"""${opening.trimEnd()}`, start);
    let at = start + 3 + opening.length + 1;
    for (const line of lines) {
      this.#add(`${line.slice(margin).trimEnd()}\n`, at + Math.min(margin, line.length));
      at += line.length + 1;
    }
    return close + 3;
  }
}

function lineEnd(text: string, from: number): number {
  const end = text.indexOf("\n", from);
  return end < 0 ? text.length : end;
}

/** Line comments that follow one another are one comment, so that wrapping them anew changes nothing. */
function addLineComment(comments: Comment[], text: string, { start, end }: Range, next: number): void {
  const isDoc = text.startsWith("///", start) && !text.startsWith("////", start);
  const last = comments.at(-1);
  const continues =
    last?.next === next &&
    last.isDoc === isDoc &&
    text.startsWith("//", last.start) &&
    text.lastIndexOf("\n", start) === last.end;
  if (continues) last.end = end;
  else comments.push({ start, end, isDoc, next });
}

/** A literal that is not closed ends with its line, so that one slip spoils no more than that. */
function literalEnd(text: string, from: number, quote: number): number {
  for (let at = from; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    if (unit === quote) return at + 1;
    if (unit === NEWLINE) return at;
    if (unit !== BACKSLASH) continue;
    // The compiler reads this escape as a backslash before it looks for the end of the literal.
    if (text.slice(at + 1, at + 6).toLowerCase() === "u005c") at += 5;
    if (text.charCodeAt(at + 1) !== NEWLINE) at++;
  }
  return text.length;
}

/** For files that are not Java: words and single marks, with no comments and no literals. */
export function lexPlain(text: string): Tokens {
  const [words, starts]: [string[], number[]] = [[], []];
  const pattern = /[\p{L}\p{N}_]+|\S/gu;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    words.push(match[0]);
    starts.push(match.index);
  }
  return { words, starts: new Int32Array(starts), comments: [], unclosed: false };
}

const KEYWORDS = new Set(
  `abstract assert boolean break byte case catch char class continue default do double else enum extends false
  final finally float for if implements import instanceof int interface long native new null package private
  protected public return short static strictfp super switch synchronized this throw throws transient true try
  var void volatile while`.split(/\s+/),
);

export const isKeyword = (word: string): boolean => KEYWORDS.has(word);

export function isIdentifier(word: string | undefined): word is string {
  const first = word?.charCodeAt(0) ?? 0;
  const isDigit = first >= 48 && first <= 57;
  return !!word && isWordUnit(first) && !isDigit && !isTextLine(word) && !KEYWORDS.has(word);
}

/** A line of a text block. */
export const isTextLine = (word: string): boolean => word.charCodeAt(word.length - 1) === NEWLINE;

export const isText = (word: string): boolean => word.startsWith('"') || isTextLine(word);

/** `UNFENCED`, `MAX_SIZE` */
export const isConstantName = (word: string): boolean => /^[A-Z][A-Z\d_]+$/.test(word);
