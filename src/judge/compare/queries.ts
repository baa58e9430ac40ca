import type { CodeFile } from "../../code/codebase.js";
import { keyOf, type Node, ownPart, type Stretch, sameTokens, stretchOf } from "../../java/node.js";
import { declarationAt, outlineOf } from "../../java/outline.js";
import type { Source } from "../../java/source.js";
import { capturesIn } from "../../java/statements.js";
import { builtInRules, type Rule, type Rules } from "../../rules/catalog.js";
import { memoized, unique, without } from "../../support/collections.js";
import { contains, hull, overlaps, type Range } from "../../support/range.js";
import { type Finding, type Observation, type Pair, viewsOf } from "../verdict.js";
import { type Difference, gainsAndLosses, unshared } from "./differences.js";

export const conditionRule = (): Rule => builtInRules().get("condition-changed") as Rule;

export const conditionsIn = (member: Node): Range[] => capturesIn(member, conditionRule().query ?? "");

/** Some tokens of both versions. */
export interface Compared extends Pair {
  from: Range[];
  to: Range[];
}

/** The members that some ranges touch.  */
export function declarationsIn(source: Source, ranges: Range[]): Node[] {
  return unique(
    ranges.flatMap((range) => {
      const around = declarationAt(source, range.start);
      const isOne = around.kind !== "type" && around.kind !== "file" && contains(around, range);
      return isOne
        ? around
        : outlineOf(source).nodes.filter((node) => node.kind !== "import" && overlaps(ownPart(node), range));
    }),
  );
}

/** What a rule's query captures in both versions. Members that are the same in both are not parsed. */
export function capturesOf(rule: Rule, { before, after, from, to }: Compared): [Stretch[], Stretch[]] {
  const [membersBefore, membersAfter] = [
    declarationsIn(before.source, from),
    declarationsIn(after.source, to),
  ];
  const captured = (members: Node[], others: Node[], cited: Range[]): Stretch[] =>
    (members.length > 1
      ? without(members, others, keyOf)
      : members.filter((member) => !others.some((other) => sameTokens(member, other)))
    ).flatMap((member) => {
      if (member.kind === "type" && rule.id === "condition-changed") return [];
      const whole = ownPart(member);
      const ranges = rule.scope === "cited" ? cited.filter((range) => overlaps(range, whole)) : [whole];
      return capturesIn(member, rule.query ?? "").flatMap((capture) =>
        ranges
          .filter((range) => overlaps(range, capture) && overlaps(whole, capture))
          .map(({ start, end }) =>
            stretchOf(member.source, {
              start: Math.max(start, capture.start),
              end: Math.min(end, capture.end),
            }),
          ),
      );
    });
  return [captured(membersBefore, membersAfter, from), captured(membersAfter, membersBefore, to)];
}

/** What the captures of a rule's query gained and lost, and where to show that. Nothing if they are the same. */
export function captureChange(
  rule: Rule,
  compared: Compared,
  key?: (stretch: Stretch) => string,
): (Difference & Pick<Observation, "before" | "after" | "state">) | undefined {
  const { lost, gained } = unshared(...capturesOf(rule, compared), key);
  if (!lost.length && !gained.length) return undefined;
  // Where one side has nothing, both show all that was searched.
  const around = (stretches: Stretch[], { source }: CodeFile, cited: Range[]): Range => {
    const searched = rule.scope === "cited" ? cited : declarationsIn(source, cited).map(ownPart);
    return hull(lost.length && gained.length ? stretches : searched.length ? searched : cited) as Range;
  };
  return {
    lost,
    gained,
    ...viewsOf(
      compared,
      around(lost, compared.before, compared.from),
      around(gained, compared.after, compared.to),
    ),
    state: [...lost, ...gained].map(keyOf).join("\n"),
  };
}

type OwnRule = Rule & Required<Pick<Rule, "ownId">>;

export const ownRulesIn: (rules: Rules) => OwnRule[] = memoized((rules) =>
  [...rules.values()].filter((rule): rule is OwnRule => !!rule.ownId),
);

/** A rule of the user's own applies when what its query captures differs. */
export function ownRuleFindings(
  rules: Rules,
  compared: Compared,
  haveCitedTokensChanged: boolean,
): Finding[] {
  return ownRulesIn(rules).flatMap((rule) => {
    if (rule.scope === "cited" && !haveCitedTokensChanged) return [];
    const change = captureChange(rule, compared);
    if (!change) return [];
    const { gained, lost, ...shown } = change;
    return {
      rule: rule.ownId,
      message: `${rule.message.replace(/\.$/, "")}: the code ${gainsAndLosses(gained, lost)}`,
      ...shown,
    };
  });
}
