import { type Citation, fileNamesOf, isBlock } from "../documents/citation.js";
import type { Document } from "../documents/document.js";
import { groupBy, memoized, memoizedPair } from "../support/collections.js";
import { derived, derivedPair } from "../support/memo.js";
import { fileName } from "../support/paths.js";
import { isFile, mostAlike, Predecessors, wordsOf } from "./predecessors.js";
import { hasApartFromLayout, type Probe, probeFor } from "./probes.js";
import type { Version } from "./version.js";
import { passageProbe, spellingOf, wordingOf } from "./wording.js";

// What an earlier text has of a citation that a later one has.

/** A citation that is looked for, and the text in which it was found. */
export interface Sought {
  citation: Citation;
  document: Document;
  probe: Probe;
}

export interface TextTrace {
  /** The citation as the earlier text has it, if it is spelled otherwise there. */
  replaced?: Sought;
}

/** A row of a quote that is this long does not stand in another text by accident. */
const TELLING_ROW = 16;
/** The share of a quote's words that the lines which an edit took out must have, for one of them to be its old self. */
const LEAST_LOST_WORDS = 0.4;

export const sought = (citation: Citation, document: Document): Sought => ({
  citation,
  document,
  probe: probeFor(citation, document.text),
});

const predecessorsIn = memoizedPair((later: Document, earlier: Document) => new Predecessors(later, earlier));

const bySpelling = memoized((document: Document) =>
  groupBy(document.citations, (citation) => spellingOf(citation, document)),
);

/** The blocks that a later text does not have between the same fence lines. It need not be parsed for that. */
const droppedBlocks = derivedPair((later: Version, { citations, text }: Document) =>
  citations.filter(isBlock).filter(({ start, end }) => {
    const fenced = {
      start: text.lineAround(text.lineAround(start).start - 1).start,
      end: text.lineAround(end + 1).end,
    };
    return !hasApartFromLayout(later, text.slice(fenced));
  }),
);

const linesOf = derived(({ text }: Version) => new Set(text.split("\n")));

const lostText = derivedPair((later: Version, earlier: Version) =>
  [...linesOf(earlier)].filter((line) => !linesOf(later).has(line)).join("\n"),
);

/** Most edits only add text. Telling so spares parsing both versions. */
function mayHaveReplaced(citation: Citation, later: Version, earlier: Version): boolean {
  if (citation.kind === "line")
    return (fileNamesOf(citation).length ? /[\w)][:#]L?\d|\.java/ : /\d/).test(lostText(later, earlier));
  if (citation.kind !== "quote")
    return (
      isFile(citation) && lostText(later, earlier).includes(fileName(fileNamesOf(citation)[0]?.path ?? ""))
    );
  const rows = citation.code.split("\n").map((row) => row.trim());
  const least = citation.form === "numbered" ? 1 : TELLING_ROW;
  if (rows.some((row) => row.length >= least && earlier.text.includes(row))) return true;
  const words = wordsOf(citation.code);
  return (
    words.filter((word) => lostText(later, earlier).includes(word)).length >= words.length * LEAST_LOST_WORDS
  );
}

/** The citation that an edit turned into this one. `later` is known to have this one. */
export function traceOfEdit(
  { citation, document }: Sought,
  later: Version,
  earlier: Version,
): TextTrace | undefined {
  // In a record, no alarm has to outlast an edit.
  if (document.isRecord || !mayHaveReplaced(citation, later, earlier)) return undefined;
  const before = earlier.documentFor(citation);
  const replaced =
    before &&
    (isBlock(citation)
      ? mostAlike(citation.code, droppedBlocks(later, before), ({ code }) => code)
      : predecessorOf(citation, document, later.document, before));
  if (!replaced) return undefined;
  return spellingOf(replaced, before) === spellingOf(citation, document)
    ? {}
    : { replaced: sought(replaced, before) };
}

/** In another document, a citation is the same one only if its passage is. */
export function traceInOther(one: Sought, later: Version, other: Version): TextTrace | undefined {
  const isThere = one.probe(other);
  if (!isThere && !mayHaveReplaced(one.citation, later, other)) return undefined;
  if (!passageProbe(one.citation, one.document)(other)) return undefined;
  return isThere ? {} : traceOfEdit(one, later, other);
}

function predecessorOf(
  citation: Citation,
  document: Document,
  later: Document | undefined,
  earlier: Document,
): Citation | undefined {
  const own = later && counterpartIn(later, citation, document);
  return own && predecessorsIn(later, earlier).of(own);
}

/** A citation as some version has it. Its sentence may have been edited since. */
function counterpartIn(version: Document, citation: Citation, document: Document): Citation | undefined {
  if (version === document) return citation;
  const alike = bySpelling(version).get(spellingOf(citation, document)) ?? [];
  if (alike.length < 2) return alike[0];
  const wording = wordingOf(citation, document);
  return alike.find((other) => wordingOf(other, version) === wording) ?? alike[0];
}
