import { isNumbered } from "../../documents/citation.js";
import type { Snapshot } from "../../git/snapshot.js";
import { opensBlock } from "../../java/boundaries.js";
import { type Stretch, stretchOf } from "../../java/node.js";
import { declarationAt } from "../../java/outline.js";
import { groupBy } from "../../support/collections.js";
import { type Range, sizeOf } from "../../support/range.js";
import type { Judged, NodePair } from "../verdict.js";
import { type CitedCode, inChangedFiles } from "./cited-code.js";

/** Code that stands between two rows of an excerpt which had none between them. */
export interface Insertion {
  /** The second of the two rows. */
  row: CitedCode;
  inserted: Stretch;
  /** The member that both rows are in. Absent if what came between them is a member itself. */
  member: NodePair | undefined;
}

const hasWord = ({ source, ...range }: Stretch): boolean =>
  source.wordsIn(range).some((word) => /\w/.test(word));

export function insertionsBetweenRows(judged: readonly Judged[], head: Snapshot): Insertion[] {
  const rows = inChangedFiles(judged, head).filter(({ citation }) => isNumbered(citation));
  const excerpts = groupBy(rows, ({ citation }) => isNumbered(citation) && citation.excerpt);
  return [...excerpts.values()].flatMap((excerpt) =>
    excerpt.slice(1).flatMap((row, i) => insertionBetween(excerpt[i] as CitedCode, row) ?? []),
  );
}

function insertionBetween(above: CitedCode, row: CitedCode): Insertion | undefined {
  const [before, after] = [row.resolution.file, row.verdict.images?.file];
  const [upper, lower] = [above, row].map(({ resolution }) => resolution.runs[0]) as [Range, Range];
  const [upperNow, lowerNow] = [above, row].map(({ verdict }) => verdict.images?.runs[0]);
  if (
    !after ||
    !upperNow ||
    !lowerNow ||
    above.resolution.file.path !== before.path ||
    above.verdict.images?.file.path !== after.path
  )
    return undefined;
  const was = stretchOf(before.source, { start: upper.end, end: lower.start });
  const is = stretchOf(after.source, { start: upperNow.end, end: lowerNow.start });
  const between = before.source.tokensOn({
    line: above.resolution.lines.endLine + 1,
    endLine: row.resolution.lines.line - 1,
  });
  const wereAdjacent = upper.end <= lower.start && sizeOf(between) <= 0;
  // The `{` that ends a row is not among its cited tokens.
  const inserted = {
    ...is,
    start: is.start + Number(opensBlock(after.source, is.start) && opensBlock(before.source, was.start)),
  };
  if (!wereAdjacent || sizeOf(is) <= sizeOf(was) || !hasWord(inserted)) return undefined;
  const [from, to] = [declarationAt(before.source, lower.start), declarationAt(after.source, lowerNow.start)];
  const isInOneMember = to.kind !== "type" && declarationAt(after.source, upperNow.start) === to;
  return { row, inserted, member: isInOneMember ? { before, after, from, to } : undefined };
}
