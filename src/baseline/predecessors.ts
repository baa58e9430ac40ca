import {
  type Citation,
  fileNamesOf,
  isNumbered,
  type NumberedQuote,
  statedLine,
} from "../documents/citation.js";
import type { Document } from "../documents/document.js";
import { best, cached, groupBy, once, only, unique, without } from "../support/collections.js";
import { stem } from "../support/paths.js";
import { squeezed } from "../support/words.js";
import { spellingOf, wordingOf } from "./wording.js";

/** The share of their words that two quotes must have in common to be one quote, edited. */
const LEAST_LIKENESS = 0.5;

export const isFile = (citation: Citation): boolean =>
  citation.kind === "symbol" && citation.names.length > 0;

const isInSentence = (citation: Citation): boolean =>
  citation.kind === "line" || isFile(citation) || (citation.kind === "quote" && citation.form === "inline");

export const wordsOf = (code: string): string[] => code.match(/[\p{L}\w$]+/gu) ?? [];

/** The share of their words that two lists have in common. */
export const likeness = (a: string[], b: string[]): number =>
  (2 * (a.length - without(a, b).length)) / (a.length + b.length || 1);

/** Tells which row, number or span of an earlier text each one of a later text took the place of. */
export class Predecessors {
  readonly #excerpts = new Map<NumberedQuote[], NumberedQuote[]>();
  readonly #sentences = once(() =>
    [this.later, this.earlier].map((document) =>
      groupBy(document.citations.filter(isInSentence), (citation) => sentenceKey(citation, document)),
    ),
  );
  readonly #spellings = once(() =>
    groupBy(this.earlier.citations, (citation) => spellingOf(citation, this.earlier)),
  );
  constructor(
    readonly later: Document,
    readonly earlier: Document,
  ) {}

  of(citation: Citation): Citation | undefined {
    if (isNumbered(citation)) return this.#row(citation);
    return isInSentence(citation) ? this.#inSentence(citation) : undefined;
  }

  /** The one citation that was spelled as this one is, whatever its sentence. */
  spelledLike(citation: Citation): Citation | undefined {
    return only(this.#spellings().get(spellingOf(citation, this.later)) ?? []);
  }

  /** In sentences of the same words, citations pair off in order: those of one file if they can, else all. */
  #inSentence(citation: Citation): Citation | undefined {
    const key = sentenceKey(citation, this.later);
    const [now = [], then = []] = this.#sentences().map((sentences) => sentences.get(key));
    const fileOf = (one: Citation): string => stem(fileNamesOf(one)[0]?.path ?? "");
    const ofFile = (all: Citation[]): Citation[] => all.filter((one) => fileOf(one) === fileOf(citation));
    const [ours, theirs] = ofFile(then).length ? [ofFile(now), ofFile(then)] : [now, then];
    const spelling = (one: Citation): string =>
      spellingOf(one, now.includes(one) ? this.later : this.earlier);
    const [added, dropped] = [without(ours, theirs, spelling), without(theirs, ours, spelling)];
    return (
      inSamePlace(citation, ours, theirs) ??
      inSamePlace(citation, added, dropped) ??
      nearestInLine(citation, added, dropped)
    );
  }

  /** The row with the same code, or one that was edited, in the excerpt that is most like the row's own. */
  #row(row: NumberedQuote): NumberedQuote | undefined {
    const codeOf = (rows: NumberedQuote[]): string => rows.map(({ code }) => code).join("\n");
    const excerpt = cached(this.#excerpts, row.excerpt, () => {
      const copiesIn = (document: Document): NumberedQuote[][] =>
        excerptsOf(document).filter((rows) => codeOf(rows) === codeOf(row.excerpt));
      return (
        inSamePlace(row.excerpt, copiesIn(this.later), copiesIn(this.earlier)) ??
        mostAlike(codeOf(row.excerpt), excerptsOf(this.earlier), codeOf) ??
        []
      );
    });
    const bareCode = ({ code }: NumberedQuote): string => squeezed(code);
    const twinsIn = (rows: NumberedQuote[]): NumberedQuote[] =>
      rows.filter((other) => bareCode(other) === bareCode(row));
    return (
      inSamePlace(row, twinsIn(row.excerpt), twinsIn(excerpt)) ??
      twinsIn(excerpt).find(({ number }) => number.value === row.number.value) ??
      mostAlike(row.code, without(excerpt, row.excerpt, bareCode), ({ code }) => code)
    );
  }
}

const excerptsOf = ({ citations }: Document): NumberedQuote[][] =>
  unique(citations.filter(isNumbered).map(({ excerpt }) => excerpt));

const sentenceKey = (citation: Citation, document: Document): string =>
  `${citation.kind} ${wordingOf(citation, document)}`;

const inSamePlace = <T>(item: T, ours: T[], theirs: T[]): T | undefined =>
  ours.length === theirs.length ? theirs[ours.indexOf(item)] : undefined;

/** When `:7` became `:9,20`, it is the 9 that took its place. */
function nearestInLine(citation: Citation, ours: Citation[], theirs: Citation[]): Citation | undefined {
  const nearest = (to: Citation, among: Citation[]): Citation | undefined =>
    only(best(among, (other) => -Math.abs((statedLine(other) ?? 0) - (statedLine(to) ?? 0))));
  const found = citation.kind === "line" ? nearest(citation, theirs) : undefined;
  return found && nearest(found, ours) === citation ? found : undefined;
}

export function mostAlike<T>(code: string, others: T[], codeOf: (other: T) => string): T | undefined {
  const words = wordsOf(code);
  const likenessTo = (other: T): number => likeness(words, wordsOf(codeOf(other)));
  const winner = only(best(others, likenessTo));
  return winner && likenessTo(winner) >= LEAST_LIKENESS ? winner : undefined;
}
