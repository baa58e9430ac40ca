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

const LIMITS: Limits = { citationsAtOnce: 2000, charactersInARound: 10 * 2 ** 20 };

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
  const { placed: unbound, ended: waiting } = await placeDocuments(files, workspace, state);
  waiting.push(...missing);
  const total = unbound.length + waiting.length;
  // A step counts only its own documents, which are the last of those that have been taken up.
  const onProgress: OnProgress = ({ step, done, total: own }) =>
    workspace.options.onProgress?.({ step, done: total - unbound.length - own + done, total });
  do {
    const group = unbound.splice(0, countToReach(citationsAtOnce, unbound));
    waiting.push(...(await bindPlaced(group, workspace, state, onProgress)));
    if (unbound.length && charactersCitedBy(waiting) <= charactersInARound) continue;
    const round = await followAndReport(waiting.splice(0), workspace, onProgress);
    // A line that was cut from a file keeps the file's whole text alive, and a copy does not.
    await take(unbound.length ? { ...round, report: structuredClone(round.report) } : round);
  } while (unbound.length);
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
