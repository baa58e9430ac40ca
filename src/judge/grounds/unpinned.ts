import { isTestPath } from "../../code/codebase.js";
import { isBlock } from "../../documents/citation.js";
import type { Document } from "../../documents/document.js";
import { sectionAround } from "../../documents/surroundings.js";
import { stem } from "../../support/paths.js";
import { code } from "../../support/words.js";
import { type CitedCode, citesJava } from "../compare/cited-code.js";
import type { Judging } from "../rule.js";
import type { Finding, Judged, Relation, Verdict } from "../verdict.js";
import { leavesChangeOut } from "./abridged.js";
import { withBearing } from "./bearing.js";
import { copyVerdict } from "./copies.js";
import { foretoldName } from "./foretold.js";
import { givesNewValues, givesOldValue } from "./given-value.js";
import { namesakeVerdict } from "./namesakes.js";
import { doesTheSame, isPointer, pointerBearingOf } from "./pointers.js";
import { gainedOnlyRemarks, listsSameSignatures } from "./remarks.js";
import { reasonToStand } from "./still-true.js";

/** Guides take their examples from tests. Unless the text names the test, it claims nothing about it. */
const isExample = ({ citation, resolution }: Judged, { text, prose }: Document): boolean =>
  "file" in resolution &&
  isTestPath(resolution.file.path) &&
  !(isBlock(citation) ? prose : text.content).includes(stem(resolution.file.path));

/** A quote that its author has altered is an example made after the code, unless its section says whose code it is. */
const isAdapted = ({ citation, resolution }: Judged, document: Document): boolean => {
  if (resolution.kind !== "code" || !resolution.copiedPart) return false;
  const { start, end } = sectionAround(document, citation.start);
  return !document.prose.slice(start, end).includes(stem(resolution.file.path));
};

const isFairExcerpt = (item: CitedCode): boolean =>
  leavesChangeOut(item) || gainedOnlyRemarks(item) || listsSameSignatures(item);

const isStated = ({ relation = "stated", rule }: Finding): boolean =>
  relation === "stated" && rule !== "stale-javadoc";

const isUnshownSignature = ({ rule, edited }: Finding): boolean => rule === "signature-changed" && !!edited;

/** A document without a pin answers only for what it shows or says. */
export async function relateToUnpinned(item: Judged, judging: Judging): Promise<Verdict> {
  const { document } = judging.context;
  const { citation, resolution, verdict } = item;
  const changed = (change: (finding: Finding) => Finding): Verdict => ({
    ...verdict,
    findings: verdict.findings.map((finding) =>
      isUnshownSignature(finding) ? { ...finding, relation: "harmless" } : change(finding),
    ),
  });
  const lowered = (relation: Relation): Verdict =>
    changed((finding) => (isStated(finding) ? { ...finding, relation } : finding));
  const excused = (reason: string, relation: Relation): Verdict =>
    changed((finding) =>
      isStated(finding) ? { ...finding, message: `${finding.message}, but ${reason}`, relation } : finding,
    );
  if (verdict.status === "unresolved") return changed((finding) => finding);

  const isAlarming = verdict.findings.some(isStated);
  const elsewhere =
    isAlarming && ((await copyVerdict(item, judging)) ?? (await namesakeVerdict(item, judging)));
  if (elsewhere) return elsewhere;
  // No finding of a record is an alarm, so none needs an excuse.
  if (document.isRecord) return changed((finding) => finding);
  if (isExample(item, document)) return changed((finding) => ({ ...finding, relation: "harmless" }));
  if (isAdapted(item, document)) return lowered("tolerated");
  const reason = verdict.status === "removed" && (await reasonToStand(item, judging));
  if (reason) return excused(reason, "harmless");
  const foretold = isAlarming && (await foretoldName(item, judging));
  if (foretold)
    return excused(`the text had ${code(foretold)} before the code did, so it planned this`, "tolerated");

  if (resolution.kind === "symbol") {
    return changed((finding) => {
      if (!finding.edited) return finding;
      const isValue =
        finding.rule === "code-changed" &&
        finding.edited.from.kind !== "method" &&
        finding.edited.from.kind !== "constructor";
      if (!isValue) return { ...finding, relation: "harmless" };
      return {
        ...finding,
        relation: givesOldValue(document, citation, finding.edited) ? "stated" : "tolerated",
      };
    });
  }
  if (verdict.status === "changed" && isPointer(item, document)) {
    const bearing = pointerBearingOf(item, document);
    return bearing
      ? changed((finding) => (isStated(finding) ? withBearing(finding, bearing) : finding))
      : lowered("tolerated");
  }
  if (verdict.status === "changed" && citesJava(item) && isFairExcerpt(item)) return lowered("tolerated");
  if (verdict.status === "changed" && citesJava(item) && doesTheSame(item, document))
    return lowered("tolerated");
  if (verdict.status === "changed" && citesJava(item) && givesNewValues(item, document))
    return excused("the text has the new words already", "tolerated");
  return changed((finding) => finding);
}
