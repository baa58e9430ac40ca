import { unique } from "../support/collections.js";
import { supertypesOf } from "./declarations.js";
import { memberOf, type Node } from "./node.js";
import { declarationAt } from "./outline.js";
import type { Source } from "./source.js";
import { statementsOf } from "./statements.js";
import { anonymousClassesIn } from "./uses.js";

/** In a long list of values, looking back to its start from each would take quadratic time. */
const LONGEST_LOOK = 200;

/** A quick look at what stands around a name, which spares most files that mention a type from being parsed. */
function mayBeSupertype(source: Source, token: number): boolean {
  const { words } = source;
  for (let at = token - 1; at >= 0 && !/^[;{}(]$/.test(words[at] as string); at--) {
    if (token - at > LONGEST_LOOK) return true;
    if (words[at] === "extends" || words[at] === "implements") return true;
    if (words[at] === "new") return opensClassBody(source, token);
    // An annotation may have arguments.
    if (words[at] === ")" && source.partner(at) >= 0) at = source.partner(at);
  }
  return false;
}

/** Whether the name is that of `new Listener<Till>(…) { … }`. */
function opensClassBody(source: Source, token: number): boolean {
  const { words } = source;
  return words[source.partner(words.indexOf("(", token)) + 1] === "{";
}

/** The types in a file that have a supertype of this simple name, with local and anonymous ones. */
export function typesExtending(source: Source, name: string): Node[] {
  const tokens = source.find([name]).filter((token) => mayBeSupertype(source, token));
  return unique(tokens.map((token) => declarationAt(source, token)))
    .flatMap((node) =>
      node.kind === "type"
        ? node
        : [...statementsOf(node).filter(({ kind }) => kind === "type"), ...anonymousClassesIn(node)],
    )
    .filter((type) => supertypesOf(type).includes(name));
}

/** The bodies of an enum's constants, which are anonymous classes. */
export const constantBodiesOf = (type: Node): Node[] =>
  type.children
    .filter(({ kind }) => kind === "constant")
    .flatMap((constant) =>
      anonymousClassesIn(memberOf(constant)).filter(
        ({ start, bodyAt, parent }) => start === bodyAt && parent === constant,
      ),
    );
