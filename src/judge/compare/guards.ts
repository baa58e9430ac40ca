import { isContinue } from "../../java/boundaries.js";
import { operandsOf, polarityOf, unwrapped } from "../../java/conditions.js";
import { ancestorsOf, childAt, elseOf, isCallable, memberOf, type Node } from "../../java/node.js";
import { statementsOf } from "../../java/statements.js";
import { uniqueBy } from "../../support/collections.js";
import { derived, derivedPair } from "../../support/memo.js";
import { contains, hull, type Range } from "../../support/range.js";
import { code } from "../../support/words.js";
import { conditionsIn } from "./queries.js";

/** Something that must hold for a statement to be reached. */
export interface Guard extends Range {
  key: string;
  text: string;
}

/** A condition, and whether it is its `else` side that is meant. */
interface Branch extends Range {
  isNegated: boolean;
}

const GUARDING = new Set(["if", "for", "while", "switch", "case", "catch"]);
const TRANSPARENT = new Set([...GUARDING, "do", "try", "finally", "synchronized"]);
const LOOPS = new Set(["for", "while", "do"]);

/** The conditions under which `outer` runs the statement `inner`. */
const branchesOf = derivedPair((outer: Node, inner: Node): Branch[] => {
  if (!GUARDING.has(outer.kind)) return [];
  const elseAt = elseOf(outer);
  const own = conditionsIn(memberOf(outer)).filter(
    (range) => contains(outer, range) && !childAt(outer, range.start) && range.end <= inner.start,
  );
  return own
    .filter((range) => !own.some((other) => other !== range && contains(other, range)))
    .map(({ start, end }) => ({ start, end, isNegated: inner.start > elseAt }));
});

/** `if (a) return; x();` and `if (!a) x();` guard `x()` alike, so they share a key. */
function guardOf({ source }: Node, branches: Branch[], isExit: boolean): Guard {
  const { start, end } = hull(branches) as Range;
  const texts = branches.map(
    (branch) => `${branch.isNegated ? "not " : ""}${code(source.render(unwrapped(source, branch)))}`,
  );
  const keys = branches.map((branch) => {
    const isSimple = operandsOf(source, branch).length === 1;
    const { key, isNegated } = isSimple
      ? polarityOf(source, unwrapped(source, branch))
      : { key: source.keyOf(unwrapped(source, branch)), isNegated: false };
    return `${(isNegated !== branch.isNegated) !== (isExit && branches.length === 1)} ${key}`;
  });
  return {
    start,
    end,
    key: `${isExit && branches.length > 1} ${keys.join("\n")}`,
    text: isExit ? `an exit on ${texts.join(" and ")}` : texts.join(""),
  };
}

/** The conditions around a statement, and the conditional exits before it. */
export const guardsOf: (node: Node) => Guard[] = derived((node: Node): Guard[] => {
  const member = memberOf(node);
  const ancestors = ancestorsOf(node);
  const method = ancestors.find(isCallable) ?? member;
  const around = ancestors.slice(0, ancestors.indexOf(method) + 1);
  const guards = around.flatMap((outer) =>
    branchesOf(outer, node).map((branch) => guardOf(node, [branch], false)),
  );
  for (const exit of statementsOf(member)) {
    if (exit.end > node.start || !["return", "throw", "jump"].includes(exit.kind)) continue;
    const above = ancestorsOf(exit);
    const shared = above.findIndex((outer) => around.includes(outer));
    const [between, common] = [above.slice(0, shared), above[shared]];
    // An exit from a lambda, an inner loop or another branch does not keep the statement from running.
    const leavesEarly =
      exit.kind !== "jump" ||
      !between.some(({ kind }) => LOOPS.has(kind) || (kind === "switch" && !isContinue(exit)));
    const isOtherBranch =
      !common ||
      common.kind === "switch" ||
      branchesOf(common, exit)[0]?.isNegated !== branchesOf(common, node)[0]?.isNegated;
    if (!leavesEarly || isOtherBranch || !between.every(({ kind }) => TRANSPARENT.has(kind))) continue;
    // In a chain of `else if`, each exit is known by its own condition.
    const branches = between
      .flatMap((outer) => branchesOf(outer, exit))
      .filter((branch, i) => !i || !branch.isNegated)
      .reverse();
    if (branches.length) guards.push(guardOf(node, branches, true));
  }
  return uniqueBy(guards, ({ key }) => key);
});
