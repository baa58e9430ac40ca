import { isTestPath } from "../code/codebase.js";
import { best } from "../support/collections.js";
import { fileName, moduleOf, sharedStart } from "../support/paths.js";
import type { Range } from "../support/range.js";
import { isBackupPath, withoutBackups } from "./paths.js";
import type { Scope } from "./scope.js";

/** One way to tell which of several files a document means. The files with the highest score stay. */
interface TieBreaker {
  score(path: string, place: Range, scope: Scope): number | boolean;
  /** True if it tells only what is likely, and not what the document says. */
  isGuess?: boolean;
}

const isNamed: TieBreaker = { score: (path, place, scope) => scope.isNamedAt(place, path) };
const isNoBackup: TieBreaker = { score: (path) => !isBackupPath(path) };
const isCitedNearby: TieBreaker = {
  score(path, place, scope) {
    const rank = scope.filesNear(place).indexOf(path);
    return rank < 0 ? Number.NEGATIVE_INFINITY : -rank;
  },
};
const isInEvidence: TieBreaker = { score: (path, _, scope) => scope.isInEvidence(path) };
const isInStatedModule: TieBreaker = {
  score(path, _, { document }) {
    // Gradle writes `:billing:core` for the folder `billing/core`.
    const folder = document.frontMatter?.module?.replace(/^:/, "").replaceAll(":", "/");
    return !!folder && `/${path}`.includes(`/${folder}/`);
  },
};
const isProductionCode: TieBreaker = { score: (path) => !isTestPath(path), isGuess: true };
/** Eclipse copies sources to `bin`, and builds to `target` or `build`. */
const isInSourceFolder: TieBreaker = { score: (path) => /(?:^|\/)src\//.test(path), isGuess: true };
const isBesideDocument: TieBreaker = {
  score: (path, _, { documentPath }) => sharedStart(moduleOf(path), documentPath ?? ""),
};
const isInCitedModule: TieBreaker = {
  score: (path, place, scope) => scope.filesNear(place).some((other) => moduleOf(other) === moduleOf(path)),
  isGuess: true,
};
const isInNamedModule: TieBreaker = {
  score: (path, _, scope) => scope.prominenceOf(fileName(moduleOf(path))),
  isGuess: true,
};

/** The first that tells the files apart decides. */
const TIE_BREAKERS = [
  isNamed,
  isNoBackup,
  isCitedNearby,
  isInEvidence,
  isInStatedModule,
  isBesideDocument,
  isProductionCode,
  isInCitedModule,
  isInNamedModule,
  isInSourceFolder,
];

/** The candidates that nothing in the document tells apart. */
export function breakTie<T extends { path: string }>(
  candidates: T[],
  place: Range,
  scope: Scope,
): { left: T[]; isGuess: boolean } {
  let [left, isGuess] = [candidates, false];
  for (const breaker of TIE_BREAKERS) {
    if (left.length === 1) break;
    const kept = best(left, ({ path }) => Number(breaker.score(path, place, scope)));
    isGuess ||= !!breaker.isGuess && kept.length < left.length;
    left = kept;
  }
  return { left, isGuess };
}

/** Leaves out backups and tests that the document does not point to, if there is any other candidate. */
export function withoutCopies<T extends { path: string }>(candidates: T[], place: Range, scope: Scope): T[] {
  if (candidates.length < 2) return candidates;
  const named = best(candidates, ({ path }) => Number(scope.isNamedAt(place, path)));
  return best(withoutBackups(named), ({ path }) =>
    Number(!isTestPath(path) || scope.cites(path) || scope.isInEvidence(path)),
  );
}
