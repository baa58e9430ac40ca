import { type Citation, fileNamesOf, type LineCitation } from "../documents/citation.js";
import type { Text } from "../documents/text.js";
import { groupBy, memoized, once } from "../support/collections.js";
import { derived } from "../support/memo.js";
import { fileName, stem } from "../support/paths.js";

/** Whether an earlier version of a document already had something that it has now. */
export type Probe = (version: Version) => boolean;

const MAX_LINE = 4000;

/** Without layout, and without the `>` of a quotation that the text may have been put into. */
const bare = (text: string): string => text.replace(/[\s>]+/g, "");
/** Folders are left out, so that a bulk edit of links does not make a citation new. */
const withoutFolders = (line: string): string => line.replace(/(?<![\w.%-])[\w.%-]{0,80}\//g, "");
const numbersIn = (text: string): string[] => withoutFolders(text).match(/\d+/g) ?? [];
const shapeOf = (line: string): string => withoutFolders(line).replace(/\d+/g, "0").trim();

/** One version of a document's text. */
export class Version {
  constructor(readonly text: string) {}

  readonly isSameAs: (text: Text) => boolean = memoized(({ content }) => content === this.text);

  readonly bare: () => string = once(() => bare(this.text));

  /** The lines that have a number, with their offsets. */
  readonly numberedLines: () => { line: string; at: number }[] = once(() => {
    let at = 0;
    return this.text.split("\n").flatMap((line) => {
      at += line.length + 1;
      return line.length <= MAX_LINE && /\d/.test(line) ? { line, at: at - line.length - 1 } : [];
    });
  });

  readonly linesByShape: () => Map<string, { line: string; at: number }[]> = once(() =>
    groupBy(this.numberedLines(), ({ line }) => shapeOf(line)),
  );
}

const currentVersion = derived((text: Text) => new Version(text.content));

const NEARBY = 2000;

/** A long document may have thousands of versions, so the search starts near where the last one had it. */
export function holding(needle: string): Probe {
  let at = 0;
  return ({ text }) => {
    const nearby = text.indexOf(needle, at - NEARBY);
    at = nearby < 0 && at > NEARBY ? text.indexOf(needle) : nearby;
    return at >= 0;
  };
}

/** Most documents have one version, the present one, and there nothing needs to be looked for. */
export function probeFor(citation: Citation, text: Text): Probe {
  const probe = once(() => searchFor(citation, text));
  return (version) => version.isSameAs(text) || probe()(version);
}

function searchFor(citation: Citation, text: Text): Probe {
  if (citation.kind === "line") return lineProbe(citation, text);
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
    return (version) => holdsAsWritten(version) || standInOrder(needles(), version.bare());
  }
  const [name] = fileNamesOf(citation);
  if (name) return holding(fileName(name.path));
  return holding(
    text.slice(citation.kind === "symbol" ? { start: citation.start - 1, end: citation.end + 1 } : citation),
  );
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
  if (range.end - range.start > MAX_LINE) return holding(written);
  const current = currentVersion(text);
  const shape = shapeOf(text.slice(range));
  const twins = current.linesByShape().get(shape) ?? [];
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
    const alike = version.linesByShape().get(shape);
    if (alike) {
      const own = alike.length === twins.length ? alike.slice(position, position + 1) : alike;
      return own.some(({ line }) => places.every(({ index, digits }) => numbersIn(line)[index] === digits));
    }
    return version.numberedLines().some(({ line }) => {
      const cites = name ? line.includes(stem(name.path)) : line.includes(written);
      return (
        cites &&
        places.every(({ digits }) => numbersIn(line).includes(digits)) &&
        !current.linesByShape().has(shapeOf(line))
      );
    });
  };
}
