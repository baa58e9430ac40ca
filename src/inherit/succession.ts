import type { Baseline } from "../baseline/baseline.js";
import type { CodeFile } from "../code/codebase.js";
import {
  type Citation,
  fileNamesOf,
  isNumbered,
  isSettingBlock,
  type LineCitation,
  type Quote,
  statedLine,
} from "../documents/citation.js";
import type { Lines } from "../java/source.js";
import { type CodeAnchor, isAnchor, type Resolution, type SymbolAnchor } from "../resolve/anchor.js";
import type { Binding } from "../resolve/bind.js";
import { resolveAt } from "../resolve/binders.js";
import { fragmentOf, wordsToSearch } from "../resolve/fragments.js";
import type { Scope } from "../resolve/scope.js";
import { fileName } from "../support/paths.js";
import { squeezed } from "../support/words.js";
import { Timeline } from "../track/timeline.js";
import { lineFit } from "./best-baseline.js";
import { haveSameText, shareALine, textOn, whereaboutsOf } from "./whereabouts.js";

// Whether a citation inherits the anchor of the one that it replaced, or starts anew.

/** A number this close to where its code went may be a renumbering that further edits overtook. */
const NEAR_LINES = 4;
/** Within so many edits of its file, the code must have come to a number that was written for it. */
const MOST_EDITS_AHEAD = 3;

/** A citation, and the code that it was bound to. */
interface Cited {
  citation: Citation;
  resolution: CodeAnchor;
}

/** An older spelling, put where the citation stands today, so that it is bound in today's context. */
export function inPlaceOf(current: Citation, older: Citation): Citation {
  if (older === current) return current;
  const { start, end } = current;
  // An older row is bound together with the older rows around it.
  if (isNumbered(older)) return older;
  return current.kind === "line" && older.kind === "line"
    ? { ...older, start, end, group: current.group }
    : { ...older, start, end };
}

/** `written` is the code as it was when the heir was written. */
export async function succeed(
  past: Binding,
  heir: Binding,
  written: Baseline,
  scope: Scope,
): Promise<Resolution> {
  const { citation, resolution } = heir;
  const anchor = past.resolution;
  // A setting that fits no file passes for an example, but it may be a quote that is still out of date.
  const isForeign =
    resolution.kind === "unresolved" && resolution.cause === "foreign" && !isSettingBlock(citation);
  if (repositoryOf(citation) !== repositoryOf(past.citation) && !isAnchor(resolution)) return resolution;
  if (anchor.kind === "symbol") return afterRespelling(anchor, resolution, written);
  if (anchor.kind !== "code" || anchor.baseline.origin === "parent" || isForeign) return resolution;
  // What fits only the code before the edit is an edit that did not catch up.
  const own = resolution.kind === "code" && resolution.baseline.origin !== "parent" ? resolution : undefined;
  const file = await fileThen(anchor, resolution, written, scope);
  const isRequoted =
    citation.kind === "quote" &&
    past.citation.kind === "quote" &&
    squeezed(citation.code) !== squeezed(past.citation.code);
  if (isRequoted) return own ?? (await afterRequoting(anchor, citation, file, scope)) ?? resolution;
  const cited = { ...past, resolution: anchor };
  const inherited = afterRenumbering(cited, citation, own, file, scope);
  return inherited ?? (file && (await wasAhead(cited, heir, file, written, scope)) ? anchor : resolution);
}

/** A renumbering may be committed before the edit that moves the code, above all from a repository of its own. */
async function wasAhead(
  past: Cited,
  heir: Binding,
  file: CodeFile,
  { snapshot }: Baseline,
  scope: Scope,
): Promise<boolean> {
  const { codebase, context } = scope;
  const { path, blob } = file;
  const isInPlace = (version: CodeFile): boolean =>
    whereaboutsOf(past.resolution, version).lines.line === statedLine(heir.citation);
  const support = ({ citation, resolution }: Binding): number =>
    citation.kind === "line" ? lineFit(citation, resolution, scope) : 0;
  if (isInPlace(file) || support(heir) > support(past)) return false;
  const head = context.headFor?.({ paths: [path] }) ?? context.head;
  const changes = await new Timeline(codebase, head, [{ snapshot, path }]).lineage(path, blob);
  for (const change of changes?.slice(0, MOST_EDITS_AHEAD) ?? [])
    if (change.blob && isInPlace(await codebase.file(path, change.blob))) return true;
  return false;
}

/** A link that was pointed into another repository cites nothing here. */
const repositoryOf = (citation: Citation): string | undefined => fileNamesOf(citation)[0]?.hosted?.slug;

/** A path that was rewritten for a file which then moved on, or went, still means that file. */
function afterRespelling(anchor: SymbolAnchor, own: Resolution, { snapshot }: Baseline): Resolution {
  const holds = isAnchor(own) && own.baseline.origin !== "parent";
  return holds || anchor.baseline.origin === "parent" || snapshot.blobAt(anchor.file.path) ? own : anchor;
}

/** The anchor's file at a later revision: at its path, else the one that the heir leads to. */
async function fileThen(
  { file: { path } }: CodeAnchor,
  own: Resolution,
  { snapshot }: Baseline,
  { codebase }: Scope,
): Promise<CodeFile | undefined> {
  const paths = [path, ...("file" in own ? [own.file.path] : snapshot.named(fileName(path)))];
  const found = paths.find((candidate) => snapshot.blobAt(candidate));
  return found ? codebase.fileAt(snapshot, found) : undefined;
}

const linesIn = (citation: Citation): Lines =>
  citation.kind === "line"
    ? citation
    : { line: statedLine(citation) ?? 0, endLine: statedLine(citation) ?? 0 };

/** The inherited anchor, or nothing if the new number was pointed at other code on purpose. */
function afterRenumbering(
  past: Cited,
  citation: Citation,
  own: CodeAnchor | undefined,
  file: CodeFile | undefined,
  scope: Scope,
): CodeAnchor | undefined {
  const anchor = past.resolution;
  const [was, now] = [linesIn(past.citation), linesIn(citation)];
  const isSameCode = !!own && haveSameText(anchor, own);
  if (!file) return isSameCode || !own ? anchor : repointed(anchor, was);
  const { lines, isIntact, passing } = whereaboutsOf(anchor, file);
  const isInThisFile = !own || own.file.path === file.path;
  const wasStillRight =
    isIntact && lines.line === was.line && lines.endLine === was.endLine && file.path === anchor.file.path;
  if (wasStillRight) return undefined;
  if (isSameCode && (isInThisFile || !isIntact)) return anchor;

  const isConfirmed = (one: Citation, resolution: Resolution | undefined): boolean =>
    !!resolution && (one.kind !== "line" || lineFit(one as LineCitation, resolution, scope) >= 1);
  const mayHavePassed = isInThisFile && passing.line <= now.line && now.line <= passing.endLine;
  if (!isIntact) {
    if (isInThisFile && lines.line <= lines.endLine && shareALine(lines, now)) return afterChange(anchor);
    if (isConfirmed(citation, own) && !isConfirmed(past.citation, anchor)) return undefined;
    return mayHavePassed ? anchor : repointed(anchor, was);
  }
  const isSameLength = now.endLine - now.line === was.endLine - was.line;
  if (!isInThisFile || (!isSameLength && own)) return undefined;
  if (mayHavePassed || isNumbered(citation)) return anchor;
  if (isConfirmed(citation, own) || Math.abs(now.line - lines.line) > NEAR_LINES) return undefined;
  return { ...anchor, doubt: doubtAbout(was) };
}

const doubtAbout = ({ line }: Lines): string =>
  `it took the place of line ${line} in the same sentence, but is not where that code went. If it means other code, reword the sentence`;

const afterChange = (anchor: CodeAnchor): CodeAnchor => ({
  ...anchor,
  baseline: { ...anchor.baseline, isRepointed: true },
});

const repointed = (anchor: CodeAnchor, was: Lines): CodeAnchor => ({
  ...afterChange(anchor),
  doubt: doubtAbout(was),
});

/**
 * An edited quote that fits no code keeps its anchor if it followed its code only part of the way: it still shows
 * something that the code has lost, or shows something that the code has gained, or has the very shape of the new code.
 */
async function afterRequoting(
  anchor: CodeAnchor,
  quote: Quote,
  file: CodeFile | undefined,
  scope: Scope,
): Promise<Resolution | undefined> {
  const place = file && whereaboutsOf(anchor, file);
  const old = phrasesOf(textOn(anchor.file.source, anchor.lines));
  const now = place ? phrasesOf(textOn(file.source, place.lines)) : [];
  const shown = phrasesOf(quote.code);
  const [had, has] = [new Set(old), new Set(now)];
  const showsLost = shown.some((phrase) => had.has(phrase) && !has.has(phrase));
  const showsGained = shown.some((phrase) => has.has(phrase) && !had.has(phrase));
  const hasNewShape = !place?.isIntact && shown.length === now.length;
  // A setting that the reader is to write has the keys and the shape of ours, with other values.
  if (!showsLost && (isSettingBlock(quote) || !(showsGained || hasNewShape))) return undefined;
  // The text may have been edited ahead of the code.
  const { context } = scope;
  const words = quote.form === "block" && !quote.isSetting ? wordsToSearch(fragmentOf(quote)) : undefined;
  const head = (words && context.headFor?.({ holders: [words] })) ?? context.head;
  const today = await resolveAt(quote, { origin: "later", snapshot: head }, scope);
  if (!isAnchor(today)) return { ...anchor, doubt: "it has been updated only in part" };
  // An anchor at the head cannot be cached, and a setting is tried again once its file changes.
  return isSettingBlock(quote) ? undefined : today;
}

/** Each three words or signs in a row on one line. */
function phrasesOf(code: string): string[] {
  return code.split("\n").flatMap((line) => {
    const words = line.match(/[\p{L}\w$]+|\S/gu) ?? [];
    return words.slice(2).map((word, i) => `${words[i]} ${words[i + 1]} ${word}`);
  });
}
