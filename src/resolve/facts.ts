import type { Baseline } from "../baseline/baseline.js";
import type { CodeFile } from "../code/codebase.js";
import type { FactCitation, RegionCitation } from "../documents/facts.js";
import { hasRegion } from "../documents/regions.js";
import type { Snapshot } from "../git/snapshot.js";
import { fileName } from "../support/paths.js";
import { code } from "../support/words.js";
import { type FactPlace, type Resolution, unresolved } from "./anchor.js";
import { resolveKey } from "./keys.js";
import { pathsFor } from "./paths.js";
import { resolveRoute } from "./routes.js";
import type { Scope } from "./scope.js";

export function resolveFact(citation: FactCitation, baseline: Baseline, scope: Scope): Promise<Resolution> {
  switch (citation.form) {
    case "key":
      return resolveKey(citation, baseline, scope);
    case "route":
      return resolveRoute(citation, baseline, scope);
    case "region":
      return resolveRegion(citation, baseline, scope);
  }
}

async function resolveRegion(
  citation: RegionCitation,
  baseline: Baseline,
  scope: Scope,
): Promise<Resolution> {
  const { region } = citation;
  const { codebase, documentPath } = scope;
  const filesAt = (snapshot: Snapshot): Promise<CodeFile[]> =>
    codebase.filesAt(snapshot, pathsFor(region.file, snapshot, documentPath));
  const holders = (await filesAt(baseline.snapshot)).filter(({ source }) => hasRegion(source.text, region));
  const title = `the region ${code(region.name)} of ${fileName(region.file.path)}`;
  if (!holders.length) return unresolved("absent", `${title} is not there at its baseline`);
  const file = scope.choose(holders, citation);
  if ("kind" in file) return file;
  const placeIn = (holder: CodeFile): FactPlace => {
    const line =
      holder.source.text.split("\n").findIndex((row) => row.includes(region.name) && hasRegion(row, region)) +
        1 || 1;
    return { file: holder, lines: { line, endLine: line } };
  };
  const place = placeIn(file);
  return {
    kind: "fact",
    baseline,
    ...place,
    why: "the file marks this region",
    title,
    words: [],
    async lookUp(snapshot) {
      const inPlace = await codebase.fileAt(snapshot, file.path);
      const files = inPlace ? [inPlace] : await filesAt(snapshot);
      // That the whole file has gone is said by the citation of its path.
      if (!files.length) return place;
      const holder = files.find(({ source }) => hasRegion(source.text, region));
      return holder && placeIn(holder);
    },
  };
}
