import type { Document } from "../../documents/document.js";
import type { Text } from "../../documents/text.js";
import { isKeyword, isText } from "../../java/lexer.js";
import { cached } from "../../support/collections.js";
import { derivedPair } from "../../support/memo.js";
import { rangeAt } from "../../support/range.js";
import { matchesOf } from "../../support/words.js";

/** A place where a document's own sentences have a word of the code. */
export interface Mention {
  /** As the code spells it. */
  word: string;
  at: number;
}

const NAME = /[A-Za-z_$][\w$]*(?:-[A-Za-z][\w$]*)*/g;

/** `replayUntil`, `replay_until`, `replay-until` and `getReplayUntil` are one name. */
export const folded = (name: string): string =>
  name
    .replace(/^(?:get|set|is|has|with)(?=[A-Z])/, "")
    .replace(/[-_$]/g, "")
    .toLowerCase();

/** Only code is spelled so. `status` may be English. */
export const isCompound = (name: string): boolean => /[a-z\d][A-Z]|[A-Za-z]_[A-Za-z]|^[A-Z]{4,}$/.test(name);

const namesIn = derivedPair((_text: Text, { prose, blocks }: Document) => {
  const names = new Map<string, number>();
  for (const { 0: name, index } of matchesOf(prose, NAME))
    if (isCompound(name) || rangeAt(blocks.codeSpans, index)) cached(names, folded(name), () => index);
  return names;
});

/** Those of some tokens of code that the document's sentences have as code, in any spelling. A string counts by the names in it. */
export function mentionsOf(document: Document, tokens: Iterable<string>): Mention[] {
  const names = namesIn(document.text, document);
  const words = [...tokens].flatMap((token) =>
    isText(token) ? (token.match(NAME) ?? []) : isKeyword(token) ? [] : token,
  );
  return [...new Set(words)].flatMap((word) => {
    const at = names.get(folded(word));
    return at === undefined ? [] : { word, at };
  });
}
