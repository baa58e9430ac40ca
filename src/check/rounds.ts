import { sum, unique } from "../support/collections.js";
import { assess } from "./assess.js";
import { type Checked, type Found, inOrderOfPaths } from "./check.js";
import { bindPlaced, followDocuments, placeDocuments, type StateReader } from "./examine.js";
import type { OnProgress } from "./options.js";
import { present } from "./present.js";
import { anchorsOf, type Examined, isBound, type PlacedDocument } from "./stages.js";
import type { Workspace } from "./workspace.js";

interface Limits {
  /** Documents are bound side by side, so that their questions to git go out together, but only with so many citations. */
  citationsAtOnce: number;
  /** A round ends once its documents cite this much source text. */
  charactersInARound: number;
}

const LIMITS: Limits = { citationsAtOnce: 3000, charactersInARound: 16 * 2 ** 20 };

/**
 * A whole check, in parts. A bound document holds on to the files that it cites, as they were at its baselines, and over
 * a long history those are thousands. So documents are taken to their report in rounds, and the caller lets go of each round.
 */
export async function checkInRounds(
  { files, missing }: Found,
  workspace: Workspace,
  state: StateReader,
  take: (round: Checked) => Promise<void>,
  { citationsAtOnce, charactersInARound }: Limits = LIMITS,
): Promise<void> {
  const { placed, ended } = await placeDocuments(files, workspace, state);
  const after =
    (earlier: number): OnProgress =>
    ({ step, done }) =>
      workspace.options.onProgress?.({ step, done: earlier + done, total: placed.length });
  let [bound, reported] = [0, 0];
  const waiting: Examined[] = [];
  const finishRound = async (): Promise<void> => {
    const round = await followAndReport(waiting.splice(0), workspace, after(reported));
    // A line that was cut from a file keeps the file's whole text alive, and a copy does not.
    await take(bound < placed.length ? { ...round, report: structuredClone(round.report) } : round);
    reported = bound;
  };
  for (const group of groupsOf(placed, citationsAtOnce)) {
    waiting.push(...(await bindPlaced(group, workspace, state, after(bound))));
    bound += group.length;
    if (bound === placed.length || charactersCitedBy(waiting) > charactersInARound) await finishRound();
  }
  await take(await followAndReport([...ended, ...missing], workspace, () => undefined));
}

function groupsOf(documents: readonly PlacedDocument[], citationsAtOnce: number): PlacedDocument[][] {
  const groups: PlacedDocument[][] = [];
  let citations = Number.POSITIVE_INFINITY;
  for (const item of documents) {
    if (citations >= citationsAtOnce) {
      groups.push([]);
      citations = 0;
    }
    groups.at(-1)?.push(item);
    citations += item.document.citations.length;
  }
  return groups;
}

function charactersCitedBy(documents: Examined[]): number {
  const sources = documents
    .flatMap(anchorsOf)
    .flatMap((anchor) => ("file" in anchor ? anchor.file.source : []));
  return sum(unique(sources), ({ text }) => text.length);
}

async function followAndReport(
  all: Examined[],
  workspace: Workspace,
  onProgress: OnProgress,
): Promise<Checked> {
  const followed = await followDocuments(all.filter(isBound), workspace, onProgress);
  const examined = inOrderOfPaths([...all.filter((item) => !isBound(item)), ...followed]);
  const assessed = await assess(examined, workspace, new Set(), onProgress);
  return { examined, assessed, report: await present(assessed, workspace) };
}
