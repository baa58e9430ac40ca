import type { CodeFile } from "../code/codebase.js";
import { searchWords } from "../code/search.js";
import { isKeyword } from "../java/lexer.js";
import { typeNamesIn } from "../java/outline.js";
import type { Source } from "../java/source.js";
import { unique } from "../support/collections.js";
import { derived, derivedPair } from "../support/memo.js";
import { stem } from "../support/paths.js";
import { bagOfWords, likeness, nameLikeness } from "./similarity.js";

/** The least likeness for a file under another name. */
const RENAMED = 0.6;
/** Small files, such as annotations and interfaces of a few methods, are much alike whatever they are. */
const SMALL_FILE = 80;
const SMALL_RENAMED = 0.74;
/** How much the name counts. With fewer features than `EMPTY_FILE`, a file is little more than its name. */
const NAME_WEIGHT = 0.15;
const EMPTY_FILE = 8;
const EMPTY_NAME_WEIGHT = 0.6;
const MOST_WORDS = 120;

/** What follows the name of the file's type. The imports change with every move, and the name is weighed apart. */
const fileBag = derived((source: Source) => {
  const { words } = source;
  const [name] = typeNamesIn(source);
  return bagOfWords(name ? words.slice(words.indexOf(name)).filter((word) => word !== name) : words);
});

export const contentLikeness: (a: Source, b: Source) => number = derivedPair((a, b) =>
  likeness(fileBag(a), fileBag(b)),
);

/** From 0 to 1. */
export function fileLikeness(a: CodeFile, b: CodeFile): number {
  if (a.blob === b.blob) return 1;
  const nameWeight = fileBag(a.source).length < EMPTY_FILE ? EMPTY_NAME_WEIGHT : NAME_WEIGHT;
  const name = nameLikeness(stem(a.path), stem(b.path));
  return (1 - nameWeight) * contentLikeness(a.source, b.source) + nameWeight * name;
}

export function areAlikeFiles(a: CodeFile, b: CodeFile): boolean {
  const isSmall = Math.min(fileBag(a.source).length, fileBag(b.source).length) < SMALL_FILE;
  return fileLikeness(a, b) >= (isSmall ? SMALL_RENAMED : RENAMED);
}

/** What to look some code up by. Long words are the rarest, and the quickest to find. */
export const tellingWords = (tokens: readonly string[]): string[] =>
  unique(
    searchWords(
      unique(tokens)
        .filter((token) => !isKeyword(token))
        .join(" "),
    ),
  )
    .sort((a, b) => b.length - a.length)
    .slice(0, MOST_WORDS);
