import type { Baseline, DocumentContext } from "../baseline/baseline.js";
import type { RecordedSearch } from "../documents/claims.js";
import { type Exchange, exchangesIn } from "../documents/transcript.js";
import type { Snapshot } from "../git/snapshot.js";
import { isReproducible, liesBetween } from "../searches/fit.js";
import { isSearch } from "../searches/pipeline.js";
import { exists, type Recording, recordingsOf, replay } from "../searches/recorded.js";
import { plural } from "../support/words.js";
import { type Unresolved, unresolved } from "./anchor.js";
import type { ProvenSearch, RecordedAnchor } from "./claim-anchors.js";
import { readEvidence, rowsOfEvidence } from "./evidence.js";

/** More than this are no evidence that a person has read. */
const MOST_COMMANDS = 200;

const exchangesOf = (context: DocumentContext, link: string): Exchange[] =>
  exchangesIn(readEvidence(context, link)).slice(0, MOST_COMMANDS);

export async function resolveRecorded(
  claim: RecordedSearch,
  baseline: Baseline,
  context: DocumentContext,
): Promise<RecordedAnchor | Unresolved> {
  const { codebase, head } = context;
  const isEvidence = typeof claim.transcript === "string";
  const exchanges =
    typeof claim.transcript === "string" ? exchangesOf(context, claim.transcript) : [claim.transcript];
  const recordings = await recordingsAt(exchanges, [baseline.snapshot, head]);
  const searches: ProvenSearch[] = [];
  const stale: string[] = [];
  for (const recording of recordings) {
    const counts = isSearch(recording.pipeline);
    if (!counts && !isEvidence) continue;
    const then = await replay(recording, { codebase, snapshot: baseline.snapshot });
    const now =
      isEvidence && then?.fit !== "exact" ? await replay(recording, { codebase, snapshot: head }) : undefined;
    if (then && now && now.fit !== "exact" && isReproducible(recording.pipeline))
      stale.push(recording.command);
    // To capture evidence again must not end an alarm, even once the code has changed further.
    const isOfTheWay = then && now && liesBetween(then.rows, now.rows, recording.output, recording.pipeline);
    const proof =
      [then, now].find((replayed) => replayed && replayed.fit !== "none") ?? (isOfTheWay ? then : undefined);
    if (counts && proof) searches.push({ ...recording, rows: proof.rows, isOfHead: proof === now });
  }
  if (!searches.length && !stale.length)
    return !isEvidence && recordings.some(({ pipeline }) => isSearch(pipeline))
      ? unresolved("absent", "the search does not give its recorded hits at its baseline")
      : unresolved("foreign", "it records no plain search");
  const hit = searches.flatMap(({ rows }) => rows).find(({ lines }) => lines.length)?.lines[0];
  const path = hit?.path ?? "";
  const why = `it records ${plural(searches.length, "plain command")} whose hits are confirmed`;
  return { kind: "recorded", baseline, path, why, searches, stale };
}

/** A command that reads nothing of these snapshots was run somewhere else. */
async function recordingsAt(exchanges: Exchange[], snapshots: Snapshot[]): Promise<Recording[]> {
  const recordings = await recordingsOf(exchanges, snapshots[0] as Snapshot);
  return recordings.filter(({ pipeline }) =>
    snapshots.some((snapshot) => pipeline.files.operands.some((operand) => exists(operand, snapshot))),
  );
}

/**
 * Whether the evidence of a document is what its commands print at a snapshot, line numbers included.
 * It is `unknown` if an evidence file shows numbered lines and has no command that can be evaluated, or if none has.
 */
export async function evidenceFit(
  context: DocumentContext,
  snapshot: Snapshot,
): Promise<"fits" | "differs" | "unknown"> {
  const fits: boolean[] = [];
  let isUnknown = false;
  for (const { value } of context.document.frontMatter?.evidence ?? []) {
    const recordings = await recordingsOf(exchangesOf(context, value), snapshot);
    const replays = await Promise.all(
      recordings.map((recording) => replay(recording, { codebase: context.codebase, snapshot })),
    );
    const known = recordings.flatMap(({ pipeline }, i) => {
      const fit = replays[i]?.fit;
      return fit === "exact" || (fit && isReproducible(pipeline) ? false : []);
    });
    fits.push(...known);
    isUnknown ||= !known.length && rowsOfEvidence(context, value).length > 0;
  }
  if (fits.includes(false)) return "differs";
  return fits.length && !isUnknown ? "fits" : "unknown";
}
