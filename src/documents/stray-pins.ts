import { DriftError } from "../support/errors.js";
import { rangeAt } from "../support/range.js";
import { code, matchesOf } from "../support/words.js";
import type { Blocks } from "./blocks.js";
import { type FrontMatter, foldedKey } from "./front-matter.js";
import type { Text } from "./text.js";

const PIN_KEY = "sourcerevision";
const SHORT_FORMS = /^(?:src|source)rev(?:ision)?$/;
const MAX_TYPOS = 2;
/** How far below the front matter a pin is looked for. */
const REACH = 4000;
/** A key that starts a line, a comment or an entry of a mapping, and its value. */
const ENTRY =
  /(?:^[ \t]{0,40}(?:<!--|\{\/\*|\/\/|- |:|export const)?|[{,.])[ \t]?["'*]{0,2}([a-z][a-z_ -]{4,17}[a-z])["'*]{0,2}[ \t]?[:=：]\*{0,2}([ \t]*)["']?([\w.-]*)/gim;
/** A commit id, or a tag with a version in it. */
const REVISION = /^[0-9a-f]{7,64}$|\d\.\d/i;

/**
 * A pin that goes unread would let every change pass in silence. So a document that has no pin, but something
 * near its top that was meant to be one, is refused with the cause.
 */
export function refuseStrayPin(
  text: Text,
  frontMatter: FrontMatter | undefined,
  { fences, codeSpans }: Blocks,
): void {
  if (frontMatter?.pin || frontMatter?.mode === "skip") return;
  const opening = text.content.slice(0, (frontMatter?.end ?? 0) + REACH);
  if (!/rev|sion/i.test(opening)) return;
  for (const { index, 0: entry, 1: key = "", 2: space, 3: value = "" } of matchesOf(opening, ENTRY)) {
    const isInside = !!frontMatter && frontMatter.start <= index && index < frontMatter.end;
    const folded = foldedKey(key);
    const at = index + entry.length - 1;
    if (!isLikePinKey(folded) || rangeAt(fences, at) || rangeAt(codeSpans, at)) continue;
    // In the text, "Source revision: abc1234" is a sentence for people.
    const isMeant = isInside ? !!value : REVISION.test(value) && !key.includes(" ");
    if (!isMeant) continue;
    const cause =
      folded !== PIN_KEY
        ? "is not a key that drift knows: write `sourceRevision`"
        : !isInside
          ? "is outside the front matter, which must open the document"
          : space
            ? "is nested in another key: move it to the top level"
            : "needs a colon and a space after it";
    throw new DriftError(`its pin is not read: ${code(key)} on line ${text.lineAt(at)} ${cause}`);
  }
}

const isLikePinKey = (folded: string): boolean =>
  SHORT_FORMS.test(folded) || isWithin(MAX_TYPOS, folded, PIN_KEY);

/** Whether at most so many letters must be added, dropped or replaced to turn one word into the other. */
function isWithin(edits: number, a: string, b: string): boolean {
  if (edits < 0 || Math.abs(a.length - b.length) > edits) return false;
  if (!a || !b) return true;
  const [restA, restB] = [a.slice(1), b.slice(1)];
  if (a[0] === b[0]) return isWithin(edits, restA, restB);
  return isWithin(edits - 1, restA, restB) || isWithin(edits - 1, restA, b) || isWithin(edits - 1, a, restB);
}
