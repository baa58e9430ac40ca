import { type CodeFile, isTestPath } from "../code/codebase.js";
import type { Quote } from "../documents/citation.js";
import type { Fragment } from "../java/fragment.js";
import { isIdentifier } from "../java/lexer.js";
import { typeNamesIn } from "../java/outline.js";
import { sum } from "../support/collections.js";
import { stem } from "../support/paths.js";
import { sizeOf } from "../support/range.js";
import { ANYWHERE, fragmentOf, IN_A_CITED_FILE } from "./fragments.js";
import type { Match } from "./match.js";
import type { Scope } from "./scope.js";

// An example may stand in some file by accident. The less the document points to that file, the more the quote must say.

/** A code span that is to be looked for in every file. */
export const SPAN_ANYWHERE: number = 2 * ANYWHERE;
const IN_A_TEST = ANYWHERE + 2;
const MOST_GAPS_COUNTED = 4;
const COMMENT_WORDS_PER_WEIGHT = 2;
/** Projects keep the listings of their manuals among the tests, so that they compile. */
const LISTINGS_PATH = /example|sample|snippet|tutorial|readme|demo|guide|\bdocs?\b|documentation/i;

const TEST_CODE = /@(?:\w*Test|(?:Before|After)(?:Each|All|Class)?)\b|\bassert/;

export function isDistinctive(
  quote: Quote,
  shown: Fragment,
  file: CodeFile,
  match: Match,
  scope: Scope,
): boolean {
  const commentWords = sum(match.comments, ({ phrases }) => sum(phrases, sizeOf));
  return shown.weight + commentWords / COMMENT_WORDS_PER_WEIGHT >= weightNeeded(quote, file, match, scope);
}

export const declaresTypeOf = (quote: Quote, path: string): boolean =>
  typeNamesIn(fragmentOf(quote).source).includes(stem(path));

function weightNeeded(quote: Quote, { path, source }: CodeFile, match: Match, scope: Scope): number {
  if (declaresTypeOf(quote, path) || scope.isNamedAt(quote, path)) return IN_A_CITED_FILE;
  // Each gap is a chance for unrelated lines to line up.
  const named = match.runs.filter((run) => source.wordsIn(run).some(isIdentifier));
  const gaps = Math.min(MOST_GAPS_COUNTED, Math.max(0, named.length - 1));
  if (scope.isPinned && scope.cites(path)) return IN_A_CITED_FILE + gaps / 2;
  if (quote.form === "inline")
    return scope.filesNear(quote, scope.sectionAround(quote.start)).includes(path) ? ANYWHERE : SPAN_ANYWHERE;
  if (isTestPath(path) && !isAboutTest(quote, path, scope)) return Number.POSITIVE_INFINITY;
  if (isTestPath(path) && !scope.cites(path)) return IN_A_TEST + 2 * gaps;
  // A document with a pin is about the code, and has few examples.
  return scope.isPinned ? (ANYWHERE + gaps) / 2 : ANYWHERE + gaps;
}

/** A guide's example of use stays right when some test that happens to do the same is rewritten. */
const isAboutTest = (quote: Quote, path: string, scope: Scope): boolean =>
  scope.isPinned ||
  LISTINGS_PATH.test(path) ||
  TEST_CODE.test(quote.code) ||
  scope.document.text.slice(scope.sectionAround(quote.start)).includes(stem(path));
