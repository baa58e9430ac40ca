import type { DocumentContext } from "../baseline/baseline.js";
import { passageProbe } from "../baseline/wording.js";
import { statedLine } from "../documents/citation.js";
import { isGone } from "../inherit/replay.js";
import type { Judged } from "../judge/verdict.js";
import { unique } from "../support/collections.js";
import { overlaps } from "../support/range.js";
import { code, listed } from "../support/words.js";
import { type Edit, Refusal } from "./edits.js";

const MOST_LINES_LISTED = 6;

export function refuseNumbers(
  judged: Judged[],
  { document: { text } }: DocumentContext,
  fault: string,
): void {
  const found = judged.find(
    ({ citation }) =>
      statedLine(citation) !== undefined && !(citation.kind === "line" && citation.names[0]?.hosted),
  );
  if (found)
    throw new Refusal(
      `the line number on line ${text.lineAt(found.citation.start)} ${fault}: edit it by hand`,
    );
}

export function refuseStaleQuotes(stale: Judged[], { document: { text } }: DocumentContext): void {
  const lines = unique(stale.map(({ citation }) => String(text.lineAt(citation.start))));
  if (lines.length)
    throw new Refusal(
      `it quotes code that is no longer so, on line ${listed(lines, MOST_LINES_LISTED)}: edit the text, or pass --update-quotes`,
    );
}

/** Like a quote, a value that the text gives for a key shows what is no longer there. */
export function refuseStaleValues(alarmed: Judged[], { document: { text } }: DocumentContext): void {
  const found = alarmed.find(
    ({ resolution, verdict }) => resolution.kind === "fact" && verdict.status === "changed",
  );
  if (found)
    throw new Refusal(
      `${code(text.slice(found.citation))} on line ${text.lineAt(found.citation.start)} no longer has the value that the text gives: edit it`,
    );
}

/** A name that is gone may stay only in a sentence that has just been reworded, as to say that it is gone. */
export async function refuseGoneNames(
  alarmed: Judged[],
  edits: Edit[],
  { document, home }: DocumentContext,
): Promise<void> {
  const gone = alarmed.filter(
    ({ citation, verdict }) =>
      citation.kind !== "line" &&
      citation.kind !== "quote" &&
      isGone(verdict) &&
      !edits.some((edit) => overlaps(edit, citation)),
  );
  const blob = gone.length > 0 && (await home?.history.committedBlob(home.path));
  const committed = home && blob && (await home.history.read({ path: home.path, blob }));
  const found = gone.find(({ citation }) => !committed || passageProbe(citation, document)(committed));
  if (!found) return;
  const { citation, verdict } = found;
  const remedy = verdict.newName
    ? "pass --update-quotes"
    : "reword its sentence and accept before you commit";
  throw new Refusal(
    `${code(document.text.slice(citation))} on line ${document.text.lineAt(citation.start)} no longer exists: replace it, or ${remedy}`,
  );
}

/** The files behind these citations and their findings that differ from the head's commit. */
export async function uncommittedPaths(
  judged: Judged[],
  { head, codebase }: DocumentContext,
): Promise<string[]> {
  const committed = await codebase.repository.snapshot(head.commit);
  const paths = judged.flatMap(({ resolution, verdict }) => [
    "file" in resolution ? resolution.file.path : undefined,
    verdict.head?.path,
    ...verdict.findings.flatMap(({ before, after }) => [before?.file.path, after?.file.path]),
  ]);
  return unique(paths.flatMap((path) => (path && head.blobAt(path) !== committed.blobAt(path) ? path : [])));
}

/** A commit is about to be written down, so the code must be as that commit has it. */
export async function refuseUncommitted(judged: Judged[], context: DocumentContext): Promise<void> {
  if (!context.head.commit) throw new Refusal("its repository has no commit yet");
  const paths = await uncommittedPaths(judged, context);
  if (paths.length)
    throw new Refusal(
      `commit the changes to ${listed(paths)} first, since it must name a commit that has them`,
    );
}
