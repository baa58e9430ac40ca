import { type Citation, fileNamesOf, isNumbered, type LineCitation } from "../documents/citation.js";
import type { Text } from "../documents/text.js";
import { groupBy, once } from "../support/collections.js";
import { derived, derivedPair } from "../support/memo.js";
import { stem } from "../support/paths.js";
import { hull, type Range } from "../support/range.js";
import { likeness, wordsOf } from "./predecessors.js";
import { Version } from "./version.js";
import { extentOf, withoutDots } from "./wording.js";

/** Whether an earlier version of a document already had something that it has now. */
export type Probe = (version: Version) => boolean;

const MAX_LINE = 4000;
/** How many characters on each side of a name must be the same, if its markup is not. */
const BESIDE = 12;
/** The share of their words that two lines must have in common to be one row, edited, and its lead over the row that had the number. */
const SAME_ROW = 0.5;
const ROW_MARGIN = 0.15;
const MOST_ROWS_COMPARED = 300;

/** Without layout, and without the `>` of a quotation that the text may have been put into. */
const bare = (text: string): string => text.replace(/[\s>]+/g, "");
/** Folders are left out, so that the digits and depth of a path do not count. */
const withoutFolders = (line: string): string =>
  line.includes("/") ? line.replace(/(?<![\w.%-])[\w.%-]{0,80}\//g, "") : line;
const numbersIn = (text: string): string[] => withoutFolders(text).match(/\d+/g) ?? [];
const shapeOf = (line: string): string => withoutFolders(line).replace(/\d+/g, "0").trim();

interface NumberedLine {
  line: string;
  at: number;
}

const unmarked = (text: string): string => text.replace(/[`()]/g, "");
const unmarkedText = derived(({ text }: Version) => unmarked(text));

const bareText = derived(({ text }: Version) => bare(text));

export const hasApartFromLayout = (version: Version, passage: string): boolean =>
  version.text.includes(passage) || bareText(version).includes(bare(passage));

/** The lines that have a number, with their offsets. */
const numberedLines = derived(({ text }: Version): NumberedLine[] => {
  let at = 0;
  return text.split("\n").flatMap((line) => {
    at += line.length + 1;
    return line.length <= MAX_LINE && /\d/.test(line) ? { line, at: at - line.length - 1 } : [];
  });
});

const linesByShape = derived((version: Version) =>
  groupBy(numberedLines(version), ({ line }) => shapeOf(line)),
);

const currentVersion = derived((text: Text) => new Version(text.content, ""));

const isSameText = derivedPair((version: Version, { content }: Text) => content === version.text);

const NEARBY = 2000;

/** A long document may have thousands of versions, so the search starts where the last one had it, counted from either end. */
function holding(needle: string): Probe {
  let [at, fromEnd] = [0, 0];
  const search = (text: string): number => {
    if (text.startsWith(needle, at)) return Math.max(0, at);
    if (text.startsWith(needle, text.length - fromEnd)) return Math.max(0, text.length - fromEnd);
    const nearby = text.indexOf(needle, at - NEARBY);
    return nearby < 0 && at > NEARBY ? text.indexOf(needle) : nearby;
  };
  return ({ text }) => {
    at = search(text);
    fromEnd = text.length - at;
    return at >= 0;
  };
}

/** Most documents have one version, the present one, and there nothing needs to be looked for. */
export function probeFor(citation: Citation, text: Text): Probe {
  const probe = once(() => searchFor(citation, text));
  return (version) => isSameText(version, text) || probe()(version);
}

function searchFor(citation: Citation, text: Text): Probe {
  const [name] = fileNamesOf(citation);
  const hasPath = holding(name ? withoutDots(text.slice(name)) : "");
  if (citation.kind === "line") {
    const hasLine = lineProbe(citation, text);
    return (version) => hasPath(version) && hasLine(version);
  }
  // After a renumbering, a row such as `25: }` may be there again for other code. An edited excerpt is paired row by row.
  if (isNumbered(citation)) return holding(text.slice(extentOf(citation)));
  if (citation.kind === "quote") {
    // The author's comments may be edited without making the quote new.
    const needles = once(() => {
      const rows = text
        .slice(citation)
        .split("\n")
        .map((row) => bare(row.replace(/\s\/\/.*|^\/\/.*/, "")));
      return rows.some(Boolean) ? rows : [bare(citation.code)];
    });
    const holdsAsWritten = holding(text.slice(citation));
    return (version) => holdsAsWritten(version) || standInOrder(needles(), bareText(version));
  }
  // The name of a region may be any common word, so it counts only together with its file.
  if (citation.kind === "fact" && citation.form === "region")
    return holding(withoutDots(text.slice(hull([citation.region.file, citation]) as Range)));
  if (name) return hasPath;
  if (citation.kind === "fact" && citation.form === "key" && citation.givenDefault)
    return keyProbe(
      text.slice(citation),
      text.slice({ start: citation.end, end: citation.givenDefault.start }),
      citation.givenDefault.value,
    );
  if (citation.kind !== "symbol" || citation.isIncidental) return holding(text.slice(citation));
  const hasSpan = holding(text.slice({ start: citation.start - 1, end: citation.end + 1 }));
  // Between the same words, a name that has gained its backticks or brackets is the same citation.
  const amongWords = unmarked(
    text.slice({ start: Math.max(0, citation.start - BESIDE), end: citation.end + BESIDE }),
  );
  return (version) => hasSpan(version) || unmarkedText(version).includes(amongWords);
}

/**
 * The key with that default in its table row or paragraph, or as many of them further on as `between` spans.
 * A default that is corrected starts anew.
 */
function keyProbe(key: string, between: string, value: string): Probe {
  const entriesIn = (text: string): string[] => text.split(/\n\s*[\n|]/);
  const span = entriesIn(between).length;
  const isValue = (word: string): boolean => word.replace(/\.$/, "") === value;
  return ({ text }) =>
    text
      .split(key)
      .slice(1)
      .flatMap((after) => entriesIn(after.slice(0, between.length + NEARBY)).slice(0, span))
      .some((entry) => entry.split(/(?:(?!,\d{3})[^\w./:-])+/).some(isValue));
}

function standInOrder(needles: string[], text: string): boolean {
  let at = 0;
  return needles.every((needle) => {
    const found = text.indexOf(needle, at);
    at = found + needle.length;
    return found >= 0;
  });
}

/**
 * When 80 is renumbered to 82 and 82 to 84, the old text holds "82" too, for other code. So a number
 * is compared with its own line of the older text, and looked for elsewhere only if that line was edited.
 */
function lineProbe(citation: LineCitation, text: Text): Probe {
  const range = text.lineAround(citation.start);
  const written = text.slice(citation);
  // Lines are compared by their plain digits, so a number that wraps or is full-width is sought as it is written.
  if (range.end - range.start > MAX_LINE || /[\n０-９]/.test(written)) return holding(written);
  const current = currentVersion(text);
  const shape = shapeOf(text.slice(range));
  const twins = linesByShape(current).get(shape) ?? [];
  const position = twins.findIndex(({ at }) => at === range.start);
  const places = citation.numbers.map(({ start, value }) => ({
    index: numbersIn(text.slice({ start: range.start, end: start })).length,
    digits: String(value),
  }));
  const [name] = citation.names;
  const holdsLine = holding(`\n${text.slice(range)}\n`);
  return (version) => {
    // A line that is one of its kind and has not changed needs no comparing.
    if (twins.length === 1 && holdsLine(version)) return true;
    const alike = linesByShape(version).get(shape);
    if (alike) {
      const own = alike.length === twins.length ? alike.slice(position, position + 1) : alike;
      return own.some(({ line }) => places.every(({ index, digits }) => numbersIn(line)[index] === digits));
    }
    const edited = editedLines(version, current).filter(({ line }) =>
      line.includes(name ? stem(name.path) : written),
    );
    const holders = edited.filter(({ line }) =>
      places.every(({ digits }) => line.includes(digits) && numbersIn(line).includes(digits)),
    );
    return holders.length > 0 && !wasAnotherRow(ownWordsOf(text.slice(range)), holders, edited);
  };
}

interface EditedLine {
  line: string;
  words: () => string[];
}

/** Without the numbers and file names, which all the rows of a table have. */
const ownWordsOf = (line: string): string[] => wordsOf(shapeOf(line).replace(/\w+\.java|0/g, ""));

/** The lines with a number whose shape a later text no longer has. */
const editedLines = derivedPair((version: Version, later: Version): EditedLine[] =>
  numberedLines(version)
    .filter(({ line }) => !linesByShape(later).has(shapeOf(line)))
    .map(({ line }) => ({ line, words: once(() => ownWordsOf(line)) })),
);

/** In a table that was made anew, the lines that had a row's number may be other rows, while it stood there with another. */
function wasAnotherRow(words: string[], holders: EditedLine[], edited: EditedLine[]): boolean {
  if (!words.length || edited.length > MOST_ROWS_COMPARED) return false;
  const likenessTo = (other: EditedLine): number => likeness(words, other.words());
  const ofHolders = Math.max(...holders.map(likenessTo));
  return edited.map(likenessTo).some((score) => score >= Math.max(SAME_ROW, ofHolders + ROW_MARGIN));
}
