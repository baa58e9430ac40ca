import { cached, sameItems } from "../support/collections.js";
import { gapsIn, type Range } from "../support/range.js";
import { preambleOf } from "./imports.js";
import { signatureSyntaxOf } from "./member-syntax.js";
import { isCallable, madeOnce, type Node, type Stretch, sameTokens } from "./node.js";
import { afterAnnotationsAt } from "./repairs.js";
import { DECLARATIONS, isComponent, isParameter, nameOfParameter } from "./shapes.js";
import type { Source } from "./source.js";
import { childOfType, fieldOf, type Tree } from "./tree.js";
import { declaredTypeOf, isAnnotation, isType, type TypeName, typeNameOf } from "./type-names.js";

export type { TypeName };

export interface Annotation extends Range {
  /** Without its package. */
  name: string;
  /** What stands between its brackets. */
  arguments: Range | undefined;
}

export interface Parameter extends Range {
  name: string;
  token: number;
  /** That of `String... rest` is `String[]`. */
  type: TypeName;
  isVariadic: boolean;
}

export type TypeForm = "class" | "interface" | "enum" | "record" | "annotation";

/** What the signature of a declaration says. */
export interface Facts {
  form: TypeForm | undefined;
  /** As they are written, without those that Java implies. */
  modifiers: string[];
  annotations: Annotation[];
  typeParameters: { name: string; bounds: TypeName[] }[];
  /** After `extends` and `implements`. */
  supertypes: TypeName[];
  /** Of a method or constructor, or the components of a record. */
  parameters: Parameter[];
  /** A field's or component's type, or what a method returns. */
  type: TypeName | undefined;
}

const FORMS: Record<string, TypeForm> = {
  class_declaration: "class",
  interface_declaration: "interface",
  enum_declaration: "enum",
  record_declaration: "record",
  annotation_type_declaration: "annotation",
};
const SUPERTYPE_CLAUSES = new Set(["superclass", "super_interfaces", "extends_interfaces"]);

/** Only the signature is parsed, and only on first use. */
export const factsOf: (node: Node) => Facts = madeOnce((node) => {
  const { source, kind, declaredWith } = node;
  if (declaredWith) return sharedFacts(node, declaredWith);
  const hasSignature = source.isJava && node.start < node.bodyAt && (node.name !== "" || kind === "type");
  const tree = (hasSignature ? signatureSyntaxOf(node).trees() : []).find((tree) =>
    kind === "component" ? isComponent(tree) : DECLARATIONS[tree.type] === kind,
  );
  const modifiers = childOfType(tree, "modifiers");
  const annotations = modifiers?.children.filter(isAnnotation) ?? [];
  const typesIn = (list: Tree | undefined): TypeName[] =>
    (list?.children ?? []).filter(isType).map((type) => typeNameOf(source, type));
  return {
    form: kind === "type" ? (FORMS[tree?.type ?? ""] ?? "class") : undefined,
    modifiers: modifiers ? modifiersIn(source, gapsIn(modifiers, annotations)) : [],
    annotations: annotations.map((annotation) => annotationOf(source, annotation)),
    typeParameters: (childOfType(tree, "type_parameters")?.children ?? []).map((parameter) => ({
      name: source.words[childOfType(parameter, "type_identifier")?.start ?? -1] ?? "",
      bounds: typesIn(childOfType(parameter, "type_bound")),
    })),
    supertypes: (tree?.children ?? [])
      .filter(({ type }) => SUPERTYPE_CLAUSES.has(type))
      .flatMap((clause) => typesIn(childOfType(clause, "type_list") ?? clause)),
    parameters: (fieldOf(tree, "parameters")?.children ?? []).flatMap(
      (parameter) => parameterOf(source, parameter) ?? [],
    ),
    type: tree && declaredTypeOf(source, tree, fieldOf(tree, "declarator")),
  };
});

/** In `int a[], b;` the two share all but the brackets after their names. */
function sharedFacts(field: Node, first: Node): Facts {
  const facts = factsOf(first);
  const brackets = ({ nameAt, bodyAt }: Node): number => (bodyAt - nameAt - 1) >> 1;
  const dimensions = (facts.type?.dimensions ?? 0) - brackets(first) + brackets(field);
  return { ...facts, type: facts.type && { ...facts.type, dimensions } };
}

/** `non-sealed` is three tokens. */
const modifiersIn = (source: Source, ranges: Range[]): string[] =>
  ranges.flatMap((range) => source.wordsIn(range).join(" ").replace(" - ", "-").split(" "));

function annotationOf(source: Source, tree: Tree): Annotation {
  const list = fieldOf(tree, "arguments");
  return {
    start: tree.start,
    end: tree.end,
    name: source.words[(fieldOf(tree, "name") ?? tree).end - 1] ?? "",
    arguments: list && { start: list.start + 1, end: list.end - 1 },
  };
}

function parameterOf(source: Source, tree: Tree): Parameter | undefined {
  const token = isParameter(tree) ? nameOfParameter(tree)?.start : undefined;
  const type = declaredTypeOf(source, tree);
  if (token === undefined || !type || source.words[token] === "this") return undefined;
  const { start, end } = tree;
  return {
    start,
    end,
    name: source.words[token] ?? "",
    token,
    type,
    isVariadic: tree.type === "spread_parameter",
  };
}

/** Simple names with no type arguments, as people write them: `String`, `List`, `int[]`. */
export function parameterTypesOf(node: Node): string[] {
  const { source } = node;
  const words = source.wordsIn(parameterListOf(node));
  if (!words.length) return [];
  // What ends a parameter is its name, or a bracket. Without their names, many lists are the same.
  const key = words
    .filter((word, i) => word === "]" || word === "this" || (words[i + 1] ?? ",") !== ",")
    .join(" ");
  return cached<string, string[]>(source.reader.parameterTypes, key, () =>
    factsOf(node).parameters.map(({ type }) => type.name + "[]".repeat(type.dimensions)),
  );
}

/** Between the brackets. Empty for all but a method or constructor that has some. */
export function parameterListOf(node: Node): Stretch {
  const { source, nameAt } = node;
  const start = nameAt + 2;
  const hasList = isCallable(node) && source.words[nameAt + 1] === "(";
  return { source, start, end: hasList ? Math.max(start, source.partner(nameAt + 1)) : start };
}

/** Lists of the same tokens are not parsed. */
export const haveSameParameterTypes = (a: Node, b: Node): boolean =>
  sameTokens(parameterListOf(a), parameterListOf(b)) || sameItems(parameterTypesOf(a), parameterTypesOf(b));

/** The simple names after `extends` and `implements`. */
export const supertypesOf = (type: Node): string[] => factsOf(type).supertypes.map(({ name }) => name);

/** What a field is given where it is declared, without the `=` and the `;`. */
export const initializerOf = ({ source, kind, bodyAt, end }: Node): Stretch | undefined =>
  kind === "field" && source.words[bodyAt] === "=" ? { source, start: bodyAt + 1, end: end - 1 } : undefined;

export function isInterface(type: Node | undefined): boolean {
  const form = type?.kind === "type" ? factsOf(type).form : undefined;
  return form === "interface" || form === "annotation";
}

/** A final field that is given its value where it is declared, or an enum constant. */
export const isConstant = (node: Node): boolean =>
  node.kind === "constant" ||
  (!!initializerOf(node) && (factsOf(node).modifiers.includes("final") || isInterface(node.parent)));

/** Where a declaration starts once the annotations before it are set aside. */
export const afterAnnotations = (node: Node): number => afterAnnotationsAt(node.source, node.start);

export const packageOf = (source: Source): string => preambleOf(source).packageName;
