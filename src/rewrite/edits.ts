import type { DocumentContext } from "../baseline/baseline.js";
import { Version } from "../baseline/version.js";
import type { Document } from "../documents/document.js";
import type { Text } from "../documents/text.js";
import { uniqueBy } from "../support/collections.js";
import type { Range } from "../support/range.js";

/** New characters for a range of a document's `Text`. Line ends are "\n". */
export interface Edit extends Range {
  text: string;
}

/** Why a document is left as it is. */
export class Refusal extends Error {}

/** The file with all edits made at once, so that none sees another's result. No other character changes. */
export function applyEdits(text: Text, edits: Edit[]): string {
  const distinct = uniqueBy(edits, (edit) => `${edit.start} ${edit.end} ${edit.text}`).sort(
    (a, b) => a.start - b.start || a.end - b.end,
  );
  let [result, at] = ["", 0];
  for (const edit of distinct) {
    const start = text.savedOffset(edit.start);
    if (start < at)
      throw new Refusal(
        `the citations on line ${text.lineAt(edit.start)} share a spelling and have gone different ways: edit that line by hand`,
      );
    result += text.saved.slice(at, start) + edit.text.replaceAll("\n", text.lineEnding);
    at = text.savedOffset(edit.end);
  }
  return result + text.saved.slice(at);
}

/** The document as a later check would read it with these edits, if it could. */
export const readBack = (edits: Edit[], { document, file }: DocumentContext): Document | undefined =>
  new Version(applyEdits(document.text, edits), file).document;

/** Front matter that only a site's templates can read is text to drift, but nothing may be put above it. */
export const opensWithForeignKeys = ({ text, frontMatter }: Document): boolean =>
  !frontMatter && /^(?:---|\+\+\+)[ \t]*\n\S/.test(text.content);
