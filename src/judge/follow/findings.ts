import type { ComparisonChecks, Comparisons } from "../rule.js";
import { RULE_MODULES } from "../rules/index.js";
import type { Finding, Observation } from "../verdict.js";

/**
 * Asks each built-in rule about one comparison. `own` has what the user's rules have found in it.
 * No rule depends on a later one, so whoever wants only the findings of one gives it as the `last`.
 */
export function findingsOn<Kind extends keyof Comparisons>(
  kind: Kind,
  comparison: Comparisons[Kind],
  own: readonly Finding[] = [],
  last?: string,
): Finding[] {
  const findings = [...own];
  for (const [rule, { on }] of RULE_MODULES) {
    const check: ComparisonChecks[Kind] = on?.[kind];
    const observations: Observation[] = check?.(comparison, findings) ?? [];
    findings.push(...observations.map((observation) => ({ rule, ...observation })));
    if (rule === last) break;
  }
  return findings;
}
