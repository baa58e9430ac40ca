import {
  commentsIn,
  commentWords,
  findPhrase,
  isJavadocOf,
  javadocOf,
  type ProseWord,
  plainWords,
} from "../../java/comments.js";
import type { Comment } from "../../java/lexer.js";
import type { Node } from "../../java/node.js";
import type { Source } from "../../java/source.js";
import type { CitedComment } from "../../resolve/anchor.js";
import { citedCharacters } from "../../resolve/match.js";
import { best } from "../../support/collections.js";
import { hull, type Range, sizeOf } from "../../support/range.js";
import { alignWords } from "../../track/pairing.js";

/** Where a cited comment stands now. It has no characters if it is gone. */
export interface CommentImage {
  isSame: boolean;
  characters: Range | undefined;
}

/** Looks for a cited comment at the counterpart of the declaration that it belongs to. */
export function followComment(cited: CitedComment, owner: Node, counterpart: Node | undefined): CommentImage {
  if (!counterpart) return { isSame: false, characters: undefined };
  const [before, after] = [owner.source, counterpart.source];
  const words = commentWords(before, cited.comment);
  const phrases = cited.isWhole ? [{ start: 0, end: words.length }] : cited.phrases;
  const isJavadoc = isJavadocOf(owner, cited.comment);
  const candidates = isJavadoc ? [javadocOf(counterpart) ?? []].flat() : commentsAt(counterpart);
  const offset = before.lineAt(cited.comment.start) - before.lineOf(owner.start);
  const distance = ({ start }: Comment): number =>
    Math.abs(after.lineAt(start) - after.lineOf(counterpart.start) - offset);

  for (const comment of candidates.toSorted((a, b) => distance(a) - distance(b))) {
    const others = commentWords(after, comment);
    const found = placesOf(phrases, words, others);
    const isWhole = cited.isWhole && others.length === words.length;
    if (found && (isWhole || !cited.isWhole || !isJavadoc))
      return { isSame: true, characters: citedCharacters(after, { comment, phrases: found, isWhole }) };
  }
  const rewordings = candidates.map((comment) => reworded(cited, phrases, words, comment, after));
  const [nearest] = best(rewordings, ({ share }) => share);
  return {
    isSame: false,
    characters: nearest && (isJavadoc || nearest.share >= 0.5) ? nearest.characters : undefined,
  };
}

/** The comments in a declaration, and those just above it. */
function commentsAt({ source, start, end, kind }: Node): Comment[] {
  if (kind === "file") return source.comments;
  return commentsIn(source, { start: start ? source.endOf(start - 1) : 0, end: source.endOf(end - 1) });
}

/** Of several places for the first phrase, the one that the words before it lead to. */
function placesOf(phrases: Range[], words: ProseWord[], others: ProseWord[]): Range[] | undefined {
  const images = alignWords(plainWords(words), plainWords(others));
  const places: Range[] = [];
  for (const { start, end } of phrases) {
    const phrase = words.slice(start, end);
    const from = places.at(-1)?.end ?? 0;
    const aligned = findPhrase(others, phrase, Math.max(from, images[start] ?? 0));
    const at = aligned >= 0 ? aligned : findPhrase(others, phrase, from);
    if (at < 0) return undefined;
    places.push({ start: at, end: at + phrase.length });
  }
  return places;
}

function reworded(
  cited: CitedComment,
  phrases: Range[],
  words: ProseWord[],
  comment: Comment,
  after: Source,
): { share: number; characters: Range } {
  const range = hull(phrases) as Range;
  const others = commentWords(after, comment);
  const images = [...alignWords(plainWords(words), plainWords(others))];
  const kept = images.slice(range.start, range.end).filter((image) => image >= 0);
  const start = (images.slice(0, range.start).findLast((image) => image >= 0) ?? -1) + 1;
  const end = images.slice(range.end).find((image) => image >= 0) ?? others.length;
  return {
    share: kept.length / (sizeOf(range) || 1),
    characters: (!cited.isWhole && hull(others.slice(start, end))) || comment,
  };
}
