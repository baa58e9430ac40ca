import { searchWords } from "../code/search.js";
import { isSettingBlock, type Quote } from "../documents/citation.js";
import { type Fragment, type Piece, parseFragment } from "../java/fragment.js";
import { Source } from "../java/source.js";
import { best, unique } from "../support/collections.js";
import { derived } from "../support/memo.js";
import { indexesOf } from "../support/range.js";
import { isSignificant } from "./match.js";

/** A quote whose words are in more files than this is not about any one of them. */
export const MOST_CANDIDATES = 150;

// The weights that a quote needs, as `Fragment.weight` counts: `if (!lock.held()) {` has 1.6.
export const IN_A_CITED_FILE = 1.5;
export const ANYWHERE = 4;

const MOST_TERMS = 16;
/** As in Java, a word weighs 1 for this many letters. */
const LETTERS_PER_WEIGHT = 6;
/** A comment of YAML, properties, SQL, XML or Gradle, or the author's arrow, with the rest of its line. */
export const SETTING_COMMENT: RegExp = /(?:^|\s)(?:#|--\s|\/\/|<!--|←).*/;

/** The tokens of a quote. Those of a quoted setting are plain text. */
export const fragmentOf: (quote: Quote) => Fragment = derived((quote) =>
  isSettingBlock(quote) ? settingFragment(quote.code) : parseFragment(quote.code),
);

function settingFragment(text: string): Fragment {
  const rows = text
    .split("\n")
    .map((row) => row.replace(SETTING_COMMENT, "").replace(/^\s*(?:\.{3}|…|---)\s*$/, ""));
  const source = new Source(rows.join("\n"), false);
  const pieces = indexesOf({ start: 0, end: rows.length }).flatMap((row): Piece | [] => {
    const tokens = source.tokensOn({ line: row + 1, endLine: row + 1 });
    return tokens.end > tokens.start
      ? { ...tokens, words: source.wordsIn(tokens), row, startsRow: true }
      : [];
  });
  const terms = unique(searchWords(source.text)).sort((a, b) => b.length - a.length);
  return { ...parseFragment(""), source, pieces, terms, weight: terms.join("").length / LETTERS_PER_WEIGHT };
}

/** The words by which a fragment's file can be found. */
export const wordsToSearch: (fragment: Fragment) => string[] = derived(({ terms, pieces, source }) => {
  if (pieces.some(isSignificant)) return searchWords(terms.slice(0, MOST_TERMS).join(" "));
  // A quote may cut or re-wrap a comment, and may have a first line of the author's.
  const comment = best(source.comments, ({ start, end }) => end - start)[0];
  return searchWords(source.text.slice(comment?.start, comment?.end)).filter((word) =>
    /^[\w\p{Script=Hangul}]+$/u.test(word),
  );
});
