import { type DocumentContext, pathAmongCode } from "../baseline/baseline.js";
import type { Citation, SymbolCitation } from "../documents/citation.js";
import { fileName } from "../support/paths.js";
import { resolveKey } from "./keys.js";
import { libraryNames } from "./library-names.js";
import { isTrueAt } from "./paths.js";
import { isDeclaredAsWritten } from "./routes.js";
import { Scope } from "./scope.js";

/**
 * Whether a citation can be bound at the head, with no history read for it. Keys, routes and names in passing are
 * errors only once they have gone, so it does not matter since when the text has had one that is still there.
 */
export async function needsNoPast(citation: Citation, context: DocumentContext): Promise<boolean> {
  const { codebase, head } = context;
  if (citation.kind === "symbol") return !!citation.isIncidental && isNameStillTrue(citation, context);
  if (citation.kind !== "fact" || citation.form === "region") return false;
  if (citation.form === "route") return isDeclaredAsWritten(citation, { codebase, snapshot: head });
  if (libraryNames().keys.test(citation.key)) return true;
  const key = await resolveKey(citation, { origin: "uncommitted", snapshot: head }, new Scope(context));
  return key.kind === "fact" && (!citation.givenDefault || key.value !== undefined);
}

function isNameStillTrue(
  { symbol: { packageName, types, member }, names: [name] }: SymbolCitation,
  context: DocumentContext,
): boolean {
  const { head } = context;
  if (name) return !member && isTrueAt(name, head, pathAmongCode(context));
  // A library's package is the repository's own only in that library.
  const [, library] = packageName?.match(libraryNames().packages) ?? [];
  if (library && !head.named(`${fileName(library.replaceAll(".", "/"))}/`).length) return true;
  const [type, nested] = types;
  const path = `/${packageName ? `${packageName.replaceAll(".", "/")}/` : ""}${type}.java`;
  return !member && !nested && head.named(fileName(path)).some((found) => `/${found}`.endsWith(path));
}
