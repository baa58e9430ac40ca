import { groupBy, isDefined } from "../support/collections.js";
import type { Range } from "../support/range.js";
import { rangeAt, rangesIn } from "../support/range.js";
import type { FileName, LineCitation, Mention, WrittenNumber } from "./citation.js";
import type { Link } from "./file-names.js";
import { attachedList, colonLists, phraseLists, typedLists, type WrittenList } from "./line-numbers.js";
import type { DocumentParts } from "./parts.js";

/** A list of lines, and the file that is written with it. */
interface Reference extends WrittenList {
  form: LineCitation["form"];
  names: FileName[];
  /** Another file's lines, or a tool's output. It only keeps its numbers from being read again. */
  isForeign: boolean;
}

export function findLineCitations({ prose, mentions, links }: DocumentParts): LineCitation[] {
  if (!/\d/.test(prose)) return [];
  const bare =
    (form: Reference["form"]) =>
    (list: WrittenList): Reference => ({ form, names: [], isForeign: false, ...list });
  const references = withoutOverlaps([
    ...mentions.map((mention) => statedReference(prose, mention)).filter(isDefined),
    ...typedLists(prose).map(({ type, ...list }): Reference => {
      const name = {
        start: list.start,
        end: list.start + type.length,
        path: `${type}.java`,
        form: "type" as const,
      };
      return { form: "stated", names: [name], isForeign: false, ...list };
    }),
    ...phraseLists(prose).map(bare("phrase")),
    ...colonLists(prose).map(bare("colon")),
  ]);
  return [...groupBy(references, ({ start }) => rangeAt(links, start))].flatMap(([link, group]) =>
    link ? linkCitations(prose, link, group, rangesIn(mentions, link)) : group.flatMap(citationsOf),
  );
}

function statedReference(prose: string, { start, end, name }: Mention): Reference | undefined {
  const list = attachedList(prose, end);
  if (!list) return undefined;
  const isStackFrame = /\w\.[\w$<>]+\($/.test(prose.slice(Math.max(0, start - 100), start));
  const isCompilerOutput = /^(?::\d+)?: ?(?:error|warning|note|오류|경고|错误|警告|エラー)/.test(
    prose.slice(list.end, list.end + 20),
  );
  return {
    start,
    end: list.end,
    items: list.items,
    form: "stated",
    names: name ? [name] : [],
    isForeign: !name || isStackFrame || isCompilerOutput,
  };
}

function withoutOverlaps(references: Reference[]): Reference[] {
  let end = 0;
  return references
    .sort((a, b) => a.start - b.start || b.end - a.end)
    .filter((reference) => {
      if (reference.start < end) return false;
      end = reference.end;
      return true;
    });
}

function citationsOf({ start, end, items, form, names, isForeign }: Reference): LineCitation[] {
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
    };
  });
}

/** A link is one citation, though its text and its target may each give the file and the lines. */
function linkCitations(
  prose: string,
  link: Link,
  references: Reference[],
  mentions: Mention[],
): LineCitation[] {
  const target = mentions.find(({ start }) => start >= link.target.start);
  const inLabel = references.filter(({ start }) => start < link.target.start);
  if (!target?.name) return target ? [] : inLabel.flatMap(citationsOf);
  const names = [
    target.name,
    ...mentions.filter((mention) => mention !== target).flatMap(({ name }) => name ?? []),
  ];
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
