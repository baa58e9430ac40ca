import type { Range } from "../support/range.js";
import type { SymbolName } from "./citation.js";
import { type SearchClaim, searchClaims } from "./claim-sentences.js";
import type { DocumentParts } from "./parts.js";
import { parseSymbol } from "./symbols.js";
import { type Exchange, exchangesIn } from "./transcript.js";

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

export type Claim = SearchClaim | WatchEntry | RecordedSearch;

const TERMINAL_LANGUAGE = /^(?:|console|terminal|shell-?session|sh|shell|bash|zsh|text|txt|plain|plaintext)$/;
const SEARCHING = /\b(?:[ef]?grep|rg)\s/;
/** Guides show `ls` and `find` far more often for what a build makes than for what the repository has. */
const LISTING = /\b(?:find|ls)\s/;

export const findClaims = (parts: DocumentParts): Claim[] => [
  ...searchClaims(parts.prose),
  ...recordedSearches(parts),
  ...(parts.frontMatter?.watch ?? []).map(({ start, end, value }): WatchEntry => {
    return { kind: "claim", form: "watch", start, end, entry: value, symbol: parseSymbol(value) };
  }),
];

function recordedSearches({ frontMatter, fences }: DocumentParts): RecordedSearch[] {
  const recorded = ({ start, end }: Range, transcript: RecordedSearch["transcript"]): RecordedSearch => {
    return { kind: "claim", form: "recorded", start, end, transcript };
  };
  const isPinned = !!frontMatter?.pin;
  const exchanges = fences.flatMap(({ language, rows }) =>
    TERMINAL_LANGUAGE.test(language) ? exchangesIn(rows) : [],
  );
  return [
    // Without a pin, nothing says which revision the evidence is of.
    ...(isPinned ? frontMatter.evidence : []).map((link) => recorded(link, link.value)),
    ...exchanges
      .filter(({ command }) => SEARCHING.test(command) || (isPinned && LISTING.test(command)))
      .map((exchange) => recorded(exchange, exchange)),
  ];
}
