import { isConstant } from "../../java/declarations.js";
import { bodyOf, sameTokens, titleOf } from "../../java/node.js";
import { code } from "../../support/words.js";
import { type NodePair, type Observation, viewsOf } from "../verdict.js";
import { describeEdit } from "./differences.js";

/** A constant that has another value. */
export function valueChange(pair: NodePair): Observation | undefined {
  const { from, to } = pair;
  if (!isConstant(from) || sameTokens(bodyOf(from), bodyOf(to))) return undefined;
  return {
    message: `the value of ${code(titleOf(from))} ${describeEdit(bodyOf(from), bodyOf(to))}`,
    ...viewsOf(pair, from, to),
  };
}
