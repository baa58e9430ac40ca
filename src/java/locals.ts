import { firstIndex, groupBy } from "../support/collections.js";
import { holds, type Range } from "../support/range.js";
import type { Expression } from "./expressions.js";
import { isComponent, isParameter, nameOfParameter } from "./shapes.js";
import type { Source } from "./source.js";
import { childOfType, fieldOf, type Tree, treeAbove } from "./tree.js";
import { declaredTypeOf, type TypeName, typeNameOf } from "./type-names.js";

/** A parameter, a local variable or a pattern variable. */
export interface Local {
  name: string;
  /** Where it is declared. */
  token: number;
  /** Of a method or constructor, not of a lambda or a `catch`. */
  isParameter: boolean;
  /** Nothing for `var`, for a lambda's bare parameter, and for a `catch` of several types. */
  type: TypeName | undefined;
  /** Where one that is declared without a type gets it from. */
  value: Expression | undefined;
  /** The tokens that read or write it. */
  uses: number[];
}

/** A name, and the tokens for which it hides any other of its spelling. */
export interface LocalBinding {
  local: Local;
  scope: Range;
  /** A field of a local or anonymous class hides a local too, but is none. */
  isField: boolean;
  tree: Tree;
}

const isStatement = ({ type }: Tree): boolean =>
  /_statement$|_declaration$|^(switch_rule|switch_block_statement_group|lambda_expression)$/.test(type);

/** The name that a tree declares, if it declares a variable. */
export function bindingOf(source: Source, tree: Tree): LocalBinding | undefined {
  const { type, parent } = tree;
  if (!parent) return undefined;
  const bind = (
    name: Tree | undefined,
    declaration: Tree | undefined,
    scope: Range,
  ): LocalBinding | undefined => {
    if (!name || name.start === name.end || source.words[name.start] === "_") return undefined;
    const declared = declaration && declaredTypeOf(source, declaration, tree);
    const local: Local = {
      name: source.words[name.start] as string,
      token: name.start,
      isParameter: isParameter(tree) && parent.parent?.type !== "lambda_expression",
      type: declared?.name === "var" ? undefined : declared,
      value: undefined,
      uses: [],
    };
    const isField = isComponent(tree) || /^(field|constant)_declaration$/.test(parent.type);
    return { local, scope, isField, tree };
  };
  const until = (last: Range | undefined): Range => ({ start: tree.start, end: (last ?? tree).end });
  const name = fieldOf(tree, "name");
  switch (type) {
    case "formal_parameter":
    case "spread_parameter":
      return bind(nameOfParameter(tree), tree, until(parent.parent));
    case "variable_declarator": {
      const block = parent.parent;
      if (parent.type === "spread_parameter" || !block) return undefined;
      if (parent.type !== "local_variable_declaration") return bind(name, parent, block);
      return bind(name, parent, until(block.type === "switch_block_statement_group" ? block.parent : block));
    }
    case "enhanced_for_statement":
      return bind(name, tree, fieldOf(tree, "body") ?? tree);
    case "resource":
      return bind(name, tree, until(fieldOf(parent.parent, "body")));
    case "catch_formal_parameter": {
      const [caught, other] = childOfType(tree, "catch_type")?.children ?? [];
      const binding = bind(name, undefined, until(parent));
      if (binding && caught && !other) binding.local.type = typeNameOf(source, caught);
      return binding;
    }
    case "instanceof_expression":
      return bind(name, tree, until(patternReach(source, tree)));
    case "type_pattern":
    case "record_pattern_component":
      return bind(childOfType(tree, "identifier"), tree, until(patternReach(source, tree)));
    case "identifier":
      if (parent.type === "inferred_parameters") return bind(tree, undefined, until(parent.parent));
      return tree.field === "parameters" ? bind(tree, undefined, parent) : undefined;
  }
  return undefined;
}

/** Where a pattern's variable is in scope. After `if (!(o instanceof Order order)) return;` it is for the rest of the block. */
function patternReach(source: Source, pattern: Tree): Range | undefined {
  let isNegated = false;
  const statement = treeAbove(pattern, (above) => {
    if (above.type === "unary_expression" && source.words[above.start] === "!") isNegated = !isNegated;
    return isStatement(above);
  });
  const isBranch = /^(if|while|for|do)_statement$/.test(statement?.type ?? "");
  if (!statement || !isBranch) return statement;
  return isNegated ? statement.parent : (fieldOf(statement, "consequence") ?? statement);
}

/** Finds the local that a simple name means at a token: of those in scope there, the one whose scope starts last. */
export function localFinder(bindings: LocalBinding[]): (name: string, token: number) => Local | undefined {
  const byName = groupBy(
    bindings.toSorted((a, b) => a.scope.start - b.scope.start),
    ({ local }) => local.name,
  );
  return (name, token) => {
    const named = byName.get(name) ?? [];
    for (let i = firstIndex(named.length, (j) => (named[j] as LocalBinding).scope.start > token); i--; ) {
      const { scope, isField, local } = named[i] as LocalBinding;
      if (holds(scope, token)) return isField ? undefined : local;
    }
    return undefined;
  };
}
