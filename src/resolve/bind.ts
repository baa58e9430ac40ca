import type { DocumentContext } from "../baseline/baseline.js";
import type { Citation } from "../documents/citation.js";
import { groupBy } from "../support/collections.js";
import type { Resolution } from "./anchor.js";
import { isGround, STAGES, stageOf } from "./binders.js";
import { Scope } from "./scope.js";

export interface Binding {
  citation: Citation;
  resolution: Resolution;
}

export type Resolutions = Map<Citation, Resolution>;

/** Decides at which revisions the citations of one document are looked for. */
export interface Resolver {
  resolve(citation: Citation, scope: Scope): Promise<Resolution>;
  /** Amends what only all resolutions together can tell. */
  revise?(resolutions: Resolutions, scope: Scope): Promise<void>;
}

/** Binds the citations of a document as a whole. The result is in document order. */
export async function bindDocument(
  context: DocumentContext,
  resolver: Resolver,
  scope: Scope = new Scope(context),
): Promise<Binding[]> {
  const { citations } = context.document;
  const resolutions: Resolutions = new Map();
  const bind = async (citation: Citation): Promise<void> => {
    const resolution = await resolver.resolve(citation, scope);
    resolutions.set(citation, resolution);
    if (isGround(citation) && "file" in resolution) scope.add(citation, resolution.file.path);
  };
  const causeOf = (citation: Citation): string | undefined => {
    const resolution = resolutions.get(citation);
    return resolution?.kind === "unresolved" ? resolution.cause : undefined;
  };

  const byStage = groupBy(citations, stageOf);
  for (const stage of STAGES) {
    // What has been bound since may break the ties of the earlier stages.
    if (stage === "bare line") {
      const ties = citations.filter((citation) => causeOf(citation) === "ambiguous");
      for (const citation of ties) await bind(citation);
    }
    for (const citation of byStage.get(stage) ?? []) await bind(citation);
  }
  await resolver.revise?.(resolutions, scope);
  for (const [citation, resolution] of resolutions)
    if (resolution.kind === "unresolved" && resolution.loosely)
      resolutions.set(citation, await resolution.loosely());
  return citations
    .filter((citation) => causeOf(citation) !== "foreign")
    .map((citation) => ({ citation, resolution: resolutions.get(citation) as Resolution }));
}
