import { isDefined } from "../support/collections.js";
import { derived } from "../support/memo.js";
import type { Range } from "../support/range.js";
import { type Expression, expressionOf, originOf, UNKNOWN } from "./expressions.js";
import { isIdentifier } from "./lexer.js";
import { bindingOf, type Local, localFinder } from "./locals.js";
import { isTooLong, signatureSyntaxOf, syntaxOf } from "./member-syntax.js";
import { type Node, ownPart } from "./node.js";
import { roleOf } from "./roles.js";
import type { Source } from "./source.js";
import { childOfType, fieldOf, type Tree } from "./tree.js";
import type { Use } from "./uses.js";

/** The `new Listener() { … }` of an anonymous class, or the body of an enum constant, whose `supertype` is empty. */
export interface AnonymousBody extends Range {
  supertype: Range;
}

interface BodyFacts {
  uses: Use[];
  locals: Local[];
  anonymous: AnonymousBody[];
}

/** The names in a member of the outline, or in the signature of a type. It is parsed on first use. */
export const bodyFactsOf: (member: Node) => BodyFacts = derived((member) => {
  const syntax =
    member.kind === "type" ? signatureSyntaxOf(member) : isTooLong(member) ? undefined : syntaxOf(member);
  const trees = syntax?.trees().filter(({ start, end }) => start < end) ?? [];
  const byToken = usesByToken(member, trees);
  const uses = [...byToken.values()].sort((a, b) => a.token - b.token);
  const bindings = trees.map((tree) => bindingOf(member.source, tree)).filter(isDefined);
  for (const { local, tree } of bindings)
    if (!local.type) local.value = originOf(member.source, tree, byToken);
  const localAt = localFinder(bindings);
  for (const use of uses) {
    if (use.receiver || (use.kind !== "read" && use.kind !== "write")) continue;
    use.local = localAt(use.name, use.token);
    use.local?.uses.push(use.token);
  }
  return {
    uses,
    locals: bindings
      .flatMap(({ local, isField }) => (isField ? [] : local))
      .sort((a, b) => a.token - b.token),
    anonymous: trees.flatMap((tree) => anonymousBodyOf(tree) ?? []),
  };
});

function usesByToken(member: Node, trees: Tree[]): Map<number, Use> {
  const { source } = member;
  const roles = trees.flatMap((tree) => roleOf(source, tree) ?? []);
  const made = [
    ...roles.map(({ token, kind }) => newUse(source, token, kind)),
    ...unparsedUses(member, trees),
  ];
  const uses = new Map(made.map((use) => [use.token, use]));
  // Expressions refer to other uses, so all must be there first.
  const expression = (tree: Tree): Expression => expressionOf(source, tree, uses);
  for (const { token, receiver, given, switched } of roles) {
    const use = uses.get(token) as Use;
    use.receiver = receiver && expression(receiver);
    use.switched = switched && expression(switched);
    use.arguments = given?.map(expression);
    use.argumentCount = given?.length;
  }
  // Each part of a qualified type, as in `Map.Entry`, has the part before it for its receiver.
  for (const use of made) {
    if (use.receiver || source.words[use.token - 1] !== ".") continue;
    const qualifier = uses.get(use.token - 2);
    use.receiver = qualifier ? { kind: "use", use: qualifier } : UNKNOWN;
  }
  return uses;
}

const newUse = (source: Source, token: number, kind: Use["kind"]): Use => ({
  source,
  token,
  name: source.words[token] as string,
  kind,
  receiver: undefined,
  arguments: undefined,
  argumentCount: undefined,
  local: undefined,
  switched: undefined,
});

/** A name that the parser never saw, or skipped, is still a use. Its neighbours tell its kind. */
function unparsedUses(member: Node, trees: Tree[]): Use[] {
  const { source } = member;
  const { words } = source;
  const seen = new Set(trees.flatMap(({ type, start }) => (type.endsWith("identifier") ? start : [])));
  const uses: Use[] = [];
  for (let { start: at, end } = ownPart(member); at < end; at++) {
    if (
      seen.has(at) ||
      at === member.nameAt ||
      !isIdentifier(words[at]) ||
      UNRESERVED.has(words[at] as string)
    )
      continue;
    // The `e3` of `1.e3` is part of a number.
    if (words[at - 1] === "." && /^\d/.test(words[at - 2] ?? "")) continue;
    const isPattern = seen.has(at - 2) && words[at - 1] === ".";
    const called = words[at + 1] === "(" && !isPattern ? "call" : "read";
    uses.push(
      newUse(source, at, words[at - 1] === "@" ? "annotation" : words[at - 1] === "new" ? "new" : called),
    );
  }
  return uses;
}

/** Words of the grammar that the lexer takes for names. */
const UNRESERVED = new Set(["_", "const", "goto", "non", "permits", "record", "sealed", "when", "yield"]);

function anonymousBodyOf(tree: Tree): AnonymousBody | undefined {
  const isConstant = tree.type === "enum_constant";
  const body =
    isConstant || tree.type === "object_creation_expression" ? childOfType(tree, "class_body") : undefined;
  if (!body) return undefined;
  const { start, end } = fieldOf(tree, "type") ?? { start: body.start, end: body.start };
  return { start: body.start, end: body.end, supertype: { start, end } };
}
