import type { Document } from "../../documents/document.js";
import { isCompound } from "../../documents/symbols.js";
import type { Text } from "../../documents/text.js";
import { isIdentifier, isText } from "../../java/lexer.js";
import { cached, unique } from "../../support/collections.js";
import { derivedPair } from "../../support/memo.js";
import { holds, type Range, rangeAt, rangesIn } from "../../support/range.js";
import { matchesOf } from "../../support/words.js";

// Which words of the code does a document have, and where?

/** A place where a document has a name, number or string of the code. */
export interface WordMention {
  /** As the code spells it. */
  word: string;
  at: number;
  /** `code`: in a sentence, between backticks or spelled as only code is. `quoted`: in a fence. */
  form: "code" | "quoted";
}

const WORD = /[A-Za-z_$][\w$]*(?:-[A-Za-z][\w$]*)*|(?<![\w.])\d(?:[\d_]|[,.](?=\d))*/g;
export const ACCESSOR = /^(?:get|set|is|has|with)(?=[A-Z])/;
/** The `java` and `util` of `java.util.Date`. */
const PACKAGE = /(?:\b[a-z]+\.){2,}(?=[A-Z])/g;
/** A string that is shorter may stand in a text by chance. */
const LEAST_STRING = 6;

/** `replayUntil`, `replay_until`, `replay-until` and `getReplayUntil` are one name; `10_000L` and `10,000` are one number. */
export const folded = (word: string): string =>
  /^\d/.test(word)
    ? word.replace(/[_,]|[lfd]$/gi, "")
    : word.replace(ACCESSOR, "").replace(/[-_$]/g, "").toLowerCase();

/** Most small numbers in a text count something else. */
const isTellingNumber = (word: string): boolean => /^\d[\d_,.]/.test(word);

const placesByWord = derivedPair((text: Text, { blocks, citations, frontMatter }: Document) => {
  const places = new Map<string, Omit<WordMention, "word">[]>();
  const numbers = citations.flatMap((citation) =>
    citation.kind === "line" ? citation.numbers : "number" in citation ? citation.number : [],
  );
  const lineNumbers = new Set(numbers.map(({ start }) => start));
  for (const { 0: word, index: at } of matchesOf(
    text.content.replace(PACKAGE, (name) => " ".repeat(name.length)),
    WORD,
  )) {
    if (at < (frontMatter?.end ?? 0) || lineNumbers.has(at)) continue;
    const isQuoted = !!rangeAt(blocks.fences, at);
    const isCode =
      isCompound(word) || isTellingNumber(word) || /^[A-Z]{4}/.test(word) || rangeAt(blocks.codeSpans, at);
    if (isQuoted || isCode)
      cached(places, folded(word), () => []).push({ at, form: isQuoted ? "quoted" : "code" });
  }
  return places;
});

/** Each place, within a part of the document if one is given, where it has one of these tokens in any spelling. */
export function placesOf(document: Document, tokens: Iterable<string>, within?: Range): WordMention[] {
  const { text, blocks } = document;
  const places = placesByWord(text, document);
  const ofWord = (word: string): WordMention[] =>
    (places.get(folded(word)) ?? [])
      // The type `Charset` is not the parameter `charset`. Longer names are the same in any case.
      .filter(
        ({ at }) =>
          isCompound(word) ||
          text.content[at] === word[0] ||
          /^\w+[A-Z_]/.test(text.content.slice(at, at + word.length + 4)),
      )
      .map((place) => ({ word, ...place }));
  const ofString = (token: string): WordMention[] => {
    const content = token.replace(/^"+|"+$/g, "").trim();
    const at = content.length < LEAST_STRING ? -1 : text.content.indexOf(content, within?.start);
    if (at >= 0 && !/^\w+$/.test(content))
      return [{ word: content, at, form: rangeAt(blocks.fences, at) ? "quoted" : "code" }];
    // SQL, a key or a message has names in it. Its plain words say nothing.
    const words = matchesOf(content, WORD).map(([word]) => word);
    return words
      .filter((word) => words.length === 1 || isCompound(word) || word.includes("-"))
      .flatMap(ofWord);
  };
  return unique(tokens)
    .flatMap((token) =>
      isText(token) ? ofString(token) : isIdentifier(token) || isTellingNumber(token) ? ofWord(token) : [],
    )
    .filter(({ at }) => !within || holds(within, at));
}

/** Those of some tokens that the document's own sentences have, each at its first place. */
export function mentionsOf(document: Document, tokens: Iterable<string>): WordMention[] {
  const firsts = new Map<string, WordMention>();
  for (const mention of placesOf(document, tokens))
    if (mention.form === "code") cached(firsts, mention.word, () => mention);
  return [...firsts.values()];
}

/** Whether a part of the document has a word of code that is not inside `except`. */
export const hasCodeWords = ({ text, blocks }: Document, part: Range, except: Range): boolean =>
  rangesIn(blocks.codeSpans, part).some(({ start }) => !holds(except, start)) ||
  isCompound(
    `${text.slice({ start: part.start, end: except.start })} ${text.slice({ start: except.end, end: part.end })}`,
  );
