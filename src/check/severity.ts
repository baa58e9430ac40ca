import { isTestPath } from "../code/codebase.js";
import type { Finding, Judged } from "../judge/verdict.js";
import { isAtLeast, type Rule, type Severity } from "../rules/catalog.js";
import { isDefined } from "../support/collections.js";
import { stem } from "../support/paths.js";
import type { Config } from "./config.js";
import type { Examined } from "./stages.js";

export interface Graded {
  finding: Finding;
  severity: Severity;
  /** Absent for a finding of the whole document. */
  owner: Judged | undefined;
}

const CHANGELOG = /[\\/](change-?log|changes|history|release[-_ ]?notes)\.md$/i;

/** Why a document is a text about the past, if it is one. */
export function recordReasonOf({ document, file }: Examined, config: Config): string | undefined {
  const { mode, resolvedIn } = document?.frontMatter ?? {};
  if (mode === "record") return "it has `drift: record`";
  if (resolvedIn) return "it has `resolvedIn`";
  if (config.isRecord(file)) return "the configuration lists it under `records`";
  return !mode && CHANGELOG.test(file) ? "it is a changelog" : undefined;
}

export const isRecord = (examined: Examined, config: Config): boolean => !!recordReasonOf(examined, config);

/** A permalink, or text that fits only the code as it was before its own commit. */
export const isAboutThePast = ({ resolution }: Judged): boolean =>
  "baseline" in resolution &&
  (resolution.baseline.origin === "permalink" || resolution.baseline.origin === "parent");

/** Guides take their examples from tests. Unless the text names the test, it claims nothing about it. */
const isExample = ({ resolution }: Judged, { document }: Examined): boolean =>
  "file" in resolution &&
  isTestPath(resolution.file.path) &&
  !document?.text.content.includes(stem(resolution.file.path));

/** A document's findings, each as severe as the text's claim is strong. */
export function grade(examined: Examined, config: Config): Graded[] {
  const isPinned = !!examined.document?.frontMatter?.pin;
  const inRecord = isRecord(examined, config);
  const graded = (finding: Finding, owner?: Judged): Graded | undefined => {
    const rule = config.rules.get(finding.rule) as Rule;
    const isPast = (inRecord && finding.rule !== "unreadable-document") || (!!owner && isAboutThePast(owner));
    // The numbers of a text about the past are not out of date: they are of that time.
    if (rule.isOff || (isPast && finding.rule === "line-moved")) return undefined;
    const isWatched = owner?.citation.kind === "claim" && owner.citation.form === "watch";
    const unpinned =
      isPinned || isWatched
        ? undefined
        : finding.isBeyondText || (owner && isExample(owner, examined))
          ? "notice"
          : rule.unpinned;
    const limits = [finding.atMost, unpinned, isPast ? ("notice" as const) : undefined].filter(isDefined);
    return {
      finding,
      owner,
      severity: limits.reduce((least, limit) => (isAtLeast(limit, least) ? least : limit), rule.severity),
    };
  };
  return [
    ...examined.findings.map((finding) => graded(finding)),
    ...(examined.judged ?? []).flatMap((owner) =>
      owner.verdict.findings.map((finding) => graded(finding, owner)),
    ),
  ].filter(isDefined);
}
