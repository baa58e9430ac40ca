import { memberOf, sameTokens, signatureOf, stretchOf, titleOf } from "../java/node.js";
import type { Source } from "../java/source.js";
import type { CodeAnchor } from "../resolve/anchor.js";
import { citedCharacters, matchFragment } from "../resolve/match.js";
import type { Rules } from "../rules/catalog.js";
import { isDefined, sameItems } from "../support/collections.js";
import { gapsIn, holds, hull, indexesIn, merged, overlaps, type Range } from "../support/range.js";
import { code } from "../support/words.js";
import type { Counterpart } from "../track/counterpart.js";
import { imageOf } from "../track/images.js";
import { pairMembers } from "../track/members.js";
import { type CommentImage, followComment } from "./comments.js";
import { describeEdit } from "./differences.js";
import { signatureFinding } from "./members.js";
import { citedView, placeAt } from "./place.js";
import { type Compared, capturesOf, conditionRule, declarationsIn, queryFindings } from "./queries.js";
import { ownerOf, selectionOf } from "./selection.js";
import { surroundingFindings } from "./surroundings.js";
import { type Finding, type NodePair, type Pair, type Verdict, viewsOf } from "./verdict.js";

/** What became of the code and comments that a quote or a line number cites. */
export function judgeCode(anchor: CodeAnchor, counterpart: Counterpart | undefined, rules: Rules): Verdict {
  const { source } = anchor.file;
  const { runs } = selectionOf(anchor);
  const removed: Verdict = {
    status: "removed",
    findings: [{ rule: "code-removed", message: "the cited code is gone", before: citedView(anchor) }],
  };
  if (!counterpart) return removed;
  const { file } = counterpart;
  const pair: Pair = { before: anchor.file, after: file };
  const stated = anchor.runs.map((run) => imageOf(source, run, counterpart));
  const comments = anchor.comments.map((cited) =>
    followComment(cited, ownerOf(source, cited), counterpart.nodes.get(ownerOf(source, cited))),
  );
  const isSame = (run: Range, image: Range | undefined): boolean =>
    !!image && sameTokens(stretchOf(source, run), stretchOf(file.source, image));

  const copy =
    anchor.repeated && !anchor.runs.every((run, i) => isSame(run, stated[i]))
      ? matchFragment(anchor.repeated, file.source)
      : undefined;
  if (copy) return { status: "moved", head: { path: file.path, ...copy.lines }, findings: [] };

  const characters = hull([
    ...stated.filter(isDefined).map((image) => file.source.charactersOf(image)),
    ...comments.flatMap((image) => image.characters ?? []),
  ]);
  const commentFindings = comments
    .flatMap((image, i) => commentFinding(anchor, i, image, pair) ?? [])
    .slice(0, 1);
  if (!characters || (runs.length && !stated.some(isDefined))) {
    const owner = anchor.comments[0] && counterpart.nodes.get(ownerOf(source, anchor.comments[0]));
    if (runs.length || !owner || !anchor.comments[0]?.comment.isDoc) return removed;
    return { status: "removed", findings: commentFindings };
  }

  const images = runs === anchor.runs ? stated : runs.map((run) => imageOf(source, run, counterpart));
  const compared: Compared = { from: runs, to: merged(images.filter(isDefined)), ...pair };
  const changed = runs.filter((run, i) => !isSame(run, images[i]));
  const declarations = pairedDeclarations(runs, pair, counterpart);
  const findings = [
    ...commentFindings,
    ...(runs.length
      ? queryFindings(rules.values(), compared).filter(
          ({ rule }) => changed.length || rules.get(rule)?.scope !== "cited",
        )
      : []),
    ...declarations.flatMap((declaration) => citedSignatureFinding(declaration, runs, counterpart) ?? []),
  ];
  if (changed.length && (otherTokensDiffer(compared, declarations) || !findings.length)) {
    const [from, to] = [
      hull(changed) as Range,
      hull(changed.flatMap((run) => images[runs.indexOf(run)] ?? [])),
    ];
    const message = to
      ? `the cited code ${describeEdit(stretchOf(source, from), stretchOf(file.source, to))}`
      : `${code(source.render(from))} is gone`;
    findings.push({
      rule: "code-changed",
      message,
      ...viewsOf(pair, to ? from : (hull(runs) as Range), to ?? (hull(compared.to) as Range)),
    });
  }
  findings.push(...surroundingFindings(anchor, counterpart, !changed.length, findings.length > 0));

  const { head, status: standing } = placeAt(anchor, file, characters);
  const status = changed.length || commentFindings.length ? "changed" : standing;
  return {
    status,
    head,
    findings,
    images: { file, runs: stated, comments: comments.map((image) => image.characters) },
  };
}

function commentFinding(
  anchor: CodeAnchor,
  index: number,
  { isSame, characters }: CommentImage,
  { before, after }: Pair,
): Finding | undefined {
  const cited = anchor.comments[index];
  if (isSame || !cited) return undefined;
  const owner = ownerOf(before.source, cited);
  const subject = cited.comment.isDoc
    ? `the javadoc${owner.name ? ` of ${code(titleOf(owner))}` : ""}`
    : "the cited comment";
  return {
    rule: cited.comment.isDoc ? "javadoc-changed" : "code-changed",
    message: `${subject} was ${characters ? "reworded" : "deleted"}`,
    before: { file: before, ...citedCharacters(before.source, cited) },
    after: characters && { file: after, ...characters },
  };
}

/** The declarations whose signatures the runs touch, with their counterparts. */
function pairedDeclarations(runs: Range[], pair: Pair, counterpart: Counterpart): NodePair[] {
  const { before, after } = pair;
  const nested = [...counterpart.nodes.keys()].filter((node) => node.name && node !== memberOf(node));
  return [...declarationsIn(before.source, runs), ...nested]
    .filter((from) => from.name && runs.some((run) => overlaps(run, signatureOf(from))))
    .flatMap((from) => {
      const to = counterpart.nodes.get(from) ?? pairMembers(before.source, after.source).counterpartOf(from);
      return to ? { from, to, ...pair } : [];
    });
}

/** Citing the name of a member cites its whole signature, unless a `...` leaves a part out. */
function citedSignatureFinding(pair: NodePair, runs: Range[], counterpart: Counterpart): Finding | undefined {
  const finding = signatureFinding(pair);
  if (!finding) return undefined;
  const { from, to } = pair;
  const signature = signatureOf(from);
  const parts = runs
    .filter((run) => overlaps(run, signature))
    .map(({ start, end }) => ({
      start: Math.max(start, signature.start),
      end: Math.min(end, signature.end),
    }));
  const own: Counterpart = { ...counterpart, nodes: new Map([[from, to]]) };
  const isCitedPartSame = parts.every((part) => {
    const image = imageOf(from.source, part, own);
    return image && from.source.keyOf(part) === to.source.keyOf(image);
  });
  if (!isCitedPartSame) return finding;
  const [part, other] = parts;
  const endsInGap =
    part && part.end < signature.end && from.source.lineOf(part.end) === from.source.lineOf(part.end - 1);
  return from.kind !== "type" && part && !other && !endsInGap && holds(part, from.nameAt)
    ? { ...finding, isBeyondText: true }
    : undefined;
}

/** Whether anything differs outside the conditions and signatures, which have rules of their own. */
function otherTokensDiffer(compared: Compared, declarations: NodePair[]): boolean {
  const [conditionsBefore, conditionsAfter] = capturesOf(conditionRule(), compared);
  const rest = (source: Source, ranges: Range[], excluded: Range[]): string[] => {
    const skipped = merged(excluded);
    return indexesIn(ranges.flatMap((range) => gapsIn(range, skipped))).map(
      (token) => source.words[token] as string,
    );
  };
  return !sameItems(
    rest(compared.before.source, compared.from, [
      ...conditionsBefore,
      ...declarations.map(({ from }) => signatureOf(from)),
    ]),
    rest(compared.after.source, compared.to, [
      ...conditionsAfter,
      ...declarations.map(({ to }) => signatureOf(to)),
    ]),
  );
}
