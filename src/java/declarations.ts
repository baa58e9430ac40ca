import { derived } from "../support/memo.js";
import type { Range } from "../support/range.js";
import { isIdentifier } from "./lexer.js";
import { type DeclarationKind, isCallable, type Node, newNode } from "./node.js";
import type { Source } from "./source.js";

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

const TYPE_KEYWORDS = new Set(["class", "interface", "enum", "record"]);

export const startsType = (words: string[], at: number): boolean =>
  TYPE_KEYWORDS.has(words[at] as string) && words[at - 1] !== "." && isIdentifier(words[at + 1]);

/** The token after the annotation that starts here; the same token if none does. */
export function afterAnnotation(source: Source, start: number): number {
  const { words } = source;
  if (words[start] !== "@" || words[start + 1] === "interface") return start;
  let at = start + 2;
  while (words[at] === ".") at += 2;
  return words[at] === "(" ? Math.max(at, source.partner(at)) + 1 : at;
}

/** The tokens of a range outside annotations and brackets. An opening bracket stands for its pair. */
function outerTokens(source: Source, { start, end }: Range): number[] {
  const tokens: number[] = [];
  for (let at = start; at < end; ) {
    const next = afterAnnotation(source, at);
    if (next === at) tokens.push(at);
    at = next > at ? next : Math.max(at, source.partner(at)) + 1;
  }
  return tokens;
}

/** Finds name and body among the tokens, which is far cheaper than asking the syntax tree for fields. */
export function newDeclaration(source: Source, kind: DeclarationKind, range: Range): Node {
  const node = newNode(source, kind, range);
  const { words } = source;
  const outer = outerTokens(source, range);
  const first = (...wanted: string[]): number | undefined =>
    outer.find((at) => wanted.includes(words[at] as string));
  node.bodyAt =
    (kind === "field" ? first("=", ";") : kind === "constant" ? first("(", "{") : first("{", ";")) ??
    node.end;
  if (kind === "initializer") return node;
  if (kind === "type") node.nameAt = (outer.find((at) => startsType(words, at)) ?? node.start) + 1;
  else if (isCallable(node)) node.nameAt = (first("(", "{") ?? node.end) - 1;
  else {
    const limit =
      kind === "field"
        ? (splitAtCommas(source, { start: node.start, end: node.bodyAt })[0]?.end ?? 0)
        : node.bodyAt;
    node.nameAt = outer.findLast((at) => at < limit && isIdentifier(words[at])) ?? node.start;
  }
  node.name = words[node.nameAt] ?? "";
  return node;
}

/** Where a declaration starts once the annotations before it are set aside. */
export const afterAnnotations = (node: Node): number => outerTokens(node.source, node)[0] ?? node.start;

function splitAtCommas(source: Source, range: Range): Range[] {
  const parts: Range[] = [];
  let [start, depth] = [range.start, 0];
  for (const at of outerTokens(source, range)) {
    const word = source.words[at];
    depth += word === "<" ? 1 : word === ">" ? -1 : 0;
    if (word !== "," || depth > 0) continue;
    parts.push({ start, end: at });
    start = at + 1;
  }
  return start < range.end ? [...parts, { start, end: range.end }] : parts;
}

/** The parameters of a method or constructor, or the components of a record. */
export function parametersOf(node: Node): Range[] {
  const { source } = node;
  const open = outerTokens(source, { start: node.nameAt, end: node.bodyAt }).find(
    (at) => source.words[at] === "(",
  );
  return open === undefined ? [] : splitAtCommas(source, { start: open + 1, end: source.partner(open) });
}

/** Simple names with no type arguments, as people write them: `String`, `List`, `int[]`. */
export const parameterTypesOf: (node: Node) => string[] = derived((node) =>
  (isCallable(node) ? parametersOf(node) : []).map((parameter) => {
    const words = outerTokens(node.source, parameter).map((at) => node.source.words[at] as string);
    const generic = words.indexOf("<");
    const names = words.filter((word) => word !== "[" && word !== "...");
    const brackets = words.slice(words.lastIndexOf(">") + 1).filter((word) => word === "[" || word === "...");
    return `${generic > 0 ? words[generic - 1] : names.at(-2)}${"[]".repeat(brackets.length)}`;
  }),
);

/** Every name that a declaration gives: `int a, b;` has two. */
export function namesOf(node: Node): string[] {
  if (node.kind !== "field") return node.name ? [node.name] : [];
  const further = node.source.wordsIn(node).includes(",") ? splitAtCommas(node.source, node).slice(1) : [];
  return [node.name, ...further.map(({ start }) => node.source.words[start]).filter(isIdentifier)];
}

/** A final field that is given its value where it is declared, or an enum constant. */
export function isConstant(node: Node): boolean {
  if (node.kind !== "field") return node.kind === "constant";
  const { source, parent } = node;
  const inInterface = parent && source.words[parent.nameAt - 1] === "interface";
  return (
    source.words[node.bodyAt] === "=" &&
    (inInterface || source.wordsIn({ start: node.start, end: node.nameAt }).includes("final"))
  );
}

/** The names after `extends` and `implements`. */
export const supertypesOf = (type: Node): string[] =>
  outerTokens(type.source, { start: type.nameAt + 1, end: type.bodyAt })
    .map((at) => type.source.words[at])
    .filter(isIdentifier);

export const packageOf = ({ words }: Source): string =>
  words[0] === "package" ? words.slice(1, words.indexOf(";")).join("") : "";
