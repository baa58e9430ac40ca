import type { Document } from "../documents/document.js";
import { causeOf } from "../judge/causes.js";
import { describesDefect } from "../judge/grounds/phrases.js";
import type { RuleId } from "../judge/rules/index.js";
import type { Finding, Verdict } from "../judge/verdict.js";
import type { DocumentReport } from "../report/schema.js";
import { mapInTurns } from "../support/batch.js";
import { best, groupBy } from "../support/collections.js";
import type { Config } from "./config.js";
import type { OnProgress } from "./options.js";
import { type Graded, grade, isAlarm, leavesUnverified, recordReasonOf, type Weighed } from "./severity.js";
import type { Examined } from "./stages.js";
import type { Workspace } from "./workspace.js";

export interface AssessedFinding extends Graded {
  /** It was already there before the change under test. */
  isPreexisting: boolean;
  /** The commit that caused it. */
  commit: string | undefined;
}

/** All that a report says about a document. */
export interface Assessed {
  examined: Examined;
  status: DocumentReport["status"];
  findings: AssessedFinding[];
  /** Why it is taken for a text about the past. */
  recordReason: string | undefined;
  /** The commit behind most of its worst alarms. */
  mainCause: string | undefined;
  /** The same, if the document describes a defect, which that commit may have mended. */
  mendedBy: string | undefined;
}

/** Grades each document's findings, and finds the commit behind each new alarm. */
export function assess(
  all: Examined[],
  { config, options }: Workspace,
  preexisting: Set<Finding>,
  onProgress: OnProgress | undefined = options.onProgress,
): Promise<Assessed[]> {
  let done = 0;
  const tell = (): void => onProgress?.({ step: "finding causes", done, total: all.length });
  tell();
  return mapInTurns(all, async (examined) => {
    const assessed = await assessDocument(examined, config, preexisting);
    done++;
    tell();
    return assessed;
  });
}

async function assessDocument(
  examined: Examined,
  config: Config,
  preexisting: Set<Finding>,
): Promise<Assessed> {
  const { document, context, tracker } = examined;
  const all = await Promise.all(
    grade(examined, config).map(async (graded): Promise<AssessedFinding> => {
      const isPreexisting = preexisting.has(graded.finding);
      const isWorthTracing = tracker && isAlarm(graded) && !isPreexisting;
      const commit = isWorthTracing
        ? await causeOf(graded.finding, graded.owner, { context, tracker, rules: config.rules })
        : undefined;
      return { ...graded, isPreexisting, commit };
    }),
  );
  const findings = oneForEachCause(all);
  const recordReason = recordReasonOf(examined, config);
  const mainCause = mainCauseOf(findings);
  return {
    examined,
    findings,
    status: statusOf(examined, findings),
    recordReason,
    mainCause,
    mendedBy: recordReason ? undefined : mendingCommitOf(findings, document),
  };
}

/** The rules that each tell a part of one edit to the cited code, the most telling first. */
export const PARTS_OF_AN_EDIT: readonly string[] = [
  "symbol-renamed",
  "condition-changed",
  "signature-changed",
  "code-changed",
  "javadoc-changed",
] satisfies RuleId[];

/** One commit that changes the signature and a condition of one quote is one thing to read, and one finding. */
function oneForEachCause(findings: AssessedFinding[]): AssessedFinding[] {
  const rankOf = ({ finding }: AssessedFinding): number => PARTS_OF_AN_EDIT.indexOf(finding.rule);
  return [...groupBy(findings, ({ owner }) => owner).values()].flatMap((ofCitation) => {
    const causes = groupBy(ofCitation, (one) =>
      rankOf(one) < 0 ? one : `${one.severity} ${one.commit} ${one.isPreexisting}`,
    );
    return [...causes.values()].map((parts) => {
      const [first, ...others] = parts.toSorted((a, b) => rankOf(a) - rankOf(b)) as [
        AssessedFinding,
        ...AssessedFinding[],
      ];
      const [second] = others;
      if (!second) return first;
      const message = `${first.finding.message}; and ${second.finding.message}${others.length > 1 ? "; and more" : ""}`;
      return { ...first, finding: { ...first.finding, message } };
    });
  });
}

type Caused = Weighed & { commit?: string };

export function mendingCommitOf(findings: Caused[], document: Document | undefined): string | undefined {
  const cause = mainCauseOf(findings);
  return cause && document && describesDefect(document) ? cause : undefined;
}

/** A rename mends nothing. */
function mainCauseOf(findings: Caused[]): string | undefined {
  const caused = findings.filter(({ commit, finding }) => commit && finding.rule !== "symbol-renamed");
  const worst = best(caused, ({ severity }) => Number(severity === "error"));
  return best([...groupBy(worst, ({ commit }) => commit)], ([, { length }]) => length)[0]?.[0];
}

function statusOf({ bindings, judged }: Examined, findings: Graded[]): Assessed["status"] {
  if (bindings && !judged && !findings.some(leavesUnverified)) return "unaffected";
  return statusAmong(findings, judged?.map(({ verdict }) => verdict) ?? []);
}

export function statusAmong(findings: Weighed[], citations: Pick<Verdict, "status">[]): Assessed["status"] {
  if (findings.some(leavesUnverified)) return "unverified";
  if (findings.some(({ severity }) => severity === "error")) return "drifted";
  if (findings.some(isAlarm)) return "suspect";
  if (citations.every(({ status }) => status === "unresolved")) return "unchecked";
  return findings.some(({ finding }) => finding.rule === "line-moved") ? "moved" : "fresh";
}
