import { groupBy, memoized } from "../support/collections.js";
import { contains, type Range } from "../support/range.js";
import { DECLARATIONS, namesOf, newDeclaration, parametersOf, startsType } from "./declarations.js";
import { childAt, type Node, nest, newNode } from "./node.js";
import type { Source } from "./source.js";
import { Syntax } from "./syntax.js";

export type Damage = "conflict" | "unclosed" | "brackets" | "declaration";

/** A file's imports, types and members, without what is inside the members. */
export interface Outline {
  root: Node;
  /** In the order of their starts. */
  nodes: Node[];
  /** Why the outline may lack something that the file has. */
  damage: Damage | undefined;
}

const OUTLINE_TYPES = [...Object.keys(DECLARATIONS), "static_initializer", "block"];

export const outlineOf: (source: Source) => Outline = memoized((source) => {
  const root = newNode(source, "file", { start: 0, end: source.words.length });
  const { nodes, damage } = source.isJava
    ? parseOutline(source)
    : { nodes: [newNode(source, "initializer", root)], damage: undefined };
  nest(root, nodes);
  return { root, nodes, damage };
});

function parseOutline(source: Source): Omit<Outline, "root"> {
  const imports = importsOf(source);
  const syntax = new Syntax(source, skeleton(source, imports.at(-1)?.end ?? 0));
  const nodes = [...imports];
  let member: Range = { start: 0, end: 0 };
  for (const found of syntax.nodesOfType(OUTLINE_TYPES)) {
    // The empty body of a method is a block too.
    if (contains(member, found)) continue;
    const node = newDeclaration(source, DECLARATIONS[found.type] ?? "initializer", found);
    nodes.push(node);
    if (node.kind !== "type") member = node;
    else if (found.type === "record_declaration") {
      nodes.push(...parametersOf(node).map((range) => newDeclaration(source, "component", range)));
    }
  }
  return { nodes, damage: damageOf(source, syntax) };
}

function damageOf(source: Source, syntax: Syntax): Damage | undefined {
  const marker = source.text.indexOf("\n<<<<<<< ");
  if (marker >= 0 && source.words[source.tokenFrom(marker)] === "<<") return "conflict";
  if (source.tokens.unclosed) return "unclosed";
  if (!source.isBalanced) return "brackets";
  return syntax.hasError ? "declaration" : undefined;
}

/** Read from the tokens, since the grammar rejects `import module`. */
function importsOf(source: Source): Node[] {
  const { words } = source;
  const imports: Node[] = [];
  for (let start = 0; ["package", "import", ";"].includes(words[start] ?? ""); ) {
    const end = words.indexOf(";", start) + 1 || words.length;
    const node = newNode(source, "import", { start, end });
    if (end > start + 1) imports.push(node);
    start = end;
  }
  return imports;
}

/**
 * The tokens that shape the outline: `class Till { int total = sum(a); void open(Key k) { … } }` becomes
 * `class Till { int total; void open() {} }`. Most of a file is never parsed, and syntax that the
 * grammar rejects inside a body cannot cost a member.
 */
function skeleton(source: Source, from: number): number[] {
  const { words } = source;
  const kept: number[] = [];
  let opensType = false;
  for (let at = from; at < words.length; at++) {
    const word = words[at];
    if (word === "=" || (word === "default" && words[at - 1] === ")" && !isAnnotationEnd(source, at - 1))) {
      while (at + 1 < words.length && words[at + 1] !== ";") at = Math.max(at + 1, source.partner(at + 1));
      continue;
    }
    kept.push(at);
    if (word === "{" && opensType) opensType = false;
    else if ((word === "{" || word === "(") && source.partner(at) > at) {
      at = source.partner(at);
      kept.push(at);
    } else opensType ||= startsType(words, at);
  }
  return kept;
}

/** Tells `@SuppressWarnings("x") default void run()` from `int size() default 1`. */
const isAnnotationEnd = (source: Source, close: number): boolean =>
  ["@", "."].includes(source.words[source.partner(close) - 2] ?? "");

/** The declarations of a file, by each name that they give. */
const declarationsByName = memoized((source: Source) =>
  groupBy(
    outlineOf(source).nodes.flatMap((node) => namesOf(node).map((name) => ({ name, node }))),
    ({ name }) => name,
  ),
);

export function declarationsNamed(source: Source, name: string): Node[] {
  if (!source.text.includes(name)) return [];
  return (declarationsByName(source).get(name) ?? []).map(({ node }) => node);
}

export const typeNamed = (source: Source, name: string): Node | undefined =>
  declarationsNamed(source, name).find(({ kind }) => kind === "type");

/** The type that a file is named after, else its first. */
export const mainTypeOf = (source: Source, name: string): Node | undefined =>
  typeNamed(source, name) ?? outlineOf(source).nodes.find(({ kind }) => kind === "type");

/** The innermost node of the outline around a token. */
export function declarationAt(source: Source, token: number): Node {
  let node = outlineOf(source).root;
  while (node.kind === "file" || node.kind === "type") {
    const child = childAt(node, token);
    if (!child) break;
    node = child;
  }
  return node;
}
