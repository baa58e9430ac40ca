import { type Codebase, type CodeFile, isTestPath } from "../code/codebase.js";
import type { FileDifference, Snapshot } from "../git/snapshot.js";
import { packageOf } from "../java/declarations.js";
import { topLevelTypes } from "../java/outline.js";
import type { Source } from "../java/source.js";
import { isBackupPath } from "../resolve/paths.js";
import { best } from "../support/collections.js";
import { derived, derivedPair } from "../support/memo.js";
import { fileName, sharedStart } from "../support/paths.js";
import { areAlikeFiles, contentLikeness, fileLikeness, tellingWords } from "./file-likeness.js";
import { shareOfUsesRenamedIn } from "./renamed-uses.js";

/** Two revisions, and the files of the repository that they are from. */
export interface RevisionPair {
  codebase: Codebase;
  from: Snapshot;
  to: Snapshot;
}

/** Of the files that the word index offers, only the best few are read. */
export const MOST_CANDIDATES = 5;
/** By how much another deleted file must be more like a new namesake, to have the better claim to it. */
const MARGIN = 0.02;
/** A type under another name needs only this much likeness, if this share of its uses have taken the new name. */
const ALIKE_IF_USED = 0.5;
export const MOST_USES = 0.5;

export const isRenameOf = (a: CodeFile, b: CodeFile): boolean =>
  fileName(a.path) === fileName(b.path) || areAlikeFiles(a, b);

/** Whether `other` is a test or a backup, and `path` is not. Such a copy keeps the old text, and so looks closest. */
export const isSpareCopy = (other: string, path: string): boolean =>
  (isTestPath(other) && !isTestPath(path)) || (isBackupPath(other) && !isBackupPath(path));

export const newPathsNamed = ({ from, to }: RevisionPair, name: string): string[] =>
  to.named(name).filter((path) => !from.blobAt(path));

/** The files of `to` with this file's name that `from` lacks. */
const newNamesakes = (revisions: RevisionPair, path: string): Promise<CodeFile[]> =>
  revisions.codebase.filesAt(revisions.to, newPathsNamed(revisions, fileName(path)));

export const additionsBetween: (from: Snapshot, to: Snapshot) => FileDifference[] = derivedPair((from, to) =>
  from.differencesTo(to).filter(({ before }) => !before),
);

const reversed = ({ codebase, from, to }: RevisionPair): RevisionPair => ({ codebase, from: to, to: from });

/** The most alike, and of those the nearest. */
function closest(file: CodeFile, candidates: CodeFile[]): CodeFile | undefined {
  if (candidates.length < 2) return candidates[0];
  const alike = best(candidates, (other) => fileLikeness(file, other));
  return best(alike, ({ path }) => sharedStart(file.path, path))[0];
}

/**
 * Which of some new namesakes a deleted file has become. If `a/Util.java` and `b/Util.java` are both deleted,
 * a new `c/Util.java` is only the one of them that it is more like.
 */
async function movedAmong(
  revisions: RevisionPair,
  file: CodeFile,
  namesakes: CodeFile[],
): Promise<CodeFile | undefined> {
  const ofSameKind = best(namesakes, ({ path }) => Number(isTestPath(path) === isTestPath(file.path)));
  const candidate = closest(file, ofSameKind);
  if (!candidate) return undefined;
  const rival = closest(candidate, await newNamesakes(reversed(revisions), candidate.path));
  if (!rival || rival.path === file.path) return candidate;
  return fileLikeness(rival, candidate) > fileLikeness(file, candidate) + MARGIN ? undefined : candidate;
}

/** What a deleted file has become under its own name in another folder, unless that is a test or a backup. */
export async function movedFile(revisions: RevisionPair, file: CodeFile): Promise<CodeFile | undefined> {
  const namesakes = await newNamesakes(revisions, file.path);
  return movedAmong(
    revisions,
    file,
    namesakes.filter(({ path }) => !isSpareCopy(path, file.path)),
  );
}

/** What a file has become, if its path or its name leaves no doubt. */
export async function evidentFile(revisions: RevisionPair, file: CodeFile): Promise<CodeFile | undefined> {
  const inPlace = await revisions.codebase.fileAt(revisions.to, file.path);
  return (
    inPlace ??
    (newPathsNamed(revisions, fileName(file.path)).length === 1 ? movedFile(revisions, file) : undefined)
  );
}

/** What a file has become, by any means: at its path, moved, renamed, or at last as a test or a backup. */
export async function laterFile(revisions: RevisionPair, file: CodeFile): Promise<CodeFile | undefined> {
  return (
    (await revisions.codebase.fileAt(revisions.to, file.path)) ??
    (await movedFile(revisions, file)) ??
    (await renamedFile(revisions, file)) ??
    movedAmong(revisions, file, await newNamesakes(revisions, file.path))
  );
}

/** Another module's copy of a deleted file: one of the same name in the same package. It need not be new. */
export async function twinOf({ codebase, to }: RevisionPair, file: CodeFile): Promise<CodeFile | undefined> {
  const packageName = file.source.isJava && packageOf(file.source);
  if (!packageName) return undefined;
  const paths = to.named(fileName(file.path)).filter((path) => !isSpareCopy(path, file.path));
  const namesakes = await codebase.filesAt(to, paths);
  return closest(
    file,
    namesakes.filter(({ source }) => packageOf(source) === packageName),
  );
}

const fileWords = derived((source: Source) => tellingWords(source.words));

/** The files that are only in `to` and have most of this one's words. */
async function similarNewFiles({ codebase, from, to }: RevisionPair, file: CodeFile): Promise<CodeFile[]> {
  const index =
    [codebase.settings, codebase.prose].find((search) => search.accepts(file.path)) ?? codebase.java;
  const ranked = await index.rank(additionsBetween(from, to), fileWords(file.source), MOST_CANDIDATES);
  return codebase.filesAt(
    to,
    ranked.map(({ path }) => path),
  );
}

/** What an added file was before, if it was anything. */
export async function predecessorOf(revisions: RevisionPair, added: CodeFile): Promise<CodeFile | undefined> {
  const back = reversed(revisions);
  const origin =
    closest(added, await newNamesakes(back, added.path)) ??
    closest(added, await similarNewFiles(back, added));
  return origin && isRenameOf(origin, added) ? origin : undefined;
}

/** What a deleted file is called now. */
async function renamedFile(revisions: RevisionPair, file: CodeFile): Promise<CodeFile | undefined> {
  const candidates = (await similarNewFiles(revisions, file))
    .filter(({ path }) => !isSpareCopy(path, file.path))
    .sort((a, b) => fileLikeness(file, b) - fileLikeness(file, a));
  // It must hold both ways, since siblings that are renamed together are much alike.
  for (const candidate of candidates.filter((other) => isRenameOf(file, other)))
    if ((await predecessorOf(revisions, candidate))?.path === file.path) return candidate;
  const [type] = topLevelTypes(file.source);
  for (const candidate of candidates) {
    const [other] = topLevelTypes(candidate.source);
    if (!type || !other || contentLikeness(file.source, candidate.source) < ALIKE_IF_USED) continue;
    if ((await shareOfUsesRenamedIn(revisions, type, other)) > MOST_USES) return candidate;
  }
  return undefined;
}
