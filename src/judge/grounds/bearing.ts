import type { Document } from "../../documents/document.js";
import { isKeyword, isText } from "../../java/lexer.js";
import { type Node, ownPart } from "../../java/node.js";
import { best, unique } from "../../support/collections.js";
import { holds, type Range } from "../../support/range.js";
import { code, listed } from "../../support/words.js";
import { editOf } from "../compare/edit.js";
import type { NodePair } from "../verdict.js";
import { loggingAt } from "./phrases.js";
import { suppliedSafeguard } from "./safeguards.js";
import { ACCESSOR, folded, placesOf, type WordMention } from "./vocabulary.js";

/** Why an edit bears on a text. */
export interface Bearing {
  /** "it gained `replayUntil`, which line 31 speaks of" */
  reason: string;
  /** An offset in the sentence that has the word. */
  at: number;
  words: string[];
}

/** A document, the citation that is asked about, and the passages in which a word counts. */
export interface TextInView {
  document: Document;
  citation: Range;
  passages: readonly Range[];
  /** Whether a mention outside them counts too. */
  countsElsewhere?: (mention: WordMention) => boolean;
}

const wordsOf = (node: Node): string[] => node.source.wordsIn(ownPart(node));

/** The places where the passages have one of `words` that `others` lacks, in any spelling. */
export function mentionsOfNew(
  { document, passages, countsElsewhere }: TextInView,
  words: readonly string[],
  others: readonly string[],
  form?: WordMention["form"],
): WordMention[] {
  const mentions = placesOf(document, words).filter(
    (mention) =>
      (!form || mention.form === form) &&
      (passages.some((passage) => holds(passage, mention.at)) || !!countsElsewhere?.(mention)),
  );
  if (!mentions.length) return [];
  const [exact, alike] = [new Set(others), new Set(others.filter((other) => !isKeyword(other)).map(folded))];
  const isInString = (word: string): boolean => others.some((other) => isText(other) && other.includes(word));
  // A text that says `getBoolean` means that call, though the code still has `Boolean`. One that says `dueDate` means any spelling.
  const isSpelledOut = ({ word, at }: WordMention): boolean =>
    ACCESSOR.test(word) && document.text.content.startsWith(word, at);
  return mentions.filter(
    (mention) =>
      !(isSpelledOut(mention) ? exact.has(mention.word) : alike.has(folded(mention.word))) &&
      !isInString(mention.word),
  );
}

/**
 * An edit bears on a text if it brings a word of its sentences into the member, or takes the last one out.
 * One more use of a word that the member had all along says little.
 */
export function bearingOf(reading: TextInView, { from, to }: NodePair): Bearing | undefined {
  const { gained, lost } = editOf(from, to);
  return (
    told(
      reading,
      mentionsOfNew(reading, gained, wordsOf(from), "code"),
      mentionsOfNew(reading, lost, wordsOf(to), "code"),
    ) ?? safeguardBearingOf(reading, gained, wordsOf(from))
  );
}

/** New tokens also bear on a text if they supply what it calls missing in plain words. */
export function safeguardBearingOf(
  { document, passages }: TextInView,
  gained: readonly string[],
  had: readonly string[],
): Bearing | undefined {
  const supplied = suppliedSafeguard(document, passages, gained, had);
  if (!supplied) return undefined;
  const { word, at } = supplied;
  return {
    reason: `gained ${code(word)}, and line ${document.text.lineAt(at)} calls such a thing missing`,
    at,
    words: [word],
  };
}

/** An edit that keeps behaviour bears on a text only if that is about the very thing: a local by its name, a message, logging. */
export function triviaBearingOf(reading: TextInView, { from, to }: NodePair): Bearing | undefined {
  const { renamed, trivia, hasOtherLogging } = editOf(from, to);
  const { document } = reading;
  const at = hasOtherLogging ? loggingAt(document, reading.passages) : undefined;
  if (at !== undefined)
    return {
      reason: `its logging changed, and line ${document.text.lineAt(at)} is about logging`,
      at,
      words: [],
    };
  const words = [...trivia, ...renamed.values()];
  const [had, has] = [wordsOf(from), wordsOf(to)];
  const onlyIn = (own: string[], others: string[]): WordMention[] =>
    mentionsOfNew(
      reading,
      words.filter((word) => own.includes(word)),
      others,
      "code",
    );
  return told(reading, onlyIn(has, had), onlyIn(had, has));
}

/** Words the reason, by the mention that is nearest to the citation. Nothing if there is none. */
export function told(
  { document, citation }: Pick<TextInView, "document" | "citation">,
  gains: WordMention[],
  losses: WordMention[],
): Bearing | undefined {
  const all = [...gains, ...losses];
  const [nearest] = best(
    best(all, ({ form }) => Number(form === "code")),
    ({ at }) => -Math.abs(at - citation.start),
  );
  if (!nearest) return undefined;
  const wordsIn = (mentions: WordMention[]): string[] => unique(mentions.map(({ word }) => word));
  const part = (verb: string, mentions: WordMention[]): string[] =>
    mentions.length ? [`${verb} ${listed(wordsIn(mentions).map(code))}`] : [];
  const words = wordsIn(all);
  const line = `line ${document.text.lineAt(nearest.at)}`;
  const verb = nearest.form === "code" ? "speaks of" : "shows";
  const where = words.length > 1 ? `the text ${verb}, as on ${line}` : `${line} ${verb}`;
  return {
    reason: `${[...part("gained", gains), ...part("lost", losses)].join(" and ")}, which ${where}`,
    at: nearest.at,
    words,
  };
}

/** A finding with the reason why it bears, and the sentence and words to go by. */
export const withBearing = <T extends { message: string }>(
  finding: T,
  { reason, at, words }: Bearing,
): T => ({
  ...finding,
  message: `${finding.message}; ${words.length ? "it " : ""}${reason}`,
  sentenceAt: at,
  words,
});
