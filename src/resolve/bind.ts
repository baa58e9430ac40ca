import type { Candidates, DocumentContext } from "../baseline/baseline.js";
import type { Baselines } from "../baseline/candidates.js";
import { type Citation, isNumbered, type LineCitation } from "../documents/citation.js";
import { groupBy } from "../support/collections.js";
import { isAnchor, type Resolution, unresolved } from "./anchor.js";
import { resolveAt, STAGES, stageOf } from "./binders.js";
import { reopenVote } from "./excerpts.js";
import { fitOf } from "./fit.js";
import { heldAtEarlierPin } from "./moved-pin.js";
import { Scope } from "./scope.js";

export interface Binding {
  citation: Citation;
  resolution: Resolution;
}

/** Binds the citations of a document as a whole. The result is in document order. */
export async function bindDocument(context: DocumentContext, baselines: Baselines): Promise<Binding[]> {
  const scope = new Scope(context);
  const { citations } = context.document;
  const resolutions = new Map<Citation, Resolution>();
  const bind = async (citation: Citation): Promise<void> => {
    const candidates = baselines.candidates.get(citation) ?? "it has no baseline";
    const resolution =
      typeof candidates === "string"
        ? unresolved("unfit", candidates)
        : await resolveAtBest(citation, candidates, scope);
    resolutions.set(citation, resolution);
    // A guess must not become the ground for further guesses.
    const isGround = stageOf(citation) !== "bare name" && citation.kind !== "claim";
    if (isGround && "file" in resolution) scope.add(citation, resolution.file.path);
  };
  const causeOf = (citation: Citation): string | undefined => {
    const resolution = resolutions.get(citation);
    return resolution?.kind === "unresolved" ? resolution.cause : undefined;
  };

  const byStage = groupBy(citations, stageOf);
  for (const stage of STAGES) {
    if (stage === "bare line") {
      const ties = citations.filter((citation) => causeOf(citation) === "ambiguous");
      ties.filter(isNumbered).forEach(reopenVote);
      for (const citation of ties) await bind(citation);
    }
    for (const citation of byStage.get(stage) ?? []) await bind(citation);
  }
  for (const citation of scope.isPinned ? citations : []) {
    if (citation.kind !== "quote" || causeOf(citation) !== "absent") continue;
    const wrong = await heldAtEarlierPin(citation, scope, (baseline) => resolveAt(citation, baseline, scope));
    if (wrong) resolutions.set(citation, wrong);
  }
  return citations
    .filter((citation) => causeOf(citation) !== "foreign")
    .map((citation) => ({ citation, resolution: resolutions.get(citation) as Resolution }));
}

async function resolveAtBest(
  citation: Citation,
  { first, parent, later }: Candidates,
  scope: Scope,
): Promise<Resolution> {
  const resolution = await resolveAt(citation, first, scope);
  const isSettled = isAnchor(resolution)
    ? citation.kind !== "line"
    : resolution.kind === "unresolved" && resolution.cause === "ambiguous";
  // What little a bare name or a code span says is too little to choose another baseline by.
  if (isSettled || stageOf(citation) === "bare name" || stageOf(citation) === "inline") return resolution;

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
  for (const edit of resolution.kind === "unresolved" && resolution.cause === "absent" ? later : []) {
    const baseline = await edit();
    const built = baseline && (await resolveAt(citation, baseline, scope));
    if (built && isAnchor(built)) return built;
  }
  return resolution;
}

function lineFit(citation: LineCitation, resolution: Resolution, scope: Scope): number {
  if (resolution.kind !== "code") return -1;
  return fitOf(citation, resolution.file, scope.document).score;
}
