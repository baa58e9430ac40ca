import type { BlockQuote, InlineQuote, NumberedQuote, Row } from "./citation.js";
import { fileNameOf } from "./file-names.js";
import type { CodeSpan, Fence } from "./markdown.js";

/** `82: code`, `Till.java:82:code`, and the gutters of `grep -C`, `cat -n` and editors. */
const NUMBERED =
  /^([ \t]{0,40})(?:([^\s:]{1,300}\.java)[:-])?L?([1-9]\d{0,5})(?::|-(?=\s|$)| {0,2}[|│→]|\t| (?= )|$)/;
const TOOL_OUTPUT = /^(?:\d|\s*(?:error|warning|note|오류|경고|错误|警告|エラー)\s*[:：])/;
const LOOKS_LIKE_JAVA =
  /[;{}]\s*(?:\/\/.*)?$|^\s*(?:\/\*\*|@[A-Z]\w|\* |(?:if|for|while|return|throw)\b.*\(|\.?[\w.]+\(.*[(),]$)/;
const PLAIN_LANGUAGES = new Set(["", "text", "txt", "plain", "plaintext"]);
const MAX_CODE_LINE = 2000;

const looksLikeJava = (code: string): boolean =>
  code.length <= MAX_CODE_LINE && LOOKS_LIKE_JAVA.test(code.trimEnd());

export function quotesOf(fence: Fence): (NumberedQuote | BlockQuote)[] {
  // In data, `100: {` is a key.
  const excerpt = /^(json[c5]?|ya?ml)$/.test(fence.language) ? [] : excerptOf(fence.rows);
  if (excerpt.length) return excerpt;
  const isFilled = ({ text }: Row): boolean => !!text.trim();
  const rows = fence.rows.slice(fence.rows.findIndex(isFilled), fence.rows.findLastIndex(isFilled) + 1);
  const [first, last] = [rows[0], rows.at(-1)];
  if (!first || !last) return [];
  const isJava =
    /^java(doc)?$/.test(fence.language) ||
    (PLAIN_LANGUAGES.has(fence.language) &&
      rows.filter(({ text }) => looksLikeJava(text)).length * 2 >= rows.filter(isFilled).length);
  const code = rows.map(({ text }) => text).join("\n");
  return isJava ? [{ kind: "quote", form: "block", start: first.start, end: last.end, code, rows }] : [];
}

function excerptOf(rows: Row[]): NumberedQuote[] {
  const excerpt: NumberedQuote[] = [];
  let blanks: NumberedQuote["blanks"] = [];
  for (const row of rows) {
    const match = row.text.match(NUMBERED);
    if (!match) continue;
    const [gutter, padding = "", path, digits = ""] = match;
    const code = row.text.slice(gutter.length);
    if (TOOL_OUTPUT.test(code)) continue;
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
    });
    blanks = [];
  }
  const isCode = ({ code, names }: NumberedQuote): boolean =>
    names.length > 0 || (/[A-Za-z]{2}/.test(code) && looksLikeJava(code)) || /\w\(|\w = /.test(code);
  return excerpt.some(isCode) ? excerpt : [];
}

const COMMAND_OR_ADDRESS =
  /^(?:[$/<{[-]|\.\/|https?:|(?:git|npm|mvn|gradle|docker|curl|java|GET|POST|PUT|PATCH|DELETE) )/;

/** A code span that is more than a name: an expression, a statement, or a line of some other file. */
export function inlineQuoteOf({ start, end, code }: CodeSpan): InlineQuote | undefined {
  const isQuote =
    code.length >= 10 &&
    code.length <= 400 &&
    /[(=;"]|->|: | [<>] |&&|\|\|/.test(code) &&
    !COMMAND_OR_ADDRESS.test(code);
  return isQuote
    ? { kind: "quote", form: "inline", start, end, code: code.replaceAll("\\|", "|") }
    : undefined;
}
