import { fileName } from "../support/paths.js";
import { shortId } from "../support/words.js";
import { basePlace, type Entry, headPlace, otherLines } from "./entries.js";
import type { Links } from "./links.js";
import { longestBacktickRun, markdownMessage, span, splitAtCode } from "./markup.js";
import { documentCount, type Item } from "./outline.js";
import type { Report, Snippet } from "./schema.js";
import { inert, marginOf, withGaps } from "./terminal.js";

export interface ItemOptions {
  links: Links;
  withCode: boolean;
  /** False under a heading that names the commit. */
  withCause: boolean;
  /** How many of the documents that share a finding are listed. */
  mostPlaces: number;
}

const MOST_SENTENCES = 3;
const LONG_MESSAGE = 160;

const linked = (text: string, address: string | undefined): string =>
  address ? `[${span(text)}](${address})` : span(text);

export function commitTitle({ commits }: Report, id: string): string {
  const commit = commits[id];
  return commit
    ? `${span(shortId(id))} ${span(commit.subject)} by ${span(commit.author)}, ${span(commit.date)}`
    : span(shortId(id));
}

/** One item of a list: a finding, its sentence, both ends of its code and its cause. */
export function markdownItem(item: Item, report: Report, options: ItemOptions): string {
  const [entry] = item;
  const { links, withCode, withCause, mostPlaces } = options;
  const { severity, rule, message, commit, before, after } = entry.finding;
  const isShared = item.length > 1;
  const where = isShared ? `in ${documentCount(item)}` : `at ${placeOf(entry, links)}`;
  const others = isShared ? undefined : otherLines(entry);
  const [first, ...more] = clausesOf(message).map(markdownMessage);
  const rows = [
    ...(isShared ? [] : entry.sentences.slice(0, MOST_SENTENCES).map(({ text }) => `says ${quoted(text)}`)),
    ...endsOf(entry, links),
    others && `also cited on ${others}`,
    commit && withCause && `caused by ${commitTitle(report, commit)}`,
  ].filter(Boolean);
  const places = (isShared ? item.slice(0, mostPlaces) : []).map((one) =>
    [`- ${placeOf(one, links)}`, ...one.sentences.slice(0, 1).map(({ text }) => quoted(text))].join(" "),
  );
  if (isShared && item.length > mostPlaces) places.push(`- and ${item.length - mostPlaces} more`);
  // Two spaces end a line in a file or a job summary, where a line end alone does not.
  const lines = [`- **${severity}** ${span(rule)} ${where}: ${first}`.trimEnd(), ...more, ...rows].join(
    "  \n  ",
  );
  return [lines, ...(withCode ? diffBlock(before, after) : []), ...places].join("\n  ");
}

/** A long message starts on a line of its own, as does each change that it tells of. */
const clausesOf = (message: string): string[] =>
  message.length > LONG_MESSAGE ? ["", ...message.split(/(?<=;) (?=and )/)] : [message];

const placeOf = ({ document, line }: Entry, links: Links): string =>
  linked(`${document.path}:${line}`, links.document(document, line));

/** The whole sentence is one code span, so the backticks inside it would only be noise. */
const quoted = (sentence: string): string => span(splitAtCode(sentence).join(""));

function endsOf(entry: Entry, links: Links): string[] {
  const { document, citations } = entry;
  const end = (label: string, revision: string | undefined, path: string, line: number): string =>
    `${label} ${linked(`${fileName(path)}:${line}`, revision && links.code(document, revision, path, line))}`;
  const [base, head] = [basePlace(entry), headPlace(entry)];
  const headRevision = citations[0]?.head?.uncommitted ? undefined : document.code?.revision;
  return [
    ...(base ? [end("then", citations[0]?.base?.revision, base.path, base.line)] : []),
    ...(head ? [end("now", headRevision, head.path, head.line)] : []),
  ];
}

function diffBlock(before: Snippet | undefined, after: Snippet | undefined): string[] {
  const margin = marginOf([before, after]);
  const side = (sign: string, snippet: Snippet | undefined): string[] =>
    withGaps(snippet).map((line) =>
      line
        ? inert(`${sign} ${String(line.number).padStart(4)}  ${line.text.slice(margin)}`).trimEnd()
        : "     ⋮",
    );
  const lines = [...side("-", before), ...side("+", after)];
  const fence = "`".repeat(Math.max(3, longestBacktickRun(lines.join("\n")) + 1));
  return lines.length ? [`${fence}diff`, ...lines, fence] : [];
}
