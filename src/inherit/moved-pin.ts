import type { Baseline } from "../baseline/baseline.js";
import { earlierVersions, type FormerPin, formerPins } from "../baseline/former-pins.js";
import { isHosted } from "../baseline/permalinks.js";
import { probeFor } from "../baseline/probes.js";
import { passageProbe } from "../baseline/wording.js";
import type { Citation, LineCitation } from "../documents/citation.js";
import type { Resolution } from "../resolve/anchor.js";
import type { Resolutions } from "../resolve/bind.js";
import { resolveAt } from "../resolve/binders.js";
import type { Scope } from "../resolve/scope.js";
import { shortId } from "../support/words.js";
import { lineFit } from "./best-baseline.js";
import { Renumberings } from "./renumberings.js";
import { isGone, type Replay } from "./replay.js";
import { haveSameText } from "./whereabouts.js";

// A pin and the numbers under it must move together. Here one of them was moved by hand, without the other.

export async function reviseByFormerPins(
  resolutions: Resolutions,
  pinned: Baseline,
  scope: Scope,
  replay: Replay,
): Promise<void> {
  const open = [...resolutions].filter(
    ([citation, resolution]) =>
      !isHosted(citation) && (citation.kind === "line" || isAbsent(citation, resolution)),
  );
  const versions = open.length ? await earlierVersions(scope.context) : [];
  if (!versions.length) return;
  const formers = await formerPins(scope.context, versions);
  const renumberings = new Renumberings(versions, pinned, scope);
  for (const [citation, resolution] of open) {
    const kept = formersWith(citation, formers, scope);
    const revised =
      citation.kind === "line"
        ? ((await renumberings.anchorOf(citation)) ??
          (await leftBehind(citation, resolution, kept, pinned, scope, replay)))
        : await heldEarlier(citation, kept, pinned, scope, replay);
    if (revised) resolutions.set(citation, revised);
  }
}

const isAbsent = ({ kind }: Citation, resolution: Resolution): boolean =>
  (kind === "quote" || kind === "symbol") &&
  resolution.kind === "unresolved" &&
  resolution.cause === "absent";

/** The pins under which a citation stood as it does now. To reword the sentence of a name or number is to have read it. */
function formersWith(citation: Citation, formers: FormerPin[], { document }: Scope): FormerPin[] {
  if (!formers.length) return [];
  const probes = [probeFor(citation, document.text)];
  if (citation.kind !== "quote") probes.push(passageProbe(citation, document));
  const end = formers.findIndex(({ version }) => !probes.every((probe) => probe(version)));
  return end < 0 ? formers : formers.slice(0, end);
}

/** What does not resolve is taken for an example, unless it held at a pin that the document had before. */
async function heldEarlier(
  citation: Citation,
  formers: FormerPin[],
  pinned: Baseline,
  scope: Scope,
  replay: Replay,
): Promise<Resolution | undefined> {
  for (const { baseline } of formers) {
    const then = await resolveAt(citation, baseline, scope);
    if (then.kind === "symbol") {
      const { verdict } = await replay({ citation, resolution: then }, pinned.snapshot);
      return isGone(verdict) ? then : undefined;
    }
    if (then.kind === "code")
      return {
        kind: "wrong",
        baseline,
        file: then.file,
        lines: then.lines,
        why: `the pin was moved from ${shortId(baseline.snapshot.commit)}, where this quote held, to a commit where it does not`,
      };
  }
  return undefined;
}

/** The anchor at an earlier pin, if the number stayed while its code went away or elsewhere. */
async function leftBehind(
  citation: LineCitation,
  own: Resolution,
  formers: FormerPin[],
  pinned: Baseline,
  scope: Scope,
  replay: Replay,
): Promise<Resolution | undefined> {
  let [later, laterPin] = [own, pinned];
  for (const { baseline } of formers) {
    const then = await resolveAt(citation, baseline, scope);
    if (then.kind !== "code") return undefined;
    if (later.kind !== "code" || !haveSameText(then, later)) {
      // A pin may be corrected, too. Then the names beside the number fit the new one better.
      if (lineFit(citation, own, scope) > lineFit(citation, then, scope)) return undefined;
      const { verdict } = await replay({ citation, resolution: then }, laterPin.snapshot);
      if (verdict.status === "removed") return then;
      if (verdict.head && verdict.head.line !== citation.line)
        return {
          ...then,
          doubt: `the pin was moved from ${shortId(baseline.snapshot.commit)}, and this number was not`,
        };
    }
    [later, laterPin] = [then, baseline];
  }
  return undefined;
}
