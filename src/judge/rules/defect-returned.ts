import { obtainRevision } from "../../baseline/pin.js";
import type { Snapshot } from "../../git/snapshot.js";
import { isAnchor, startOf } from "../../resolve/anchor.js";
import { best } from "../../support/collections.js";
import { shortId } from "../../support/words.js";
import { Tracker } from "../../track/tracker.js";
import { viewOfLines } from "../compare/place.js";
import { judgeCitations } from "../judge.js";
import type { Judging, RuleModule } from "../rule.js";
import type { Finding, Judged } from "../verdict.js";

/** How far a finding takes the code from what the text describes. 0 is not at all. */
function distanceOf({ rule, relation = "stated" }: Finding): number {
  if (!/-(changed|removed)$/.test(rule)) return 0;
  return { stated: 2, bearing: 2, nearby: 1, tolerated: 0, harmless: 0 }[relation];
}

const distance = ({ verdict }: Judged): number => Math.max(0, ...verdict.findings.map(distanceOf));

function judgedAt(
  head: Snapshot,
  bindings: readonly Judged[],
  { context, rules }: Judging,
): Promise<Judged[]> {
  const anchors = bindings.map(({ resolution }) => resolution).filter(isAnchor);
  const tracker = new Tracker(context.codebase, head, anchors.map(startOf));
  return judgeCitations(bindings, { context: { ...context, head }, tracker, rules }, "defect-returned");
}

/** A resolved document describes a defect that `resolvedIn` mended. It is back once what that commit changed is as the text has it. */
export const defectReturned: RuleModule = {
  async onCitations(judged, judging) {
    const { document, codebase, head } = judging.context;
    const { repository } = codebase;
    const written = document.frontMatter?.resolvedIn;
    const mend = written && (await obtainRevision(repository, written));
    if (!mend || (await repository.snapshot(mend)).root === head.root) return [];
    // A branch that does not have the mend yet has not lost it.
    if (!repository.remote.isShallow && (await repository.commonAncestor([mend, head.commit])) !== mend)
      return [];

    const mended = await judgedAt(await repository.snapshot(mend), judged, judging);
    const [parent] = (await repository.commit(mend)).parents;
    const earlier =
      parent && (await repository.lookUp(parent))
        ? await judgedAt(await repository.snapshot(parent), judged, judging)
        : [];
    const places = judged.map((now, i) => ({
      now,
      atMend: distance(mended[i] as Judged),
      before: earlier[i] ? distance(earlier[i]) : 0,
    }));
    // A mark that was set by hand may name a later commit than the mend, and then all that had changed by then counts.
    const own = places.filter(({ atMend, before }) => atMend > before);
    const changed = best(own.length ? own : places.filter(({ atMend }) => atMend), ({ atMend }) => atMend);
    const [first] = changed;
    if (!first || !changed.every(({ now, atMend }) => distance(now) < atMend && now.verdict.head)) return [];

    const { now: owner } = first;
    const file = owner.verdict.head && (await codebase.fileAt(head, owner.verdict.head.path));
    return [
      {
        owner,
        message: `the code is again as this document describes it, though ${shortId(mend)} had mended it`,
        after: file && owner.verdict.head && viewOfLines({ file, lines: owner.verdict.head }),
        state: "",
        trace: { kind: "return", mend: await repository.snapshot(mend), path: file?.path ?? "" },
      },
    ];
  },
};
