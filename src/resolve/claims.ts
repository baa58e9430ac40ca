import type { Baseline } from "../baseline/baseline.js";
import { isJavaPath, isTestPath } from "../code/codebase.js";
import type { Claim, SearchClaim, WatchEntry } from "../documents/claims.js";
import { mainTypeOf } from "../java/outline.js";
import { only } from "../support/collections.js";
import { partsOf, stem } from "../support/paths.js";
import { type Resolution, type SymbolAnchor, unresolved } from "./anchor.js";
import { pathsFor } from "./paths.js";
import type { Scope } from "./scope.js";
import { resolveSymbol, symbolAnchor } from "./symbols.js";

const MOST_IMPLIED_TYPES = 8;

export const resolveClaim = (claim: Claim, baseline: Baseline, scope: Scope): Promise<Resolution> =>
  claim.form === "search" ? resolveSearch(claim, baseline, scope) : resolveWatch(claim, baseline, scope);

async function resolveSearch(claim: SearchClaim, baseline: Baseline, scope: Scope): Promise<Resolution> {
  const named = claim.symbol && (await resolveSymbol(claim.symbol, claim, baseline, scope));
  if (named?.kind === "unresolved") return named;
  const subjects = named ? [named] : await citedTypes(claim, baseline, scope);
  const [first] = subjects;
  if (!first) return unresolved("unfit", "it names nothing, and the document cites no type");
  const why = named ? "it reports a search for this name" : "it names nothing, so the cited types stand in";
  return { kind: "search", baseline, file: first.file, lines: first.lines, subjects, isImplied: !named, why };
}

async function citedTypes(claim: SearchClaim, baseline: Baseline, scope: Scope): Promise<SymbolAnchor[]> {
  const near = scope.filesNear(claim, scope.isPinned ? undefined : scope.sectionAround(claim.start));
  const paths = near.filter((path) => isJavaPath(path) && !isTestPath(path)).slice(0, MOST_IMPLIED_TYPES);
  return (await scope.codebase.filesAt(baseline.snapshot, paths)).flatMap((file) => {
    const type = mainTypeOf(file.source, stem(file.path));
    return type ? symbolAnchor(file, [type], baseline, "") : [];
  });
}

async function resolveWatch(watch: WatchEntry, baseline: Baseline, scope: Scope): Promise<Resolution> {
  const { snapshot } = baseline;
  const parts = partsOf(watch.entry.replaceAll("\\", "/"));
  const written = parts.join("/");
  const isThere = parts.length > 0 && snapshot.hasPath(written);
  const path = isThere
    ? written
    : only(pathsFor({ ...watch, path: written, form: "path" }, snapshot, undefined));
  if (path) return { kind: "path", baseline, path, why: "the document watches this path" };
  return watch.symbol
    ? resolveSymbol(watch.symbol, watch, baseline, scope)
    : unresolved("absent", "it names no single file or folder at its baseline");
}
