import type { Source } from "./source.js";
import { childOfType, fieldOf, type Tree, treeAbove } from "./tree.js";
import { nameTokensOf } from "./type-names.js";
import type { UseKind } from "./uses.js";

/** What a name does where it stands, and the trees that go with it. */
interface Role {
  token: number;
  kind: UseKind;
  receiver?: Tree;
  /** Its arguments. */
  given?: Tree[];
  /** For the constant of a `case`, what the `switch` is over. */
  switched?: Tree;
}

/** An identifier directly in one of these is declared there, or is a label. */
const NAMING =
  /^(inferred_parameters|type_pattern|record_pattern_component|(labeled|break|continue)_statement)$/;
const PARTS_OF_A_TYPE = new Set(["scoped_type_identifier", "generic_type"]);

/** Nothing for a tree that is no name, or whose name is declared there. */
export function roleOf(source: Source, tree: Tree): Role | undefined {
  const { type, field, parent, start: token } = tree;
  if (!parent) return undefined;
  if (field === "constructor") return { token, kind: "new", given: argumentsOf(parent) };
  if (type === "type_identifier") return typeRole(source, tree, parent);
  if (type !== "identifier" || NAMING.test(parent.type) || field === "parameters") return undefined;
  const word = source.words[token];
  switch (parent.type) {
    case "method_invocation":
      if (field !== "name") break;
      if (word === "this" || word === "super") return { token, kind: "new", given: argumentsOf(parent) };
      return { token, kind: "call", receiver: receiverOf(parent), given: argumentsOf(parent) };
    case "field_access":
      if (field !== "field") break;
      return { token, kind: accessOf(parent), receiver: receiverOf(parent) };
    case "method_reference":
      if (tree !== parent.children[0]) return { token, kind: "reference", receiver: parent.children[0] };
      if (source.words[parent.end - 1] === "new") return { token, kind: "new" };
      break;
    case "annotation":
    case "marker_annotation":
      return { token, kind: "annotation" };
    case "scoped_identifier":
      return { token, kind: field === "name" && parent.field === "name" ? "annotation" : "type" };
    case "element_value_pair":
      if (field !== "key") break;
      return { token, kind: "call", receiver: lastPartOf(fieldOf(parent.parent?.parent, "name")), given: [] };
    case "record_pattern":
      return { token, kind: "type" };
    case "switch_label":
      return word === "default"
        ? undefined
        : { token, kind: "read", switched: fieldOf(treeAbove(parent, isSwitch), "condition") };
  }
  return field === "name" ? undefined : { token, kind: accessOf(tree) };
}

function typeRole(source: Source, tree: Tree, parent: Tree): Role | undefined {
  const token = tree.start;
  if (parent.type === "type_parameter" || source.words[token] === "var") return undefined;
  let whole = tree;
  while (whole.parent && PARTS_OF_A_TYPE.has(whole.parent.type)) whole = whole.parent;
  const owner = whole.parent;
  const isCreated =
    owner?.type === "object_creation_expression" ||
    (owner?.type === "method_reference" && source.words[owner.end - 1] === "new");
  return owner && isCreated && nameTokensOf(source, whole).at(-1) === token
    ? { token, kind: "new", given: argumentsOf(owner) }
    : { token, kind: "type" };
}

const isSwitch = ({ type }: Tree): boolean => type === "switch_expression";

const lastPartOf = (name: Tree | undefined): Tree | undefined => fieldOf(name, "name") ?? name;

const argumentsOf = (call: Tree): Tree[] | undefined => fieldOf(call, "arguments")?.children;

/** In `Till.super.open()` it is the `super`. */
const receiverOf = (access: Tree): Tree | undefined =>
  childOfType(access, "super") ?? fieldOf(access, "object");

function accessOf({ field, parent }: Tree): UseKind {
  const isAssigned = field === "left" && parent?.type === "assignment_expression";
  return isAssigned || parent?.type === "update_expression" ? "write" : "read";
}
