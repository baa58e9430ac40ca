import { inOrderOfPaths, sum, unique } from "../support/collections.js";
import type { DocumentFile } from "./discover.js";
import { bindPlaced, followDocuments, placeDocuments, type StateReader } from "./examine.js";
import type { OnProgress } from "./options.js";
import {
  anchorsOf,
  type BoundDocument,
  type Examined,
  isBound,
  type PlacedDocument,
  type ReadDocument,
} from "./stages.js";
import type { Workspace } from "./workspace.js";

export interface RoundOptions {
  /** Documents are bound side by side, so that their questions to git go out together, but only with so many citations. */
  citationsAtOnce?: number;
  /** A round ends once its documents, and the files that they cite, have this much text. */
  charactersInARound?: number;
  /** A document that fails this is read, and no more. */
  isWanted?(item: ReadDocument): boolean;
}

const CITATIONS_AT_ONCE = 1000;
const CHARACTERS_IN_A_ROUND = 4 * 2 ** 20;

export const IN_ONE_ROUND: RoundOptions = { citationsAtOnce: Number.POSITIVE_INFINITY };

/** Some documents of a run, bound as far as they could be. */
export interface Round {
  examined: Examined[];
  isLast: boolean;
  /** The code's repositories of all rounds. */
  codeRoots: string[];
  /** It counts the documents of all rounds. */
  onProgress: OnProgress;
}

/**
 * A bound document holds on to the files that it cites, as they were at its baselines, and over a long history those are
 * thousands. So documents are bound in rounds, and the caller lets go of each round when it has what it wants of it.
 */
export async function bindInRounds(
  { files, missing }: { files: DocumentFile[]; missing: Examined[] },
  workspace: Workspace,
  state: StateReader,
  take: (round: Round) => Promise<void>,
  {
    citationsAtOnce = CITATIONS_AT_ONCE,
    charactersInARound = CHARACTERS_IN_A_ROUND,
    isWanted,
  }: RoundOptions = {},
): Promise<void> {
  const { placed: unbound, ended: waiting } = await placeDocuments(files, workspace, state, isWanted);
  waiting.push(...missing);
  const total = unbound.length + waiting.length;
  const codeRoots = unique(unbound.map(({ context }) => context.codebase.repository.root));
  // A step counts only its own documents, which are the last of those that have been taken up.
  const onProgress: OnProgress = ({ step, done, total: own }) =>
    workspace.options.onProgress?.({ step, done: total - unbound.length - own + done, total });
  do {
    waiting.push(
      ...(await bindPlaced(
        unbound.splice(0, countToReach(citationsAtOnce, unbound)),
        workspace,
        state,
        onProgress,
      )),
    );
    const isLast = !unbound.length;
    if (isLast || charactersHeldBy(waiting) > charactersInARound)
      await take({ examined: waiting.splice(0), isLast, codeRoots, onProgress });
  } while (unbound.length);
}

/** Follows those of some documents that are bound and `chosen`, and gives all in the order of their paths. */
export async function followAmong(
  all: readonly Examined[],
  workspace: Workspace,
  onProgress: OnProgress,
  chosen: readonly BoundDocument[] = all.filter(isBound),
): Promise<Examined[]> {
  const taken = new Set<Examined>(chosen);
  const followed = await followDocuments(chosen, workspace, onProgress);
  return inOrderOfPaths([...all.filter((item) => !taken.has(item)), ...followed]);
}

/** How many documents, from the first, it takes to have so many citations. All, if they have fewer. */
function countToReach(citations: number, documents: readonly PlacedDocument[]): number {
  let left = citations;
  const last = documents.findIndex(({ document }) => {
    left -= document.citations.length;
    return left <= 0;
  });
  return last < 0 ? documents.length : last + 1;
}

function charactersHeldBy(documents: Examined[]): number {
  const sources = documents
    .flatMap(anchorsOf)
    .flatMap((anchor) => ("file" in anchor ? anchor.file.source : []));
  const own = sum(documents, ({ document }) => document?.text.content.length ?? 0);
  return own + sum(unique(sources), ({ text }) => text.length);
}
