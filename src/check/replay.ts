import { digest } from "../documents/marks.js";
import type { Snapshot } from "../git/snapshot.js";
import type { Replay } from "../inherit/replay.js";
import { declarationAt } from "../java/outline.js";
import { judgeDocument } from "../judge/judge.js";
import type { Finding } from "../judge/verdict.js";
import { cached } from "../support/collections.js";
import { contains } from "../support/range.js";
import { squeezed } from "../support/words.js";
import { Tracker } from "../track/tracker.js";
import type { Config } from "./config.js";
import { grade, isAlarm } from "./severity.js";
import type { PlacedDocument } from "./stages.js";

/**
 * Names the changed code that a finding shows, whatever its place and layout. It takes in the whole member,
 * and neither rule nor wording, so that a stored digest outlasts changes to the rules.
 */
export function digestOf({ after, state, message }: Finding): string {
  if (!after) return digest(state ?? message);
  const { source } = after.file;
  const tokens = { start: source.tokenFrom(after.start), end: source.tokenFrom(after.end) };
  if (!source.isJava || tokens.start === tokens.end)
    return digest(squeezed(source.text.slice(after.start, after.end)));
  const member = declarationAt(source, tokens.start);
  const isInMember = member.kind !== "type" && member.kind !== "file" && contains(member, tokens);
  return digest(source.wordsIn(isInMember ? member : tokens).join(" "));
}

/** Checks single citations of a document against earlier revisions. */
export function replayOf(item: PlacedDocument, config: Config): Replay {
  const trackers = new Map<string, Tracker>();
  return async (binding, head: Snapshot) => {
    const { resolution } = binding;
    const starts =
      "file" in resolution ? [{ snapshot: resolution.baseline.snapshot, path: resolution.file.path }] : [];
    const key = `${starts[0]?.snapshot.commit} ${head.commit} ${head === item.context.head}`;
    const tracker = cached(trackers, key, () => new Tracker(item.context.codebase, head, starts));
    const context = { ...item.context, head };
    const bindings = [binding];
    const judged = await judgeDocument(context, bindings, tracker, config.rules);
    const graded = grade(
      { ...item, findings: [], context, stated: undefined, bindings, tracker, judged },
      config,
    );
    const alarms = graded.filter((one) => isAlarm(one) && one.finding.rule !== "line-moved");
    return {
      verdict: (judged[0] as (typeof judged)[number]).verdict,
      alarms: alarms.map(({ finding }) => digestOf(finding)),
    };
  };
}
