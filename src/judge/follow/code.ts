import type { CodeFile } from "../../code/codebase.js";
import type { CodeAnchor } from "../../resolve/anchor.js";
import { matchFragment } from "../../resolve/match.js";
import type { Rules } from "../../rules/catalog.js";
import type { Counterpart } from "../../track/counterpart.js";
import { evidentFile } from "../../track/files.js";
import type { Certainty, TrackedCode } from "../../track/tracked-code.js";
import type { Tracker } from "../../track/tracker.js";
import { compareCode } from "../compare/code.js";
import { intactVerdict } from "../compare/intact.js";
import { citedView, placeAt } from "../compare/place.js";
import { ownRuleFindings } from "../compare/queries.js";
import { selectionOf } from "../compare/selection.js";
import type { Judging } from "../rule.js";
import { unreadableVerdict } from "../rules/unreadable-code.js";
import type { Verdict } from "../verdict.js";
import { findingsOn } from "./findings.js";
import { portedFile } from "./ported.js";

export const trackCode = (anchor: CodeAnchor, tracker: Tracker, certainty?: Certainty): TrackedCode =>
  tracker.track(
    anchor.baseline.snapshot,
    anchor.file,
    selectionOf(anchor).nodes,
    anchor.comments.length ? "javadoc" : "code",
    certainty,
  );

/** What became of the code and comments that a quote or a line number cites. */
export async function followCode(anchor: CodeAnchor, { context, tracker, rules }: Judging): Promise<Verdict> {
  const { file, lines, baseline } = anchor;
  const { codebase, head } = tracker;
  if (head.blobAt(file.path) === file.blob)
    return { status: "fresh", head: { path: file.path, ...lines }, findings: [] };

  const now = await evidentFile({ codebase, from: baseline.snapshot, to: head }, file);
  const intact = now && intactVerdict(anchor, now);
  if (intact) return intact;

  const successor = now ? undefined : portedFile(anchor, head);
  // A record raises no alarm. A likely match will do for it, and so will the rules that do not look around the code.
  const [certainty, lastRule] = context.document.isRecord ? (["likely", "code-changed"] as const) : [];
  const verdict = successor
    ? goneVerdict(anchor, successor)
    : codeVerdict(anchor, await trackCode(anchor, tracker, certainty).counterpart(), rules, lastRule);
  const copy = verdict.status === "removed" && now ? otherCopy(anchor, now) : undefined;
  return copy ?? (await unreadableVerdict(anchor, verdict, tracker)) ?? verdict;
}

/** A quote that stood twice in its file is true while either copy stands. */
function otherCopy({ repeated }: CodeAnchor, { path, source }: CodeFile): Verdict | undefined {
  const copy = repeated && matchFragment(repeated, source);
  return copy && { status: "moved", head: { path, ...copy.lines }, findings: [] };
}

const goneVerdict = (anchor: CodeAnchor, portedTo?: string): Verdict => ({
  status: "removed",
  findings: findingsOn("gone", { title: "the cited code", view: citedView(anchor), portedTo }),
});

/** The verdict against one version of the code: the head's, or one on the way. */
export function codeVerdict(
  anchor: CodeAnchor,
  counterpart: Counterpart | undefined,
  rules: Rules,
  lastRule?: string,
): Verdict {
  if (!counterpart) return goneVerdict(anchor);
  const { file } = counterpart;
  const comparison = compareCode(anchor, counterpart);
  const { stated, comments, characters, changed, isStatedSame } = comparison;

  const copy = isStatedSame ? undefined : otherCopy(anchor, file);
  if (copy) return copy;

  if (!characters) {
    const [first] = comments;
    const isJavadocDeleted =
      !anchor.runs.length && first?.cited.comment.isDoc && counterpart.nodes.has(first.owner);
    return isJavadocDeleted
      ? { status: "removed", findings: findingsOn("code", comparison) }
      : goneVerdict(anchor);
  }
  const own = anchor.runs.length ? ownRuleFindings(rules, comparison.compared, changed.length > 0) : [];
  const { head, status } = placeAt(anchor, file, characters);
  return {
    status: changed.length || comments.some(({ isSame }) => !isSame) ? "changed" : status,
    head,
    findings: findingsOn("code", comparison, own, lastRule),
    images: { file, runs: stated, comments: comments.map((image) => image.characters) },
  };
}
