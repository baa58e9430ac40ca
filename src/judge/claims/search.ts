import { isTestPath } from "../../code/codebase.js";
import { searchWords } from "../../code/search.js";
import type { Snapshot } from "../../git/snapshot.js";
import type { ProvenSearch } from "../../resolve/claim-anchors.js";
import { changesOf } from "../../searches/changes.js";
import { grepsOf } from "../../searches/pipeline.js";
import type { Hit } from "../../searches/rows.js";
import { needlesOfPattern } from "../../searches/syntax.js";
import { cached, unique } from "../../support/collections.js";
import { fileName } from "../../support/paths.js";
import { clipped, code, listed, plural } from "../../support/words.js";
import { isRenameOf, movedFile, type RevisionPair } from "../../track/files.js";
import { viewOfLines } from "../compare/place.js";
import type { Judging } from "../rule.js";
import type { Observation, Relation, View } from "../verdict.js";
import { type ChangedHit, isBesideCode, keepsBehaviour, mentionInHits } from "./hits.js";

/** Of the new files that share the most words with a vanished one, this many are asked whether they are it. */
const MOST_RENAME_CANDIDATES = 3;
const LONGEST_COMMAND = 80;

/** Repeats a recorded search, and says what it has gained and lost since the baseline. */
export async function searchChange(
  search: ProvenSearch,
  base: Snapshot,
  judging: Judging,
): Promise<Observation[]> {
  const all = await changedHits(search, base, judging);
  if (!all.gained.length && !all.lost.length) return [];
  const { document } = judging.context;
  const recorded = search.rows.flatMap(({ lines, isHit }) => (isHit ? lines : []));
  const needles = grepsOf(search.pipeline).flatMap(({ pattern, isInverted }) =>
    isInverted ? [] : needlesOfPattern(pattern),
  );

  // A search for `TODO` or `import` is about such lines. Any other only comes across them.
  const seeksSuchLines =
    (recorded.length > 0 && recorded.every(isBesideCode)) ||
    needles.some((needle) => /import |TODO|FIXME/.test(needle));
  const matters = (hit: ChangedHit): boolean =>
    isBesideCode(hit) ? seeksSuchLines : !recorded.length || !keepsBehaviour(hit);
  const weighty = { gained: all.gained.filter(matters), lost: all.lost.filter(matters) };
  const isHarmless = !weighty.gained.length && !weighty.lost.length;
  const { gained, lost } = isHarmless ? all : weighty;
  // If a search finds code and its tests, one test more or less seldom makes a text false.
  const isOfBoth = unique(recorded.map(({ path }) => isTestPath(path))).length > 1;
  const telling = (hits: ChangedHit[]): ChangedHit[] =>
    hits.filter(({ path }) => !isOfBoth || !isTestPath(path));
  const mention = mentionInHits(telling(weighty.gained), telling(weighty.lost), needles, document);
  // That nothing was found is why such a search is recorded.
  const wasEmpty = !recorded.length && !search.isOfHead;
  const relation: Relation = isHarmless ? "harmless" : mention || wasEmpty ? "bearing" : "nearby";

  const parts = [
    gained.length && `gained ${described(gained)}`,
    lost.length && `lost ${described(lost)}`,
  ].filter(Boolean);
  const why = mention
    ? `, with ${code(mention.word)}, which line ${document.text.lineAt(mention.at)} names`
    : "";
  const changed = (gained[0] ?? lost[0]) as Hit;
  return [
    {
      message: `${code(clipped(search.command, LONGEST_COMMAND))}${wasEmpty ? ", which found nothing," : ""} ${parts.join(", and ")}${why}`,
      relation,
      sentenceAt: mention?.at,
      before: viewOfHit(lost[0]),
      after: viewOfHit(gained[0]),
      state: [
        search.command,
        ...[...gained, ...lost].map(({ path, text }) => `${fileName(path)} ${text.trim()}`),
      ].join(),
      trace: changed.line
        ? { kind: "text", path: changed.path, text: changed.text.trim() }
        : { kind: "file", path: changed.path },
    },
  ];
}

const described = (hits: Hit[]): string =>
  `${plural(hits.length, "hit")} in ${listed(unique(hits.map(({ path }) => code(fileName(path)))))}`;

const viewOfHit = (hit: ChangedHit | undefined): View | undefined =>
  hit?.line ? viewOfLines({ file: hit.file, lines: { line: hit.line, endLine: hit.line } }) : undefined;

async function changedHits(
  search: ProvenSearch,
  base: Snapshot,
  { tracker: { codebase, head } }: Judging,
): Promise<Record<"gained" | "lost", ChangedHit[]>> {
  const [from, to] = search.isOfHead ? [head, base] : [base, head];
  const successors = new Map<string, Promise<string | undefined>>();
  const { gained, lost } = await changesOf(search, search.rows, {
    codebase,
    from,
    to,
    successorOf: (path) => cached(successors, path, () => successorOf(path, { codebase, from, to })),
  });
  const located = async (hits: typeof gained, own: Snapshot, other: Snapshot): Promise<ChangedHit[]> =>
    Promise.all(
      hits.map(async (hit) => ({
        ...hit,
        file: await codebase.file(hit.path, own.blobAt(hit.path) as string),
        other: await codebase.fileAt(other, hit.otherPath),
      })),
    );
  const [later, earlier] = await Promise.all([located(gained, to, from), located(lost, from, to)]);
  return search.isOfHead ? { gained: earlier, lost: later } : { gained: later, lost: earlier };
}

async function successorOf(path: string, revisions: RevisionPair): Promise<string | undefined> {
  const { codebase, from, to } = revisions;
  const file = await codebase.fileAt(from, path);
  const moved = file && (await movedFile(revisions, file));
  if (!file?.source.isJava || moved) return moved?.path;
  const alike = await codebase.java.rank(
    from.differencesTo(to),
    searchWords(file.source.text),
    MOST_RENAME_CANDIDATES,
  );
  const added = await codebase.filesAt(
    to,
    alike.flatMap((other) => (other.before ? [] : other.path)),
  );
  return added.find((other) => isRenameOf(file, other))?.path;
}
