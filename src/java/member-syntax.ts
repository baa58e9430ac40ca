import { cached } from "../support/collections.js";
import { indexesOf, sizeOf } from "../support/range.js";
import type { Node } from "./node.js";
import { Syntax } from "./syntax.js";

/** A member with more tokens than this is compared as plain tokens, without statements. */
const MAX_MEMBER_TOKENS = 50_000;

export const isTooLong = (member: Node): boolean => sizeOf(member) > MAX_MEMBER_TOKENS;

const isAnnotationType = (node: Node | undefined): boolean => node?.source.words[node.nameAt - 2] === "@";

/** What a declaration must be wrapped in to parse alone. A record's body takes every kind of member. */
function wrappingOf({ kind, parent, declaredWith }: Node): [string, string] {
  if (kind === "constant") return ["enum W{", "}"];
  if (kind === "component") return ["record W(", "){}"];
  if (kind === "type" || kind === "import" || kind === "file") return ["", ""];
  return [`${isAnnotationType(parent) ? "@interface W{" : "record W(){"}${declaredWith ? "int " : ""}`, "}"];
}

function parse(node: Node, end: number, [opening, closing]: [string, string]): Syntax {
  const { source, start } = node;
  return new Syntax({ source, tokens: indexesOf({ start, end }), wrapping: [opening, closing] }, start);
}

/** The syntax of a whole declaration. */
export function syntaxOf(member: Node): Syntax {
  const { source, kind, start, end, bodyAt } = member;
  return cached<Node, Syntax>(source.reader.trees, member, () => {
    source.countParsed(sizeOf(member));
    if (kind === "type" && start === bodyAt) return parse(member, end, ["class W{", "}"]);
    const [opening, closing] = wrappingOf(member);
    const hasNextName = kind === "field" && source.words[end - 1] === ",";
    return parse(member, end, [opening, hasNextName ? `w;${closing}` : closing]);
  });
}

/** The syntax of a declaration with an empty body or no value. That of an anonymous class is the type that it extends. */
export function signatureSyntaxOf(node: Node): Syntax {
  const { kind, name, nameAt, bodyAt } = node;
  if (kind === "type" && !name) return parse(node, nameAt, ["class W extends ", "{}"]);
  const [opening, closing] = wrappingOf(node);
  const ending = kind === "type" || kind === "constructor" ? "{}" : kind === "component" ? "" : ";";
  return parse(node, bodyAt, [opening, ending + closing]);
}
