import type { Finding } from "../judge/verdict.js";
import type { DocumentReport } from "../report/schema.js";
import { mapInTurns } from "../support/batch.js";
import { DriftError } from "../support/errors.js";
import { UNVERIFYING } from "./config.js";
import { type Graded, grade, recordReasonOf } from "./severity.js";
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
  /** The commit that may have mended the defect which it describes. */
  mendedBy: string | undefined;
}

/** Grades each document's findings, and finds the commit behind each new alarm. */
export function assess(
  all: Examined[],
  { config, options }: Workspace,
  preexisting: Set<Finding>,
): Promise<Assessed[]> {
  let done = 0;
  return mapInTurns(all, async (examined) => {
    const findings = await Promise.all(
      grade(examined, config).map(async (graded) => {
        const isPreexisting = preexisting.has(graded.finding);
        const commit =
          graded.severity === "error" && !isPreexisting ? await causeOf(graded.finding) : undefined;
        return { ...graded, isPreexisting, commit };
      }),
    );
    options.onProgress?.({ step: "finding causes", done: ++done, total: all.length });
    return {
      examined,
      findings,
      status: statusOf(examined, findings),
      recordReason: recordReasonOf(examined, config),
      mendedBy: undefined,
    };
  });
}

/** A verdict stands even if the history behind it cannot be read. */
async function causeOf(finding: Finding): Promise<string | undefined> {
  try {
    return await finding.findCause?.();
  } catch (error) {
    if (error instanceof DriftError) return undefined;
    throw error;
  }
}

function statusOf({ bindings, judged }: Examined, findings: Graded[]): Assessed["status"] {
  const errors = findings.filter(({ severity }) => severity === "error");
  if (errors.some(({ finding }) => UNVERIFYING.has(finding.rule))) return "unverified";
  if (bindings && !judged) return "unaffected";
  if (errors.length) return "drifted";
  if (!judged || judged.every(({ verdict }) => verdict.status === "unresolved")) return "unchecked";
  return findings.some(({ finding }) => finding.rule === "line-moved") ? "moved" : "fresh";
}
