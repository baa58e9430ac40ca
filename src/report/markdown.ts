import { sum, unique } from "../support/collections.js";
import { listed, plural, shortId } from "../support/words.js";
import { helpByRule, resolveCommand } from "./advice.js";
import { allEntries, type Entry, isMended, isMove } from "./entries.js";
import { HOSTED_LINKS, type Links } from "./links.js";
import { commitTitle, markdownItem } from "./markdown-items.js";
import { markdownMessage, span } from "./markup.js";
import { type Group, type Grouping, type Item, outline } from "./outline.js";
import type { DocumentReport, Report } from "./schema.js";
import { coverage, headline, totalsOf } from "./totals.js";

export interface MarkdownOptions {
  /** By default, those that the report's own web addresses give. */
  links?: Links;
  /** Whole findings are left out to stay within this many bytes. */
  maxBytes?: number;
  groupBy?: Grouping;
  /** Picks the findings that are listed first, as new since the last run. */
  isNew?: (entry: Entry) => boolean;
  /** Markdown to end with, such as where the whole report is. */
  footer?: string;
}

const MOST_WITH_CODE = 30;
/** Where size is limited, no one group or list may take all of it. */
const MOST_PER_GROUP = 25;
const MOST_DOCUMENTS = 200;
/** Room for the line that says what did not fit. */
const SPARE_BYTES = 200;

/** A part of the page. Its rows are what may be left out for size, and each stands for `count` things. */
interface Section {
  opening: string;
  rows: Row[];
  closing?: string;
}

interface Row {
  text: string;
  count: number;
}

export function renderMarkdown(report: Report, options: MarkdownOptions = {}): string {
  const {
    maxBytes = Number.POSITIVE_INFINITY,
    groupBy = "document",
    links = HOSTED_LINKS,
    isNew,
    footer,
  } = options;
  const most = Number.isFinite(maxBytes) ? MOST_PER_GROUP : maxBytes;
  const entries = allEntries(report);
  const totals = totalsOf(report, entries);
  const visible = entries.filter(({ finding }) => finding.severity !== "notice");
  const current = visible.filter((entry) => !entry.finding.preexisting && !isMove(entry));
  const moved = visible.filter((entry) => !entry.finding.preexisting && isMove(entry));
  const older = visible.filter((entry) => entry.finding.preexisting && !isMove(entry));
  const fresh = new Set(isNew ? current.filter(isNew) : []);

  const itemsOf = (some: Entry[]): Item[] => outline(some, "document").flatMap(({ items }) => items);
  const newItems = itemsOf([...fresh]);
  const groups = outline(
    current.filter((entry) => !fresh.has(entry)),
    groupBy,
  );
  const withCode = new Set([...newItems, ...groups.flatMap(({ items }) => items)].slice(0, MOST_WITH_CODE));
  const rowsOf = (items: Item[], withCause = true): Row[] =>
    items.map((item) => ({
      text: markdownItem(item, report, { links, withCause, withCode: withCode.has(item), mostPlaces: most }),
      count: item.length,
    }));
  const documentRows = (
    isListed: (document: DocumentReport) => unknown,
    note: (document: DocumentReport) => string,
  ): Row[] =>
    capped(
      report.documents.filter(isListed).map((document) => ({
        text: `- ${span(document.path)}${note(document)}`,
        count: 1,
      })),
      Math.max(most, MOST_DOCUMENTS),
    );
  const resolved = documentRows(
    ({ resolvedIn }) => resolvedIn,
    ({ resolvedIn = "" }) => ` in ${span(shortId(resolvedIn))}`,
  );
  const sections: Section[] = [
    {
      opening: "### May have been mended\n\nIf the defect is gone, keep the text and its quotes as they are.",
      rows: documentRows(
        isMended,
        (document) =>
          ` may have been mended by ${commitTitle(report, document.mendedBy ?? "")}  \n  If so, run ${span(resolveCommand(document))}`,
      ),
    },
    {
      opening:
        "### Suspect documents\n\nThey have no error, but what they reason from has changed. Read them.",
      rows: documentRows(
        ({ status }) => status === "suspect",
        () => "",
      ),
    },
    { opening: `### New since the last run (${fresh.size})`, rows: rowsOf(newItems) },
    ...groups.map((group) => ({
      opening: `### ${titleOf(group, report)}`,
      rows: capped(rowsOf(group.items, group.by !== "commit"), groups.length > 3 ? most : current.length),
    })),
    folded(`${plural(older.length, "finding")} from before this change`, rowsOf(itemsOf(older))),
    folded(plural(countOf(resolved), "resolved document"), resolved),
  ];

  const movedDocuments = unique(moved.map(({ document }) => document.path));
  const top = [
    `## drift: ${headline(totals)}`,
    `${coverage(totals)}.`,
    moved.length &&
      `${plural(moved.length, "citation")} only moved, in ${listed(movedDocuments.map(span))}. \`drift fix\` mends the numbers and paths.`,
  ];
  const help = [...helpByRule(current, report)].map(
    ([rule, text]) => `- ${span(rule)}: ${markdownMessage(text)}`,
  );
  const bottom = [help.length && `### What to do\n\n${help.join("\n")}`, footer];
  const room = maxBytes - Buffer.byteLength([...top, ...bottom].join("\n\n")) - SPARE_BYTES;
  return `${[...top, ...fitted(sections, room), ...bottom].filter(Boolean).join("\n\n")}\n`;
}

function titleOf({ by, items }: Group, report: Report): string {
  const [{ document, finding }] = items[0] as Item;
  if (by === "repeated") return "In several documents";
  if (by === "document") return `${span(document.path)}${document.status === "suspect" ? " (suspect)" : ""}`;
  return finding.commit ? commitTitle(report, finding.commit) : "No single commit";
}

const folded = (title: string, rows: Row[]): Section => ({
  opening: `<details><summary>${title}</summary>`,
  rows,
  closing: "</details>",
});

const countOf = (rows: Row[]): number => sum(rows, ({ count }) => count);

function capped(rows: Row[], most: number): Row[] {
  const count = countOf(rows.slice(most));
  return count ? [...rows.slice(0, most), { text: `- and ${count} more`, count }] : rows;
}

function fitted(sections: Section[], bytes: number): string[] {
  let [room, omitted] = [bytes, 0];
  const parts = sections.flatMap(({ opening, rows, closing = "" }) => {
    if (!rows.length) return [];
    room -= Buffer.byteLength(opening + closing) + 6;
    const kept = rows.filter(({ text }) => {
      room -= Buffer.byteLength(text) + 1;
      return room >= 0;
    });
    omitted += countOf(rows) - countOf(kept);
    return kept.length ? [opening, kept.map(({ text }) => text).join("\n"), closing] : [];
  });
  return omitted ? [...parts, `_${omitted} more did not fit here. The full report has them all._`] : parts;
}
