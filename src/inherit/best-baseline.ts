import type { Candidates } from "../baseline/baseline.js";
import type { Citation, LineCitation } from "../documents/citation.js";
import { isAnchor, type Resolution } from "../resolve/anchor.js";
import { keepsFirstBaseline, resolveAt } from "../resolve/binders.js";
import { fitOf } from "../resolve/fit.js";
import type { Scope } from "../resolve/scope.js";

/** Binds a citation at the one of its candidate baselines that the text fits. */
export async function resolveAtBest(
  citation: Citation,
  { first, parent, later, moves = [] }: Candidates,
  scope: Scope,
): Promise<Resolution> {
  const resolution = await resolveAt(citation, first, scope);
  const isSettled = isAnchor(resolution)
    ? citation.kind !== "line"
    : resolution.kind === "unresolved" && resolution.cause === "ambiguous";
  if (isSettled) return resolution;
  const isAbsent = resolution.kind === "unresolved" && resolution.cause === "absent";
  const builtAt = async (edits: Candidates["later"]): Promise<Resolution> => {
    for (const edit of isAbsent ? edits : []) {
      const baseline = await edit();
      const built = baseline && (await resolveAt(citation, baseline, scope));
      if (built && isAnchor(built)) return built;
    }
    return resolution;
  };
  if (keepsFirstBaseline(citation)) return builtAt(moves);

  // A document is often committed with the change that it describes, and then its text is about the parent.
  const before = await parent?.();
  const isUntouched =
    "file" in resolution && before?.snapshot.blobAt(resolution.file.path) === resolution.file.blob;
  if (before && !isUntouched) {
    const earlier = await resolveAt(citation, before, scope);
    const isBetter =
      citation.kind === "line"
        ? lineFit(citation, earlier, scope) > lineFit(citation, resolution, scope)
        : isAnchor(earlier);
    if (isBetter) return earlier;
  }
  // A plan names what is built later.
  return builtAt([...moves, ...later]);
}

/** How well the names and quotes beside a number bear out the lines that it was bound to. */
export function lineFit(citation: LineCitation, resolution: Resolution, scope: Scope): number {
  return resolution.kind === "code" ? fitOf(citation, resolution.file, scope.document).score : -1;
}
