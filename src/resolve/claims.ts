import type { Baseline } from "../baseline/baseline.js";
import type { Claim, WatchEntry } from "../documents/claims.js";
import { only } from "../support/collections.js";
import { partsOf } from "../support/paths.js";
import { type Resolution, unresolved } from "./anchor.js";
import { resolveCount } from "./claim-counts.js";
import { pathsFor } from "./paths.js";
import { resolveRecorded } from "./recorded.js";
import type { Scope } from "./scope.js";
import { resolveSymbol } from "./symbols.js";

export function resolveClaim(claim: Claim, baseline: Baseline, scope: Scope): Promise<Resolution> {
  switch (claim.form) {
    case "search":
      return resolveCount(claim, baseline, scope);
    case "recorded":
      return resolveRecorded(claim, baseline, scope.context);
    case "watch":
      return resolveWatch(claim, baseline, scope);
  }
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
