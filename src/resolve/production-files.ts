import { type CodeFile, isJavaPath, isTestPath } from "../code/codebase.js";
import type { CodeAt } from "../code/lookup.js";
import { Search } from "../code/search.js";
import type { Repository } from "../git/repository.js";
import type { Snapshot } from "../git/snapshot.js";
import { derived } from "../support/memo.js";
import { fileName, moduleOf } from "../support/paths.js";
import { isBackupPath } from "./paths.js";

export const isProduction = (path: string): boolean => !isTestPath(path) && !isBackupPath(path);

export const isYaml = (path: string): boolean => /\.ya?ml$/.test(path);

/** A module that is given a repository of its own keeps its keys and names, and often leaves its manual behind. */
export function hasModuleLeft(path: string, head: Snapshot): boolean {
  const module = moduleOf(path);
  const isNamesakeLeft = isJavaPath(path) && head.named(fileName(path)).length > 0;
  return !!module && path.startsWith(`${module}/src/`) && !head.hasPath(`${module}/src`) && !isNamesakeLeft;
}

const isResource = (path: string): boolean =>
  /(?:^|\/)(?:resources|config|conf)\//.test(path) && isProduction(path);
/** The files of `META-INF` are read by libraries, whose keys they have. */
const isConfiguration = (path: string): boolean =>
  (isYaml(path) || path.endsWith(".properties")) && !path.includes("META-INF/");

/** Only the configuration is searched at baselines. The others are read at the head alone, for what seems to have gone. */
export const searchesOf: (repository: Repository) => {
  configuration: Search;
  otherResources: Search;
  otherLanguages: Search;
  otherServers: Search;
} = derived((repository) => ({
  configuration: new Search(repository, (path) => isResource(path) && isConfiguration(path)),
  otherResources: new Search(
    repository,
    (path) => isResource(path) && /\.(?:json|xml|sql|conf|toml|graphqls?)$/.test(path),
  ),
  otherLanguages: new Search(repository, (path) => /\.(?:kt|groovy|scala)$/.test(path) && isProduction(path)),
  otherServers: new Search(
    repository,
    (path) => /(?<!_test)\.(?:go|py|rs)$/.test(path) && isProduction(path),
  ),
}));

/** The production files that have some words and some text, or none if more than `most` have the words. */
export async function filesWith(
  text: string,
  words: string[],
  search: Search,
  { codebase, snapshot }: CodeAt,
  most: number = Number.POSITIVE_INFINITY,
): Promise<CodeFile[]> {
  const paths = (await search.holding(snapshot, words)).filter(isProduction);
  if (paths.length > most) return [];
  // Bytes are looked at first, so that few files become sources.
  const contents = await Promise.all(paths.map((path) => codebase.bytes(snapshot.blobAt(path) as string)));
  return codebase.filesAt(
    snapshot,
    paths.filter((_, i) => contents[i]?.includes(text)),
  );
}
