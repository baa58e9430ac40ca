import { groupBy, unique } from "../support/collections.js";
import { fileName } from "../support/paths.js";
import { listed, plural, shortId } from "../support/words.js";
import {
  allEntries,
  coverage,
  type Entry,
  headline,
  headPlace,
  isMove,
  totalsOf,
  worstFirst,
} from "./entries.js";
import type { DocumentReport, Report, Snippet } from "./schema.js";
import { inert, marginOf } from "./terminal.js";

/** Addresses of the two ends, where they are known. */
export interface Links {
  document(document: DocumentReport, line: number): string | undefined;
  code(document: DocumentReport, revision: string, path: string, line: number): string | undefined;
}

export interface MarkdownOptions {
  links?: Links;
  /** Whole findings are left out to stay within this many bytes. */
  maxBytes?: number;
  groupBy?: "document" | "commit";
  /** Picks the findings that are listed first, as new since the last run. */
  isNew?: (entry: Entry) => boolean;
  /** Markdown to end with, such as where the whole report is. */
  footer?: string;
}

const MOST_WITH_CODE = 30;
const MOST_PER_GROUP = 25;

const longestRun = (text: string): number =>
  (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);

/** In a code span, `@Override` mentions nobody, `#12` links to nothing and `List<String>` is no tag. */
export function span(text: string): string {
  const plain = inert(text.replace(/\s+/g, " ")).trim() || " ";
  const ticks = "`".repeat(longestRun(plain) + 1);
  return ticks.length > 1 ? `${ticks} ${plain} ${ticks}` : `${ticks}${plain}${ticks}`;
}

/** A message is our words around code in backticks, but code may hold backticks too, so each part is checked. */
export function sentence(message: string): string {
  return message
    .split(/`([^`]*)`/)
    .map((part, i) =>
      i % 2
        ? span(part)
        : part.replace(/\S+/g, (word) =>
            /^[("]?[A-Za-z\d']+(-[a-z]+|-\d+(?<=\d-\d+))*[.,:;)]{0,2}$|^[,.:;]$/.test(word)
              ? word
              : ` ${span(word)} `,
          ),
    )
    .join("")
    .replace(/\s+/g, " ")
    .trim();
}

const linked = (text: string, address: string | undefined): string =>
  address ? `[${span(text)}](${address})` : span(text);

function diffBlock(before: Snippet | undefined, after: Snippet | undefined): string[] {
  const margin = marginOf([before, after]);
  const side = (sign: string, snippet: Snippet | undefined): string[] =>
    (snippet?.lines ?? []).map(({ number, text }) =>
      inert(`${sign} ${String(number).padStart(4)}  ${text.slice(margin)}`).trimEnd(),
    );
  const lines = [...side("-", before), ...side("+", after)];
  const fence = "`".repeat(Math.max(3, longestRun(lines.join("\n")) + 1));
  return lines.length ? [`${fence}diff`, ...lines, fence] : [];
}

function commitTitle(report: Report, id: string): string {
  const commit = report.commits[id];
  return commit
    ? `${span(shortId(id))} ${span(commit.subject)} by ${span(commit.author)}, ${span(commit.date)}`
    : span(shortId(id));
}

function item(
  entry: Entry,
  report: Report,
  { links, groupBy: grouping }: MarkdownOptions,
  withCode: boolean,
): string {
  const { document, finding, citations, line } = entry;
  const base = citations[0]?.base;
  const head = headPlace(entry);
  const others = unique(citations.map((citation) => citation.line)).slice(1);
  const ends = [
    base &&
      `then ${linked(`${fileName(base.path)}:${base.line}`, links?.code(document, base.revision, base.path, base.line))}`,
    head &&
      `now ${linked(`${fileName(head.path)}:${head.line}`, links?.code(document, document.code?.revision ?? "", head.path, head.line))}`,
    others.length && `also cited on ${others.length > 1 ? "lines" : "line"} ${listed(others.map(String), 8)}`,
    finding.commit && grouping !== "commit" && `caused by ${commitTitle(report, finding.commit)}`,
  ].filter(Boolean);
  const first = `- **${finding.severity}** ${span(finding.rule)} at ${linked(`${document.path}:${line}`, links?.document(document, line))}: ${sentence(finding.message)}`;
  const rest = [
    ...(ends.length ? [ends.join(" · ")] : []),
    ...(withCode ? diffBlock(finding.before, finding.after) : []),
  ];
  return [first, ...rest.map((row) => `  ${row}`)].join("\n");
}

/** A part of the page. Its items are what may be left out for size. */
interface Section {
  opening: string;
  items: string[];
  closing?: string;
}

export function renderMarkdown(report: Report, options: MarkdownOptions = {}): string {
  const { maxBytes = Number.POSITIVE_INFINITY, isNew, footer } = options;
  const entries = allEntries(report);
  const totals = totalsOf(report, entries);
  const visible = worstFirst(entries.filter(({ finding }) => finding.severity !== "notice"));
  const current = visible.filter((entry) => !entry.finding.preexisting && !isMove(entry));
  const moved = visible.filter((entry) => !entry.finding.preexisting && isMove(entry));
  const older = visible.filter((entry) => entry.finding.preexisting && !isMove(entry));
  const fresh = new Set(isNew ? current.filter(isNew) : []);
  const withCode = new Set([...fresh, ...current].slice(0, MOST_WITH_CODE));
  const items = (some: Entry[], itemOptions = options): string[] =>
    some.map((entry) => item(entry, report, itemOptions, withCode.has(entry)));

  const titleOf = ({ document, finding }: Entry): string =>
    options.groupBy !== "commit"
      ? span(document.path)
      : finding.commit
        ? commitTitle(report, finding.commit)
        : "No single commit";
  const groups = [
    ...groupBy(
      current.filter((entry) => !fresh.has(entry)),
      titleOf,
    ),
  ];
  if (options.groupBy === "commit") groups.sort(([, a], [, b]) => b.length - a.length);
  const most = Number.isFinite(maxBytes) && groups.length > 3 ? MOST_PER_GROUP : current.length;
  const folded = (title: string, rows: string[]): Section => ({
    opening: `<details><summary>${title}</summary>`,
    items: rows,
    closing: "</details>",
  });
  const resolved = report.documents.filter(({ resolvedIn }) => resolvedIn);
  const sections: Section[] = [
    {
      opening: `### New since the last run (${fresh.size})`,
      items: items([...fresh], { ...options, groupBy: "document" }),
    },
    ...groups.map(([title, group]) => ({
      opening: `### ${title}`,
      items: [
        ...items(group.slice(0, most)),
        ...(group.length > most ? [`- and ${group.length - most} more`] : []),
      ],
    })),
    folded(`${plural(older.length, "finding")} from before this change`, items(older)),
    folded(
      plural(resolved.length, "resolved document"),
      resolved.map(({ path, resolvedIn }) => `- ${span(path)} in ${span(shortId(resolvedIn ?? ""))}`),
    ),
  ];

  const movedDocuments = unique(moved.map(({ document }) => document.path));
  const top = [
    `## drift: ${headline(totals)}`,
    `${coverage(totals)}.`,
    moved.length &&
      `${plural(moved.length, "citation")} only moved, in ${listed(movedDocuments.map(span))}. \`drift fix\` mends the numbers and paths.`,
  ];
  const help = unique(current.map(({ finding }) => finding.rule)).map(
    (rule) => `- ${span(rule)}: ${sentence(report.rules[rule]?.help ?? "")}`,
  );
  const bottom = [help.length && `### What to do\n\n${help.join("\n")}`, footer];
  const room = maxBytes - Buffer.byteLength([...top, ...bottom].join("\n\n")) - 200;
  return `${[...top, ...fitted(sections, room), ...bottom].filter(Boolean).join("\n\n")}\n`;
}

function fitted(sections: Section[], bytes: number): string[] {
  let [room, omitted] = [bytes, 0];
  const parts = sections.flatMap(({ opening, items, closing = "" }) => {
    if (!items.length) return [];
    room -= Buffer.byteLength(opening + closing) + 6;
    const kept = items.filter((text) => {
      room -= Buffer.byteLength(text) + 1;
      return room >= 0;
    });
    omitted += items.length - kept.length;
    return kept.length ? [opening, kept.join("\n"), closing] : [];
  });
  return omitted ? [...parts, `_${omitted} more did not fit here. The full report has them all._`] : parts;
}
