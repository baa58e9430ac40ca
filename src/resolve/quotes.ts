import type { Baseline } from "../baseline/baseline.js";
import { type CodeFile, isTestPath } from "../code/codebase.js";
import { type BlockQuote, type InlineQuote, isSettingBlock, type Quote } from "../documents/citation.js";
import type { Document } from "../documents/document.js";
import { introductionOf } from "../documents/surroundings.js";
import { parseSymbol } from "../documents/symbols.js";
import { sentenceAround } from "../documents/text.js";
import { startsPreamble } from "../java/boundaries.js";
import type { Fragment } from "../java/fragment.js";
import { isCallable } from "../java/node.js";
import { declarationAt, declarationsNamed } from "../java/outline.js";
import { best, unique } from "../support/collections.js";
import { type Range, rangeAt, rangesIn } from "../support/range.js";
import { type Resolution, unresolved } from "./anchor.js";
import { anchorMatch } from "./cited-lines.js";
import { fragmentOf, IN_A_CITED_FILE, MOST_CANDIDATES, wordsToSearch } from "./fragments.js";
import { isSignificant, type Match, matchFragment } from "./match.js";
import { nearestCode, resolveNearly } from "./near-quotes.js";
import { pathsFor } from "./paths.js";
import { isDistinctive, SPAN_ANYWHERE } from "./quote-weight.js";
import type { Scope } from "./scope.js";
import { resolveSettingBlock, resolveTextLine } from "./settings.js";
import { resolveInTextBlock } from "./text-blocks.js";
import { withoutCopies } from "./ties.js";

interface Found {
  path: string;
  file: CodeFile;
  match: Match;
  isDistinctive: boolean;
}

const PLAIN_NAME = /[\p{ID_Continue}$.]+/gu;
const TOO_PLAIN = "it is too plain to be told from an example";

export async function resolveBlock(quote: BlockQuote, baseline: Baseline, scope: Scope): Promise<Resolution> {
  const resolve = isSettingBlock(quote) ? resolveSettingBlock : resolveQuote;
  const resolution = await resolve(quote, baseline, scope);
  const isAbsent = resolution.kind === "unresolved" && resolution.cause === "absent";
  return (isAbsent && (await resolveInTextBlock(quote, baseline, scope))) || resolution;
}

export async function resolveQuote(
  quote: BlockQuote | InlineQuote,
  baseline: Baseline,
  scope: Scope,
): Promise<Resolution> {
  const fragment = fragmentOf(quote);
  const code = fragment.pieces.filter(isSignificant);
  if (code.length && code.every(({ words }) => startsPreamble(words)))
    return unresolved("unfit", "imports alone stand in too many files");
  if (quote.form === "block" && fragment.weight < IN_A_CITED_FILE && !fragment.comments.length)
    return unresolved("unfit", TOO_PLAIN);

  const all = await findQuote(quote, baseline, scope);
  const found = all.filter(({ isDistinctive }) => isDistinctive);
  if (found.length) return chooseAmong(found, quote, baseline, scope);
  const line = quote.form === "inline" ? await resolveTextLine(quote, baseline, scope) : undefined;
  if (line) return line;
  if (all.length) return unresolved("ambiguous", TOO_PLAIN);
  const absent = {
    ...unresolved("absent", "no file has all of its lines in order"),
    nearest: () => nearestCode(fragment, baseline, scope),
  };
  return quote.form === "block"
    ? { ...absent, loosely: async () => (await resolveNearly(quote, baseline, scope)) ?? absent }
    : absent;
}

async function findQuote(quote: Quote, { snapshot }: Baseline, scope: Scope): Promise<Found[]> {
  const { codebase } = scope;
  const fragment = fragmentOf(quote);
  const words = wordsToSearch(fragment);
  const foundIn = async (paths: string[]): Promise<Found[]> =>
    (await codebase.filesAt(snapshot, paths)).flatMap((file) => matchIn(file, quote, scope) ?? []);

  // A short span can only be of a file that the document points to, so no other is read for it.
  if (quote.form === "inline" && fragment.weight < SPAN_ANYWHERE) {
    const named = scope.namesAt(quote).flatMap((name) => pathsFor(name, snapshot, scope.documentPath));
    const near = scope.filesNear(quote, scope.isPinned ? undefined : scope.sectionAround(quote.start));
    const files = await codebase.filesAt(snapshot, unique([...named, ...near]));
    return files
      .filter(({ source }) => words.length && words.every((word) => source.text.includes(word)))
      .flatMap((file) => matchIn(file, quote, scope) ?? []);
  }
  const paths = await codebase.java.holding(snapshot, words);
  const isKnown = (path: string): boolean => scope.cites(path) || scope.isNamedAt(quote, path);
  const known = await foundIn(paths.filter(isKnown));
  // A quote with no gap, in a file that the document points to, needs no other to be read.
  const isSettled = known.some(({ match, isDistinctive }) => isDistinctive && match.runs.length <= 1);
  if (isSettled || paths.length > MOST_CANDIDATES) return known;
  return [...known, ...(await foundIn(paths.filter((path) => !isKnown(path))))];
}

function matchIn(file: CodeFile, quote: Quote, scope: Scope): Found | undefined {
  if (!file.source.isJava) return undefined;
  const fragment = fragmentOf(quote);
  const [statedLine] = rangesIn(scope.cited, quote).flatMap(({ citation }) =>
    citation.kind === "line" ? citation.line : [],
  );
  const anywhere = matchFragment(fragment, file.source, statedLine);
  if (!anywhere) return undefined;
  const isTelling = isDistinctive(quote, fragment, file, anywhere, scope);
  const needsMember = anywhere.isRepeated
    ? !statedLine
    : !isTelling && quote.form === "block" && isInCitedMethod(anywhere, file, scope);
  const inMember = needsMember ? matchInNamedMember(fragment, file, quote, scope) : undefined;
  const match = inMember ?? anywhere;
  if (quote.form === "inline" && match.isRepeated) return undefined;
  return {
    path: file.path,
    file,
    match,
    isDistinctive: inMember ? fragment.weight >= IN_A_CITED_FILE : isTelling,
  };
}

/** A field is left out, as many classes have one of the same name. */
function isInCitedMethod({ runs: [first] }: Match, { path, source }: CodeFile, scope: Scope): boolean {
  return !!first && scope.cites(path) && !isTestPath(path) && isCallable(declarationAt(source, first.start));
}

/** "`withdraw()` starts with" means the copy in that method, and makes even a plain line no example. */
function matchInNamedMember(
  fragment: Fragment,
  { source }: CodeFile,
  quote: Quote,
  { document }: Scope,
): Match | undefined {
  for (const written of namesAround(quote, document)) {
    const symbol = parseSymbol(written);
    const [owner, name] = [symbol?.types.at(-1), symbol?.member];
    const named = declarationsNamed(source, name ?? owner ?? "").filter(({ parent }) =>
      name ? !owner || parent?.name === owner : parent?.kind === "type",
    );
    const [match, other] = named.flatMap((node) => matchFragment(fragment, source, 0, node) ?? []);
    if (match && !other && !match.isRepeated) return match;
  }
  return undefined;
}

/** Best first: in the fence's title and opening comment, in the lines above it, in its heading, and in the sentence below it. */
function namesAround(quote: Quote, document: Document): string[] {
  const { text, prose, spans, fences } = document;
  const wordsIn = (range: Range): string[] => text.slice(range).match(PLAIN_NAME) ?? [];
  const spansIn = (range: Range): string[] => rangesIn(spans, range).map(({ code }) => code);
  const introduction = introductionOf(document, quote);
  const fence = rangeAt(fences, quote.start);
  const comment = quote.code.match(/^\s*\/\/.*/)?.[0].length ?? 0;
  const next = (fence ?? quote).end + "\n\n".length;
  const below = sentenceAround(prose, { start: next, end: next });
  return [
    ...(fence ? wordsIn({ start: fence.start, end: quote.start + comment }) : []),
    ...introduction.flatMap((range) => spansIn(range).reverse()),
    ...introduction.slice(1).flatMap(wordsIn),
    // A sentence that ends in a colon is about what follows it, and so is a heading.
    ...(fence && !/^\s*[#=]|[:：]\s*$/.test(text.slice(below)) ? spansIn(below) : []),
  ];
}

function chooseAmong(found: Found[], quote: Quote, baseline: Baseline, scope: Scope): Resolution {
  const tightest = best(withoutCopies(found, quote, scope), ({ match }) => -match.runs.length);
  const chosen = scope.choose(tightest, quote);
  if ("kind" in chosen) return chosen;
  const { file, match } = chosen;
  const why =
    found.length > 1
      ? `of ${found.length} files with its text, the document points to this one`
      : "its text stands in this file";
  const anchor = anchorMatch(file, match, baseline, why);
  return match.isRepeated ? { ...anchor, repeated: fragmentOf(quote) } : anchor;
}
