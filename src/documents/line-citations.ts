import { anyOf, phrases } from "../rules/phrases.js";
import { groupBy, isDefined, once } from "../support/collections.js";
import type { Range } from "../support/range.js";
import { holds, rangeAt, rangesIn } from "../support/range.js";
import type { Link } from "./blocks.js";
import type { FileName, LineCitation, Mention, WrittenNumber } from "./citation.js";
import { doubtFromSetting, doubtFromWording, standingOf } from "./line-doubts.js";
import { attachedList, colonLists, phraseLists, typedLists, type WrittenList } from "./line-numbers.js";
import { withoutOverlaps } from "./order.js";
import type { DocumentParts } from "./parts.js";

/** A list of lines, and the file that is written with it. */
interface Reference extends WrittenList {
  form: LineCitation["form"];
  names: FileName[];
  /** Another file's lines, or a tool's output. It only keeps its numbers from being read again. */
  isForeign: boolean;
  doubt?: string;
  isEmbed?: boolean;
}

const toolOutput = once(() => new RegExp(String.raw`^(?::\d+)?: ?${anyOf(phrases().toolOutput)}`));

export const findLineCitations = (parts: DocumentParts): LineCitation[] => [
  ...parts.embeds.flatMap(({ start, end, file, lines }) =>
    citationsOf({ start, end, items: lines, form: "stated", names: [file], isForeign: false, isEmbed: true }),
  ),
  ...(/\d/.test(parts.prose) ? citationsInProse(parts) : []),
];

function citationsInProse(parts: DocumentParts): LineCitation[] {
  const { prose, mentions, links } = parts;
  const bare =
    (form: Reference["form"]) =>
    (list: WrittenList): Reference => ({ form, names: [], isForeign: false, ...list });
  const hasColon = /:\d/.test(prose);
  const references = withoutOverlaps([
    ...mentions.map((mention) => statedReference(prose, mention)).filter(isDefined),
    ...(hasColon ? typedLists(prose) : []).map(({ type, ...list }): Reference => {
      const name = {
        start: list.start,
        end: list.start + type.length,
        path: `${type}.java`,
        form: "type" as const,
      };
      return { form: "stated", names: [name], isForeign: false, ...list };
    }),
    ...phraseLists(prose).map((list) => ({ ...bare("phrase")(list), ...standingOf(list, parts) })),
    ...(hasColon ? colonLists(prose) : []).map((list) => ({
      ...bare("colon")(list),
      doubt: doubtFromSetting(list, parts),
    })),
  ]);
  return [...groupBy(references, ({ start }) => rangeAt(links, start))].flatMap(([link, group]) =>
    link ? linkCitations(parts, link, group) : group.flatMap(citationsOf),
  );
}

function statedReference(prose: string, { start, end, name }: Mention): Reference | undefined {
  const list = attachedList(prose, end);
  if (!list) return undefined;
  const isStackFrame = /\w\.[\w$<>]+\($/.test(prose.slice(Math.max(0, start - 100), start));
  const after = prose.slice(list.end, list.end + 20);
  const isCompilerOutput = toolOutput().test(after);
  // `Till.java:7:9` is a line and a column. Between quotation marks, it may be the range of some generator's directive.
  // And in `Till.java:7:9-12:4`, the 12 may be a line or a column.
  const mayBeRange =
    Number(after.match(/^:(\d+)["']/)?.[1]) > (list.items.at(-1)?.[0].value ?? 0) || /^:\d+-\d/.test(after);
  return {
    start,
    end: list.end,
    items: list.items,
    form: "stated",
    names: name ? [name] : [],
    isForeign: !name || isStackFrame || isCompilerOutput,
    doubt: mayBeRange
      ? "the number after it may be a column, or the end of a range"
      : doubtFromWording({ start, end: list.end }, prose),
  };
}

function citationsOf({
  start,
  end,
  items,
  form,
  names,
  isForeign,
  doubt,
  isEmbed,
}: Reference): LineCitation[] {
  if (isForeign) return [];
  const group: Range = { start, end };
  return items.flatMap((numbers, i) => {
    const [first, last = first] = numbers;
    if (last.value < first.value) return [];
    const range = { start: i ? first.start : start, end: i < items.length - 1 ? last.end : end };
    return {
      kind: "line",
      form,
      ...range,
      line: first.value,
      endLine: last.value,
      numbers: [...numbers],
      names,
      group,
      doubt,
      isEmbed,
    };
  });
}

/** A link is one citation, though its text and its target may each give the file and the lines. */
function linkCitations(
  { prose, mentions }: DocumentParts,
  link: Link,
  references: Reference[],
): LineCitation[] {
  const [target] = rangesIn(mentions, link.target);
  const inLabel = references.filter(({ start }) => holds(link.label, start));
  if (!target?.name) return target ? [] : inLabel.flatMap(citationsOf);
  const names = [target.name, ...rangesIn(mentions, link.label).flatMap(({ name }) => name ?? [])];
  names.push(...inLabel.flatMap((reference) => reference.names).filter(({ form }) => form === "type"));
  const group = { start: link.start, end: link.end };
  const citations: LineCitation[] = [];
  for (const citation of references.flatMap(citationsOf)) {
    const twin = citations.find(({ line }) => line === citation.line);
    if (twin) {
      twin.endLine = Math.max(twin.endLine, citation.endLine);
      twin.numbers.push(...citation.numbers);
    } else citations.push({ ...citation, ...group, form: "stated", names, group });
  }
  if (!inLabel.length) citations[0]?.numbers.push(...repeatedNumbers(prose, link.label, citations[0]));
  return citations;
}

/** In `[40-45](Till.java#L40-L45)`, only the target shows that the text is lines. */
function repeatedNumbers(prose: string, label: Range, { line, endLine }: LineCitation): WrittenNumber[] {
  return Array.from(
    prose.slice(label.start, label.end).matchAll(/(?<![^\sL`(:#~–-])\d+(?![\w.])/g),
    ({ index, 0: digits }) => ({
      start: label.start + index,
      end: label.start + index + digits.length,
      value: Number(digits),
    }),
  ).filter(({ value }) => value === line || value === endLine);
}
