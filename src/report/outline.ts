import { groupBy, unique } from "../support/collections.js";
import { plural } from "../support/words.js";
import { type Entry, isMove, worstFirst } from "./entries.js";

// The order in which people read findings, which the text, Markdown and HTML reports share.

const GROUPINGS = ["document", "commit"] as const;

export type Grouping = (typeof GROUPINGS)[number];

/** What is said once: one finding, or the same finding in several documents. */
export type Item = [Entry, ...Entry[]];

export interface Group {
  /** What its findings have in common. `repeated` ones are of many documents. */
  by: Grouping | "repeated";
  items: Item[];
}

/** A finding that this many documents have is said once, with the documents. */
const MANY_DOCUMENTS = 4;

/** The signs of urgency, the weightiest first. */
const URGENCY: ((entries: Entry[]) => number)[] = [
  (entries) => Number(entries.some(({ document }) => document.status === "unverified")),
  (entries) => Number(entries.some(({ document }) => !document.record)),
  (entries) => entries.filter(({ finding }) => finding.severity === "error").length,
  (entries) => entries.filter((entry) => entry.finding.severity === "warning" && !isMove(entry)).length,
  (entries) => entries.length,
];

/** Unverified documents come first, and living ones before records. Among them, the most errors lead. */
function mostUrgentFirst<T>(groups: T[], entriesIn: (group: T) => Entry[]): T[] {
  return groups
    .map((group) => ({ group, signs: URGENCY.map((sign) => sign(entriesIn(group))) }))
    .sort((a, b) => b.signs.map((sign, i) => sign - (a.signs[i] ?? 0)).find(Boolean) ?? 0)
    .map(({ group }) => group);
}

/** Findings in groups and in order. Of those that many documents share, the `mostRepeated` commonest are said once. */
export function outline(entries: Entry[], by: Grouping, mostRepeated = entries.length): Group[] {
  const alike = groupBy(
    entries.filter((entry) => !isMove(entry)),
    ({ cause, finding: { commit } }) => `${cause}\n${commit}`,
  );
  const repeated = mostUrgentFirst(
    [...alike.values()].filter(
      (some) => unique(some.map(({ document }) => document)).length >= MANY_DOCUMENTS,
    ),
    (some) => some,
  ).slice(0, mostRepeated) as Item[];
  const taken = new Set(repeated.flat());
  const single = worstFirst(entries.filter((entry) => !taken.has(entry))).map((entry): Item => [entry]);
  const groups: Group[] = [
    ...groupBy(by === "commit" ? [...repeated, ...single] : single, ([{ document, finding }]) =>
      by === "commit" ? finding.commit : document,
    ).values(),
  ].map((items) => ({ by, items }));
  if (by === "document" && repeated.length) groups.push({ by: "repeated", items: repeated });
  return mostUrgentFirst(groups, ({ items }) => items.flat());
}

/** "2 errors, 1 warning" */
export const countsOf = (entries: Entry[]): string =>
  [...groupBy(worstFirst(entries), ({ finding }) => finding.severity)]
    .map(([severity, { length }]) => plural(length, severity))
    .join(", ");

/** "12 documents" */
export const documentCount = (entries: Entry[]): string =>
  plural(unique(entries.map(({ document }) => document)).length, "document");
