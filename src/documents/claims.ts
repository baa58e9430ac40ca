import { anyOf, phrases } from "../rules/phrases.js";
import { once } from "../support/collections.js";
import type { Range } from "../support/range.js";
import { matchesOf } from "../support/words.js";
import type { SymbolName } from "./citation.js";
import type { DocumentParts } from "./parts.js";
import { parseSymbol } from "./symbols.js";
import { sentenceAround } from "./text.js";
import type { Exchange } from "./transcript.js";

export interface SearchClaim extends Range {
  kind: "claim";
  form: "search";
  /** What was searched for, if the sentence says. */
  symbol: SymbolName | undefined;
}

export interface WatchEntry extends Range {
  kind: "claim";
  form: "watch";
  entry: string;
  symbol: SymbolName | undefined;
}

/** An evidence file, or a command in a console fence. */
export interface RecordedSearch extends Range {
  kind: "claim";
  form: "recorded";
  /** The link to the file, or the command with its output. */
  transcript: string | Exchange;
}

export type Claim = SearchClaim | WatchEntry;

const claimPattern = once(() => new RegExp(anyOf(phrases().claims), "gi"));

/** A name in backticks, or one that only code would spell so, such as `CashTill`. */
const NAME = /`([^`\n]+)`|(?<![\w.])((?:[A-Z][a-z\d]+){2}\w*)/g;
/** Captions string several findings together. */
const CLAUSE_END = / · |["|;]/;

export const findClaims = ({ prose, frontMatter }: DocumentParts): Claim[] => [
  ...searchClaims(prose),
  ...(frontMatter?.watch ?? []).map(({ start, end, value }): WatchEntry => {
    return { kind: "claim", form: "watch", start, end, entry: value, symbol: parseSymbol(value) };
  }),
];

function searchClaims(prose: string): SearchClaim[] {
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
