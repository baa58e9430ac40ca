import { digestOf } from "../check/replay.js";
import type { FollowedDocument } from "../check/stages.js";
import { commentIn } from "../documents/format.js";
import type { Written } from "../documents/front-matter.js";
import { reviewMarkOf, spellReview } from "../documents/marks.js";
import type { Judged } from "../judge/verdict.js";
import { unique } from "../support/collections.js";
import { type Edit, opensWithForeignKeys, Refusal, readBack } from "./edits.js";

// The edits that write a revision into a document: its pin, or the mark of a review.

const PROSE_ID_LENGTH = 10;
/** A squash may join several reviews into one, so a mark keeps this many digests of the one that it replaces. */
const MOST_KEPT_DIGESTS = 12;

/** Other tools would read an id of digits, or of digits and one `e`, as a number. */
export const yamlId = (id: string): string => (/^\d+(e\d+)?$/.test(id) ? `"${id}"` : id);

export function pinEdits({ context: { document, head }, stated }: FollowedDocument): Edit[] {
  if (!stated) return [];
  const { start, end, value } = (document.frontMatter?.pin ?? document.declaredBase) as Written;
  if (start === end) throw new Refusal("its sourceRevision is not written as plain text: set it by hand");
  // Prose keeps its short form, at a length that stays unambiguous.
  if (stated.origin === "declared")
    return [{ start, end, text: head.commit.slice(0, Math.max(PROSE_ID_LENGTH, value.length)) }];
  const isQuoted = /["']/.test(document.text.content[end] ?? "");
  return [
    { start, end, text: isQuoted || document.format === "asciidoc" ? head.commit : yamlId(head.commit) },
  ];
}

/** Renews the document's mark, or adds one at the first place where a check will read it. */
export function reviewEdit(
  { context, links = [] }: FollowedDocument,
  judged: Judged[],
  hasUncommitted: boolean,
): Edit {
  const { document, head } = context;
  const old = reviewMarkOf(document);
  const read = judged.flatMap(({ verdict }) => verdict.findings.filter(({ rule }) => rule !== "line-moved"));
  const seal = unique([
    ...read.map(digestOf),
    ...links.flatMap(({ digest }) => digest ?? []),
    ...(old?.seal ?? []).slice(0, MOST_KEPT_DIGESTS),
  ]);
  const mark = spellReview({ commit: head.commit, hasUncommitted, seal });
  if (old) return { start: old.start, end: old.end, text: mark };

  const { content } = document.text;
  const comment = commentIn(document.format, mark);
  const insertion = (at: number, text: string): Edit => ({ start: at, end: at, text });
  const top = document.frontMatter?.end;
  // At the end, a fence or a block that is never closed would swallow it.
  const edit = [
    insertion(content.length, `${content.endsWith("\n") ? "" : "\n"}\n${comment}\n`),
    top ? insertion(top, `\n\n${comment}\n`) : insertion(0, `${comment}\n\n`),
  ].find((candidate) => {
    if (!candidate.start && opensWithForeignKeys(document)) return false;
    const marked = readBack([candidate], context);
    return marked && reviewMarkOf(marked) && marked.citations.length === document.citations.length;
  });
  if (!edit) throw new Refusal("it has no place where a review mark would be read: close its open blocks");
  return edit;
}
