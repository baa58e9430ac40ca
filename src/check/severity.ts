import type { DocumentParts } from "../documents/parts.js";
import { pastSectionsOf, statesItsKind } from "../documents/past-sections.js";
import { recordSignOf } from "../documents/records.js";
import { type RuleId, UNVERIFYING } from "../judge/rules/index.js";
import type { Finding, Judged } from "../judge/verdict.js";
import { isAtLeast, type Rule, type Severity } from "../rules/catalog.js";
import { relativePath } from "../support/paths.js";
import { rangeAt } from "../support/range.js";
import { code } from "../support/words.js";
import type { Config } from "./config.js";
import type { DocumentFile } from "./discover.js";
import { laterEditionOf } from "./editions.js";
import type { Examined } from "./stages.js";

// The one place that gives a finding its severity.

export interface Graded {
  finding: Finding;
  severity: Severity;
  /** Absent for a finding of the whole document. */
  owner: Judged | undefined;
}

/** As much of a finding as tells what it means for its document. */
export interface Weighed {
  finding: { rule: string };
  severity: Severity;
}

/** An alarm asks a person to read the text again. Other warnings are chores. */
export const isAlarm = ({ severity, finding }: Weighed): boolean =>
  severity === "error" || (severity === "warning" && finding.rule.endsWith("-changed"));

type TextInPlace = DocumentFile & { document?: DocumentParts };

/** Whether the document's own signs may decide that it, or a part of it, is about the past. */
const mayBeGuessed = ({ document, file }: TextInPlace, config: Config): boolean =>
  !(document && statesItsKind(document)) && !config.isLiving(file);

/** Why a document is a text about the past, if it is one. */
export function recordReasonOf(examined: TextInPlace, config: Config): string | undefined {
  const find = (): string | undefined => findRecordReason(examined, config);
  return examined.document ? examined.document.text.memo.get(config, find) : find();
}

function findRecordReason(examined: TextInPlace, config: Config): string | undefined {
  const { document, file, root } = examined;
  const { mode, resolvedIn } = document?.frontMatter ?? {};
  if (mode === "record") return "it has `drift: record`";
  if (resolvedIn) return "it has `resolvedIn`";
  if (config.isRecord(file)) return "the configuration lists it under `records`";
  if (!document || !mayBeGuessed(examined, config)) return undefined;
  const later = laterEditionOf(examined);
  return later
    ? `its manual has a later edition, ${code(later)}`
    : recordSignOf(document, relativePath(root, file));
}

export const isRecord = (examined: TextInPlace, config: Config): boolean =>
  !!recordReasonOf(examined, config);

/** Why one citation of a living document is about the past, if it is. */
export function pastReasonOf(
  { citation, resolution }: Judged,
  examined: Examined,
  config: Config,
): string | undefined {
  const origin = "baseline" in resolution ? resolution.baseline.origin : undefined;
  if (origin === "permalink") return "it is a permalink";
  if (origin === "parent") return "it fits only the code as it was before its own commit";
  const { document } = examined;
  return document && mayBeGuessed(examined, config)
    ? rangeAt(pastSectionsOf(document), citation.start)?.reason
    : undefined;
}

/** A record asks for nothing, but it must be readable, and a defect that it calls mended must stay so. */
const HOLD_IN_RECORDS: ReadonlySet<string> = new Set<RuleId>(["unreadable-document", "defect-returned"]);

/** A document's findings, each as severe as the text's claim is strong. */
export function grade(examined: Examined, config: Config): Graded[] {
  const all = [
    ...examined.findings.map((finding) => ({ finding, owner: undefined })),
    ...(examined.judged ?? []).flatMap((owner) =>
      owner.verdict.findings.map((finding) => ({ finding, owner })),
    ),
  ];
  const inRecord = all.length > 0 && isRecord(examined, config);
  return all.flatMap(({ finding, owner }): Graded | [] => {
    const rule = config.rules.get(finding.rule) as Rule;
    const isPast =
      (inRecord && !HOLD_IN_RECORDS.has(finding.rule)) ||
      (!!owner && !!pastReasonOf(owner, examined, config));
    // The numbers of a text about the past are not out of date: they are of that time.
    if (rule.isOff || (isPast && finding.rule === "line-moved")) return [];
    if (isPast) return { finding, owner, severity: "notice" };
    const limits = limitsOf(rule, owner, examined);
    const severity = limits.reduce(
      (least, limit) => (isAtLeast(least, limit) ? limit : least),
      severityByRelation(finding, rule, config),
    );
    return { finding, owner, severity };
  });
}

function limitsOf({ unpinned }: Rule, owner: Judged | undefined, { document }: Examined): Severity[] {
  const citation = owner?.citation;
  const isWatched = citation?.kind === "claim" && citation.form === "watch";
  return [
    ...(unpinned && !document?.frontMatter?.pin && !isWatched ? [unpinned] : []),
    // A number that may be no line of Java at all must not fail a build.
    ...(citation?.kind === "line" && citation.doubt ? (["warning"] as const) : []),
  ];
}

function severityByRelation({ relation = "stated" }: Finding, rule: Rule, { isStrict }: Config): Severity {
  switch (relation) {
    case "stated":
    case "bearing":
      return rule.severity;
    case "nearby":
      return rule.otherwise ?? rule.severity;
    case "tolerated":
      return isStrict ? rule.severity : "notice";
    case "harmless":
      return "notice";
  }
}

/** Whether a finding means that the document could not be checked. */
export const leavesUnverified = ({ severity, finding }: Weighed): boolean =>
  severity === "error" && UNVERIFYING.has(finding.rule);
