import { clipped, describeCommit, shortId } from "../support/words.js";
import { codePath, type Entry, headPlace, otherLines } from "./entries.js";
import { documentCount, type Item } from "./outline.js";
import type { Report } from "./schema.js";
import { inert, type Paint, renderSnippets, wrapped } from "./terminal.js";

/** A longer message goes on over the next lines. */
const MESSAGE_WIDTH = 180;
const BRIEF_SENTENCE_WIDTH = 140;
const MOST_SENTENCES = 3;

const indented = (rows: string[]): string[] => rows.map((row) => `  ${row}`);

const placeOf = ({ document, line, column }: Entry): string => `${inert(document.path)}:${line}:${column}`;

/** The line that an editor can jump from. */
export function heading(item: Item, paint: Paint, message: string = item[0].finding.message): string[] {
  const { severity, rule } = item[0].finding;
  const color = { error: paint.red, warning: paint.yellow, notice: paint.cyan }[severity];
  const where = item.length > 1 ? documentCount(item) : placeOf(item[0]);
  const [first, ...rest] = wrapped(message, MESSAGE_WIDTH).map(inert);
  const rows = [`${where}  ${color(severity)}  ${first}`, ...indented(rest)];
  return rows.with(-1, `${rows.at(-1)}  ${paint.dim(inert(rule))}`);
}

const briefSentence = ({ sentences: [sentence] }: Entry, paint: Paint): string[] =>
  sentence ? [paint.dim(`“${inert(clipped(sentence.text, BRIEF_SENTENCE_WIDTH))}”`)] : [];

/** The documents that share a finding, each with its sentence. */
function places(item: Item, most: number, paint: Paint): string[] {
  const rows = item
    .slice(0, most)
    .map((entry) => [placeOf(entry), ...briefSentence(entry, paint)].join("  "));
  return item.length > most ? [...rows, paint.dim(`and ${item.length - most} more`)] : rows;
}

/** A finding on one line, and its sentence. Only the reason why a document is unverified is never cut: it ends with the remedy. */
export function briefItem(item: Item, mostPlaces: number, paint: Paint): string[] {
  const [entry] = item;
  const { message } = entry.finding;
  return [
    ...heading(
      item,
      paint,
      entry.document.status === "unverified" ? message : clipped(message, MESSAGE_WIDTH),
    ),
    ...indented(item.length > 1 ? places(item, mostPlaces, paint) : briefSentence(entry, paint)),
  ];
}

/** A finding with its sentence, the code then and now, and its cause. */
export function detailedItem(item: Item, mostPlaces: number, report: Report, paint: Paint): string[] {
  const [entry] = item;
  const { document, finding, citations, sentences } = entry;
  const [citation] = citations;
  const note = (label: string, text: string): string => `${paint.dim(label.padEnd(6))}${inert(text)}`;
  const [head, base, others] = [headPlace(entry), citation?.base, otherLines(entry)];
  const says = sentences
    .slice(0, MOST_SENTENCES)
    .filter(({ text }) => text !== citation?.text)
    .map(({ line, text }) => note("says", line === entry.line ? text : `${text}  (line ${line})`));
  const inDocument =
    item.length > 1
      ? places(item, mostPlaces, paint)
      : [...says, citation && note("cited", `${citation.text}${others ? `  (also on ${others})` : ""}`)];
  const isCutOff =
    citation &&
    finding.severity === "error" &&
    document.code?.shallow &&
    finding.rule !== "wrong-at-baseline";
  const rows = [
    ...inDocument,
    head
      ? note("code", `${codePath(document, head.path)}:${head.line}:${head.column}`)
      : base && note("was", `${codePath(document, base.path)}:${base.line} at ${shortId(base.revision)}`),
    ...renderSnippets(finding.before, finding.after, paint),
    finding.commit
      ? note("cause", describeCommit(finding.commit, report.commits[finding.commit]))
      : isCutOff && note("cause", "unknown: the history is shallow, so only its two ends were compared"),
  ].flatMap((row) => row || []);
  return [...heading(item, paint), ...indented(rows), ...(rows.length ? [""] : [])];
}
