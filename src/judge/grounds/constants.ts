import type { Codebase } from "../../code/codebase.js";
import type { Declared } from "../../code/lookup.js";
import { isConstant } from "../../java/declarations.js";
import { isConstantName } from "../../java/lexer.js";
import type { Anchor, CodeAnchor } from "../../resolve/anchor.js";
import { memoizedPair } from "../../support/collections.js";
import { indexesIn, overlaps, type Range } from "../../support/range.js";
import { conditionsIn, declarationsIn } from "../compare/queries.js";
import { constantsBehind, membersUsedIn } from "./reach.js";

/** A condition may go on this many tokens past the cited line. */
const CONDITION_REACH = 40;

/** The constants whose values a citation rests on: those that a cited condition reads, or that a named constant is made from. */
export const constantsUnder: (anchor: Anchor, codebase: Codebase) => Promise<Declared[]> =
  memoizedPair(findConstants);

async function findConstants(anchor: Anchor, codebase: Codebase): Promise<Declared[]> {
  const at = { codebase, snapshot: anchor.baseline.snapshot };
  if (anchor.kind === "symbol") {
    const [node] = anchor.nodes;
    return node?.kind === "field" && !anchor.isIncidental
      ? constantsBehind({ file: anchor.file, node }, at)
      : [];
  }
  if (anchor.kind !== "code") return [];
  const read = await membersUsedIn(
    anchor.file,
    citedConditions(anchor),
    at,
    ({ kind, name }) => kind === "read" && isConstantName(name),
  );
  return read.filter(({ node }) => node.kind === "field" && isConstant(node));
}

function citedConditions({ file: { source }, runs }: CodeAnchor): Range[] {
  const around = runs.map(({ start, end }) => ({
    start: start - CONDITION_REACH,
    end: end + CONDITION_REACH,
  }));
  // Most cited code has no constant near it, and need not be parsed.
  if (!source.isJava || !indexesIn(around).some((token) => isConstantName(source.words[token] ?? "")))
    return [];
  return declarationsIn(source, runs)
    .filter(({ kind }) => kind !== "type")
    .flatMap(conditionsIn)
    .filter((condition) => runs.some((run) => overlaps(run, condition)));
}
