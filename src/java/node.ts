import { cached, firstIndex } from "../support/collections.js";
import { gapsIn, indexesIn, type Range, sizeOf } from "../support/range.js";
import type { Source } from "./source.js";

export type DeclarationKind =
  "type" | "method" | "constructor" | "field" | "constant" | "component" | "initializer";

export type StatementKind =
  | "if"
  | "for"
  | "while"
  | "do"
  | "switch"
  | "case"
  | "try"
  | "catch"
  | "finally"
  | "synchronized"
  | "return"
  | "throw"
  | "jump"
  | "assert"
  | "statement";

export type NodeKind = "file" | "import" | DeclarationKind | StatementKind;

/** Tokens of one version of a file. */
export interface Stretch extends Range {
  source: Source;
}

export const stretchOf = (source: Source, { start, end }: Range): Stretch => ({ source, start, end });

/** A declaration or statement, as plain data. */
export interface Node extends Stretch {
  kind: NodeKind;
  parent: Node | undefined;
  /** For a member these are its statements, filled in by `statementsOf`. */
  children: Node[];
  /** Empty for a statement, and for an anonymous class. */
  name: string;
  nameAt: number;
  /** Where the signature ends and the body or value starts; `end` if there is neither. */
  bodyAt: number;
  /** `int a = 1, b = 2;` is the nodes `int a = 1,` and `b = 2;`. For the second, this is the first. */
  declaredWith?: Node;
}

export function newNode(source: Source, kind: NodeKind, { start, end }: Range): Node {
  return { source, kind, start, end, parent: undefined, children: [], name: "", nameAt: start, bodyAt: end };
}

/** Like `derived`, but the result outlasts a lightening of the source. It is for nodes, and for small facts that would take all tokens to make again. */
export function madeOnce<K extends Source | Node, V>(make: (key: K) => V): (key: K) => V {
  return (key) => {
    const { lasting } = "lasting" in key ? key : key.source;
    return cached(
      lasting.get(make, () => new Map<K, V>()),
      key,
      () => make(key),
    );
  };
}

/** Hangs nodes, given in the order of their starts, under `root` by containment. */
export function nest(root: Node, nodes: readonly Node[]): void {
  let open = root;
  for (const node of nodes) {
    while (open !== root && node.end > open.end) open = open.parent as Node;
    node.parent = open;
    open.children.push(node);
    open = node;
  }
}

export function ancestorsOf(node: Node): Node[] {
  const ancestors: Node[] = [];
  for (let above = node.parent; above; above = above.parent) ancestors.push(above);
  return ancestors;
}

export const isCallable = (node: Node): boolean => node.kind === "method" || node.kind === "constructor";

/** The member of the file's outline that a statement lies in; for anything in the outline, itself. */
export function memberOf(node: Node): Node {
  let member = node;
  for (let at: Node | undefined = node; at; at = at.parent) {
    if (at.kind !== "type" && at.kind !== "file") member = at;
  }
  return member;
}

export function childAt(node: Node, token: number): Node | undefined {
  const { children } = node;
  const child = children[firstIndex(children.length, (i) => (children[i] as Node).end > token)];
  return child && child.start <= token ? child : undefined;
}

/** The tokens of a node that are in none of its children, such as `if (ready) { } else { }`. */
export const ownTokens = (node: Node): number[] => indexesIn(gapsIn(node, node.children));

/** Where the `else` of an `if` stands; its end if it has none. */
export const elseOf = (node: Node): number =>
  ownTokens(node).find((token) => node.source.words[token] === "else") ?? node.end;

export const keyOf = (stretch: Stretch): string => stretch.source.keyOf(stretch);

export function sameTokens(a: Stretch, b: Stretch): boolean {
  if (sizeOf(a) !== sizeOf(b)) return false;
  const wordsA = a.source.words;
  const wordsB = b.source.words;
  for (let i = 0; i < a.end - a.start; i++) if (wordsA[a.start + i] !== wordsB[b.start + i]) return false;
  return true;
}

export const signatureOf = ({ source, start, bodyAt }: Node): Stretch => ({ source, start, end: bodyAt });

export const bodyOf = ({ source, bodyAt, end }: Node): Stretch => ({ source, start: bodyAt, end });

/** A member whole; of a type, only the signature. */
export const ownPart = (node: Node): Stretch => (node.kind === "type" ? signatureOf(node) : node);

/** `Till.open()`, `Till.LIMIT`, `Till` */
export function titleOf(node: Node): string {
  const owner = node.kind !== "type" && node.parent?.name ? `${node.parent.name}.` : "";
  if (node.kind === "constructor") return `${node.name}()`;
  return `${owner}${node.name || node.kind}${node.kind === "method" ? "()" : ""}`;
}
