import type { ComparisonChecks, Comparisons } from "../rule.js";
import { RULE_MODULES } from "../rules/index.js";
import type { Finding, Observation } from "../verdict.js";

/** Asks each built-in rule about one comparison. `own` has what the user's rules have found in it. */
export function findingsOn<Kind extends keyof Comparisons>(
  kind: Kind,
  comparison: Comparisons[Kind],
  own: readonly Finding[] = [],
): Finding[] {
  const findings = [...own];
  for (const [rule, { on }] of RULE_MODULES) {
    const check: ComparisonChecks[Kind] = on?.[kind];
    const observations: Observation[] = check?.(comparison, findings) ?? [];
    findings.push(...observations.map((observation) => ({ rule, ...observation })));
  }
  return findings;
}
