import type { DocumentContext } from "../../baseline/baseline.js";
import type { CodeFile } from "../../code/codebase.js";
import type { Declared } from "../../code/lookup.js";
import type { Citation } from "../../documents/citation.js";
import { separatesStatements } from "../../java/boundaries.js";
import { isConstant } from "../../java/declarations.js";
import { isCallable, memberOf, type Node } from "../../java/node.js";
import { nodeAt } from "../../java/statements.js";
import { usesIn } from "../../java/uses.js";
import type { Anchor, CodeAnchor } from "../../resolve/anchor.js";
import type { Range } from "../../support/range.js";
import { selectionOf } from "../compare/selection.js";
import type { Judged } from "../verdict.js";
import { paragraphAround } from "./passages.js";
import { implementationsOf, membersUsedIn } from "./reach.js";
import { hasCodeWords } from "./vocabulary.js";

/** The declarations one step out from an anchor. `all` has the document's other citations. */
export async function groundsOf(
  anchor: Anchor,
  citation: Citation,
  all: readonly Judged[],
  { codebase, document }: DocumentContext,
): Promise<Declared[]> {
  const at = { codebase, snapshot: anchor.baseline.snapshot };
  if (anchor.kind === "code") {
    const used = await membersUsedIn(anchor.file, [...anchor.runs, ...callsAround(anchor)], at);
    const behind = await Promise.all(used.map((member) => implementationsOf(member, at)));
    return [...used, ...behind.flat(), ...typeAround(anchor.file, selectionOf(anchor).nodes)];
  }
  if (anchor.kind !== "symbol" || anchor.isIncidental || citation.kind !== "symbol") return [];
  const { file, nodes } = anchor;
  const [type] = nodes.filter(({ kind }) => kind === "type");
  if (type) {
    const constants = namedConstantsOf(all);
    const users = constants.length
      ? type.children.filter(
          (member) =>
            member.kind !== "type" && constants.some((name) => file.source.wordsIn(member).includes(name)),
        )
      : [];
    return [type, ...users].map((node) => ({ file, node }));
  }
  // What a named method calls counts only through the words of its paragraph.
  const used = hasCodeWords(document, paragraphAround(document, citation), citation)
    ? await membersUsedIn(file, nodes.filter(isCallable), at)
    : [];
  return [...used, ...typeAround(file, nodes)];
}

function typeAround(file: CodeFile, [node]: readonly Node[]): Declared[] {
  const member = node && memberOf(node);
  return member && isCallable(member) && member.parent?.kind === "type"
    ? [{ file, node: member.parent }]
    : [];
}

export const namedConstantsOf = (all: readonly Judged[]): string[] =>
  all.flatMap(({ resolution }) =>
    resolution.kind === "symbol" ? resolution.nodes.filter(isConstant).map(({ name }) => name) : [],
  );

/** A row of arguments also rests on the call that takes them, which stands on a line above. */
function callsAround({ file: { source }, runs: [first] }: CodeAnchor): Range[] {
  if (!first || !source.isJava || separatesStatements(source, first.start - 1)) return [];
  const before = { start: nodeAt(source, first.start).start, end: first.start };
  return usesIn(source, before)
    .filter(({ token }) => source.words[token + 1] === "(" && source.partner(token + 1) > first.start)
    .map(({ token }) => ({ start: token, end: token + 1 }));
}
