import { type FileName, isNumbered, type LineCitation, type Mention } from "../documents/citation.js";
import type { Heading } from "../documents/markdown.js";
import { sentenceAround } from "../documents/text.js";
import { best, uniqueBy } from "../support/collections.js";
import { stem } from "../support/paths.js";
import type { Range } from "../support/range.js";
import { rangeAt, rangesIn } from "../support/range.js";
import type { Cited, Scope } from "./scope.js";

/** A file that a bare line number may belong to. It has no name if it is not Java. */
export interface Owner {
  name: FileName | undefined;
  why: string;
  /** Whether a line that the file lacks makes the citation wrong. */
  isCertain: boolean;
  /** Whether it counts only if a name or quote beside the number confirms it. */
  needsWitness: boolean;
}

/** A place where the text points to a file. Naming a type in passing is weaker than naming or quoting the file. */
interface Pointer extends Range {
  name: FileName | undefined;
  isInPassing: boolean;
}

const REACH = 20_000;
const MOST_GUESSES = 4;

const nameFor = (path: string): FileName => ({ start: 0, end: 0, path, form: "path" });

/** Best first: the file that its sentence names, that of an excerpt with the same number, the nearest named above. */
export function ownersOf(citation: LineCitation, scope: Scope): Owner[] {
  const { prose } = scope.document;
  const owners: Owner[] = [];
  const add = (
    pointer: Pick<Pointer, "name"> | undefined,
    why: string,
    traits: Partial<Owner> = {},
  ): void => {
    if (pointer) owners.push({ name: pointer.name, why, isCertain: false, needsWitness: false, ...traits });
  };
  const nearest = (pointers: Pointer[]): Pointer | undefined =>
    pointers.findLast(({ start }) => start < citation.start) ?? pointers[0];

  const sentence = sentenceAround(prose, citation);
  const inSentence = pointersIn(sentence, scope, true);
  const [row] = best(
    scope.cited.filter(
      (cited) => isNumbered(cited.citation) && cited.citation.number.value === citation.line,
    ),
    ({ start }) => -Math.abs(start - citation.start),
  );
  add(nearest(inSentence.filter(({ isInPassing }) => !isInPassing)), "its sentence names this file", {
    isCertain: citation.form === "phrase",
  });
  // "82행은 `Lock.UNFENCED` 와 비교한다" names a type that the line uses, not the one that it is in.
  const types = inSentence.filter(
    ({ isInPassing, name, start }) =>
      isInPassing && !(row && (start > citation.start || isUsedOn(row, name))),
  );
  add(nearest(types), "its sentence names this type");
  add(row && { name: nameFor(row.path) }, "an excerpt of this file has the same number");

  const above = pointersIn({ start: Math.max(0, citation.start - REACH), end: sentence.start }, scope, false);
  const inReach = scope.isPinned ? above : withinSections(above, citation, scope.document.blocks.headings);
  // A bare `:88` is a port unless it continues a list of lines.
  const mayInherit =
    citation.form === "phrase" ||
    rangesIn(scope.cited, { ...scope.sectionAround(citation.start), end: citation.start }).some(
      (cited) => cited.citation.kind !== "symbol",
    );
  const section = scope.sectionAround(citation.start);
  const inSection = inReach.filter(({ start }) => start >= section.start);
  const strongest = (pointers: Pointer[]): Pointer | undefined =>
    pointers.findLast(({ isInPassing }) => !isInPassing) ?? pointers.at(-1);
  if (mayInherit)
    add(
      scope.isPinned ? (strongest(inSection) ?? strongest(inReach)) : strongest(inReach),
      "it is the nearest file named above",
    );
  const cited = scope.filesNear(citation);
  if (scope.isPinned && mayInherit && cited.length === 1)
    add({ name: nameFor(cited[0] as string) }, "it is the only file that the document cites");
  for (const path of cited.slice(0, MOST_GUESSES))
    add({ name: nameFor(path) }, "a name beside the number stands on these lines", { needsWitness: true });
  return uniqueBy(owners, ({ name }) => name?.path);
}

const isUsedOn = ({ citation }: Cited, name: FileName | undefined): boolean =>
  isNumbered(citation) && citation.code.includes(stem(name?.path ?? ""));

function pointersIn(range: Range, scope: Scope, isSentence: boolean): Pointer[] {
  const { mentions, blocks, prose } = scope.document;
  // A link to another document does not take the numbers of the sentences below it.
  const counts = ({ name, start, end }: Mention): boolean =>
    !!name || isSentence || !/\.(mdx?|txt|log|adoc)$/.test(prose.slice(start, end));
  const cited = rangesIn(scope.cited, range);
  const unbound = rangesIn(mentions, range).filter(
    (mention) => counts(mention) && !rangeAt(cited, mention.start),
  );
  return [
    ...unbound.map((mention) => ({ isInPassing: false, ...mention })),
    ...cited.flatMap(({ start, end, path, citation }) => {
      if (citation.kind === "line" && citation.form !== "stated") return [];
      const isType = citation.kind === "symbol" && !citation.names.length && !rangeAt(blocks.headings, start);
      const isInPassing = isType || (citation.kind === "quote" && citation.form === "inline");
      return { start, end, name: path.endsWith(".java") ? nameFor(path) : undefined, isInPassing };
    }),
  ].sort((a, b) => a.start - b.start);
}

/** Those in the number's own section, or in the opening of a section that holds it. A sibling section is about something else. */
function withinSections(pointers: Pointer[], place: Range, headings: Heading[]): Pointer[] {
  const above = rangesIn(headings, { start: 0, end: place.start + 1 });
  const open = new Set<Heading | undefined>([undefined]);
  let level = Number.POSITIVE_INFINITY;
  for (const heading of above.toReversed()) {
    if (heading.level >= level) continue;
    open.add(heading);
    level = heading.level;
  }
  return pointers.filter((pointer) => open.has(above.findLast(({ start }) => start <= pointer.start)));
}
