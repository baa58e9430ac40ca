import { cached, groupBy, uniqueBy } from "../support/collections.js";
import { derived } from "../support/memo.js";
import { indexesOf, type Range } from "../support/range.js";
import { isTooLong, syntaxOf } from "./member-syntax.js";
import { childAt, madeOnce, type Node, nest, newNode, type StatementKind } from "./node.js";
import { declarationAt } from "./outline.js";
import { DECLARATIONS, newDeclarations, shapesOf } from "./shapes.js";
import type { Source } from "./source.js";

const STATEMENTS: Record<string, StatementKind> = {
  if_statement: "if",
  for_statement: "for",
  enhanced_for_statement: "for",
  while_statement: "while",
  do_statement: "do",
  switch_expression: "switch",
  switch_block_statement_group: "case",
  switch_rule: "case",
  try_statement: "try",
  try_with_resources_statement: "try",
  catch_clause: "catch",
  finally_clause: "finally",
  synchronized_statement: "synchronized",
  return_statement: "return",
  throw_statement: "throw",
  break_statement: "jump",
  continue_statement: "jump",
  yield_statement: "jump",
  assert_statement: "assert",
  expression_statement: "statement",
  local_variable_declaration: "statement",
  explicit_constructor_invocation: "statement",
};

// A query is compiled once, while `descendantsOfType` would look all these names up for each member.
const BODY_QUERY = [...Object.keys(STATEMENTS), ...Object.keys(DECLARATIONS)]
  .map((type) => `(${type}) @${type}`)
  .join("\n");

interface Body {
  /** Every statement and local declaration, outer before inner. */
  statements: Node[];
  /** False if some statement may be missing. */
  isSound: boolean;
}

const parseBody = madeOnce((member: Node): Body => {
  const { source, kind } = member;
  if (kind === "type" || kind === "file" || kind === "import") return { statements: [], isSound: true };
  if (isTooLong(member)) return { statements: [], isSound: false };
  const body = source.isJava ? parseJavaBody(member) : { statements: linesOf(member), isSound: true };
  nest(member, body.statements);
  return body;
});

function parseJavaBody(member: Node): Body {
  const { source } = member;
  const syntax = syntaxOf(member);
  const found = syntax
    .captures(BODY_QUERY)
    // The declaration in `for (int i = 0; …)` is part of the loop's header.
    .filter(
      ({ start }) =>
        start > member.start && !(source.words[start - 1] === "(" && source.words[start - 2] === "for"),
    );
  const statements = found.flatMap((range) => {
    const kind = STATEMENTS[range.name];
    return kind ? newNode(source, kind, range) : [];
  });
  if (statements.length < found.length) {
    // The rest are members of local and anonymous classes.
    const shapes = shapesOf(syntax.trees()).filter(({ start }) => start > member.start);
    statements.push(
      ...newDeclarations(
        source,
        shapes.filter(({ kind }) => kind !== "initializer"),
      ),
    );
    statements.sort((a, b) => a.start - b.start || b.end - a.end);
  }
  return { statements, isSound: !syntax.hasError };
}

/** In a file that is not Java, each line is a statement. */
function linesOf(member: Node): Node[] {
  const { source } = member;
  const lines = groupBy(indexesOf(member), (token) => source.lineOf(token));
  return [...lines.keys()].map((line) =>
    newNode(source, "statement", source.tokensOn({ line, endLine: line })),
  );
}

/** The statements of a member of the outline, which is parsed on first use. */
export const statementsOf = (member: Node): Node[] => parseBody(member).statements;

export const hasSoundBody = (member: Node): boolean => parseBody(member).isSound;

/** The innermost statement or declaration around a token. */
export function nodeAt(source: Source, token: number): Node {
  let node = declarationAt(source, token);
  statementsOf(node);
  for (let child = childAt(node, token); child; child = childAt(node, token)) node = child;
  return node;
}

const capturesByQuery = derived((_member: Node) => new Map<string, Range[]>());

/** What a tree-sitter query captures in a declaration, in order. */
export function capturesIn(member: Node, query: string): Range[] {
  return cached(capturesByQuery(member), query, () => {
    if (!member.source.isJava || member.kind === "import" || isTooLong(member)) return [];
    return uniqueBy(syntaxOf(member).captures(query), ({ start, end }) => `${start}-${end}`);
  });
}
