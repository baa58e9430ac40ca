import { type Node, signatureOf, titleOf } from "../../java/node.js";
import type { SymbolAnchor } from "../../resolve/anchor.js";
import type { SearchAnchor } from "../../resolve/claim-anchors.js";
import { code } from "../../support/words.js";
import type { Tracker } from "../../track/tracker.js";
import { pairsOf } from "../compare/name.js";
import type { Judging } from "../rule.js";
import { type NodePair, type Verdict, viewOf } from "../verdict.js";
import { findingsOn } from "./findings.js";

/** The declarations that a claim is about, beside what they are at the head. */
export async function subjectPairs(subject: SymbolAnchor, tracker: Tracker): Promise<NodePair[]> {
  const { baseline, file, nodes } = subject;
  if (tracker.head.blobAt(file.path) === file.blob)
    return nodes.map((node) => ({ before: file, after: file, from: node, to: node }));
  return pairsOf(subject, await tracker.track(baseline.snapshot, file, nodes, "names").counterpart());
}

/** Finds what a claim is about. Whether the claim still holds is for the rules to say. */
export async function followSearch(
  { subjects, isImplied }: SearchAnchor,
  { tracker }: Judging,
): Promise<Verdict> {
  const [first] = subjects;
  if (!first) return { status: "fresh", findings: [] };
  for (const subject of subjects) {
    const [pair] = await subjectPairs(subject, tracker);
    if (!pair) continue;
    const { after, to } = pair;
    return {
      status: "fresh",
      head: { path: after.path, ...after.source.linesOf({ start: to.nameAt, end: to.end }) },
      findings: [],
    };
  }
  const [node] = first.nodes as [Node];
  const gone = {
    title: `${code(titleOf(node))}, which was searched for,`,
    view: viewOf(first.file, signatureOf(node)),
  };
  return { status: "removed", findings: isImplied ? [] : findingsOn("gone", gone) };
}
