import type { Baseline } from "../baseline/baseline.js";
import { isTestPath } from "../code/codebase.js";
import type { SymbolCitation, SymbolName } from "../documents/citation.js";
import type { Snapshot } from "../git/snapshot.js";
import { stem } from "../support/paths.js";
import { type Resolution, type SymbolAnchor, type Unresolved, unresolved } from "./anchor.js";
import { resolveDistinctive } from "./bare-names.js";
import { isTrueAt } from "./paths.js";
import type { Scope } from "./scope.js";
import { resolveFile, resolveSymbol } from "./symbols.js";

const NO_NAME = unresolved("foreign", "it is no name of this repository's code");

/** A name that is not marked as code. Most such words name nothing here, and are no citations. */
export async function resolveIncidental(
  citation: SymbolCitation,
  baseline: Baseline,
  scope: Scope,
): Promise<Resolution> {
  const resolution = await resolveStrictly(citation, baseline, scope);
  return resolution.kind === "symbol" && !resolution.isGenerated
    ? { ...resolution, isIncidental: true }
    : NO_NAME;
}

/** Nothing is guessed here, and a type is looked for only in a file of its name, so that a mere word costs no search. */
async function resolveStrictly(
  citation: SymbolCitation,
  baseline: Baseline,
  scope: Scope,
): Promise<SymbolAnchor | Unresolved> {
  const { snapshot } = baseline;
  const { documentPath } = scope;
  const {
    symbol,
    names: [name],
  } = citation;
  if (name) {
    const isTrue = [snapshot, scope.context.head].some((revision) => isTrueAt(name, revision, documentPath));
    return isTrue ? resolveFile(name, symbol, citation, baseline, scope) : NO_NAME;
  }
  const [outer] = symbol.types;
  if (!outer) return resolveDistinctive(symbol, baseline, scope);
  if (isPluralOfType(symbol, snapshot)) return NO_NAME;
  const paths = snapshot.named(`${outer}.java`);
  const isDeclared = symbol.packageName
    ? paths.some((path) => `/${path}`.endsWith(`/${symbol.packageName?.replaceAll(".", "/")}/${outer}.java`))
    : paths.length === 1 && paths.every((path) => !isTestPath(path) || /(?:Tests?|IT)$/.test(stem(path)));
  return isDeclared ? resolveSymbol(symbol, citation, baseline, scope) : NO_NAME;
}

/** "All CashTills are locked" is about `CashTill`, even if some class is called `CashTills`. */
const isPluralOfType = (
  { packageName, types: [name = ""], member }: SymbolName,
  snapshot: Snapshot,
): boolean =>
  !packageName && !member && name.endsWith("s") && snapshot.named(`${name.slice(0, -1)}.java`).length > 0;
