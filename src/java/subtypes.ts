import { unique } from "../support/collections.js";
import { supertypesOf } from "./declarations.js";
import { isIdentifier } from "./lexer.js";
import { memberOf, type Node } from "./node.js";
import { declarationAt } from "./outline.js";
import type { Source } from "./source.js";
import { statementsOf } from "./statements.js";
import { anonymousClassesIn } from "./uses.js";

/** A quick look at what stands around a name, which spares most files that mention a type from being parsed. */
function mayBeSupertype({ words }: Source, token: number): boolean {
  // In `(int a, Till b)` it is the type of a variable.
  if (isIdentifier(words[token + 1]) && words[token + 1] !== "permits") return false;
  let before = token - 1;
  while (words[before] === "." && isIdentifier(words[before - 1])) before -= 2;
  // The last two may end an annotation.
  return /^(extends|implements|new|,|\))$/.test(words[before] ?? "") || words[before - 1] === "@";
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
