import type { FileName } from "../documents/citation.js";
import { sentenceAround } from "../documents/text.js";
import type { Snapshot } from "../git/snapshot.js";
import { fileName, partsOf } from "../support/paths.js";
import { type Range, rangesIn } from "../support/range.js";
import { code } from "../support/words.js";
import { fitsPath, isTrueAt, pathsFor } from "./paths.js";
import type { Scope } from "./scope.js";

const COMMON_FOLDER = /^(?:src|main|test|java|com|org|net|io|\.{3}|…)$/;

/** Why a written name may not mean the file that it was bound to, or must not follow that file when it moves. */
export function doubtAboutPath(
  name: FileName,
  path: string,
  place: Range,
  baseline: Snapshot,
  scope: Scope,
): string | undefined {
  const { documentPath, document, context } = scope;
  const exists = (written: FileName, snapshot: Snapshot): boolean =>
    isTrueAt(written, snapshot, documentPath);
  if (!isFaithful(name, path, scope)) return `its folders are not those of ${path}`;

  // In "move `shop/Till.java` to `cash/Till.java`", the first path must stay as it is after the move.
  const destination = rangesIn(document.mentions, sentenceAround(document.prose, place)).find(
    ({ name: other, start }) =>
      other &&
      (start < place.start || start >= place.end) &&
      !exists(other, baseline) &&
      exists(other, context.head) &&
      (fileName(other.path) === fileName(path) || !context.head.named(fileName(path)).length),
  )?.name;
  if (destination) return `its sentence also gives ${code(destination.path)}, so it may tell of the move`;
  return pathsFor(name, baseline, documentPath).length > 1 ? scope.doubtAbout(path) : undefined;
}

/** Whether the folders of a name are the file's own. A name that fits only the head has been brought up to date since. */
export const isFaithful = (name: FileName, path: string, { documentPath, context }: Scope): boolean =>
  fitsPath(name, path, documentPath) || isTrueAt(name, context.head, documentPath);

/** `org/example/Till.java` is a file for the reader to write, and not the `shop/Till.java` of the repository. */
export function isOtherFile(name: FileName, path: string, scope: Scope): boolean {
  if (scope.isPinned || isFaithful(name, path, scope)) return false;
  const [written, own] = [name.path, path].map((some) =>
    partsOf(some)
      .slice(0, -1)
      .filter((folder) => !COMMON_FOLDER.test(folder)),
  ) as [string[], string[]];
  return written.length > 0 && !written.some((folder) => own.includes(folder));
}
