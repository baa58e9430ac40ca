import { anyOf, phrases } from "../rules/phrases.js";
import { once } from "../support/collections.js";
import type { Range } from "../support/range.js";
import { matchesOf } from "../support/words.js";
import type { SearchClaim, SymbolName } from "./citation.js";
import { parseSymbol } from "./symbols.js";
import { sentenceAround } from "./text.js";

const claimPattern = once(() => new RegExp(anyOf(phrases().claims), "gi"));

/** A name in backticks, or one that only code would spell so, such as `CashTill`. */
const NAME = /`([^`\n]+)`|(?<![\w.])((?:[A-Z][a-z\d]+){2}\w*)/g;
/** Captions string several findings together. */
const CLAUSE_END = / · |["|;]/;

export function findClaims(prose: string): SearchClaim[] {
  return matchesOf(prose, claimPattern()).map(({ index: start, 0: phrase }) => {
    const end = start + phrase.length;
    return { kind: "claim", form: "search", start, end, symbol: subjectOf(prose, { start, end }) };
  });
}

/** The last name before the phrase in its clause, else the first after it, else the word that opens a caption. */
function subjectOf(prose: string, phrase: Range): SymbolName | undefined {
  const sentence = sentenceAround(prose, phrase);
  const before = prose.slice(sentence.start, phrase.start).split(CLAUSE_END).at(-1) ?? "";
  const after = prose.slice(phrase.end, sentence.end).split(CLAUSE_END)[0] ?? "";
  const namesIn = (text: string): SymbolName[] =>
    matchesOf(text, NAME).flatMap(([, code, word]) => parseSymbol(code ?? word ?? "") ?? []);
  const adjacent = before.match(/(?:^|\s)([A-Z][a-z]\w*) (?:has |is |의 )?$/)?.[1];
  return namesIn(before).at(-1) ?? (adjacent ? parseSymbol(adjacent) : undefined) ?? namesIn(after)[0];
}
