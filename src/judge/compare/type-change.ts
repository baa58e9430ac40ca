import { factsOf } from "../../java/declarations.js";
import { type Node, ownPart, type Stretch, stretchOf } from "../../java/node.js";
import { code } from "../../support/words.js";
import { safeguardOf } from "../grounds/safeguards.js";
import { type NodePair, type Observation, viewsOf } from "../verdict.js";
import { gainsAndLosses, unshared } from "./differences.js";
import { editOf } from "./edit.js";

/** A type's annotations, supertypes and record components. `Base<Order>` is the supertype `Base`, whatever its arguments are. */
function partsOf(type: Node): Stretch[] {
  const { annotations, supertypes, parameters } = factsOf(type);
  const names = supertypes.map(({ start, end, typeArguments: [first] }) => ({
    start,
    end: first ? first.start - 1 : end,
  }));
  return [...annotations, ...names, ...parameters].map((range) => stretchOf(type.source, range));
}

export function typeChange(pair: NodePair): Observation | undefined {
  const { keyOf } = editOf(pair.from, pair.to);
  const { lost, gained } = unshared(partsOf(pair.from).filter(keyOf), partsOf(pair.to).filter(keyOf), keyOf);
  if (!lost.length && !gained.length) return undefined;
  return {
    message: `the type ${code(pair.from.name)} ${gainsAndLosses(gained, lost)}`,
    ...viewsOf(pair, ownPart(pair.from), ownPart(pair.to)),
  };
}

/** Whether a type gained or lost an annotation that acts on each of its methods, as `@Transactional` does. */
export function changesItsMethods({ from, to }: NodePair): boolean {
  const { gained, lost } = editOf(from, to);
  const names = [from, to].flatMap((type) => factsOf(type).annotations.map(({ name }) => name));
  return [...gained, ...lost].some((word) => names.includes(word) && safeguardOf(word));
}
