import type { Era } from "../baseline/baseline.js";
import type { Baselines } from "../baseline/candidates.js";
import type { Citation } from "../documents/citation.js";
import { type Resolution, unresolved } from "../resolve/anchor.js";
import type { Resolver } from "../resolve/bind.js";
import type { Scope } from "../resolve/scope.js";
import { afterAcceptance } from "./acceptance.js";
import { resolveAtBest } from "./best-baseline.js";
import { followListings } from "./listings.js";
import { reviseByFormerPins } from "./moved-pin.js";
import { noteOutdatedNumbers } from "./outdated.js";
import type { Replay } from "./replay.js";
import { inPlaceOf, succeed } from "./succession.js";

/** Binds each citation with regard to its past: the spellings that it replaced, the reviews, and the earlier pins. */
export function resolverFor({ stated, eras }: Baselines, replay: Replay): Resolver {
  return {
    async resolve(citation, scope) {
      const own = eras.get(citation) ?? "it has no baseline";
      return typeof own === "string"
        ? unresolved("unfit", own)
        : resolveThrough(own, citation, scope, replay);
    },
    async revise(resolutions, scope) {
      if (stated && scope.isPinned) await reviseByFormerPins(resolutions, stated, scope, replay);
      if (stated) return;
      await noteOutdatedNumbers(resolutions, eras, scope);
      await followListings(resolutions, scope);
    },
  };
}

/** Binds the oldest spelling, and hands its anchor down from each spelling to the next. */
async function resolveThrough(
  eras: Era[],
  current: Citation,
  scope: Scope,
  replay: Replay,
): Promise<Resolution> {
  let past: { citation: Citation; resolution: Resolution } | undefined;
  for (const { candidates, acceptances, ...era } of eras) {
    const citation = inPlaceOf(current, era.citation);
    const own = { citation, resolution: await resolveAtBest(citation, candidates, scope) };
    let resolution = past ? await succeed(past, own, candidates.first, scope) : own.resolution;
    for (const acceptance of acceptances)
      resolution = await afterAcceptance({ citation, resolution }, acceptance, scope, replay);
    past = { citation, resolution };
  }
  return past?.resolution as Resolution;
}
