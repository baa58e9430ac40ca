import { type Codebase, type CodeFile, isTestPath } from "../code/codebase.js";
import { searchWords } from "../code/search.js";
import type { FileDifference, Snapshot } from "../git/snapshot.js";
import { startsType } from "../java/declarations.js";
import { isKeyword } from "../java/lexer.js";
import { memberOf, type Node } from "../java/node.js";
import type { Source } from "../java/source.js";
import { best, cached, memoized, sameItems, unique } from "../support/collections.js";
import { derived, derivedPair } from "../support/memo.js";
import { fileName, sharedStart, stem } from "../support/paths.js";
import { type Counterpart, findInOtherFile, findInVersion, isSettled } from "./counterpart.js";
import { bagOfWords, likeness, nameLikeness } from "./similarity.js";

/** Two revisions, and the files of the repository that they are from. */
export interface RevisionPair {
  codebase: Codebase;
  from: Snapshot;
  to: Snapshot;
}

const MOST_CANDIDATES = 5;
const MOST_WORDS = 120;
const RENAMED = 0.6;
/** Small files, such as annotations and interfaces of a few methods, are much alike whatever they are. */
const SMALL_FILE = 80;
const SMALL_RENAMED = 0.74;
/** With fewer features than this, a file is little more than its name. */
const EMPTY_FILE = 8;

/** What is inside the file's type. Its imports say where it is, and its name is weighed apart. */
const fileBag = derived((source: Source) => {
  const { words } = source;
  const nameAt = source.isJava ? words.findIndex((_, at) => startsType(words, at)) + 1 : 0;
  return bagOfWords(nameAt ? words.slice(nameAt).filter((word) => word !== words[nameAt]) : words);
});

const contentLikeness = derivedPair((a: Source, b: Source) => likeness(fileBag(a), fileBag(b)));

const fileLikeness = (a: CodeFile, b: CodeFile): number => {
  if (a.blob === b.blob) return 1;
  const nameWeight = fileBag(a.source).length < EMPTY_FILE ? 0.6 : 0.15;
  return (
    (1 - nameWeight) * contentLikeness(a.source, b.source) +
    nameWeight * nameLikeness(stem(a.path), stem(b.path))
  );
};

export const isRenameOf = (a: CodeFile, b: CodeFile): boolean =>
  fileName(a.path) === fileName(b.path) ||
  fileLikeness(a, b) >=
    (Math.min(fileBag(a.source).length, fileBag(b.source).length) < SMALL_FILE ? SMALL_RENAMED : RENAMED);

const newPathsNamed = ({ from, to }: RevisionPair, name: string): string[] =>
  to.named(name).filter((path) => !from.blobAt(path));

/** The files of `to` with this file's name that `from` lacks. */
export const newNamesakes = (revisions: RevisionPair, path: string): Promise<CodeFile[]> =>
  revisions.codebase.filesAt(revisions.to, newPathsNamed(revisions, fileName(path)));

const reversed = ({ codebase, from, to }: RevisionPair): RevisionPair => ({ codebase, from: to, to: from });

function closest(file: CodeFile, candidates: CodeFile[]): CodeFile | undefined {
  return candidates.length < 2
    ? candidates[0]
    : best(
        best(candidates, (other) => fileLikeness(file, other)),
        ({ path }) => sharedStart(file.path, path),
      )[0];
}

/** The file that has a vanished file's name now, unless it is another vanished file that it took after. */
export async function movedFile(revisions: RevisionPair, file: CodeFile): Promise<CodeFile | undefined> {
  // A copy among test resources keeps the old text, and so looks closer than the file itself does.
  const namesakes = best(await newNamesakes(revisions, file.path), ({ path }) =>
    Number(isTestPath(path) === isTestPath(file.path)),
  );
  const candidate = closest(file, namesakes);
  const origin = candidate && closest(candidate, await newNamesakes(reversed(revisions), candidate.path));
  return candidate &&
    origin &&
    origin.path !== file.path &&
    fileLikeness(origin, candidate) > fileLikeness(file, candidate) + 0.02
    ? undefined
    : candidate;
}

/** What a file has become, if its path or its name leaves no doubt. */
export async function evidentFile(revisions: RevisionPair, file: CodeFile): Promise<CodeFile | undefined> {
  const inPlace = await revisions.codebase.fileAt(revisions.to, file.path);
  return (
    inPlace ??
    (newPathsNamed(revisions, fileName(file.path)).length === 1 ? movedFile(revisions, file) : undefined)
  );
}

/** Long words are the rarest, and the quickest to look up. */
const wordsOf = (texts: string[]): string[] =>
  unique(
    searchWords(
      unique(texts)
        .filter((text) => !isKeyword(text))
        .join(" "),
    ),
  )
    .sort((a, b) => b.length - a.length)
    .slice(0, MOST_WORDS);

const fileWords = derived((source: Source) => wordsOf(source.words));

const rankings = derivedPair(
  (_from: Snapshot, _to: Snapshot) => new Map<string, Promise<FileDifference[]>>(),
);

const additions = memoized((differences: FileDifference[]) => differences.filter(({ before }) => !before));

/** The files that are only in `to` and most like this one. */
async function similarNewFiles({ codebase, from, to }: RevisionPair, file: CodeFile): Promise<CodeFile[]> {
  const index =
    [codebase.settings, codebase.prose].find((search) => search.accepts(file.path)) ?? codebase.java;
  const ranked = await cached(rankings(from, to), file.blob, () =>
    index.rank(additions(from.differencesTo(to)), fileWords(file.source), MOST_CANDIDATES),
  );
  return codebase.filesAt(
    to,
    ranked.map(({ path }) => path),
  );
}

/** What an added file was before, if it was anything. */
async function predecessorOf(revisions: RevisionPair, added: CodeFile): Promise<CodeFile | undefined> {
  const back = reversed(revisions);
  const origin =
    closest(added, await newNamesakes(back, added.path)) ??
    closest(added, await similarNewFiles(back, added));
  return origin && isRenameOf(origin, added) ? origin : undefined;
}

/** What a vanished file is called now. It must hold both ways: siblings that are renamed together are much alike. */
async function renamedFile(revisions: RevisionPair, file: CodeFile): Promise<CodeFile | undefined> {
  const candidates = (await similarNewFiles(revisions, file)).filter((candidate) =>
    isRenameOf(file, candidate),
  );
  for (const candidate of candidates.sort((a, b) => fileLikeness(file, b) - fileLikeness(file, a))) {
    if ((await predecessorOf(revisions, candidate))?.path === file.path) return candidate;
  }
  return undefined;
}

/** The changed files that nodes may have gone to. A type that leaves its file keeps its name; other code is known by its words. */
async function destinationsOf(
  { codebase, from, to }: RevisionPair,
  nodes: readonly Node[],
): Promise<string[]> {
  const [first] = nodes;
  if (first?.kind === "type" && nodes.length === 1) {
    return codebase.java.declaringAmong(from.differencesTo(to), first.name);
  }
  const wordsIn = (some: readonly Node[]): string[] =>
    wordsOf(some.flatMap((node) => node.source.wordsIn(node)));
  const members = unique(nodes.map(memberOf));
  const queries = sameItems(members, nodes) ? [wordsIn(nodes)] : [wordsIn(nodes), wordsIn(members)];
  const ranked = await Promise.all(
    queries.map((words) => codebase.java.rank(from.differencesTo(to), words, MOST_CANDIDATES)),
  );
  return unique(ranked.flat().map(({ path }) => path));
}

/** Finds nodes in whatever their file has become and, failing that, in every other changed file. */
export async function searchChangedFiles(
  revisions: RevisionPair,
  file: CodeFile,
  nodes: readonly Node[],
): Promise<Counterpart | undefined> {
  const { codebase, from, to } = revisions;
  const home =
    (await codebase.fileAt(to, file.path)) ??
    (await movedFile(revisions, file)) ??
    (await renamedFile(revisions, file));
  const atHome = home && findInVersion(nodes, home);
  if (!file.source.isJava || isSettled(atHome, nodes)) return atHome;

  // Tests copy from the code that they test; code does not move into them.
  const paths = (await destinationsOf(revisions, nodes)).filter(
    (path) => path !== home?.path && (isTestPath(file.path) || !isTestPath(path)),
  );
  const found = await Promise.all(
    (await codebase.filesAt(to, paths)).map(async (candidate) => {
      const before =
        (await codebase.fileAt(from, candidate.path)) ?? (await predecessorOf(revisions, candidate));
      return findInOtherFile(
        nodes,
        home?.source,
        before?.path === file.path ? undefined : before?.source,
        candidate,
      );
    }),
  );
  const options = best(
    [atHome, ...found].flatMap((option) => option ?? []),
    ({ confidence }) => confidence,
  );
  return best(options, (option) => nameLikeness(stem(option.file.path), stem(file.path)))[0];
}

/** Code that is copied to a new file in one commit, and deleted in a later one, is in none of the files that the deletion changes. */
export async function findCopy(
  revisions: RevisionPair,
  file: CodeFile,
  nodes: readonly Node[],
): Promise<Counterpart | undefined> {
  const { codebase, from, to } = revisions;
  const { path, source } = file;
  if (nodes.some(({ kind, name }) => kind === "type" && !newPathsNamed(revisions, `${name}.java`).length))
    return undefined;
  const words = wordsOf(nodes.flatMap((node) => source.wordsIn(node)));
  const ranked = source.isJava
    ? await codebase.java.rank(additions(from.differencesTo(to)), words, MOST_CANDIDATES)
    : [];
  const paths = ranked.map((added) => added.path).filter((other) => isTestPath(other) === isTestPath(path));
  for (const other of await codebase.filesAt(to, paths)) {
    const isCopied = (node: Node): boolean =>
      node.kind === "type"
        ? stem(other.path) === node.name
        : other.source.find(source.wordsIn(node)).length > 0;
    if (!nodes.every(isCopied)) continue;
    const before = await predecessorOf(revisions, other);
    const copy = findInOtherFile(nodes, undefined, before?.path === path ? undefined : before?.source, other);
    if (copy) return copy;
  }
  return undefined;
}
