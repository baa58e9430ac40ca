import { isDefined } from "../support/collections.js";
import { overlaps, type Range, rangesIn, sizeOf } from "../support/range.js";
import { matchesOf } from "../support/words.js";
import type { SymbolName } from "./citation.js";
import {
  type CountedRelation,
  FILLER,
  type Grammar,
  languages,
  NAME_MARK,
  type Phrase,
} from "./claim-phrases.js";
import { parseSymbol } from "./symbols.js";
import { sentenceAround } from "./text.js";

/** "Only", "none" or "exactly N" of something, or a search for references that gives no number. */
export interface SearchClaim extends Range {
  kind: "claim";
  form: "search";
  relation: CountedRelation;
  /** Whose callers, implementations or members are counted, if the sentence says. */
  symbol: SymbolName | undefined;
  /** True if the symbol is only the nearest of several names. */
  isGuess: boolean;
  /** The type that is said to lack the symbol. */
  within: SymbolName | undefined;
  /** Left open by "no other callers" and by a mere search. */
  count: number | undefined;
  /** What is said to be all there is. */
  listed: SymbolName[];
  among: "production" | "tests";
  /** True if it is only about some part of the code, as with "in this module", which is not looked into. */
  isNarrowed: boolean;
}

interface Name extends Range {
  symbol: SymbolName | undefined;
}

/** A sentence with each name masked, so that a phrase can say where names stand. */
interface Sentence {
  start: number;
  masked: string;
  names: Name[];
}

/** Code in backticks, or a name that only code would spell so, such as `CashTill`. */
const NAME = /`([^`\n]+)`|(?<![\w.])((?:[A-Z][a-z\d]+){2}\w*(?:[.#]\w+\(\))?)/g;
/** Captions string several findings together. */
const CLAUSE_END = / · |["|;]/;
/** How far past a phrase its verb may turn into a condition. */
const ENDING_LENGTH = 6;

export function searchClaims(prose: string): SearchClaim[] {
  return languages().flatMap(({ letters, cue, grammar }) => {
    if (!letters.test(prose)) return [];
    const found: SearchClaim[] = [];
    cue.lastIndex = 0;
    for (let match = cue.exec(prose); match; match = cue.exec(prose)) {
      const range = sentenceAround(prose, { start: match.index, end: match.index + 1 });
      cue.lastIndex = range.end;
      found.push(...claimsIn(sentenceOf(prose, range), grammar()));
    }
    return found;
  });
}

function sentenceOf(prose: string, { start, end }: Range): Sentence {
  const names: Name[] = [];
  const masked = prose.slice(start, end).replace(NAME, (written, code, word, at: number) => {
    names.push({ start: at, end: at + written.length, symbol: parseSymbol(code ?? word) });
    return NAME_MARK.padEnd(written.length, FILLER);
  });
  return { start, masked, names };
}

/** Of phrases that overlap, the longest is the one that was meant. */
function claimsIn(sentence: Sentence, grammar: Grammar): SearchClaim[] {
  const matches = grammar.phrases
    .flatMap((phrase) =>
      matchesOf(sentence.masked, phrase.pattern).map((match) => {
        const end = match.index + match[0].replace(/[\s*]+$/, "").length;
        return { phrase, match, start: match.index + match[0].search(/[^\s*]/), end };
      }),
    )
    .sort((a, b) => sizeOf(b) - sizeOf(a));
  const kept: PhraseMatch[] = [];
  for (const match of matches) if (!kept.some((other) => overlaps(other, match))) kept.push(match);
  return kept.flatMap((match) => claimsOf(match, sentence, grammar));
}

interface PhraseMatch extends Range {
  phrase: Phrase;
  match: RegExpExecArray;
}

function claimsOf(
  { phrase, match, start, end }: PhraseMatch,
  sentence: Sentence,
  grammar: Grammar,
): SearchClaim[] {
  const { masked } = sentence;
  const captured = (placeholder: string): Range | undefined => {
    const [, at] =
      Object.entries(match.indices?.groups ?? {}).find(
        ([key, range]) => range && key.replace(/\d+/, "") === placeholder,
      ) ?? [];
    return at && { start: at[0], end: at[1] };
  };
  const namesIn = (range: Range | undefined): Name[] => (range ? rangesIn(sentence.names, range) : []);
  const has = (pattern: RegExp, ...ranges: Range[]): boolean =>
    ranges.some((range) => masked.slice(range.start, range.end).search(pattern) >= 0);
  const clause = {
    start: start - (masked.slice(0, start).split(CLAUSE_END).at(-1) ?? "").length,
    end: end + (masked.slice(end).split(CLAUSE_END)[0] ?? "").length,
  };
  if (!phrase.isSearch && has(grammar.unreal, { start: clause.start, end: end + ENDING_LENGTH })) return [];

  const [stated, names, [within]] = ["subject", "names", "within"].map((key) => namesIn(captured(key))) as [
    Name[],
    Name[],
    Name[],
  ];
  // Code that is no name, such as a string, is nothing that can be counted.
  if ((stated.length && !stated.some(({ symbol }) => symbol)) || (within && !within.symbol)) return [];
  const number = captured("count");
  const said = number
    ? grammar.numberIn(masked.slice(number.start, number.end))
    : captured("none")
      ? 0
      : names.length || (captured("one") ? 1 : undefined);
  const isAboutOneType = phrase.relation === "mentions" || phrase.relation === "declarations";
  const count = !isAboutOneType && has(grammar.exceptions, clause) ? undefined : said;
  if (stated.length > 1 && count) return [];

  const before = namesIn({ start: clause.start, end: start }).flatMap(({ symbol }) => symbol ?? []);
  const after = phrase.isSearch ? namesIn({ start: end, end: clause.end }).map(({ symbol }) => symbol) : [];
  const nearest = isAboutOneType
    ? undefined
    : (before.at(-1) ?? plainNameBefore(masked.slice(clause.start, start)) ?? after.find(isDefined));
  const subjects = stated.length ? stated.flatMap(({ symbol }) => symbol ?? []) : [nearest];
  return subjects.map((symbol) => ({
    kind: "claim",
    form: "search",
    start: sentence.start + start,
    end: sentence.start + end,
    relation: phrase.relation,
    symbol,
    isGuess: !stated.length && !phrase.isSearch && before.length > 1,
    within: within?.symbol,
    count,
    isNarrowed:
      !isAboutOneType &&
      has(grammar.narrowing, { start: clause.start, end: start }, { start: end, end: clause.end }),
    listed: names.flatMap((name) => name.symbol ?? []),
    among:
      has(grammar.tests, { start, end }) && !has(grammar.production, { start, end }) ? "tests" : "production",
  }));
}

/** A caption may open with a type of one word, without backticks: "Till has no callers". */
function plainNameBefore(text: string): SymbolName | undefined {
  const word = /(?:^|\s)([A-Z][a-z]\w*) (?:\S{1,3} )?$/.exec(text)?.[1];
  return word ? parseSymbol(word) : undefined;
}
