import { countUpTo } from "../support/collections.js";
import { Memo } from "../support/memo.js";
import type { Range } from "../support/range.js";
import { lineStartsOf } from "../support/text.js";
import { type Comment, isTextLine, Lexer, lexPlain, type Tokens } from "./lexer.js";
import { JavaReader } from "./reader.js";

/** Lines of a file, from 1, both ends included. */
export interface Lines {
  line: number;
  endLine: number;
}

const OPENER_OF = new Map([
  [")", "("],
  ["]", "["],
  ["}", "{"],
]);

/** Where a source comes from. A quote has none. */
export interface SourceOrigin {
  reader: JavaReader;
  /** The file's name without `.java`, which a compact source file gives to its class. */
  stem: string;
  /** Called whenever the source is lexed or a member of it is parsed, which multiplies its weight. */
  onGrowth?(source: Source): void;
}

/** A quote is short, so its lexer need remember few words. */
const WORDS_OF_A_QUOTE = 16;

/** One version of one file. Everything in it is worked out on first use. */
export class Source {
  /** The outline and statements. Nodes are told apart by identity, so they last as long as the source. */
  readonly lasting: Memo = new Memo();
  /** With "\n" for every line end. */
  readonly text: string;
  readonly lineEnding: string;
  readonly stem: string;
  readonly #onGrowth: SourceOrigin["onGrowth"];
  #parsedTokens = 0;
  #memo: Memo | undefined;
  #reader: JavaReader | undefined;
  #tokens: Tokens | undefined;
  #lineStarts: number[] | undefined;
  #brackets: { partners: Int32Array; balanced: boolean } | undefined;

  constructor(
    text: string,
    readonly isJava = true,
    origin?: SourceOrigin,
  ) {
    this.#reader = origin?.reader;
    this.#onGrowth = origin?.onGrowth;
    this.stem = origin?.stem ?? "";
    this.lineEnding = text.includes("\r") ? "\r\n" : "\n";
    this.text = this.lineEnding === "\n" ? text : text.replace(/\r\n?/g, "\n");
  }

  /** Lets go of all that can be worked out again, which is most of its weight. */
  lighten(): void {
    this.#memo = this.#tokens = this.#lineStarts = this.#brackets = undefined;
    this.#parsedTokens = 0;
  }

  get parsedTokens(): number {
    return this.#parsedTokens;
  }

  countParsed(tokens: number): void {
    this.#parsedTokens += tokens;
    this.#onGrowth?.(this);
  }

  get isLexed(): boolean {
    return this.#tokens !== undefined;
  }

  get memo(): Memo {
    this.#memo ??= new Memo();
    return this.#memo;
  }

  get reader(): JavaReader {
    this.#reader ??= new JavaReader();
    return this.#reader;
  }

  get tokens(): Tokens {
    this.#tokens ??= this.#lex();
    return this.#tokens;
  }

  get words(): string[] {
    return this.tokens.words;
  }

  get comments(): Comment[] {
    return this.tokens.comments;
  }

  get lineCount(): number {
    return this.#starts.length - (this.text.endsWith("\n") ? 1 : 0);
  }

  get isBalanced(): boolean {
    return this.#pairs.balanced;
  }

  /** The bracket that opens or closes this one, or -1. */
  partner(token: number): number {
    return this.#pairs.partners[token] ?? -1;
  }

  startOf(token: number): number {
    const { starts } = this.tokens;
    return token >= 0 && token < starts.length ? (starts[token] as number) : this.text.length;
  }

  endOf(token: number): number {
    const word = this.words[token] ?? "";
    return this.startOf(token) + word.length - (isTextLine(word) ? 1 : 0);
  }

  lineAt(offset: number): number {
    return countUpTo(this.#starts, offset);
  }

  lineStart(line: number): number {
    return this.#starts[line - 1] ?? this.text.length + 1;
  }

  lineText(line: number): string {
    return this.text.slice(this.lineStart(line), this.lineStart(line + 1) - 1);
  }

  lineOf(token: number): number {
    return this.lineAt(this.startOf(token));
  }

  startsLine(token: number): boolean {
    return this.lineOf(token - 1) !== this.lineOf(token);
  }

  linesOf({ start, end }: Range): Lines {
    return { line: this.lineOf(start), endLine: this.lineOf(Math.max(start, end - 1)) };
  }

  /** The first token that starts at or after an offset. */
  tokenFrom(offset: number): number {
    return countUpTo(this.tokens.starts, offset - 1);
  }

  tokensOn({ line, endLine }: Lines): Range {
    return { start: this.tokenFrom(this.lineStart(line)), end: this.tokenFrom(this.lineStart(endLine + 1)) };
  }

  wordsIn({ start, end }: Range): string[] {
    return this.words.slice(start, end);
  }

  hasAt(words: readonly string[], at: number): boolean {
    const own = this.words;
    return words.every((word, i) => own[at + i] === word);
  }

  /** Each token from which on these words stand. */
  find(words: readonly string[]): number[] {
    const found: number[] = [];
    const own = this.words;
    const first = words[0] ?? "";
    for (let at = own.indexOf(first); at >= 0; at = own.indexOf(first, at + 1)) {
      if (this.hasAt(words, at)) found.push(at);
    }
    return found;
  }

  /** Equal for two ranges exactly when their tokens are. */
  keyOf(range: Range): string {
    return this.wordsIn(range).join("\0");
  }

  /** The characters from the first token to the last. */
  charactersOf({ start, end }: Range): Range {
    return { start: this.startOf(start), end: end > start ? this.endOf(end - 1) : this.startOf(start) };
  }

  /** The tokens on one line without comments, spaced as in the file. */
  render({ start, end }: Range): string {
    let text = "";
    for (let i = start; i < end; i++) {
      const word = this.words[i] ?? "";
      const apart =
        i > start && this.startOf(i) > this.endOf(i - 1) && word !== "." && this.words[i - 1] !== "(";
      text += apart ? ` ${word}` : word;
    }
    return text;
  }

  #lex(): Tokens {
    this.#onGrowth?.(this);
    if (!this.isJava) return lexPlain(this.text);
    return (this.#reader?.lexer ?? new Lexer(WORDS_OF_A_QUOTE)).lex(this.text);
  }

  get #starts(): number[] {
    this.#lineStarts ??= lineStartsOf(this.text);
    return this.#lineStarts;
  }

  get #pairs(): { partners: Int32Array; balanced: boolean } {
    this.#brackets ??= pairBrackets(this.words);
    return this.#brackets;
  }
}

function pairBrackets(words: string[]): { partners: Int32Array; balanced: boolean } {
  const partners = new Int32Array(words.length).fill(-1);
  const open: number[] = [];
  let balanced = true;
  for (let i = 0; i < words.length; i++) {
    const word = words[i] as string;
    if (word.length > 1) continue;
    if (word === "(" || word === "{" || word === "[") open.push(i);
    else if (word === ")" || word === "}" || word === "]") {
      // A round bracket that was left open must not take the brace of its block with it.
      while (word === "}" && open.length && words[open.at(-1) as number] !== "{") {
        open.pop();
        balanced = false;
      }
      if (words[open.at(-1) ?? -1] !== OPENER_OF.get(word)) balanced = false;
      else {
        const opener = open.pop() as number;
        partners[opener] = i;
        partners[i] = opener;
      }
    }
  }
  return { partners, balanced: balanced && !open.length };
}
