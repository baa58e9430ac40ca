import { bindingWords } from "../documents/binding-words.js";
import type { FileName } from "../documents/citation.js";
import { sentenceAround } from "../documents/text.js";
import type { Snapshot } from "../git/snapshot.js";
import { fileName, partsOf } from "../support/paths.js";
import { holds, type Range, rangesIn } from "../support/range.js";
import { code } from "../support/words.js";
import { fitsPath, isTrueAt, pathsFor } from "./paths.js";
import type { Scope } from "./scope.js";

const COMMON_FOLDER = /^(?:src|main|test|java|com|org|net|io|\.{3}|…)$/;
/** A tag such as `v1.2`, or a branch such as `2.x`. */
const VERSION = /\d\.[\dx]/;
/** How many characters from a file's old path the text may give its new one, as in the next item of a list. */
const NEARBY = 300;

/** Why a written name may not mean the file that it was bound to, or must not follow that file when it moves. */
export function doubtAboutPath(
  name: FileName,
  path: string,
  place: Range,
  baseline: Snapshot,
  scope: Scope,
): string | undefined {
  if (!isFaithful(name, path, scope)) return `its folders are not those of ${path}`;

  const revision = name.hosted?.revision ?? "";
  if (VERSION.test(revision))
    return `it leads to ${code(revision)}, which may be another version of the code`;

  return (
    doubtAboutMove(name, path, place, baseline, scope) ??
    (pathsFor(name, baseline, scope.documentPath).length > 1 ? scope.doubtAbout(path) : undefined)
  );
}

/** In "move `shop/Till.java` to `cash/Till.java`", the first path must stay as it is after the move. */
function doubtAboutMove(
  name: FileName,
  path: string,
  place: Range,
  baseline: Snapshot,
  { documentPath, document, context }: Scope,
): string | undefined {
  const exists = (some: FileName, snapshot: Snapshot): boolean => isTrueAt(some, snapshot, documentPath);
  // The name may be an earlier spelling, which has been rewritten since.
  const written = rangesIn(document.mentions, place);
  const isRewritten = written.length > 0 && written.every((one) => one.name?.path !== name.path);
  if (isRewritten || exists(name, context.head)) return undefined;

  const sentence = sentenceAround(document.prose, place);
  const isGone = !context.head.named(fileName(path)).length;
  const nearby = { start: sentence.start - NEARBY, end: sentence.end + NEARBY };
  const destination = rangesIn(document.mentions, nearby).find(
    ({ name: other, start }) =>
      other &&
      !holds(place, start) &&
      (fileName(other.path) === fileName(path) || (isGone && holds(sentence, start))) &&
      !exists(other, baseline) &&
      exists(other, context.head),
  )?.name;
  if (destination) return `the text also gives ${code(destination.path)}, so it may tell of the move`;
  return bindingWords().moves.test(document.text.slice(sentence))
    ? "its sentence may tell of the move"
    : undefined;
}

/** Whether the folders of a name are the file's own. A name that fits only the head has been brought up to date since. */
const isFaithful = (name: FileName, path: string, { documentPath, context }: Scope): boolean =>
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
