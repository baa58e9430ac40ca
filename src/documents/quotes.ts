import { Memo } from "../support/memo.js";
import { bindingWords } from "./binding-words.js";
import type { CodeSpan, Fence } from "./blocks.js";
import type { BlockQuote, InlineQuote, NumberedQuote, Row } from "./citation.js";
import { fileNameOf } from "./file-names.js";

export const SETTINGS_EXTENSION = "ya?ml|properties|xml|sql|gradle|kts|toml|conf";

/** `82: code`, `Till.java:82:code`, and the gutters of `grep -C`, `cat -n` and editors. */
const NUMBERED = new RegExp(
  String.raw`^([ \t]{0,40})(?:([^\s:]{1,300}\.(?:java|${SETTINGS_EXTENSION}))[:-])?L?([1-9]\d{0,5})(?::|-(?=\s|$)| {0,2}[|│→]|\t| (?= )|$)`,
);
const LOOKS_LIKE_JAVA =
  /[;{}]\s*(?:\/\/.*)?$|^\s*(?:\/\*\*|@[A-Z]\w|\* |(?:if|for|while|return|throw)\b.*\(|\.?[\w.]+\(.*[(),]$)/;
/** `ttl: 25ms`, `shop.ttl=25ms`, `- name: till`, `<version>`, or a comment. */
const LOOKS_LIKE_SETTING = /^\s*(?:(?:- )?[a-z][\w.-]*(?::(?:\s|$)|\s?=)|- \S|<\/?[a-z]|#|\.{3})/;
const PLAIN_LANGUAGES = new Set(["", "text", "txt", "plain", "plaintext"]);
const MAX_CODE_LINE = 2000;

const looksLikeJava = (code: string): boolean =>
  code.length <= MAX_CODE_LINE && LOOKS_LIKE_JAVA.test(code.trimEnd());

export const looksLikeSetting = (code: string): boolean => LOOKS_LIKE_SETTING.test(code);

export const isPlainFence = ({ language }: Fence): boolean => PLAIN_LANGUAGES.has(language);

const isFilled = ({ text }: Row): boolean => !!text.trim();

/** The Java that a fence quotes: a numbered excerpt, row by row, or else one block. */
export function quotesOf(fence: Fence): (NumberedQuote | BlockQuote)[] {
  const excerpt = /^json[c5]?$/.test(fence.language) ? [] : excerptOf(fence.rows);
  const filled = fence.rows.filter(isFilled);
  // In YAML, `404: not found` is a key. It is an excerpt only if every row has a number and a key of its own.
  const isData =
    /^ya?ml$/.test(fence.language) &&
    (excerpt.length * 2 <= filled.length || !excerpt.every(({ code }) => looksLikeSetting(code)));
  if (excerpt.length && !isData) return excerpt;
  const isJava =
    /^java(doc)?$/.test(fence.language) ||
    (isPlainFence(fence) && filled.filter(({ text }) => looksLikeJava(text)).length * 2 >= filled.length);
  const block = isJava ? blockQuoteOf(fence) : undefined;
  return block ? [block] : [];
}

export function blockQuoteOf(fence: Fence): BlockQuote | undefined {
  const rows = fence.rows.slice(fence.rows.findIndex(isFilled), fence.rows.findLastIndex(isFilled) + 1);
  const [first, last] = [rows[0], rows.at(-1)];
  if (!first || !last) return undefined;
  const code = rows.map(({ text }) => text).join("\n");
  return { kind: "quote", form: "block", start: first.start, end: last.end, code, rows, memo: new Memo() };
}

function excerptOf(rows: Row[]): NumberedQuote[] {
  const excerpt: NumberedQuote[] = [];
  let blanks: NumberedQuote["blanks"] = [];
  for (const row of rows) {
    const match = row.text.match(NUMBERED);
    if (!match) continue;
    const [gutter, padding = "", path, digits = ""] = match;
    const code = row.text.slice(gutter.length);
    if (bindingWords().diagnostics.test(code)) continue;
    const start = row.start + padding.length;
    const digitsAt = row.start + gutter.lastIndexOf(digits);
    const number = { start: digitsAt, end: digitsAt + digits.length, value: Number(digits) };
    if (!code.trim()) {
      const previous = excerpt.at(-1);
      const follows = previous && number.value === (previous.blanks.at(-1) ?? previous.number).value + 1;
      (follows ? previous.blanks : blanks).push({ ...number, rowAt: row.start });
      continue;
    }
    const names = path ? [fileNameOf(path, start, false)] : [];
    const codeAt = row.start + gutter.length;
    excerpt.push({
      kind: "quote",
      form: "numbered",
      start,
      end: row.end,
      rowAt: row.start,
      code,
      codeAt,
      number,
      blanks,
      names,
      excerpt,
      memo: new Memo(),
    });
    blanks = [];
  }
  const isCode = ({ code, names }: NumberedQuote): boolean =>
    names.length > 0 || (/[A-Za-z]{2}/.test(code) && looksLikeJava(code)) || /\w\(|\w = /.test(code);
  const isSetting = ({ code }: NumberedQuote): boolean => looksLikeSetting(code);
  return excerpt.some(isCode) || excerpt.every(isSetting) ? excerpt : [];
}

const ADDRESS_OR_DATA = /^(?:[$/<{[-]|\.\.?\/|~\/|https?:|(?:GET|POST|PUT|PATCH|DELETE) )/;
/** A plain word and then its arguments, a variable that is set for a command, an option, or a pipe into a command. */
const SHELL_COMMAND =
  /^(?:git|npm|npx|yarn|pnpm|mvnw?|gradlew?|docker|kubectl|helm|curl|wget|java|javac|make|sudo|cd|export|echo|cat|grep|rg|find|sed|bash|sh|python3?|perl|node) [^=]|^[A-Z_][A-Z\d_]*=\S* +[\w./]|^[\w./-]+(?: [\w./:-]+)* --?[A-Za-z]|\s\| (?:grep|head|tail|sort|wc|xargs|tee|jq|awk|sed)\b|\$\(/;
const MORE_THAN_A_NAME = /[(=;"]|->|: | [<>] |&&|\|\|/;
const SHORTEST_SPAN = 10;
const LONGEST_SPAN = 400;

/** A code span that is more than a name: an expression, a statement, or a line of some other file. */
export function inlineQuoteOf({ start, end, code }: CodeSpan): InlineQuote | undefined {
  const isQuote =
    code.length >= SHORTEST_SPAN &&
    code.length <= LONGEST_SPAN &&
    MORE_THAN_A_NAME.test(code) &&
    !ADDRESS_OR_DATA.test(code) &&
    !SHELL_COMMAND.test(code);
  return isQuote
    ? { kind: "quote", form: "inline", start, end, code: code.replaceAll("\\|", "|"), memo: new Memo() }
    : undefined;
}
