import type { CodeFile } from "../code/codebase.js";
import { bindingWords } from "../documents/binding-words.js";
import { isBlock, isNumbered, type LineCitation } from "../documents/citation.js";
import { sentenceAround } from "../documents/text.js";
import { declarationAt } from "../java/outline.js";
import type { Lines } from "../java/source.js";
import { lastFrom, rangesIn } from "../support/range.js";
import { isNear } from "./fit.js";
import { fragmentOf } from "./fragments.js";
import { matchFragment } from "./match.js";
import type { Cited, Scope } from "./scope.js";

// A bare number beside a listing is either a line of the file that the listing is from, or a line of the listing itself.

/** How many characters below a listing the text is still taken to explain it. */
const EXPLANATION = 1000;

/** Whether the document shows the cited line, or other code of the same member. */
export function isAmongShownCode(citation: LineCitation, file: CodeFile, scope: Scope): boolean {
  const { source, path } = file;
  const member = declarationAt(source, source.tokensOn(citation).start);
  const around = member.kind === "type" || member.kind === "file" ? citation : source.linesOf(member);
  const linesOf = ({ citation: shown }: Cited): Lines | undefined => {
    if (isNumbered(shown)) return { line: shown.number.value, endLine: shown.number.value };
    return isBlock(shown) ? matchFragment(fragmentOf(shown), source, citation.line)?.lines : undefined;
  };
  return scope
    .citedNear(citation, scope.isPinned ? undefined : scope.sectionAround(citation.start))
    .some((cited) => {
      const lines = cited.path === path && linesOf(cited);
      return lines && isNear(lines, around, 0);
    });
}

/** "Line 3 of the example above" */
export function speaksOfListing(citation: LineCitation, { document: { prose } }: Scope): boolean {
  const { start, end } = sentenceAround(prose, citation);
  return bindingWords().listings.test(prose.slice(start, end));
}

/** Whether the last thing above a number is a listing that has no numbers of its own, and has that many lines. */
export function mayCountListing(citation: LineCitation, scope: Scope): boolean {
  const { fences, quotes, mentions } = scope.document;
  const fence = lastFrom(fences, citation.start);
  if (!fence || citation.form !== "phrase" || citation.endLine > fence.rows.length) return false;
  const since = { start: fence.end, end: citation.start };
  return (
    since.start <= since.end &&
    since.end - since.start <= EXPLANATION &&
    fence.start >= scope.sectionAround(citation.start).start &&
    !rangesIn(mentions, since).length &&
    !rangesIn(quotes, fence).some(isNumbered)
  );
}
