import type { Range } from "../support/range.js";
import { type DeclarationKind, type Node, newNode } from "./node.js";
import type { Source } from "./source.js";
import { childOfType, fieldOf, type Tree } from "./tree.js";

/** The grammar's names for declarations. */
export const DECLARATIONS: Record<string, DeclarationKind> = {
  class_declaration: "type",
  interface_declaration: "type",
  enum_declaration: "type",
  record_declaration: "type",
  annotation_type_declaration: "type",
  method_declaration: "method",
  annotation_type_element_declaration: "method",
  constructor_declaration: "constructor",
  compact_constructor_declaration: "constructor",
  field_declaration: "field",
  constant_declaration: "field",
  enum_constant: "constant",
};

/** The nodes of a skeleton that its shapes are read from. */
export const PARTS_OF_SHAPES: ReadonlySet<string> = new Set([
  ...Object.keys(DECLARATIONS),
  ..."program ERROR class_body interface_body enum_body enum_body_declarations annotation_type_body".split(
    " ",
  ),
  ..."identifier variable_declarator dimensions block constructor_body argument_list".split(" "),
  ..."formal_parameters formal_parameter spread_parameter".split(" "),
]);

/** Where the parts of a declaration lie. It knows no file, so versions that are alike can share it. */
export interface Shape extends Range {
  kind: DeclarationKind;
  nameAt: number;
  bodyAt: number;
  /** True for `b` in `int a, b;`. */
  sharesType: boolean;
}

/** The tree that names a parameter. That of `String... rest` lies one level down. */
export const nameOfParameter = (tree: Tree): Tree | undefined =>
  fieldOf(childOfType(tree, "variable_declarator") ?? tree, "name");

export const isParameter = ({ type }: Tree): boolean =>
  type === "formal_parameter" || type === "spread_parameter";

export const isComponent = (tree: Tree): boolean =>
  isParameter(tree) && tree.parent?.parent?.type === "record_declaration";

/** One shape for each name that these trees declare, and one for each initializer. */
export function shapesOf(trees: readonly Tree[]): Shape[] {
  const shapes: Shape[] = [];
  for (const tree of trees) {
    const { start, end } = tree;
    const kind = DECLARATIONS[tree.type];
    if (kind === "field") shapes.push(...fieldShapes(tree));
    else if (kind) {
      const body = fieldOf(tree, "arguments") ?? fieldOf(tree, "body");
      const bodyAt = body?.start ?? (kind === "method" ? end - 1 : end);
      shapes.push({
        kind,
        start,
        end,
        nameAt: fieldOf(tree, "name")?.start ?? start,
        bodyAt,
        sharesType: false,
      });
    } else if (isComponent(tree)) {
      const nameAt = nameOfParameter(tree)?.start ?? start;
      shapes.push({ kind: "component", start, end, nameAt, bodyAt: end, sharesType: false });
    } else if (tree.type === "block" && tree.field !== "body")
      shapes.push({ kind: "initializer", start, end, nameAt: start, bodyAt: start, sharesType: false });
  }
  return shapes.filter(({ start, end }) => start < end);
}

function fieldShapes(tree: Tree): Shape[] {
  const declarators = tree.children.filter(({ field }) => field === "declarator");
  return declarators.map((declarator, i) => ({
    kind: "field",
    start: i ? declarator.start : tree.start,
    end: declarators[i + 1]?.start ?? tree.end,
    nameAt: declarator.start,
    bodyAt: (fieldOf(declarator, "dimensions") ?? fieldOf(declarator, "name") ?? declarator).end,
    sharesType: i > 0,
  }));
}

export function newDeclarations(source: Source, shapes: readonly Shape[]): Node[] {
  let first: Node | undefined;
  return shapes.map((shape) => {
    const node = newNode(source, shape.kind, shape);
    node.nameAt = shape.nameAt;
    node.bodyAt = shape.bodyAt;
    if (shape.kind !== "initializer") node.name = source.words[shape.nameAt] ?? "";
    if (shape.sharesType) node.declaredWith = first;
    else first = node;
    return node;
  });
}
