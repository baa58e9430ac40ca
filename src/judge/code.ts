import type { CodeFile } from "../code/codebase.js";
import {
  isCallable,
  memberOf,
  type Node,
  sameTokens,
  signatureOf,
  stretchOf,
  titleOf,
} from "../java/node.js";
import type { Source } from "../java/source.js";
import type { CodeAnchor } from "../resolve/anchor.js";
import { citedCharacters, matchFragment } from "../resolve/match.js";
import type { Rules } from "../rules/catalog.js";
import { isDefined, sameItems, unique } from "../support/collections.js";
import { contains, holds, hull, indexesOf, merged, overlaps, type Range, rangeAt } from "../support/range.js";
import { code } from "../support/words.js";
import type { Counterpart } from "../track/counterpart.js";
import { imageOf } from "../track/images.js";
import { pairMembers } from "../track/members.js";
import { type CommentImage, followComment } from "./comments.js";
import { describeEdit } from "./differences.js";
import { guardFinding } from "./guards.js";
import { memberFinding, signatureFinding, staleJavadocFinding } from "./members.js";
import { type Compared, capturesOf, conditionRule, declarationsIn, queryFindings } from "./queries.js";
import { ownerOf, selectionOf } from "./selection.js";
import { type Finding, type NodePair, type Pair, type Verdict, type View, viewsOf } from "./verdict.js";

export function citedView({ file, runs, comments }: CodeAnchor): View {
  const { source } = file;
  return {
    file,
    ...(hull([
      ...runs.map((run) => source.charactersOf(run)),
      ...comments.map((cited) => citedCharacters(source, cited)),
    ]) as Range),
  };
}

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
    !!image && source.keyOf(run) === file.source.keyOf(image);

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

  const images = runs.map((run) => imageOf(source, run, counterpart));
  const compared: Compared = { ...pair, from: runs, to: merged(images.filter(isDefined)) };
  const changed = runs.filter((run, i) => !isSame(run, images[i]));
  const declarations = pairedDeclarations(runs, pair, counterpart);
  const findings = [
    ...commentFindings,
    ...(runs.length
      ? queryFindings(rules, compared).filter(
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
      return to ? { ...pair, from, to } : [];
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
    return ranges
      .flatMap(indexesOf)
      .filter((token) => !rangeAt(skipped, token))
      .map((token) => source.words[token] as string);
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

/** What changed around the cited code, in its member. */
function surroundingFindings(
  anchor: CodeAnchor,
  counterpart: Counterpart,
  isSame: boolean,
  isReported: boolean,
): Finding[] {
  const { nodes } = selectionOf(anchor);
  const [from] = nodes;
  const to = from && counterpart.nodes.get(from);
  const [member, ...others] = unique(nodes.map(memberOf));
  if (
    !from ||
    !to ||
    !member ||
    others.length ||
    member.kind === "type" ||
    member.kind === "file" ||
    !member.source.isJava
  )
    return [];
  const files: Pair = { before: anchor.file, after: counterpart.file };
  const members: NodePair = { ...files, from: member, to: memberOf(to) };
  const findings = [staleJavadocFinding(members)];
  if (!sameTokens(members.from, members.to)) {
    const isStatement = (node: Node): boolean => !node.name && node !== memberOf(node);
    if (isSame && isStatement(from) && isStatement(to)) {
      const stayed = pairMembers(member.source, to.source).counterpartOf(member) === members.to;
      findings.push(guardFinding({ ...files, from, to }, !stayed));
    } else if (!anchor.runs.length && anchor.comments[0]?.comment.isDoc && isCallable(member)) {
      const message = `${code(titleOf(member))}, which the cited javadoc describes, ${describeEdit(members.from, members.to)}`;
      findings.push({ rule: "subject-changed", message, ...viewsOf(files, members.from, members.to) });
    }
  }
  const isExplained =
    isReported || findings.slice(1).some(isDefined) || anchor.runs.some((run) => contains(run, member));
  return [...findings, isExplained ? undefined : memberFinding(members)].filter(isDefined);
}

/** Where cited characters stand now, with as many blank or comment lines at either end as the citation took in. */
export function placeAt(
  anchor: CodeAnchor,
  { path, source: after }: CodeFile,
  characters: Range,
): Pick<Verdict, "head" | "status"> {
  const before = anchor.file.source;
  const cited = citedView(anchor);
  const reach = (from: number, step: number, most: number): number => {
    let line = from;
    const isSpare = (next: number): boolean => {
      const { start, end } = after.tokensOn({ line: next, endLine: next });
      return (
        next >= 1 && next <= after.lineCount && end - start <= Number(/^[{}]$/.test(after.words[start] ?? ""))
      );
    };
    while (Math.abs(line - from) < most && isSpare(line + step)) line += step;
    return line;
  };
  const line = reach(after.lineAt(characters.start), -1, before.lineAt(cited.start) - anchor.lines.line);
  const endLine = reach(
    after.lineAt(characters.end - 1),
    1,
    anchor.lines.endLine - before.lineAt(cited.end - 1),
  );
  const isInPlace =
    path === anchor.file.path && line === anchor.lines.line && endLine === anchor.lines.endLine;
  return { head: { path, line, endLine }, status: isInPlace ? "fresh" : "moved" };
}
