import { LRUCache } from "lru-cache";
import { cached, countUpTo } from "../support/collections.js";
import { derived } from "../support/memo.js";
import {
  afterAnnotation,
  DECLARATIONS,
  namesOf,
  newDeclaration,
  parametersOf,
  startsType,
} from "./declarations.js";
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

/** A block among members is an initializer. */
const OUTLINE_TYPES = new Set([...Object.keys(DECLARATIONS), "block"]);
const MEMBER_TYPES = new Set([...OUTLINE_TYPES].filter((type) => DECLARATIONS[type] !== "type"));

export const outlineOf: (source: Source) => Outline = derived((source) => {
  const root = newNode(source, "file", { start: 0, end: source.words.length });
  const { nodes, damage } = source.isJava
    ? parseOutline(source)
    : { nodes: [newNode(source, "initializer", root)], damage: undefined };
  nest(root, nodes);
  return { root, nodes, damage };
});

function parseOutline(source: Source): Omit<Outline, "root"> {
  const imports = importsOf(source);
  const { kept, starts } = skeleton(source, imports.at(-1)?.end ?? 0);
  const { declarations, hasError } = parseSkeleton(source, kept);
  const nodes = [...imports];

  for (const { type, first, last } of declarations) {
    const start = kept[first] as number;
    const range = { start: starts.get(start) ?? start, end: (kept[last] as number) + 1 };
    const node = newDeclaration(source, DECLARATIONS[type] ?? "initializer", range);
    nodes.push(node);
    if (type === "record_declaration") {
      nodes.push(...parametersOf(node).map((range) => newDeclaration(source, "component", range)));
    }
  }
  return { nodes, damage: damageOf(source, hasError) };
}

interface ParsedSkeleton {
  /** Each with the places of its first and last token in the skeleton. */
  declarations: { type: string; first: number; last: number }[];
  hasError: boolean;
}

/** Most edits are inside members, so the versions of a file tend to share one skeleton. */
const parsedSkeletons = new LRUCache<string, ParsedSkeleton>({
  maxSize: 2 ** 22,
  sizeCalculation: (_, text) => text.length + 1,
});

function parseSkeleton(source: Source, kept: number[]): ParsedSkeleton {
  return cached<string, ParsedSkeleton>(
    parsedSkeletons,
    kept.map((token) => source.words[token]).join(" "),
    () => {
      const syntax = new Syntax(source, kept);
      const placeOf = (token: number): number => countUpTo(kept, token - 1);
      const declarations = syntax
        .nodesOfType(OUTLINE_TYPES, MEMBER_TYPES)
        .map(({ type, start, end }) => ({ type, first: placeOf(start), last: placeOf(end - 1) }));
      return { declarations, hasError: syntax.hasError };
    },
  );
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

/** Read from the tokens, since the grammar rejects `import module`. */
export function importsOf(source: Source): Node[] {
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

const MODIFIERS = new Set(
  "public protected private static final abstract default synchronized native transient volatile".split(" "),
);

/**
 * The tokens that shape the outline: `class Till { int total = sum(a); @Override public void open(Key k) { … } }`
 * becomes `class Till { int total; void open() {} }`. Most of a file is never parsed, and syntax that the
 * grammar rejects inside a body cannot cost a member. `starts` leads from a kept token to the modifiers before it.
 */
function skeleton(source: Source, from: number): { kept: number[]; starts: Map<number, number> } {
  const { words } = source;
  const kept: number[] = [];
  const starts = new Map<number, number>();
  let opensType = false;
  for (let at = from; at < words.length; at++) {
    const start = at;
    while (MODIFIERS.has(words[at] as string) || afterAnnotation(source, at) > at) {
      if (words[at] === "default" && words[kept.at(-1) ?? 0] === ")") break;
      at = Math.max(at + 1, afterAnnotation(source, at));
    }
    const word = words[at];
    if (word === undefined) break;
    if (word === "=" || word === "default") {
      while (at + 1 < words.length && words[at + 1] !== ";") at = Math.max(at + 1, source.partner(at + 1));
      continue;
    }
    if (start < at) starts.set(at, start);
    kept.push(at);
    if (word === "{" && opensType) opensType = false;
    else if ((word === "{" || word === "(") && source.partner(at) > at) {
      at = source.partner(at);
      kept.push(at);
    } else opensType ||= startsType(words, at);
  }
  return { kept, starts };
}

/** The declarations of a file, by each name that they give. */
const declarationsByName = derived((source: Source) => {
  const byName = new Map<string, Node[]>();
  for (const node of outlineOf(source).nodes)
    for (const name of namesOf(node)) cached(byName, name, () => []).push(node);
  return byName;
});

export function declarationsNamed(source: Source, name: string): Node[] {
  return declarationsByName(source).get(name) ?? [];
}

export const typeNamed = (source: Source, name: string): Node | undefined =>
  outlineOf(source).nodes.find((node) => node.kind === "type" && node.name === name);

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
