import type { Node } from "../../java/node.js";
import { declarationAt, outlineOf } from "../../java/outline.js";
import { fragmentOf } from "../../resolve/fragments.js";
import { matchFragment } from "../../resolve/match.js";
import { isDefined, without } from "../../support/collections.js";
import { gapsIn, holds, indexesIn, type Range } from "../../support/range.js";
import type { CitedCode } from "../compare/cited-code.js";

/**
 * Whether a quote whose code has changed is still a fair excerpt of it: all its lines stand, and what came between them
 * is whole members, or lies in a quote that leaves lines out anyway.
 */
export function leavesChangeOut({ citation, resolution, verdict: { images, findings } }: CitedCode): boolean {
  if (citation.kind !== "quote" || citation.form !== "block" || !images) return false;
  if (findings.some(({ rule }) => rule === "javadoc-changed")) return false;
  const [before, after] = [resolution.file.source, images.file.source];
  // A loose copy claims only the lines that it copied.
  if (resolution.copiedPart) return !!matchFragment(resolution.copiedPart, after);
  const spans = images.runs.filter(isDefined);
  const match = matchFragment(fragmentOf(citation), after, spans[0] && after.lineOf(spans[0].start));
  const isInPlace = (run: Range): boolean =>
    spans.some((span) => span.start < run.end && run.start < span.end);
  if (!match || spans.length < images.runs.length || !match.runs.every(isInPlace)) return false;

  const added = indexesIn(spans.flatMap((span) => gapsIn(span, match.runs)));
  const owners = new Set(added.map((token) => declarationAt(after, token)));
  const isNew = (member: Node): boolean =>
    !match.runs.some((run) => run.start < member.end && member.start < run.end);
  if (
    [...owners].some(
      (member) => isNew(member) && completesList(member, outlineOf(before).nodes, resolution.runs),
    )
  )
    return false;
  const isAbridged = resolution.runs.length > 1;
  const keepsTokens = !without(
    indexesIn(resolution.runs).map((token) => before.words[token]),
    indexesIn(spans).map((token) => after.words[token]),
  ).length;
  return keepsTokens && (isAbridged || [...owners].every(isNew));
}

/** An enum or a record is its constants or components, so a quote that showed them all says that there are no more. */
function completesList(added: Node, nodes: readonly Node[], runs: readonly Range[]): boolean {
  if (added.kind !== "constant" && added.kind !== "component") return false;
  const siblings = nodes.filter(
    ({ kind, parent }) => kind === added.kind && parent?.name === added.parent?.name,
  );
  return siblings.every(({ nameAt }) => runs.some((run) => holds(run, nameAt)));
}
