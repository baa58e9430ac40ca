import { commentWords, findPhrase, javadocOf } from "../java/comments.js";
import type { Fragment, FragmentComment, Piece } from "../java/fragment.js";
import { type Comment, isText, isWordUnit } from "../java/lexer.js";
import { declarationAt } from "../java/outline.js";
import type { Lines, Source } from "../java/source.js";
import { best, isDefined } from "../support/collections.js";
import { holds, hull, merged, type Range } from "../support/range.js";
import type { CitedComment } from "./anchor.js";

/** Where a quote stands in one file. */
export interface Match {
  runs: Range[];
  comments: CitedComment[];
  lines: Lines;
  /** The token at which each piece stands. */
  places: Map<Piece, number>;
  isRepeated: boolean;
}

/** A gap costs more than any distance, and distance decides between readings with as many gaps. */
const GAP = 1_000_000;
/** A line of a quote is likelier to be a line of the source than the tail of one. */
const MID_LINE = GAP / 2;

/** Lines such as `}` and `);` stand everywhere, so they are placed after the rest. */
export const isSignificant = (piece: Piece): boolean =>
  piece.words.some((word) => isWordUnit(word.charCodeAt(0)) || isText(word));

interface Reading {
  at: number;
  cost: number;
  previous: Reading | undefined;
}

/**
 * Finds all of a quote's code lines in order, with as few gaps as there can be. `nearLine` decides between
 * copies, and only the tokens `within` are looked at.
 */
export function matchFragment(
  fragment: Fragment,
  source: Source,
  nearLine = 0,
  within?: Range,
): Match | undefined {
  const pieces = fragment.pieces.filter(isSignificant);
  if (!pieces.length) return within ? undefined : matchComments(fragment, source);
  // The index cannot tell whether a file has a string, and this spares one without it from being lexed.
  if (fragment.terms.some((term) => term.startsWith('"') && !source.text.includes(term.trimEnd())))
    return undefined;

  let readings: Reading[] = [];
  for (const [i, piece] of pieces.entries()) {
    const starts = source.find(piece.words).filter((at) => !within || holds(within, at));
    const before = pieces[i - 1];
    readings = before
      ? extended(readings, before, piece, starts)
      : starts.map((at) => ({ at, cost: 0, previous: undefined }));
    if (!readings.length) return undefined;
    for (const reading of readings) {
      if (piece.startsRow && !source.startsLine(reading.at)) reading.cost += MID_LINE;
    }
  }
  const cheapest = best(readings, ({ cost }) => -Math.floor(cost / MID_LINE));
  const tightest = best(
    cheapest,
    ({ at, cost }) => -(nearLine ? Math.abs(source.lineOf(at) - nearLine) : cost),
  );
  const places = new Map<Piece, number>();
  let reading = tightest[0];
  for (const piece of pieces.toReversed()) {
    places.set(piece, reading?.at ?? 0);
    reading = reading?.previous;
  }
  placePunctuation(fragment, source, places);
  const runs = merged([...places].map(([piece, start]) => ({ start, end: start + piece.words.length })));
  const comments = fragment.comments
    .map((comment) => quotedJavadoc(comment, source, places))
    .filter(isDefined);
  return { runs, comments, places, lines: linesOf(source, runs, comments), isRepeated: cheapest.length > 1 };
}

/** The cheapest way to each start of a piece from the readings of the piece before. Both are in order. */
function extended(readings: Reading[], before: Piece, piece: Piece, starts: number[]): Reading[] {
  const adjacent = new Map(readings.map((reading) => [reading.at + piece.start - before.start, reading]));
  const result: Reading[] = [];
  let cheapest: Reading | undefined;
  let next = 0;
  for (const at of starts) {
    for (
      let reading = readings[next];
      reading && reading.at + before.words.length <= at;
      reading = readings[++next]
    ) {
      if (!cheapest || reading.cost - reading.at < cheapest.cost - cheapest.at) cheapest = reading;
    }
    if (!cheapest) continue;
    const overGap = { at, cost: cheapest.cost + GAP + at - cheapest.at, previous: cheapest };
    const previous = adjacent.get(at);
    result.push(previous && previous.cost <= overGap.cost ? { at, cost: previous.cost, previous } : overGap);
  }
  return result;
}

function placeOf(token: number, places: Map<Piece, number>): number | undefined {
  for (const [piece, at] of places)
    if (piece.start <= token && token < piece.end) return at + token - piece.start;
  return undefined;
}

/** A closing bracket goes to the partner of its opening one. One that fits nowhere is the author's, closing the excerpt. */
function placePunctuation(fragment: Fragment, source: Source, places: Map<Piece, number>): void {
  const limits = new Map<Piece, number>();
  let limit = source.words.length;
  for (const piece of fragment.pieces.toReversed()) {
    limit = places.get(piece) ?? limit;
    limits.set(piece, limit);
  }
  let cursor: number | undefined;
  for (const piece of fragment.pieces) {
    if (!places.has(piece) && cursor !== undefined) {
      const opener = fragment.source.partner(piece.start);
      const opened = opener >= 0 && opener < piece.start ? placeOf(opener, places) : undefined;
      const at = opened === undefined ? cursor : source.partner(opened);
      const fits = at >= cursor && at + piece.words.length <= (limits.get(piece) ?? 0);
      if (fits && source.hasAt(piece.words, at)) places.set(piece, at);
    }
    const at = places.get(piece);
    if (at !== undefined) cursor = at + piece.words.length;
  }
}

/** Javadoc in a quote is cited only if the source has it too. Otherwise it is the author's. */
function quotedJavadoc(
  quoted: FragmentComment,
  source: Source,
  places: Map<Piece, number>,
): CitedComment | undefined {
  const documented = quoted.isDoc ? placeOf(quoted.next, places) : undefined;
  const javadoc = documented === undefined ? undefined : javadocOf(declarationAt(source, documented));
  return javadoc && matchComment(quoted, source, javadoc);
}

function matchComment(quoted: FragmentComment, source: Source, comment: Comment): CitedComment | undefined {
  const words = commentWords(source, comment);
  const phrases: Range[] = [];
  for (const phrase of quoted.phrases) {
    const start = findPhrase(words, phrase, phrases.at(-1)?.end);
    if (start < 0) return undefined;
    phrases.push({ start, end: start + phrase.length });
  }
  const isWhole = quoted.isWhole && phrases[0]?.start === 0 && phrases[0].end === words.length;
  return phrases.length ? { comment, phrases, isWhole, rows: quoted.rows } : undefined;
}

/** A quote that is all comment. */
function matchComments(fragment: Fragment, source: Source): Match | undefined {
  const comments: CitedComment[] = [];
  let isRepeated = false;
  for (const quoted of fragment.comments) {
    const [first, second] = source.comments.flatMap((comment) => matchComment(quoted, source, comment) ?? []);
    isRepeated ||= !!second;
    if (first) comments.push(first);
    else if (quoted.isDoc) return undefined;
  }
  return comments.length
    ? { runs: [], comments, places: new Map(), lines: linesOf(source, [], comments), isRepeated }
    : undefined;
}

/** The characters of a comment that are cited. */
export function citedCharacters(source: Source, { comment, phrases, isWhole }: CitedComment): Range {
  const words = commentWords(source, comment);
  const cited = hull(phrases);
  return (!isWhole && cited && hull(words.slice(cited.start, cited.end))) || comment;
}

export function linesOf(source: Source, runs: Range[], comments: CitedComment[]): Lines {
  const characters = [
    ...runs.map((run) => source.charactersOf(run)),
    ...comments.map((cited) => citedCharacters(source, cited)),
  ];
  const { start, end } = hull(characters) ?? { start: 0, end: 1 };
  return { line: source.lineAt(start), endLine: source.lineAt(Math.max(start, end - 1)) };
}
