import type { Baseline } from "../baseline/baseline.js";
import { baselineAt } from "../baseline/candidates.js";
import { earlierVersions, type FormerPin, formerPins, type PinnedVersion } from "../baseline/former-pins.js";
import { Predecessors } from "../baseline/predecessors.js";
import { probeFor } from "../baseline/probes.js";
import { passageProbe, spellingOf } from "../baseline/wording.js";
import type { Citation, LineCitation } from "../documents/citation.js";
import type { Resolution } from "../resolve/anchor.js";
import type { Resolutions } from "../resolve/bind.js";
import { resolveAt } from "../resolve/binders.js";
import type { Scope } from "../resolve/scope.js";
import { cached } from "../support/collections.js";
import { shortId } from "../support/words.js";
import { lineFit } from "./best-baseline.js";
import { isGone, type Replay } from "./replay.js";
import { inPlaceOf, succeed } from "./succession.js";
import { haveSameText } from "./whereabouts.js";

// A pin and the numbers under it must move together. Here one of them was moved by hand, without the other.

export async function reviseByFormerPins(
  resolutions: Resolutions,
  pinned: Baseline,
  scope: Scope,
  replay: Replay,
): Promise<void> {
  const open = [...resolutions].filter(([citation, resolution]) =>
    "baseline" in resolution && resolution.baseline.origin === "permalink"
      ? false
      : citation.kind === "line" || isAbsent(citation, resolution),
  );
  const versions: PinnedVersion[] = [];
  if (open.length) for await (const version of earlierVersions(scope.context)) versions.push(version);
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

/** The numbers that were edited while the pin stayed. */
class Renumberings {
  readonly #edits: PinnedVersion[];
  readonly #pairings = new Map<PinnedVersion, Predecessors | undefined>();

  constructor(
    versions: PinnedVersion[],
    readonly pinned: Baseline,
    readonly scope: Scope,
  ) {
    const end = versions.findIndex(({ pin }) => pin !== scope.document.frontMatter?.pin?.value);
    this.#edits = end < 0 ? versions : versions.slice(0, end);
  }

  /** What a number cited at the pin, if it has since been made to follow that code. */
  async anchorOf(current: LineCitation): Promise<Resolution | undefined> {
    const { pinned, scope } = this;
    const [first, ...later] = this.#spellingsOf(current);
    if (!first || !later.length) return undefined;
    let past = { citation: first.citation, resolution: await resolveAt(first.citation, pinned, scope) };
    for (const { citation, commit } of later) {
      const written = await baselineAt(scope.context, commit, "history");
      const own = await resolveAt(citation, written, scope);
      const inherited = await succeed(past, { citation, resolution: own }, written, scope);
      const isCorrection = inherited === own || ("doubt" in inherited && !!inherited.doubt);
      past = { citation, resolution: isCorrection ? await resolveAt(citation, pinned, scope) : inherited };
    }
    return past.resolution;
  }

  /** Oldest first, each with the commit that wrote it. */
  #spellingsOf(current: LineCitation): { citation: Citation; commit: string | undefined }[] {
    const spellings: { citation: Citation; commit: string | undefined }[] = [
      { citation: current, commit: undefined },
    ];
    let [citation, document]: [Citation, Scope["document"]] = [current, this.scope.document];
    for (const edit of this.#edits) {
      const earlier = edit.version.document;
      const replaced: Citation | undefined = cached(
        this.#pairings,
        edit,
        () => earlier && new Predecessors(document, earlier),
      )?.of(citation);
      if (!earlier || !replaced) break;
      if (spellingOf(replaced, earlier) !== spellingOf(citation, document)) {
        (spellings[0] as { commit: string | undefined }).commit = edit.replacedBy;
        spellings.unshift({ citation: inPlaceOf(current, replaced), commit: undefined });
      }
      [citation, document] = [replaced, earlier];
    }
    return spellings;
  }
}
