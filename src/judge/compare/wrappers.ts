import { factsOf } from "../../java/declarations.js";
import { ancestorsOf, memberOf, type Node } from "../../java/node.js";
import { code } from "../../support/words.js";
import { safeguardOf } from "../grounds/safeguards.js";

/** What a statement runs inside of, other than conditions: a lock, a `catch`, a lambda, a `@Transactional` method. */
export function wrappersOf(statement: Node): string[] {
  const member = memberOf(statement);
  const { annotations, modifiers } = factsOf(member);
  const chain = [statement, ...ancestorsOf(statement)];
  return [
    ...chain.slice(1, chain.indexOf(member)).flatMap((outer, i) => wrappersBy(outer, chain[i] as Node)),
    ...annotations.filter(({ name }) => safeguardOf(name)).map(({ name }) => code(`@${name}`)),
    ...modifiers.filter((word) => word === "synchronized").map(code),
  ];
}

function wrappersBy({ kind, children }: Node, inner: Node): string[] {
  if (kind === "synchronized") return [code(kind)];
  if (kind === "statement" || kind === "return") return ["a lambda"];
  const isCaught =
    kind === "try" &&
    inner.kind !== "catch" &&
    inner.kind !== "finally" &&
    children.some((child) => child.kind === "catch");
  return isCaught ? [`a ${code("try")} with a ${code("catch")}`] : [];
}
