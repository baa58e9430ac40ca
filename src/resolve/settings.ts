import type { Baseline } from "../baseline/baseline.js";
import type { CodeFile } from "../code/codebase.js";
import { type Search, searchWords } from "../code/search.js";
import type { BlockQuote, InlineQuote, Quote } from "../documents/citation.js";
import { settingsFilesNamedAt } from "../documents/settings.js";
import type { Snapshot } from "../git/snapshot.js";
import type { Source } from "../java/source.js";
import { best, groupBy, only, unique } from "../support/collections.js";
import { derived } from "../support/memo.js";
import { indexesOf, type Range } from "../support/range.js";
import { squeezed } from "../support/words.js";
import { type CodeAnchor, type Resolution, unresolved } from "./anchor.js";
import { anchorMatch } from "./cited-lines.js";
import { fragmentOf, IN_A_CITED_FILE, MOST_CANDIDATES, SETTING_COMMENT, wordsToSearch } from "./fragments.js";
import { isSignificant, type Match, matchFragment } from "./match.js";
import { fitsPath, nameFor, pathsFor } from "./paths.js";
import type { Scope } from "./scope.js";
import { withoutCopies } from "./ties.js";

// Quotes of files that are not Java: YAML, properties, XML, SQL, Gradle.

/** In characters. A shorter span is a line of some file by accident. */
const SHORTEST_LINE = 20;
const SHORTEST_NAMED_LINE = 10;

/** The settings files that the text names at a quote. */
function namedPaths(quote: Quote, snapshot: Snapshot, { document, documentPath }: Scope): string[] {
  const paths = settingsFilesNamedAt(document, quote)
    .map(nameFor)
    .flatMap((name) =>
      pathsFor(name, snapshot, documentPath).filter((path) => fitsPath(name, path, documentPath)),
    );
  return unique(paths);
}

/**
 * The files that a quote may be from. Guides are full of settings for the reader to write, so without a pin
 * only a file that the text names counts, and no other is read.
 */
export async function settingsFilesFor(
  quote: Quote,
  words: string[],
  snapshot: Snapshot,
  scope: Scope,
  searches: Search[] = [scope.codebase.settings],
): Promise<CodeFile[]> {
  const { codebase } = scope;
  const named = namedPaths(quote, snapshot, scope).slice(0, MOST_CANDIDATES);
  const files = await codebase.filesAt(
    snapshot,
    await codebase.settings.holdingAmong(snapshot, named, words),
  );
  if (files.length || !scope.isPinned) return files;
  const holders = await Promise.all(searches.map((search) => search.holding(snapshot, words)));
  const paths = holders.flat().filter((path) => path !== scope.documentPath);
  return paths.length > MOST_CANDIDATES ? [] : codebase.filesAt(snapshot, paths);
}

export async function resolveSettingBlock(
  quote: BlockQuote,
  baseline: Baseline,
  scope: Scope,
): Promise<Resolution> {
  const fragment = fragmentOf(quote);
  const isTelling = fragment.pieces.some(isSignificant) && fragment.weight >= IN_A_CITED_FILE;
  const files = isTelling
    ? await settingsFilesFor(quote, wordsToSearch(fragment), baseline.snapshot, scope)
    : [];
  const names = fragment.source.text.match(/\w[\w.-]*\w/g) ?? [];
  const found = files.flatMap((file) => {
    // A manual names `pom.xml` again and again, and a repository has hundreds. Few need to be split into tokens.
    const match =
      names.every((name) => file.source.text.includes(name)) && matchFragment(fragment, file.source);
    return match && showsWholeLines(match, file.source) ? { path: file.path, file, match } : [];
  });
  if (!found.length)
    return unresolved(
      scope.isPinned ? "absent" : "foreign",
      "no settings file has all of its lines in order",
    );
  const chosen = scope.choose(
    best(withoutCopies(found, quote, scope), ({ match }) => -match.runs.length),
    quote,
  );
  if ("kind" in chosen) return chosen;
  const anchor = anchorMatch(chosen.file, chosen.match, baseline, "its lines stand in this file");
  return chosen.match.isRepeated ? { ...anchor, repeated: fragment } : anchor;
}

/** `ttl: 1` is no quote of `ttl: 1.5`, nor of `cache-ttl: 1`. SQL and XML may be wrapped anew. */
function showsWholeLines({ runs }: Match, source: Source): boolean {
  const isJoined = (token: number): boolean =>
    source.endOf(token - 1) === source.startOf(token) &&
    !/^[<>;,()]$/.test(source.words[token] ?? ";") &&
    source.words[token - 1] !== ">";
  return runs.every(({ start, end }) => !isJoined(start) && !isJoined(end));
}

const linesByText = derived((source: Source) =>
  groupBy(indexesOf({ start: 1, end: source.lineCount + 1 }), (line) =>
    squeezed(
      source
        .lineText(line)
        .replace(SETTING_COMMENT, "")
        .replace(/^\s*- /, ""),
    ),
  ),
);

/** A code span that is one whole line of exactly one other text file. */
export async function resolveTextLine(
  quote: InlineQuote,
  baseline: Baseline,
  scope: Scope,
): Promise<CodeAnchor | undefined> {
  const words = searchWords(quote.code);
  const isNamed = settingsFilesNamedAt(scope.document, quote).length > 0;
  if (quote.code.length < (isNamed ? SHORTEST_NAMED_LINE : SHORTEST_LINE) || words.length < 2)
    return undefined;
  const { settings, prose } = scope.codebase;
  const files = await settingsFilesFor(quote, words, baseline.snapshot, scope, [settings, prose]);
  const found = files.flatMap((file) =>
    (linesByText(file.source).get(squeezed(quote.code)) ?? []).map((line) => ({
      path: file.path,
      file,
      line,
    })),
  );
  const place = only(withoutCopies(found, quote, scope));
  if (!place) return undefined;
  const { file, line } = place;
  const lines = { line, endLine: line };
  const why = "it is a whole line of this file and of no other";
  return anchorMatch(file, { lines, runs: [settingOn(file.source, line)], comments: [] }, baseline, why);
}

/** The tokens of a line, without the comment at its end. */
function settingOn(source: Source, line: number): Range {
  const start = source.lineStart(line);
  const setting = source.lineText(line).replace(SETTING_COMMENT, "") || source.lineText(line);
  return { start: source.tokenFrom(start), end: source.tokenFrom(start + setting.length) };
}
