import type { FactAnchor, FactPlace } from "../../resolve/anchor.js";
import { viewOfLines } from "../compare/place.js";
import type { Judging } from "../rule.js";
import type { Verdict } from "../verdict.js";
import { findingsOn } from "./findings.js";

/** A key, route or region that is still there. */
export interface FactComparison {
  anchor: FactAnchor;
  now: FactPlace;
}

/** A fact is not followed through history. It is looked up again, and may stand anywhere. */
export async function followFact(anchor: FactAnchor, { tracker: { head } }: Judging): Promise<Verdict> {
  const { file, lines, title, value, baseline } = anchor;
  const isUntouched = anchor.restsOnOtherFiles
    ? head.root === baseline.snapshot.root
    : head.blobAt(file.path) === file.blob;
  const now: FactPlace | undefined = isUntouched ? { file, lines, value } : await anchor.lookUp(head);
  if (!now) return { status: "removed", findings: findingsOn("gone", { title, view: viewOfLines(anchor) }) };
  if (now.isOutOfSight) return { status: "unresolved", findings: findingsOn("outOfSight", { title }) };
  const findings = findingsOn("fact", { anchor, now });
  const isInPlace = now.file.path === file.path && now.lines.line === lines.line;
  return {
    status: findings.length ? "changed" : isInPlace ? "fresh" : "moved",
    head: { path: now.file.path, ...now.lines },
    findings,
    restsOn: now.restsOn,
  };
}
