import { isAtLeast } from "../rules/catalog.js";
import type { DocumentReport, FindingReport, Report } from "./schema.js";

export const FAIL_LEVELS = ["error", "warning", "never"] as const;

export type FailLevel = (typeof FAIL_LEVELS)[number];

export const fails = ({ severity, preexisting }: FindingReport, level: FailLevel): boolean =>
  level !== "never" && !preexisting && isAtLeast(severity, level);

export const EXIT = { clean: 0, drift: 1, trouble: 2 } as const;

export function exitCodeOf(report: Report, level: FailLevel): number {
  const failing = (document: DocumentReport, at: FailLevel): boolean =>
    [document, ...document.citations].some(({ findings }) => findings.some((finding) => fails(finding, at)));
  if (report.documents.some((document) => document.status === "unverified" && failing(document, "error")))
    return EXIT.trouble;
  return report.documents.some((document) => failing(document, level)) ? EXIT.drift : EXIT.clean;
}
