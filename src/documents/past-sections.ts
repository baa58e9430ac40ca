import { fileName } from "../support/paths.js";
import { type Range, rangesIn } from "../support/range.js";
import { clipped, matchesOf } from "../support/words.js";
import { type Fence, rowsIn } from "./blocks.js";
import type { Row } from "./citation.js";
import { withoutOverlaps } from "./order.js";
import type { DocumentParts } from "./parts.js";
import { recordWords, undecorated, withoutRemark } from "./record-words.js";

/** A part of a living document that shows or names code as it was. */
export interface PastSection extends Range {
  /** A clause, such as `it stands under "Before"`. */
  reason: string;
}

const MAX_LABEL = 100;
/** How far from a name the words that call it old may reach. */
const NEAR = 40;
const COMMENT_ROW = /^\s*(?:\/\/|\/\*)/;
/** `- [x] Split the till` tells of work that was done. */
const TICKED_ITEM = /^[ \t]{0,16}[-*+] \[[xX]\] .*/gm;
const DAY = String.raw`20\d\d[-./][01]\d[-./][0-3]\d`;
/** An entry of a log: a list item or a table row that opens with a date, or with a number and a date. */
const DATED_ENTRY = new RegExp(
  String.raw`^(?:[ \t]{0,16}[-*+] [*[(]{0,3}${DAY}|\|(?:[ #\d]{1,12}\|)? {0,40}\*{0,2}${DAY}\*{0,2} {0,40}\|).*`,
  "gm",
);
const DATED_HEADING = new RegExp(String.raw`^[^\p{L}\d]{0,4}${DAY}`, "u");
const TABLE = /^\|.*(?:\n\|.*){2,2000}/gm;
const CELL = /(?<=(?<!\\)\|).{1,1000}?(?=(?<!\\)\||$)/g;

/** A pin or a `drift:` key says what a document is, so that no part of it is guessed to be about the past. */
export const statesItsKind = ({ frontMatter }: DocumentParts): boolean =>
  !!frontMatter?.pin || !!frontMatter?.mode;

/** In order, and none inside another. */
export const pastSectionsOf = (document: DocumentParts): PastSection[] =>
  document.text.memo.get(pastSectionsOf, () =>
    withoutOverlaps(
      underHeadings(document),
      underLeadIns(document),
      document.blocks.fences.flatMap(underComments),
      linesLike(document, TICKED_ITEM, "it stands in a task that is ticked off"),
      linesLike(document, DATED_ENTRY, "it stands in an entry with a date"),
      inColumns(document),
      oldNames(document),
    ),
  );

/** The words of a label, up to any remark: `Before` for `**Before (slow):** one query for each row`. */
const wordsOf = (label: string): string => withoutRemark(undecorated(label).replace(/ ?[:：].*/, ""));

const isBefore = (label: string): boolean => recordWords().before.test(wordsOf(label));

const isAfter = (label: string): boolean => recordWords().after.test(wordsOf(label));

const under = (label: string, { start, end }: Range): PastSection => ({
  start,
  end,
  reason: `it stands under "${clipped(wordsOf(label), MAX_LABEL)}"`,
});

function underHeadings({ blocks: { headings }, prose }: DocumentParts): PastSection[] {
  const sections: PastSection[] = [];
  let open: { section: PastSection; level: number } | undefined;
  for (const { title, level, start } of headings) {
    if (open && (level <= open.level || isAfter(title))) {
      open.section.end = start;
      open = undefined;
    }
    const [day] = title.match(DATED_HEADING) ?? [];
    if (open || !(day || isBefore(title))) continue;
    const range = { start, end: prose.length };
    open = { section: day ? { ...range, reason: "it stands under a date" } : under(title, range), level };
    sections.push(open.section);
  }
  return sections;
}

/** `**Before:**` on one of the last lines above a block of code, such as a tab's title or a listing's caption. */
function underLeadIns({ blocks: { fences }, text }: DocumentParts): PastSection[] {
  return fences.flatMap((fence, i) => {
    const from = Math.max(fences[i - 1]?.end ?? 0, fence.start - 3 * MAX_LABEL);
    const above = text.slice({ start: from, end: fence.start }).trimEnd();
    const lines = above.split("\n").slice(-2).reverse();
    const info = text.slice(text.lineAround(fence.start)).match(/\btitle="([^"]*)"/)?.[1] ?? "";
    const label = [info, ...lines].find((line) => isBefore(line) || isAfter(line));
    if (!label || !isBefore(label)) return [];
    return under(label, {
      start: label === info ? fence.start : from + above.lastIndexOf(label),
      end: fence.end,
    });
  });
}

/** From `// Before` to `// After`, or to the end of the block. */
function underComments({ rows, end }: Fence): PastSection[] {
  const labels = rows.filter(({ text }) => COMMENT_ROW.test(text) && (isBefore(text) || isAfter(text)));
  return labels.flatMap((row, i) =>
    isBefore(row.text) ? under(row.text, { start: row.start, end: labels[i + 1]?.start ?? end }) : [],
  );
}

const linesLike = ({ prose }: DocumentParts, pattern: RegExp, reason: string): PastSection[] =>
  matchesOf(prose, pattern).map(({ index, 0: line }) => ({ start: index, end: index + line.length, reason }));

/** The cells below `Old path`, in the table of a migration note. */
function inColumns({ prose }: DocumentParts): PastSection[] {
  const cellsOf = ({ start, text }: Row): Row[] =>
    matchesOf(text, CELL).map(({ index, 0: cell }) => ({
      start: start + index,
      end: start + index + cell.length,
      text: cell,
    }));
  return matchesOf(prose, TABLE).flatMap(({ index, 0: table }) => {
    const [header, ...rows] = rowsIn(prose, { start: index, end: index + table.length });
    const labels = header ? cellsOf(header).map(({ text }) => text) : [];
    const column = labels.findIndex(isBefore);
    return column < 0
      ? []
      : rows
          .slice(1)
          .flatMap((row) => cellsOf(row).slice(column, column + 1))
          .map((cell) => under(labels[column] ?? "", cell));
  });
}

/** "formerly Register", or "Register was removed". What is said of a list of names is said before its first, or after its last. */
export function isCalledOld(prose: string, first: Range, last: Range = first): boolean {
  const { beforeOldName, afterOldName } = recordWords();
  return (
    beforeOldName.test(prose.slice(Math.max(0, first.start - NEAR), first.start).replace(/[`\s]+$/, "")) ||
    afterOldName.test(prose.slice(last.end, last.end + NEAR).replace(/^[`\s)）*]+/, ""))
  );
}

/** The spans that are called old, and the first path of "`a/Till.java` → `b/Till.java`". */
function oldNames({ spans, prose, mentions }: DocumentParts): PastSection[] {
  const { listJoints } = recordWords();
  const between = (a: Range, b: Range): string => prose.slice(a.end, Math.min(b.start, a.end + NEAR));
  const isMoved = (span: Range, next: Range | undefined): boolean =>
    !!next && /^`\s?(?:→|->|=>)\s?`$/.test(between(span, next)) && isSameFile(mentions, span, next);
  // What is said of a list, as in "`A` and `B` were removed", holds for each of its names.
  let first = 0;
  return spans.flatMap((span, i) => {
    const next = spans[i + 1];
    if (next && listJoints.test(between(span, next).replace(/[`\s]/g, ""))) return [];
    const opening = spans[first] as Range;
    first = i + 1;
    return isCalledOld(prose, opening, span) || isMoved(span, next)
      ? { start: opening.start, end: span.end, reason: "the text gives it as a former name" }
      : [];
  });
}

/** An arrow between two files of different names is more often a call than a move. */
function isSameFile(mentions: DocumentParts["mentions"], from: Range, to: Range): boolean {
  const [a, b] = [from, to].map((range) => rangesIn(mentions, range)[0]?.name?.path);
  return !!a && !!b && a !== b && fileName(a) === fileName(b);
}
