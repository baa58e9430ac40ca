import { isIdentifier } from "./lexer.js";
import type { Stretch } from "./node.js";
import type { Source } from "./source.js";
import { childOfType, fieldOf, type Tree } from "./tree.js";

/** A type as the source writes it: `Map.Entry<K, V>[]`. */
export interface TypeName extends Stretch {
  /** `Entry` */
  name: string;
  /** `Map`, `Entry` */
  parts: string[];
  dimensions: number;
  /** For `? extends T` this is `T`, and for any other wildcard a type named `?`. */
  typeArguments: TypeName[];
}

/** Type arguments that lie deeper than this are left out. */
const MOST_NESTING = 8;

export const isAnnotation = ({ type }: Tree): boolean =>
  type === "annotation" || type === "marker_annotation";

export const isType = ({ type }: Tree): boolean => /_type$|type_identifier$/.test(type);

/** How many `[]` follow a type, or the name that is declared with it. */
const dimensionsOf = (source: Source, tree: Tree | undefined): number => {
  const brackets = fieldOf(tree, "dimensions");
  return brackets ? source.wordsIn(brackets).filter((word) => word === "[").length : 0;
};

/** The tokens of the names in `Map.Entry<K, V>`, without its arguments and annotations. */
export function nameTokensOf(source: Source, tree: Tree): number[] {
  const tokens: number[] = [];
  for (const pending = [tree]; pending.length; ) {
    const part = pending.pop() as Tree;
    if (isAnnotation(part) || part.type === "type_arguments" || part.type === "dimensions") continue;
    if (part.children.length) pending.push(...part.children.toReversed());
    // A qualified name that was repaired is one leaf.
    else
      for (let at = part.start; at < part.end; at++)
        if (part.start === at || isIdentifier(source.words[at])) tokens.push(at);
  }
  return tokens;
}

/** `more`: the dimensions that stand elsewhere, as in `int rows[]` and `int... rows`. */
export function typeNameOf(source: Source, tree: Tree, more = 0, nesting = 0): TypeName {
  const parts = nameTokensOf(source, tree).map((token) => source.words[token] as string);
  let plain = fieldOf(tree, "element") ?? tree;
  if (plain.type === "annotated_type") plain = plain.children.at(-1) ?? plain;
  const given = nesting < MOST_NESTING ? (childOfType(plain, "type_arguments")?.children ?? []) : [];
  return {
    source,
    start: tree.start,
    end: tree.end,
    name: parts.at(-1) ?? "",
    parts,
    dimensions: dimensionsOf(source, tree) + more,
    typeArguments: given.map((argument) => typeNameOf(source, boundOf(argument), 0, nesting + 1)),
  };
}

function boundOf(argument: Tree): Tree {
  if (argument.type !== "wildcard") return argument;
  const bound = childOfType(argument, "super") ? undefined : argument.children.find(isType);
  return bound ?? { ...argument, end: argument.start + 1, children: [] };
}

/** The type that a field, local, parameter or method is declared with. `named` is the tree that has its name. */
export function declaredTypeOf(
  source: Source,
  declaration: Tree,
  named: Tree = declaration,
): TypeName | undefined {
  const type = fieldOf(declaration, "type") ?? declaration.children.find(isType);
  const more = dimensionsOf(source, named) + (declaration.type === "spread_parameter" ? 1 : 0);
  return type && typeNameOf(source, type, more);
}
