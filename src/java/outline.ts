import { groupBy } from "../support/collections.js";
import { derived } from "../support/memo.js";
import { preambleOf } from "./imports.js";
import { childAt, madeOnce, type Node, nest, newNode } from "./node.js";
import { parseSkeleton, startsType } from "./skeleton.js";
import type { Source } from "./source.js";

export type Damage = "conflict" | "unclosed" | "brackets" | "declaration";

/** A file's imports, types and members, without what is inside the members. */
export interface Outline {
  root: Node;
  /** In the order of their starts. */
  nodes: Node[];
  /** Why the outline may lack something that the file has. */
  damage: Damage | undefined;
}

interface TopLevel {
  root: Node;
  /** Nothing where only the whole outline can tell them. */
  types: Node[] | undefined;
  isCompact: boolean;
}

const afterImports = (source: Source): number => preambleOf(source).statements.at(-1)?.end ?? 0;

/** Most names in documents are of top-level types, which must only still exist. Their members are parsed when they are first read. */
const topLevelOf = madeOnce((source: Source): TopLevel => {
  const root = newNode(source, "file", { start: 0, end: source.words.length });
  if (!source.isJava || !source.isBalanced) return { root, types: undefined, isCompact: false };
  const { nodes, hasError } = parseSkeleton(source, afterImports(source), "top");
  const isCompact = !hasError && nodes.some(({ kind }) => kind === "method");
  if (hasError || isCompact) return { root, types: undefined, isCompact };
  const types = nodes.filter(({ kind }) => kind === "type");
  for (const type of types) type.parent = root;
  for (const node of [root, ...types]) {
    const get = (): Node[] => outlineOf(source) && node.children;
    Object.defineProperty(node, "children", { get });
  }
  return { root, types, isCompact };
});

export const outlineOf: (source: Source) => Outline = madeOnce((source) => {
  const topLevel = topLevelOf(source);
  const { root, types = [] } = topLevel;
  for (const node of [root, ...types]) Object.defineProperty(node, "children", { value: [] });
  const { nodes, damage } = source.isJava
    ? parseOutline(source, topLevel)
    : { nodes: [newNode(source, "initializer", root)], damage: undefined };
  nest(root, nodes);
  return { root, nodes, damage };
});

function parseOutline(source: Source, { types = [], isCompact }: TopLevel): Omit<Outline, "root"> {
  const { nodes, hasError } = parseSkeleton(source, afterImports(source), isCompact ? "compact" : "members");
  const [first] = nodes;
  if (isCompact && first)
    Object.assign(first, { name: source.stem, nameAt: first.start, bodyAt: first.start });
  const known = new Map(types.map((type) => [type.nameAt, type]));
  return {
    nodes: [...importsOf(source), ...nodes.map((node) => known.get(node.nameAt) ?? node)],
    damage: damageOf(source, hasError),
  };
}

export const hasConflict: (source: Source) => boolean = derived((source) => {
  const marker = source.text.indexOf("\n<<<<<<< ");
  return marker >= 0 && source.words[source.tokenFrom(marker)] === "<<";
});

function damageOf(source: Source, hasError: boolean): Damage | undefined {
  if (hasConflict(source)) return "conflict";
  if (source.tokens.unclosed) return "unclosed";
  if (!source.isBalanced) return "brackets";
  return hasError ? "declaration" : undefined;
}

/** The package statement and the imports. */
export const importsOf = (source: Source): Node[] =>
  preambleOf(source).statements.map((range) => newNode(source, "import", range));

export const topLevelTypes = (source: Source): Node[] =>
  topLevelOf(source).types ?? outlineOf(source).root.children.filter(({ kind }) => kind === "type");

export const topLevelType = (source: Source, name: string): Node | undefined =>
  topLevelTypes(source).find((type) => type.name === name);

const declarationsByName = derived((source: Source) =>
  groupBy(
    outlineOf(source).nodes.filter(({ name }) => name),
    ({ name }) => name,
  ),
);

export function declarationsNamed(source: Source, name: string): Node[] {
  return declarationsByName(source).get(name) ?? [];
}

/** The name of a top-level type is found without the outline. */
export const declares = (source: Source, name: string): boolean =>
  !!topLevelType(source, name) || declarationsNamed(source, name).length > 0;

export const typeNamed = (source: Source, name: string): Node | undefined =>
  topLevelType(source, name) ?? declarationsNamed(source, name).find(({ kind }) => kind === "type");

/** The type that a file is named after, else its first. */
export const mainTypeOf = (source: Source, name: string): Node | undefined =>
  typeNamed(source, name) ?? topLevelTypes(source)[0];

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

/** The names of the types that a file or a quote declares, in order. Nothing is parsed. */
export const typeNamesIn = ({ words, isJava }: Source): string[] =>
  isJava ? words.filter((_, at) => at > 0 && startsType(words, at - 1)) : [];
