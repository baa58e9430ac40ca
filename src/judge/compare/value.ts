import { initializerOf, isConstant } from "../../java/declarations.js";
import { bodyOf, type Node, sameTokens, titleOf } from "../../java/node.js";
import { usesIn } from "../../java/uses.js";
import { code } from "../../support/words.js";
import { type NodePair, type Observation, viewsOf } from "../verdict.js";
import { describeEdit } from "./differences.js";

/** A constant whose value is written out, as `50` or `Duration.ofDays(BASE * 2)` is. `new HashMap<>()` is a container. */
export function hasPlainValue(node: Node): boolean {
  const value = initializerOf(node);
  return (
    isConstant(node) &&
    (!value ||
      !usesIn(node.source, value).some(
        ({ kind, argumentCount }) => (kind === "new" || kind === "call") && !argumentCount,
      ))
  );
}

/** A field or enum constant that is given another value. */
export function valueChange(pair: NodePair): Observation | undefined {
  const [was, is] = [pair.from, pair.to].map(
    (node) => initializerOf(node) ?? (node.kind === "constant" ? bodyOf(node) : undefined),
  );
  if (!was || (is && sameTokens(was, is))) return undefined;
  return {
    message: `the value of ${code(titleOf(pair.from))} ${describeEdit(was, is ?? { ...pair.to, start: pair.to.end })}`,
    ...viewsOf(pair, pair.from, pair.to),
  };
}
