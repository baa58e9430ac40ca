import type { Baselines } from "../baseline/candidates.js";
import { type Citation, isNumbered, type NumberedQuote, statedLine } from "../documents/citation.js";
import type { CodeAnchor, Resolution } from "../resolve/anchor.js";
import type { Resolutions } from "../resolve/bind.js";
import { anchorLines } from "../resolve/cited-lines.js";
import type { Scope } from "../resolve/scope.js";
import { groupBy, unique } from "../support/collections.js";
import { whereaboutsOf } from "./whereabouts.js";

/** Binds the numbers that were already out of date when they were committed, so that they are reported as moved. */
export async function noteOutdatedNumbers(
  resolutions: Resolutions,
  eras: Baselines["eras"],
  scope: Scope,
): Promise<void> {
  const atParent = [...resolutions].filter(
    (entry): entry is [Citation, CodeAnchor] =>
      entry[1].kind === "code" && entry[1].baseline.origin === "parent",
  );
  const isOnlyMoved = async ([citation, anchor]: [Citation, CodeAnchor]): Promise<boolean> => {
    const era = eras.get(citation)?.at(-1);
    const file =
      typeof era === "object" &&
      (await scope.codebase.fileAt(era.candidates.first.snapshot, anchor.file.path));
    return statedLine(citation) !== undefined && !!file && whereaboutsOf(anchor, file).isIntact;
  };
  // If the commit changed any of the code, the text tells how things were before it, and so do its numbers.
  for (const together of groupBy(atParent, ([, { baseline }]) => baseline.snapshot).values()) {
    if (!(await Promise.all(together.map(isOnlyMoved))).every(Boolean)) continue;
    for (const [citation, anchor] of together)
      resolutions.set(citation, { ...anchor, baseline: { ...anchor.baseline, origin: "outdated" } });
  }
  const excerpts = unique([...resolutions.keys()].filter(isNumbered).map(({ excerpt }) => excerpt));
  for (const excerpt of excerpts) bindShiftedRows(excerpt, resolutions);
}

/** If every row of an excerpt is off by as many lines, there is no doubt where they are. */
function bindShiftedRows(excerpt: NumberedQuote[], resolutions: Resolutions): void {
  const wrong = excerpt.flatMap((row) => {
    const resolution = resolutions.get(row) as Resolution;
    return resolution.kind === "wrong" ? { row, ...resolution } : [];
  });
  const [shift, ...others] = unique(wrong.map(({ row, lines }) => lines.line - row.number.value));
  if (!shift || others.length) return;
  for (const { row, file, lines, baseline, why } of wrong)
    resolutions.set(row, anchorLines(file, lines, baseline, why, true));
}
