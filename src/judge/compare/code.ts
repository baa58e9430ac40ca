import { isJavadocOf } from "../../java/comments.js";
import { memberOf, type Node, sameTokens, signatureOf, stretchOf } from "../../java/node.js";
import type { CitedComment, CodeAnchor } from "../../resolve/anchor.js";
import { citedCharacters } from "../../resolve/match.js";
import { isDefined, only, unique } from "../../support/collections.js";
import { hull, merged, overlaps, type Range } from "../../support/range.js";
import type { Counterpart } from "../../track/counterpart.js";
import { imageOf } from "../../track/images.js";
import { pairMembers } from "../../track/members.js";
import type { NodePair, Observation, Pair } from "../verdict.js";
import { type CommentImage, followComment } from "./comments.js";
import { type Compared, declarationsIn } from "./queries.js";
import { commentedNodeOf, selectionOf } from "./selection.js";

/** What a quote or a line number cites, beside one later version. An _image_ is where some tokens stand in that version. */
export interface CodeComparison {
  anchor: CodeAnchor;
  counterpart: Counterpart;
  files: Pair;
  /** The image of each of the anchor's runs. */
  stated: (Range | undefined)[];
  isStatedSame: boolean;
  /** The cited runs, widened to whole conditions, and their images. */
  compared: Compared;
  /** Those of the widened runs whose tokens differ. */
  changed: { run: Range; image: Range | undefined }[];
  comments: (CommentImage & { cited: CitedComment; owner: Node })[];
  /** Where all that is left of it stands. Absent if nothing is left. */
  characters: Range | undefined;
  /** The declarations whose signatures are cited. */
  declarations: NodePair[];
  /** If all of it lies in one member: that member, and the first cited node in it. */
  within: { member: NodePair; first: NodePair } | undefined;
}

export function compareCode(anchor: CodeAnchor, counterpart: Counterpart): CodeComparison {
  const { source } = anchor.file;
  const after = counterpart.file.source;
  const files: Pair = { before: anchor.file, after: counterpart.file };
  const { runs } = selectionOf(anchor);
  const isSame = (run: Range, image: Range | undefined): boolean =>
    !!image && sameTokens(stretchOf(source, run), stretchOf(after, image));

  const stated = anchor.runs.map((run) => imageOf(source, run, counterpart));
  const images = runs === anchor.runs ? stated : runs.map((run) => imageOf(source, run, counterpart));
  // Beside code, only javadoc counts. A block that was commented out with `/**` or `///` documents nothing.
  const counts = (cited: CitedComment): boolean =>
    !runs.length || isJavadocOf(commentedNodeOf(source, cited), cited.comment);
  const comments = anchor.comments.filter(counts).map((cited) => {
    const owner = commentedNodeOf(source, cited);
    return { cited, owner, ...followComment(cited, owner, counterpart.nodes.get(owner)) };
  });
  const code = stated.filter(isDefined).map((image) => after.charactersOf(image));
  return {
    anchor,
    counterpart,
    files,
    stated,
    isStatedSame: anchor.runs.every((run, i) => isSame(run, stated[i])),
    compared: { from: runs, to: merged(images.filter(isDefined)), ...files },
    changed: runs
      .map((run, i) => ({ run, image: images[i] }))
      .filter(({ run, image }) => !isSame(run, image)),
    comments,
    characters:
      runs.length && !code.length
        ? undefined
        : hull([...code, ...comments.flatMap((image) => image.characters ?? [])]),
    declarations: citedDeclarations(runs, files, counterpart),
    within: memberAround(anchor, files, counterpart),
  };
}

function citedDeclarations(runs: Range[], files: Pair, counterpart: Counterpart): NodePair[] {
  const { before, after } = files;
  const nested = [...counterpart.nodes.keys()].filter((node) => node.name && node !== memberOf(node));
  return [...declarationsIn(before.source, runs), ...nested]
    .filter((from) => from.name && runs.some((run) => overlaps(run, signatureOf(from))))
    .flatMap((from) => {
      const to = counterpart.nodes.get(from) ?? pairMembers(before.source, after.source).counterpartOf(from);
      return to ? { from, to, ...files } : [];
    });
}

function memberAround(anchor: CodeAnchor, files: Pair, counterpart: Counterpart): CodeComparison["within"] {
  const { nodes } = selectionOf(anchor);
  const [from] = nodes;
  const to = from && counterpart.nodes.get(from);
  const member = only(unique(nodes.map(memberOf)));
  if (!from || !to || !member?.source.isJava || member.kind === "type" || member.kind === "file")
    return undefined;
  return { member: { from: member, to: memberOf(to), ...files }, first: { from, to, ...files } };
}

export const commentChange = (
  title: string,
  { cited, characters }: CodeComparison["comments"][number],
  { before, after }: Pair,
): Observation => ({
  message: `${title} was ${characters ? "reworded" : "deleted"}`,
  before: { file: before, ...citedCharacters(before.source, cited) },
  after: characters && { file: after, ...characters },
});
