import { type FileName, isNumbered, type LineCitation, type Mention } from "../documents/citation.js";
import { areTied, enclosingSections } from "../documents/surroundings.js";
import { sentenceAround } from "../documents/text.js";
import { only, unique, uniqueBy } from "../support/collections.js";
import { stem } from "../support/paths.js";
import { lastFrom, type Range, rangeAt, rangesIn } from "../support/range.js";
import { besideNumber } from "./beside-number.js";
import { nameFor } from "./paths.js";
import type { Cited, Scope } from "./scope.js";

/** A file that a line number may belong to. It has no name if it is not Java. */
export interface Owner {
  name: FileName | undefined;
  why: string;
  /**
   * `stated`: the text says so, and a line that the file lacks makes the citation wrong.
   * `evident`: a reader would not hesitate.
   * `likely`: it is checked, and rewritten only if the code bears it out.
   * `possible`: it counts only if a name or quote beside the number stands on those lines.
   */
  certainty: "stated" | "evident" | "likely" | "possible";
}

/** A place where the text points to a file. Naming a type in passing is weaker than naming or quoting the file. */
interface Pointer extends Range {
  name: FileName | undefined;
  isInPassing: boolean;
}

/** How many characters above a number its file may be named. */
const REACH = 20_000;
/** Of one stretch of text, only the last pointers are looked at, which keeps long documents linear. */
const MOST_POINTERS = 100;
const MOST_GUESSES = 4;
/** What stands before a number that opens a list item, a heading or a table cell. */
const LABEL_OPENING = /(?:^[\s>#]*(?:[-*+]|\d+[.)])?|\|)[\s*_`([]*$/;
const LONGEST_OPENING = 40;
const DOCUMENT_FILE = /\.(mdx?|txt|log|adoc)$/;

/** The files that a bare number may belong to, best first. `inEvidence` are those of which the evidence shows that line. */
export function ownersOf(citation: LineCitation, inEvidence: string[], scope: Scope): Owner[] {
  const sentence = sentenceAround(scope.document.prose, citation);
  const row = scope.rowNumbered(citation.line, citation);
  const { quote } = besideNumber(scope.document, citation);
  const quoted = quote && lastFrom(scope.cited, quote.start);
  const above = namedAbove(citation, sentence, scope);
  const owners = [
    ...namedInSentence(citation, sentence, row, scope),
    ...(row ? [ownerAt(row.path, "an excerpt of this file has the same number", "evident")] : []),
    ...(quoted && quoted.citation === quote
      ? [ownerAt(quoted.path, "the quote that goes with it stands on these lines", "possible")]
      : []),
    ...shownInEvidence(inEvidence, above, citation, scope),
    ...above,
    ...scope
      .filesNear(citation)
      .slice(0, MOST_GUESSES)
      .map((path) => ownerAt(path, "a name beside the number stands on these lines", "possible")),
  ];
  return uniqueBy(owners, ({ name, certainty }) => `${name?.path} ${certainty === "possible"}`);
}

/** Evidence shows many lines, so it does not overrule a file that the number's own section points to. */
function shownInEvidence(paths: string[], [above]: Owner[], citation: LineCitation, scope: Scope): Owner[] {
  const inSection = scope.filesNear(citation, {
    ...scope.sectionAround(citation.start),
    end: citation.start,
  });
  const path =
    paths.find((path) => path === above?.name?.path) ?? inSection.find((path) => paths.includes(path));
  const why = "the evidence shows this line of this file";
  if (path) return [ownerAt(path, why, "evident")];
  const sole = only(paths);
  return sole ? [ownerAt(sole, why, inSection.length ? "possible" : "evident")] : [];
}

const ownerAt = (path: string, why: string, certainty: Owner["certainty"]): Owner => ({
  name: nameFor(path),
  why,
  certainty,
});

function namedInSentence(
  citation: LineCitation,
  sentence: Range,
  row: Cited | undefined,
  scope: Scope,
): Owner[] {
  const pointers = pointersIn(sentence, scope);
  const isTied = (pointer: Pointer): boolean => areTied(scope.document, pointer, citation.group);
  const nearest = (some: Pointer[]): Pointer | undefined =>
    some.find(isTied) ?? some.findLast(({ start }) => start < citation.start) ?? some[0];
  const files = pointers.filter(({ isInPassing }) => !isInPassing);
  // Beside an excerpt, "line 82 compares with `Lock.UNFENCED`" names a type that the line uses, not the one that it is in.
  const types = pointers.filter(
    ({ isInPassing, name, start }) =>
      isInPassing && !(row && (start > citation.start || isUsedOn(row, name))),
  );
  const [file, type] = [nearest(files), nearest(types)];
  const owners: Owner[] = [];
  if (file) {
    const isClear = isTied(file) || countFiles(files) === 1;
    const certainty = !isClear ? "likely" : citation.form === "phrase" ? "stated" : "evident";
    owners.push({ name: file.name, why: "its sentence names this file", certainty });
  }
  if (type) {
    const isClear =
      isTied(type) || type.name?.path === row?.path || (scope.isPinned && !row && countFiles(types) === 1);
    owners.push({
      name: type.name,
      why: "its sentence names this type",
      certainty: isClear ? "evident" : "likely",
    });
  }
  return owners;
}

const isUsedOn = ({ citation }: Cited, name: FileName | undefined): boolean =>
  isNumbered(citation) && citation.code.includes(stem(name?.path ?? ""));

const countFiles = (pointers: Pointer[]): number => unique(pointers.map(({ name }) => name?.path)).length;

function namedAbove(citation: LineCitation, sentence: Range, scope: Scope): Owner[] {
  const { document, isPinned } = scope;
  const section = scope.sectionAround(citation.start);
  const shown = scope.citedNear(citation, { start: section.start, end: citation.start });
  // A bare `:88` is a port unless it continues a list of lines.
  if (citation.form === "colon" && shown.every((cited) => cited.citation.kind === "symbol")) return [];

  // A link to another document does not take the numbers of the sentences below it.
  const above = ({ start, end }: Range): Pointer[] =>
    pointersIn(
      { start: Math.max(start, citation.start - REACH), end: Math.min(end, sentence.start) },
      scope,
    ).filter((pointer) => pointer.name || !DOCUMENT_FILE.test(document.text.slice(pointer)));
  // Without a pin, a sibling section is taken to be about something else.
  const stretches = isPinned
    ? [above(section), above({ start: 0, end: section.start })]
    : [enclosingSections(document, citation.start).reverse().flatMap(above)];
  const pointers = stretches.find(({ length }) => length) ?? [];
  const files = pointers.filter(({ isInPassing }) => !isInPassing);
  const pointer = files.at(-1) ?? pointers.at(-1);
  const owners: Owner[] = [];
  if (pointer) {
    const rivals = (files.length ? files : pointers).filter(({ start }) => start >= section.start);
    const isAlone = countFiles([pointer, ...rivals]) === 1;
    const isClear = isAlone && (isPinned || (!pointer.isInPassing && isAboutFile(citation, pointer, scope)));
    owners.push({
      name: pointer.name,
      why: "it is the nearest file named above",
      certainty: isClear ? "evident" : "likely",
    });
  }
  const [sole, other] = isPinned ? scope.filesNear(citation) : [];
  if (sole && !other) owners.push(ownerAt(sole, "it is the only file that the document cites", "evident"));
  return owners;
}

/** Under a heading that names the file, as the label of a list item, or as `:88`, a number can be nothing else. */
function isAboutFile(
  citation: LineCitation,
  pointer: Pointer,
  { document: { text, blocks } }: Scope,
): boolean {
  const start = Math.max(text.lineAround(citation.start).start, citation.group.start - LONGEST_OPENING);
  return (
    citation.form === "colon" ||
    !!rangeAt(blocks.headings, pointer.start) ||
    LABEL_OPENING.test(text.slice({ start, end: citation.group.start }))
  );
}

function pointersIn(range: Range, scope: Scope): Pointer[] {
  const { mentions, blocks } = scope.document;
  const cited = rangesIn(scope.cited, range).slice(-MOST_POINTERS);
  const isUnbound = ({ start }: Mention): boolean => !rangeAt(scope.cited, start);
  const unbound = rangesIn(mentions, range).slice(-MOST_POINTERS).filter(isUnbound);
  return [
    ...unbound.map((mention) => ({ ...mention, isInPassing: false })),
    ...cited.flatMap(({ start, end, path, citation }) => {
      if (citation.kind === "line" && citation.form !== "stated") return [];
      const isType = citation.kind === "symbol" && !citation.names.length && !rangeAt(blocks.headings, start);
      const isInPassing = isType || (citation.kind === "quote" && citation.form === "inline");
      return { start, end, name: path.endsWith(".java") ? nameFor(path) : undefined, isInPassing };
    }),
  ].sort((a, b) => a.start - b.start);
}
