import type { Document } from "../../documents/document.js";
import type { RuleModule } from "../rule.js";
import { codeChanged } from "./code-changed.js";
import { codeRemoved } from "./code-removed.js";
import { conditionChanged } from "./condition-changed.js";
import { defectReturned } from "./defect-returned.js";
import { dependencyChanged } from "./dependency-changed.js";
import { guardChanged } from "./guard-changed.js";
import { javadocChanged } from "./javadoc-changed.js";
import { lineMoved } from "./line-moved.js";
import { listingChanged } from "./listing-changed.js";
import { memberChanged } from "./member-changed.js";
import { missingEvidence } from "./missing-evidence.js";
import { nothingChecked } from "./nothing-checked.js";
import { orderChanged } from "./order-changed.js";
import { referencesChanged } from "./references-changed.js";
import { revisionSubstituted } from "./revision-substituted.js";
import { searchChanged } from "./search-changed.js";
import { signatureChanged } from "./signature-changed.js";
import { staleEvidence } from "./stale-evidence.js";
import { staleJavadoc } from "./stale-javadoc.js";
import { subjectChanged } from "./subject-changed.js";
import { symbolRenamed } from "./symbol-renamed.js";
import { unclosedFence } from "./unclosed-fence.js";
import { unknownRevision } from "./unknown-revision.js";
import { unreadableCode } from "./unreadable-code.js";
import { unreadableDocument } from "./unreadable-document.js";
import { wrongAtBaseline } from "./wrong-at-baseline.js";

/** The built-in rules in the order in which they run: a narrow rule comes before those that report the rest. */
const MODULES = {
  "unreadable-document": unreadableDocument,
  "unknown-revision": unknownRevision,
  "unreadable-code": unreadableCode,
  "unclosed-fence": unclosedFence,
  "revision-substituted": revisionSubstituted,
  "missing-evidence": missingEvidence,
  "nothing-checked": nothingChecked,
  "wrong-at-baseline": wrongAtBaseline,
  "code-removed": codeRemoved,
  "symbol-renamed": symbolRenamed,
  "condition-changed": conditionChanged,
  "signature-changed": signatureChanged,
  "javadoc-changed": javadocChanged,
  "code-changed": codeChanged,
  "guard-changed": guardChanged,
  "subject-changed": subjectChanged,
  "member-changed": memberChanged,
  "stale-javadoc": staleJavadoc,
  "order-changed": orderChanged,
  "listing-changed": listingChanged,
  "references-changed": referencesChanged,
  "dependency-changed": dependencyChanged,
  "defect-returned": defectReturned,
  "search-changed": searchChanged,
  "stale-evidence": staleEvidence,
  "line-moved": lineMoved,
};

export type RuleId = keyof typeof MODULES;

export const RULE_MODULES = Object.entries(MODULES) as [RuleId, RuleModule][];

/** The rules that mean "could not check". */
export const UNVERIFYING: ReadonlySet<string> = new Set(
  RULE_MODULES.filter(([, { leavesUnverified }]) => leavesUnverified).map(([id]) => id),
);

const FOR_RECORDS = RULE_MODULES.filter(([, { looksAround }]) => !looksAround);

export const modulesFor = ({ isRecord }: Document): [RuleId, RuleModule][] =>
  isRecord ? FOR_RECORDS : RULE_MODULES;
