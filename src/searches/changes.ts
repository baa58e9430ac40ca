import type { Codebase } from "../code/codebase.js";
import type { Snapshot } from "../git/snapshot.js";
import { filterInTurns } from "../support/batch.js";
import { cached, sameItems, unique, without } from "../support/collections.js";
import { DriftError } from "../support/errors.js";
import { stem } from "../support/paths.js";
import { code, squeezed } from "../support/words.js";
import { evaluate } from "./evaluate.js";
import { isIncidental, isRecorded } from "./fit.js";
import { movedPipeline, type Revisions } from "./moves.js";
import { printsCounts, readsStretch } from "./pipeline.js";
import { ifSupported, type Recording } from "./recorded.js";
import type { Hit, OutputRow } from "./rows.js";

export interface HitChanges {
  gained: MovedHit[];
  lost: MovedHit[];
}

/** A hit of one revision, with the path that its file has at the other. */
type MovedHit = Hit & { otherPath: string };

/** A hit, with as much of its text as the output tells. */
type ShownHit = Hit & { told: string };

/** A row that has this much of a line's text shows that line, though `cut` may have taken its end. */
const TELLING_LENGTH = 20;
const GUTTER = /^(?:[^\s:]+\.\w+(?::|$))?\s*\d*/;

/** A line without the comment that follows its code. */
export const withoutTrailingComment = (line: string): string =>
  line.replace(/(?<=\S)\s{1,200}\/\/[^"]*$/, "");

const hitsOf = (rows: OutputRow[], { pipeline }: Recording): ShownHit[] =>
  rows
    .flatMap(({ shown, lines, isHit }) =>
      (isHit ? lines : []).map((hit) => {
        const showsText = printsCounts(pipeline) || shown.includes(hit.text.trim().slice(0, TELLING_LENGTH));
        return {
          ...hit,
          told: squeezed(showsText ? withoutTrailingComment(hit.text) : shown.replace(GUTTER, "")),
        };
      }),
    )
    .filter(({ path }) => !isIncidental(path, pipeline));

/**
 * What a search, which gives `rows` at one revision, gains and loses by another. Hits are known by their file and
 * their text, so a line or a file that has moved is no change, and neither is a line that was wrapped anew.
 */
export async function changesOf(
  recording: Recording,
  rows: OutputRow[],
  revisions: Revisions,
): Promise<HitChanges> {
  const { codebase, from, to } = revisions;
  const { pipeline, output } = recording;
  const before = hitsOf(output.isPartial ? rows.filter(isRecorded(output)) : rows, recording);
  const paths = unique(before.map(({ path }) => path));
  const later = await ifSupported(async () =>
    evaluate(await movedPipeline(pipeline, paths, revisions), { codebase, snapshot: to }),
  );
  if (!later) throw new DriftError(`${code(recording.command)} now has too many hits to be compared`);
  const after = hitsOf(later, recording);
  const countsOf = (some: OutputRow[]): number[] =>
    some
      .map((row) => hitsOf([row], recording).length)
      .filter(Boolean)
      .sort();
  if (printsCounts(pipeline) && sameItems(countsOf(rows), countsOf(later))) return { gained: [], lost: [] };

  const newPaths = new Map<string, string>();
  for (const path of paths)
    newPaths.set(path, to.blobAt(path) ? path : ((await revisions.successorOf(path)) ?? path));
  const oldPaths = new Map([...newPaths].map(([old, now]) => [now, old]));
  const isLater = new Set(after);
  const keyOf = (hit: ShownHit): string => {
    const path = isLater.has(hit) ? hit.path : (newPaths.get(hit.path) as string);
    // A class that is renamed takes its new name into its own lines.
    return `${path} ${hit.told.replaceAll(stem(hit.path), stem(path))}`;
  };

  const differsInCount = counterOfTexts(codebase);
  const real = (
    hits: Hit[],
    own: Snapshot,
    other: Snapshot,
    otherPaths: Map<string, string>,
  ): Promise<MovedHit[]> =>
    filterInTurns(
      hits.map((hit) => ({ ...hit, otherPath: otherPaths.get(hit.path) ?? hit.path })),
      async ({ path, otherPath, text }) =>
        readsStretch(pipeline) || differsInCount(text, own.blobAt(path), other.blobAt(otherPath)),
    );
  return {
    gained: output.isPartial ? [] : await real(without(after, before, keyOf), to, from, oldPaths),
    lost: await real(without(before, after, keyOf), from, to, newPaths),
  };
}

/** Tells whether two blobs have a text a different number of times, layout aside. */
function counterOfTexts(
  codebase: Codebase,
): (text: string, ...blobs: (string | undefined)[]) => Promise<boolean> {
  const contents = new Map<string, Promise<string>>();
  const contentOf = async (blob: string | undefined): Promise<string> =>
    blob ? cached(contents, blob, async () => squeezed(String(await codebase.bytes(blob)))) : "";
  return async (text, ...blobs) => {
    const sought = squeezed(text);
    if (!sought) return true;
    const [before, after] = (await Promise.all(blobs.map(contentOf))).map(
      (content) => content.split(sought).length,
    );
    return before !== after;
  };
}
