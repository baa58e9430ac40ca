import type { FileName } from "../documents/citation.js";
import { sentenceAround } from "../documents/text.js";
import type { Snapshot } from "../git/snapshot.js";
import { fileName } from "../support/paths.js";
import { type Range, rangesIn } from "../support/range.js";
import { code } from "../support/words.js";
import { fitsPath, pathsFor } from "./paths.js";
import type { Scope } from "./scope.js";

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
    pathsFor(written, snapshot, documentPath).some((found) => fitsPath(written, found, documentPath));
  // A name that fits only the head has been brought up to date since its baseline.
  if (!fitsPath(name, path, documentPath) && !exists(name, context.head))
    return `its folders are not those of ${path}`;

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
