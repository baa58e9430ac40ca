import type { Document } from "../../documents/document.js";
import { sectionAround } from "../../documents/surroundings.js";
import { isCallable, type Node } from "../../java/node.js";
import { statementsOf } from "../../java/statements.js";
import type { Resolution } from "../../resolve/anchor.js";
import { only, sameItems } from "../../support/collections.js";
import { holds, overlaps, type Range } from "../../support/range.js";
import { editOf } from "../compare/edit.js";
import { hasPlainValue } from "../compare/value.js";
import type { Finding, Judged, NodePair, Verdict } from "../verdict.js";
import { bearingOf, mentionsOfNew, type TextInView, told, triviaBearingOf, withBearing } from "./bearing.js";
import { leadOf, wholeOf } from "./passages.js";

/** Whether a citation names this member, or shows some of it. */
export const cites = (resolution: Resolution, member: Node): boolean =>
  resolution.kind === "symbol"
    ? resolution.nodes.includes(member) && !resolution.isIncidental
    : resolution.kind === "code" &&
      resolution.file.source === member.source &&
      resolution.runs.some((run) => overlaps(run, member));

/**
 * A word counts in the opening, which gives the thesis, and in each section that cites the code in question.
 * Further away it must be spelled as in the code, and not be the name of something that is cited for its own sake.
 */
export function textInViewOf(
  document: Document,
  all: readonly Judged[],
  citation: Range,
  isAbout: (resolution: Resolution) => boolean,
): TextInView {
  const places = [
    citation,
    ...all.filter(({ resolution }) => isAbout(resolution)).map((other) => other.citation),
  ];
  return {
    document,
    citation,
    passages: [leadOf(document), ...places.map(({ start }) => sectionAround(document, start))],
    countsElsewhere: ({ word, at }) =>
      document.text.content.startsWith(word, at) &&
      !all.some((other) => other.resolution.kind === "symbol" && holds(other.citation, at)),
  };
}

/** What a pinned document shows is always stated. An edit beside that is weighed by the words that the two share. */
export function relateToPinned(
  { citation, verdict }: Judged,
  all: readonly Judged[],
  document: Document,
): Verdict {
  const relate = (finding: Finding): Finding => {
    const { edited, rule, operands } = finding;
    if (!edited) return finding;
    const reading = textInViewOf(document, all, citation, (resolution) => cites(resolution, edited.from));

    if (editOf(edited.from, edited.to).keepsBehaviour) {
      const bearing = triviaBearingOf(reading, edited);
      if (!bearing) return { ...finding, relation: "harmless" };
      // It is a warning at most, which for `member-changed` is the higher of its two levels.
      return { ...withBearing(finding, bearing), relation: rule === "member-changed" ? "bearing" : "nearby" };
    }
    // To name a constant is to speak of its value.
    if (citation.kind === "symbol" && rule === "code-changed" && hasPlainValue(edited.from))
      return { ...finding, relation: "stated" };

    const everywhere = { ...reading, passages: [wholeOf(document)] };
    const bearing = operands
      ? told(
          reading,
          mentionsOfNew(everywhere, operands.gained, operands.lost),
          mentionsOfNew(everywhere, operands.lost, operands.gained),
        )
      : bearingOf(rule === "member-changed" ? everywhere : reading, edited);
    if (bearing) return { ...withBearing(finding, bearing), relation: "bearing" };
    const isAside =
      rule === "code-changed" && isNamedInPassing(edited.from, all, document) && keepsSteps(edited);
    return isAside ? { ...finding, relation: "harmless" } : finding;
  };
  return { ...verdict, findings: verdict.findings.map(relate) };
}

/** A text that shows its evidence, and names a method once below its opening, has not made that method its subject. */
function isNamedInPassing(member: Node, all: readonly Judged[], document: Document): boolean {
  const naming = only(
    all.filter(({ resolution }) => resolution.kind === "symbol" && cites(resolution, member)),
  );
  return (
    isCallable(member) &&
    naming?.citation.kind === "symbol" &&
    !holds(leadOf(document), naming.citation.start) &&
    all.some(({ resolution }) => resolution.kind === "code")
  );
}

/** Whether an edit only exchanges words within statements: none comes, goes or changes places. */
function keepsSteps({ from, to }: NodePair): boolean {
  const stepsOf = (member: Node): string[] =>
    statementsOf(member).map(({ source, start }) => source.words[start] as string);
  return editOf(from, to).lost.length > 0 && sameItems(stepsOf(from), stepsOf(to));
}
