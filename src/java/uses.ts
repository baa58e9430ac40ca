import { firstIndex } from "../support/collections.js";
import { holds, overlaps, type Range } from "../support/range.js";
import { bodyFactsOf } from "./body-facts.js";
import type { Expression } from "./expressions.js";
import type { Local } from "./locals.js";
import { ancestorsOf, madeOnce, memberOf, type Node, newNode, ownPart } from "./node.js";
import { declarationAt, outlineOf } from "./outline.js";
import type { Source } from "./source.js";
import { nodeAt, statementsOf } from "./statements.js";

export type { Expression, Local };

/** `reference` is the `open` of `Till::open`. `this(…)`, `super(…)` and `Till::new` are `new`. */
export type UseKind = "call" | "new" | "read" | "write" | "type" | "annotation" | "reference";

/** One name in code, where it is not declared. The `Till` of `Till.open()` is a `read`: only a lookup tells it from a field. */
export interface Use {
  source: Source;
  token: number;
  name: string;
  kind: UseKind;
  /** What stands before its dot. */
  receiver: Expression | undefined;
  arguments: Expression[] | undefined;
  argumentCount: number | undefined;
  local: Local | undefined;
  /** For the constant of a `case`, what the `switch` is over. */
  switched: Expression | undefined;
}

/** The members and types whose own tokens a range touches. A record's components are part of its signature. */
function declarationsTouching(node: Node, range: Range): Node[] {
  if (node.kind === "import" || node.kind === "component") return [];
  if (node.kind !== "file" && node.kind !== "type") return [node];
  const own = node.kind === "type" && overlaps(ownPart(node), range) ? [node] : [];
  const { children } = node;
  const from = firstIndex(children.length, (i) => (children[i] as Node).end > range.start);
  const to = firstIndex(children.length, (i) => (children[i] as Node).start >= range.end);
  return [...own, ...children.slice(from, to).flatMap((child) => declarationsTouching(child, range))];
}

/** In the order of their tokens. An import is no use. Only the members that the range touches are parsed. */
export function usesIn(source: Source, range: Range): Use[] {
  if (!source.isJava) return [];
  return declarationsTouching(outlineOf(source).root, range).flatMap((member) => {
    const { uses } = bodyFactsOf(member);
    const from = (token: number): number => firstIndex(uses.length, (i) => (uses[i] as Use).token >= token);
    return uses.slice(from(range.start), from(range.end));
  });
}

export const useAt = (source: Source, token: number): Use | undefined =>
  usesIn(source, { start: token, end: token + 1 })[0];

/** The parameters and locals that are declared in a member or statement, those of its lambdas too. */
export function localsOf(node: Node): Local[] {
  const member = memberOf(node);
  if (!node.source.isJava || ["file", "import", "type", "component"].includes(member.kind)) return [];
  return bodyFactsOf(member).locals.filter(({ token }) => holds(node, token));
}

/**
 * The anonymous classes in a member, as types without a name. Their `nameAt` is where the name of their supertype ends.
 * They are not among their parent's children, so that statements are followed in the same way with or without them.
 */
export const anonymousClassesIn: (member: Node) => Node[] = madeOnce((member) => {
  const { source } = member;
  const bodies = member.kind === "type" || member.kind === "file" ? [] : bodyFactsOf(member).anonymous;
  return bodies.map(({ start, end, supertype }) => {
    const parent = nodeAt(source, start);
    const children = parent.children.filter((child) => child.name && holds({ start, end }, child.start));
    return {
      ...newNode(source, "type", { start: supertype.start, end }),
      parent,
      children,
      nameAt: supertype.end,
      bodyAt: start,
    };
  });
});

/** The declarations around a token, innermost first, with local and anonymous classes. */
export function declarationsAround(source: Source, token: number): Node[] {
  const member = declarationAt(source, token);
  const isInBody = member.kind !== "type" && member.kind !== "file" && token >= member.bodyAt;
  const innermost = isInBody ? nodeAt(source, token) : member;
  const anonymous = isInBody
    ? anonymousClassesIn(member).filter(({ bodyAt, end }) => bodyAt <= token && token < end)
    : [];
  const named = [innermost, ...ancestorsOf(innermost)].filter(({ name }) => name);
  return [...anonymous, ...named].sort((a, b) => a.end - b.end || b.start - a.start);
}

/** The class of this name that a member declares in its body, if it is in scope at a token. */
export function localClassAt(source: Source, token: number, name: string): Node | undefined {
  const member = declarationAt(source, token);
  if (token < member.bodyAt) return undefined;
  return statementsOf(member).findLast(
    (node) =>
      node.kind === "type" &&
      node.name === name &&
      node.start <= token &&
      holds(node.parent ?? member, token),
  );
}

/** The type that declares a member, which may be an anonymous class. */
export const ownerOf = (member: Node): Node | undefined =>
  member.parent?.kind === "type"
    ? member.parent
    : declarationsAround(member.source, member.nameAt).find(
        (node) => node.kind === "type" && node !== member,
      );
