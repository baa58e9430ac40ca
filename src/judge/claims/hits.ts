import type { CodeFile } from "../../code/codebase.js";
import type { Document } from "../../documents/document.js";
import { declarationAt, declarationsNamed } from "../../java/outline.js";
import { withoutTrailingComment } from "../../searches/changes.js";
import type { Hit } from "../../searches/rows.js";
import { without } from "../../support/collections.js";
import { stem } from "../../support/paths.js";
import { editOf } from "../compare/edit.js";
import { mentionsOf, type WordMention } from "../grounds/vocabulary.js";

// What the hits that a search gained or lost mean for a text.

/** A hit in its own version of its file, beside the other version if there is one. */
export interface ChangedHit extends Hit {
  file: CodeFile;
  other: CodeFile | undefined;
}

const WORD = /[\w$]+(?:-\w+)*/g;

/** Whether a line of Java is only a comment, an import or the package. */
export const isBesideCode = ({ path, text }: Hit): boolean =>
  path.endsWith(".java") && /^\s*(?:\/\/|\/?\*|import\s|package\s)/.test(text);

/** Whether the member around a hit does what it did, as when a local is renamed or a line is logged. */
export function keepsBehaviour({ file, other, line }: ChangedHit): boolean {
  if (!line || !other || !file.source.isJava) return false;
  const from = declarationAt(file.source, file.source.tokensOn({ line, endLine: line }).start);
  if (from.kind === "file" || from.kind === "type") return false;
  return declarationsNamed(other.source, from.name).some(
    (to) => to.kind === from.kind && editOf(from, to).keepsBehaviour,
  );
}

/**
 * A word of the text that came or went with the hits. The words that an edited line kept do not count,
 * though the searched name is among them, and neither do those that only went elsewhere in their file.
 */
export function mentionInHits(
  gained: ChangedHit[],
  lost: ChangedHit[],
  needles: string[],
  document: Document,
): WordMention | undefined {
  const timesIn = (file: CodeFile | undefined, word: string): number =>
    file?.source.text.split(word).length ?? 1;
  const wordsOf = (hits: ChangedHit[]): string[] =>
    hits.flatMap(({ path, line, text, file, other }) =>
      line
        ? (withoutTrailingComment(text).match(WORD) ?? []).filter(
            (word) => timesIn(file, word) > timesIn(other, word),
          )
        : stem(path),
    );
  const [now, then] = [wordsOf(gained), wordsOf(lost)];
  // A key such as `max-weight` is no token of Java unless it is a string.
  const tokens = [...without(now, then), ...without(then, now)].map((word) =>
    word.includes("-") ? `"${word}"` : word,
  );
  const mentions = mentionsOf(document, tokens);
  const isSought = ({ word }: WordMention): boolean =>
    needles.some((needle) => needle.toLowerCase().includes(word.toLowerCase()));
  return mentions.find(isSought) ?? mentions[0];
}
