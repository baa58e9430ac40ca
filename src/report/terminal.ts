import { eastAsianWidth } from "get-east-asian-width";
import { sum } from "../support/collections.js";
import type { Snippet } from "./schema.js";

const STYLES = {
  bold: [1, 22],
  dim: [2, 22],
  red: [31, 39],
  green: [32, 39],
  yellow: [33, 39],
  cyan: [36, 39],
  mark: [7, 27],
} as const;

export type Paint = Record<keyof typeof STYLES, (text: string) => string> & { isPlain: boolean };

export function painter(hasColor: boolean): Paint {
  const entries = Object.entries(STYLES).map(([name, [on, off]]) => [
    name,
    (text: string) => (hasColor ? `\x1b[${on}m${text}\x1b[${off}m` : text),
  ]);
  return { ...Object.fromEntries(entries), isPlain: !hasColor };
}

/** Text from a document, the code or git, with nothing left that a terminal or a CI log would act on. */
export const inert = (text: string): string =>
  text
    .replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, (control) => (control === "\t" ? control : "\ufffd"))
    .replace(/##(?=\[)/g, "##\u200b")
    .replace(/^(\s*:):/, "$1\u200b:");

/** In a terminal's columns: Hangul takes two, and a mark or a decomposed vowel none. */
export const widthOf = (text: string): number =>
  sum([...text.normalize().replace(/[\p{M}\u200b]/gu, "")], (character) =>
    eastAsianWidth(character.codePointAt(0) as number),
  );

export const padded = (text: string, width: number): string =>
  text + " ".repeat(Math.max(0, width - widthOf(text)));

/** Lines of at most `width` characters, broken at spaces where there are any. */
export const wrapped = (text: string, width: number): string[] =>
  text.length > width
    ? (text.match(new RegExp(`\\S.{0,${width - 1}}(?!\\S)|\\S{${width}}`, "gsu")) ?? [""])
    : [text];

/** A snippet's lines, with `undefined` wherever some of the code is left out. */
export function withGaps(snippet: Snippet | undefined): (Snippet["lines"][number] | undefined)[] {
  const { lines = [], line: first = Number.POSITIVE_INFINITY, endLine = 0 } = snippet ?? {};
  const rows = lines.flatMap((line, i) =>
    line.number > (i ? (lines[i - 1]?.number ?? 0) + 1 : first) ? [undefined, line] : [line],
  );
  return endLine > (lines.at(-1)?.number ?? endLine) ? [...rows, undefined] : rows;
}

/** The indentation that all these lines share. */
export function marginOf(snippets: (Snippet | undefined)[]): number {
  const indents = snippets.flatMap((snippet) => snippet?.lines ?? []).map(({ text }) => text.search(/\S/));
  return Math.min(...indents.filter((indent) => indent >= 0), 200);
}

/** A line cut at its marks. Every second part is a changed one. */
export function cutAtMarks({ text, marks }: Snippet["lines"][number], margin: number): string[] {
  const cuts = [margin, ...marks.flat().map((cut) => Math.max(margin, cut))];
  return cuts.map((cut, i) => text.slice(cut, cuts[i + 1]).replaceAll("\t", "  "));
}

/** Code then and now. Without colour, carets mark the changed tokens. */
export function renderSnippets(
  before: Snippet | undefined,
  after: Snippet | undefined,
  paint: Paint,
): string[] {
  const margin = marginOf([before, after]);
  const digits = Math.max(
    ...[before, after].map((snippet) => String(snippet?.lines.at(-1)?.number ?? "").length),
  );
  const gutter = (name: string, number: string): string =>
    paint.dim(`${name.padEnd(5)}${number.padStart(digits)} │ `);
  const side = (label: string, snippet: Snippet | undefined, color: (text: string) => string): string[] =>
    withGaps(snippet).flatMap((line, i) => {
      const name = i ? "" : label;
      if (!line) return gutter(name, "⋮").trimEnd();
      const parts = cutAtMarks(line, margin).map(inert);
      const row =
        gutter(name, String(line.number)) +
        parts.map((part, k) => (k % 2 ? color(paint.mark(part)) : part)).join("");
      const carets = parts
        .map((part, k) => (k % 2 ? "^" : " ").repeat(widthOf(part)))
        .join("")
        .trimEnd();
      return paint.isPlain && carets ? [row, gutter("", "") + carets] : row;
    });
  return [...side("then", before, paint.red), ...side("now", after, paint.green)];
}
