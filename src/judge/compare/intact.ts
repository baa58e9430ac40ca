import type { CodeFile } from "../../code/codebase.js";
import { sameJavadoc } from "../../java/comments.js";
import { type Stretch, sameTokens } from "../../java/node.js";
import { declarationAt, importsOf } from "../../java/outline.js";
import type { Source } from "../../java/source.js";
import type { CodeAnchor } from "../../resolve/anchor.js";
import { sameItems } from "../../support/collections.js";
import { derivedPair } from "../../support/memo.js";
import { contains, hull, type Range } from "../../support/range.js";
import { pairMembers } from "../../track/members.js";
import type { Verdict } from "../verdict.js";
import { placeAt } from "./place.js";

// Most cited code has only been pushed down by an edit elsewhere. Telling that needs no statement to be parsed.

const afterImports = (source: Source): Stretch => ({
  source,
  start: importsOf(source).at(-1)?.end ?? 0,
  end: source.words.length,
});

const javadocs = ({ comments, text }: Source): string[] =>
  comments.filter(({ isDoc, next }) => isDoc && next).map(({ start, end }) => text.slice(start, end));

/** Whether two versions of a file differ at most in imports, layout and plain comments. */
export const haveSameCode: (a: Source, b: Source) => boolean = derivedPair(
  (a, b) => sameTokens(afterImports(a), afterImports(b)) && sameItems(javadocs(a), javadocs(b)),
);

/** Whether two versions of a file differ in more than layout and comments. Outside Java, indentation may carry meaning. */
export const hasSameContent = (a: Source, b: Source): boolean =>
  a.isJava ? sameItems(a.words, b.words) : a.text === b.text;

/** By how many tokens some code has shifted, if its file or its member is otherwise as it was. */
function shiftOf(cited: Range, before: Source, after: Source): number | undefined {
  if (haveSameCode(before, after) && cited.start >= afterImports(before).start)
    return after.words.length - before.words.length;
  const member = declarationAt(before, cited.start);
  if (member.kind === "type" || member.kind === "file" || !contains(member, cited)) return undefined;
  const counterpart = pairMembers(before, after).counterpartOf(member);
  return counterpart && sameTokens(member, counterpart) && sameJavadoc(member, counterpart)
    ? counterpart.start - member.start
    : undefined;
}

export function intactVerdict(anchor: CodeAnchor, file: CodeFile): Verdict | undefined {
  const cited = anchor.comments.length || !file.source.isJava ? undefined : hull(anchor.runs);
  const shift = cited && shiftOf(cited, anchor.file.source, file.source);
  if (!cited || shift === undefined) return undefined;
  const shifted = ({ start, end }: Range): Range => ({ start: start + shift, end: end + shift });
  return {
    findings: [],
    images: { file, runs: anchor.runs.map(shifted), comments: [] },
    ...placeAt(anchor, file, file.source.charactersOf(shifted(cited))),
  };
}
