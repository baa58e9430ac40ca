import type { Source } from "./source.js";
import { fieldOf, type Tree } from "./tree.js";
import { nameTokensOf, type TypeName, typeNameOf } from "./type-names.js";
import type { Use } from "./uses.js";

/** As much of an expression as tells its type. */
export type Expression =
  /** A name, a field or a call: the last of `till.drawer().total`. */
  | { kind: "use"; use: Use }
  /** A cast, a `new` or a literal. */
  | { kind: "typed"; type: TypeName }
  /** `outer` is the `Till` of `Till.this`. */
  | { kind: "this" | "super"; outer: Use | undefined }
  /** One of an array, or of what a `for` goes through. */
  | { kind: "element"; of: Expression }
  /** A bare parameter of a lambda that is passed to `call`. */
  | { kind: "parameter"; call: Use; index: number }
  | { kind: "unknown" };

export const UNKNOWN: Expression = { kind: "unknown" };

const LITERALS: Record<string, string> = {
  string_literal: "String",
  character_literal: "char",
  decimal_integer_literal: "int",
  hex_integer_literal: "int",
  decimal_floating_point_literal: "double",
  true: "boolean",
  false: "boolean",
  class_literal: "Class",
};
/** An array has no more. */
const MOST_DIMENSIONS = 255;

/** `uses`: those of the same member, by their tokens. */
export function expressionOf(
  source: Source,
  given: Tree | undefined,
  uses: ReadonlyMap<number, Use>,
  depth = 0,
): Expression {
  let tree = given;
  while (tree?.type === "parenthesized_expression") tree = tree.children[0];
  if (!tree || depth > MOST_DIMENSIONS) return UNKNOWN;
  const useAt = (token: number | undefined): Expression => {
    const use = uses.get(token ?? -1);
    return use ? { kind: "use", use } : UNKNOWN;
  };
  const { type, start, end } = tree;
  switch (type) {
    case "this":
    case "super":
      return { kind: type, outer: source.words[start - 1] === "." ? uses.get(start - 2) : undefined };
    case "identifier":
      return useAt(start);
    case "field_access": {
      const field = fieldOf(tree, "field");
      return expressionOf(source, field, uses, depth + 1);
    }
    case "method_invocation":
      return useAt(fieldOf(tree, "name")?.start);
    case "type_identifier":
    case "scoped_type_identifier":
    case "generic_type":
      return useAt(nameTokensOf(source, tree).at(-1));
    case "array_access":
      return { kind: "element", of: expressionOf(source, fieldOf(tree, "array"), uses, depth + 1) };
    case "cast_expression":
    case "object_creation_expression":
    case "array_creation_expression": {
      const named = fieldOf(tree, "type");
      const dimensions = tree.children.filter(({ field }) => field === "dimensions").length;
      return named ? { kind: "typed", type: typeNameOf(source, named, dimensions) } : UNKNOWN;
    }
  }
  const name = Object.hasOwn(LITERALS, type) ? LITERALS[type] : undefined;
  return name
    ? { kind: "typed", type: { source, start, end, name, parts: [name], dimensions: 0, typeArguments: [] } }
    : UNKNOWN;
}

/** What a variable that is declared without a type gets it from: the value of a `var`, or the call that a lambda is passed to. */
export function originOf(
  source: Source,
  declaration: Tree,
  uses: ReadonlyMap<number, Use>,
): Expression | undefined {
  const value = fieldOf(declaration, "value");
  if (value) {
    const given = expressionOf(source, value, uses);
    return declaration.type === "enhanced_for_statement" ? { kind: "element", of: given } : given;
  }
  const list = declaration.field === "parameters" ? undefined : declaration.parent;
  const lambda = (list ?? declaration).parent;
  const isArgument = lambda?.type === "lambda_expression" && lambda.parent?.type === "argument_list";
  const call = isArgument ? uses.get(fieldOf(lambda.parent?.parent, "name")?.start ?? -1) : undefined;
  return call && { kind: "parameter", call, index: list?.children.indexOf(declaration) ?? 0 };
}
