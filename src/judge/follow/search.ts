import { type Node, signatureOf, titleOf } from "../../java/node.js";
import type { SymbolAnchor } from "../../resolve/anchor.js";
import type { SearchAnchor } from "../../resolve/claim-anchors.js";
import { code } from "../../support/words.js";
import type { Tracker } from "../../track/tracker.js";
import { pairsOf } from "../compare/name.js";
import type { Judging } from "../rule.js";
import { type NodePair, type Verdict, viewOf } from "../verdict.js";
import { findingsOn } from "./findings.js";

/** The declaration that a claim is about, beside what it is at the head. */
export async function subjectPair(subject: SymbolAnchor, tracker: Tracker): Promise<NodePair | undefined> {
  const tracked = tracker.track(subject.baseline.snapshot, subject.file, subject.nodes, "names");
  return pairsOf(subject, await tracked.counterpart())[0];
}

/** Finds what a claim is about. Whether the claim still holds is for the rules to say. */
export async function followSearch(
  { subjects, isImplied, baseline, file, lines }: SearchAnchor,
  { tracker }: Judging,
): Promise<Verdict> {
  if (baseline.snapshot.root === tracker.head.root)
    return { status: "fresh", head: { path: file.path, ...lines }, findings: [] };
  for (const subject of subjects) {
    const pair = await subjectPair(subject, tracker);
    if (!pair) continue;
    const { after, to } = pair;
    return {
      status: "fresh",
      head: { path: after.path, ...after.source.linesOf({ start: to.nameAt, end: to.end }) },
      findings: [],
    };
  }
  const [node] = (subjects[0]?.nodes ?? []) as [Node];
  const gone = {
    title: `${code(titleOf(node))}, which was searched for,`,
    view: viewOf(file, signatureOf(node)),
  };
  return { status: "removed", findings: isImplied ? [] : findingsOn("gone", gone) };
}
