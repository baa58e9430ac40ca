import type { Codebase } from "../code/codebase.js";
import type { TreeEntry } from "../git/forest.js";
import type { Repository } from "../git/repository.js";
import type { Snapshot } from "../git/snapshot.js";
import { cached, chunksOf, unique } from "../support/collections.js";
import { derived } from "../support/memo.js";
import { fileName, isAtOrBelow } from "../support/paths.js";
import { globMatcher, isGlob, stemOf } from "./globs.js";
import type { FileSet } from "./pipeline.js";
import { mayHoldAny, type TrigramSet, trigramSetOf } from "./trigrams.js";

/** Not worth reading only to find a zero byte. */
const BINARY = /\.(?:jar|class|zip|gz|png|jpe?g|gif|ico|webp|pdf|woff2?|ttf|so|dll|mp4|onnx|bin)$/i;
const MAX_FILE_BYTES = 16 * 2 ** 20;
const FILES_AT_ONCE = 500;

const selections = derived((_snapshot: Snapshot) => new Map<string, TreeEntry[]>());

/** In the order of the operands, and then of their paths. Many documents search the same folder. */
export const selectFiles = (files: FileSet, directory: string, snapshot: Snapshot): TreeEntry[] =>
  cached(selections(snapshot), JSON.stringify([files, directory]), () => {
    const accepts = filterOf(files, directory);
    return unique(files.operands.flatMap((operand) => filesOf(operand, files, snapshot))).filter(
      ({ place }) => accepts(place.path),
    );
  });

function filesOf(
  operand: string,
  { depth, isPathspec, skipsHidden }: FileSet,
  snapshot: Snapshot,
): TreeEntry[] {
  const stem = stemOf(operand);
  const matches = isGlob(operand) ? globMatcher([operand], !!isPathspec) : (path: string) => path === operand;
  const found: TreeEntry[] = [];
  /** `level` counts the folders from a match of the operand, and is undefined above one. */
  const visit = (entry: TreeEntry, above: number | undefined): void => {
    const path = entry.place.path.replace(/\/$/, "");
    const level = above === undefined ? (matches(path) ? 0 : undefined) : above + 1;
    if (level && (level > depth || (skipsHidden && entry.place.name.startsWith(".")))) return;
    if (level === undefined && path && stem && !isAtOrBelow(path, stem) && !isAtOrBelow(stem, path)) return;
    if (entry.children) for (const child of entry.children) visit(child, level);
    else if (level !== undefined) found.push(entry);
  };
  visit(snapshot.root, undefined);
  return found;
}

const isAboutPath = (glob: string): boolean => /\/|\*\*/.test(glob);

function filterOf({ required, excluded, isPathspec }: FileSet, directory: string): (path: string) => boolean {
  const matcherOf = (globs: string[]): ((path: string) => boolean) => {
    if (isPathspec)
      return globMatcher(
        globs.flatMap((glob) => [glob, `${glob.replace(/\/$/, "")}/*`]),
        true,
      );
    const byName = globMatcher(
      globs.filter((glob) => !isAboutPath(glob)),
      false,
    );
    const byPath = globMatcher(globs.filter(isAboutPath), false);
    return (path) => byName(fileName(path)) || byPath(path);
  };
  const [wanted, isUnwanted] = [required.map(matcherOf), matcherOf(excluded)];
  return (path) => {
    const below = directory && isAtOrBelow(directory, path) ? path.slice(directory.length + 1) : path;
    return wanted.every((matches) => matches(below)) && !isUnwanted(below);
  };
}

const setsOfFiles = derived((_repository: Repository) => new WeakMap<TreeEntry, Promise<TrigramSet>>());
const setsOfSelections = derived(
  (_repository: Repository) => new WeakMap<TreeEntry[], Promise<TrigramSet[]>>(),
);

/** Those of some selected files that may have one of the needles. Each version of a file is read for this only once. */
export async function mayHolding(
  files: TreeEntry[],
  needles: string[],
  codebase: Codebase,
): Promise<TreeEntry[]> {
  const { repository } = codebase;
  const setOf = (file: TreeEntry): Promise<TrigramSet> =>
    cached(setsOfFiles(repository), file, async () => trigramSetOf(await bytesOf(file, codebase)));
  const sets = await cached(setsOfSelections(repository), files, async () => {
    const all: TrigramSet[] = [];
    for (const chunk of chunksOf(files, FILES_AT_ONCE)) all.push(...(await Promise.all(chunk.map(setOf))));
    return all;
  });
  const mayHold = mayHoldAny(needles);
  return files.filter((_, i) => mayHold(sets[i] as TrigramSet));
}

/** A binary or huge file counts as empty. */
async function bytesOf({ place, id }: TreeEntry, codebase: Codebase): Promise<Buffer> {
  const bytes = BINARY.test(place.name) ? undefined : await codebase.bytes(id);
  return bytes && bytes.length <= MAX_FILE_BYTES && !bytes.includes(0) ? bytes : Buffer.alloc(0);
}

/** No lines at all if the file's text fails a test, which is far quicker than to split it. */
export async function searchedLinesOf(
  file: TreeEntry,
  codebase: Codebase,
  isWanted?: (text: string) => boolean,
): Promise<string[]> {
  const text = (await bytesOf(file, codebase)).toString().replace(/^\uFEFF/, "");
  if (!text || isWanted?.(text) === false) return [];
  const lines = text.replaceAll("\r\n", "\n").split("\n");
  return lines.at(-1) ? lines : lines.slice(0, -1);
}
