import { isDefined } from "../support/collections.js";
import { derived } from "../support/memo.js";
import type { Range } from "../support/range.js";
import { type Expression, expressionOf, UNKNOWN } from "./expressions.js";
import { isIdentifier } from "./lexer.js";
import { bindingOf, type Local, localFinder } from "./locals.js";
import { isTooLong, signatureSyntaxOf, syntaxOf } from "./member-syntax.js";
import { type Node, ownPart } from "./node.js";
import { roleOf } from "./roles.js";
import type { Source } from "./source.js";
import { childOfType, fieldOf, type Tree, treeAbove } from "./tree.js";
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
  const { source } = member;
  const syntax =
    member.kind === "type" ? signatureSyntaxOf(member) : isTooLong(member) ? undefined : syntaxOf(member);
  const trees = syntax?.trees().filter(({ start, end }) => start < end) ?? [];
  const uses = new Map<number, Use>();
  const roles = trees.flatMap((tree) => roleOf(source, tree) ?? []);
  for (const { token, kind } of roles) uses.set(token, newUse(source, token, kind));
  for (const use of unparsedUses(member, trees)) uses.set(use.token, use);

  const expression = (tree: Tree | undefined): Expression => expressionOf(source, tree, uses);
  for (const { token, receiver, given, label } of roles) {
    const use = uses.get(token) as Use;
    if (receiver) use.receiver = expression(receiver);
    if (label)
      use.switched = expression(
        fieldOf(
          treeAbove(label, ({ type }) => type === "switch_expression"),
          "condition",
        ),
      );
    if (given) use.arguments = given.map(expression);
    use.argumentCount = given?.length;
  }
  const bindings = trees.map((tree) => bindingOf(source, tree)).filter(isDefined);
  for (const { local, value } of bindings) {
    if (value)
      local.value =
        value.parent?.type === "enhanced_for_statement"
          ? { kind: "element", of: expression(value) }
          : expression(value);
  }
  const localAt = localFinder(bindings);
  const ordered = [...uses.values()].sort((a, b) => a.token - b.token);
  for (const use of ordered) {
    const qualifier = source.words[use.token - 1] === "." && !use.receiver && uses.get(use.token - 2);
    // The parts of `java.util.List` are told apart only once the name is looked up.
    if (source.words[use.token - 1] === ".")
      use.receiver ??= qualifier ? { kind: "use", use: qualifier } : UNKNOWN;
    if (use.receiver || (use.kind !== "read" && use.kind !== "write")) continue;
    use.local = localAt(use.name, use.token);
    use.local?.uses.push(use.token);
  }
  return {
    uses: ordered,
    locals: bindings
      .flatMap(({ local, isField }) => (isField ? [] : local))
      .sort((a, b) => a.token - b.token),
    anonymous: trees.flatMap((tree) => anonymousBodyOf(tree) ?? []),
  };
});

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
