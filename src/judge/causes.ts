import type { Snapshot } from "../git/snapshot.js";
import type { Node } from "../java/node.js";
import type { Source } from "../java/source.js";
import type { CodeAnchor, FactAnchor } from "../resolve/anchor.js";
import { unique } from "../support/collections.js";
import { DriftError } from "../support/errors.js";
import type { Range } from "../support/range.js";
import type { Counterpart } from "../track/counterpart.js";
import { commitThatEnded, type FileOf } from "../track/ending.js";
import { imageOf } from "../track/images.js";
import type { Tracker } from "../track/tracker.js";
import { editOf } from "./compare/edit.js";
import { hasSameContent } from "./compare/intact.js";
import { selectionOf } from "./compare/selection.js";
import { codeVerdict, trackCode } from "./follow/code.js";
import { nameVerdict, trackName } from "./follow/name.js";
import type { Judging } from "./rule.js";
import { areSwapped } from "./rules/order-changed.js";
import type { Finding, Judged, NodePair } from "./verdict.js";

// The stage after judging: which commit caused a finding? It reads history, so it runs only for new alarms.

/** What a rule leaves for this stage to look for. A finding without one is looked for by asking its rule about older versions. */
export type Trace =
  /** A declaration gained or lost these words. With no words: it came to be as it is now. */
  | { kind: "words"; base: Snapshot; pair: NodePair; words: string[] }
  /** Two cited places changed sides. */
  | { kind: "order"; first: CodeAnchor; second: CodeAnchor }
  /** A file came to have this text as often as it has now; with `isPresence`, to have it or lack it at all. */
  | { kind: "text"; path: string; text: string; isPresence?: boolean }
  /** A file came to be as it is now, or was deleted. */
  | { kind: "file"; path: string }
  /** The same, counted from the commit that had mended a defect. */
  | { kind: "return"; mend: Snapshot; path: string };

type Cause = Promise<string | undefined>;

/** The commit from which on a finding has held. Nothing if the change is uncommitted, or history does not reach it. */
export async function causeOf(finding: Finding, owner: Judged | undefined, judging: Judging): Cause {
  try {
    if (!owner || !("baseline" in owner.resolution)) return undefined;
    const since = owner.resolution.baseline.snapshot;
    const { edited: pair, words } = finding;
    if (pair && words?.length)
      return await wordsCause({ kind: "words", base: since, pair, words }, judging.tracker);
    return await (finding.trace
      ? traced(finding.trace, since, judging.tracker)
      : recompared(finding, owner, judging));
  } catch (error) {
    // A verdict stands even if the history behind it cannot be read.
    if (error instanceof DriftError) return undefined;
    throw error;
  }
}

function traced(trace: Trace, since: Snapshot, tracker: Tracker): Cause {
  switch (trace.kind) {
    case "words":
      return wordsCause(trace, tracker);
    case "order":
      return orderCause(trace, tracker);
    case "text":
      return textCause(trace, since, tracker);
    case "return":
      return fileCause(trace.path, trace.mend, tracker, (a, b) => !!b && hasSameContent(a, b));
    case "file":
      return fileCause(trace.path, since, tracker, (a, b) => !!b && hasSameContent(a, b));
  }
}

async function recompared(
  { rule }: Finding,
  { citation, resolution: anchor }: Judged,
  judging: Judging,
): Cause {
  const { tracker, rules } = judging;
  if (anchor.kind === "fact") return factCause(anchor, tracker);
  if (anchor.kind === "search") {
    const [subject] = anchor.subjects;
    return subject && trackName(subject, citation, tracker).causeOf((counterpart) => !counterpart);
  }
  if (anchor.kind !== "code" && anchor.kind !== "symbol") return undefined;
  const tracked = anchor.kind === "code" ? trackCode(anchor, tracker) : trackName(anchor, citation, tracker);
  const messagesAt = (counterpart: Counterpart | undefined): string => {
    const verdict =
      anchor.kind === "code"
        ? codeVerdict(anchor, counterpart, rules, rule)
        : nameVerdict(anchor, citation, counterpart, judging, rule);
    return verdict.findings.flatMap((finding) => (finding.rule === rule ? finding.message : [])).join();
  };
  const atHead = await tracked.counterpart();
  if (!atHead) return tracked.causeOf((counterpart) => !counterpart);
  const now = messagesAt(atHead);
  return now ? tracked.causeOf((counterpart) => messagesAt(counterpart) === now) : undefined;
}

function wordsCause({ base, pair, words }: Trace & { kind: "words" }, tracker: Tracker): Cause {
  const countIn = (node: Node, word: string): number =>
    node.source.wordsIn(node).filter((other) => other === word).length;
  const trendOf = (node: Node, word: string): number =>
    Math.sign(countIn(node, word) - countIn(pair.from, word));
  // A word that stands inside a string is no token.
  const told = words.filter((word) => trendOf(pair.to, word));
  const isAsNow = (node: Node): boolean =>
    told.length
      ? told.every((word) => trendOf(node, word) === trendOf(pair.to, word))
      : editOf(node, pair.to).keepsBehaviour;
  return tracker.track(base, pair.before, [pair.from]).causeOf((counterpart) => {
    const node = counterpart?.nodes.get(pair.from);
    return !!node && isAsNow(node);
  });
}

function orderCause({ first, second }: Trace & { kind: "order" }, tracker: Tracker): Cause {
  const { file, baseline } = first;
  const nodes = unique([first, second].flatMap((anchor) => selectionOf(anchor).nodes));
  return tracker.track(baseline.snapshot, file, nodes).causeOf((counterpart) => {
    if (!counterpart) return false;
    const [a, b] = [first, second].map(({ runs }) => imageOf(file.source, runs[0] as Range, counterpart));
    return areSwapped(counterpart.file.source, a, b);
  });
}

function textCause(
  { path, text, isPresence }: Trace & { kind: "text" },
  since: Snapshot,
  tracker: Tracker,
): Cause {
  const countIn = (source: Source | undefined): number =>
    Math.min((source?.text.split(text).length ?? 1) - 1, isPresence ? 1 : Number.POSITIVE_INFINITY);
  return fileCause(path, since, tracker, (a, b) => countIn(a) === countIn(b));
}

/** The last commit that made a file as it is at the head, by some measure of likeness. An absent file is `undefined`. */
async function fileCause(
  path: string,
  since: Snapshot,
  tracker: Tracker,
  isAlike: (a: Source, b: Source | undefined) => boolean,
): Cause {
  const now = (await tracker.codebase.fileAt(tracker.head, path))?.source;
  return !now || isAlike(now, undefined)
    ? tracker.lastToTurn(path, (source) => !isAlike(source, undefined), false, since)
    : tracker.lastToTurn(path, (source) => isAlike(source, now), true, since);
}

async function factCause(anchor: FactAnchor, tracker: Tracker): Cause {
  const now = await anchor.lookUp(tracker.head);
  const { file, baseline } = anchor;
  const fileOf: FileOf = async (snapshot) => {
    const then = await anchor.lookUp(snapshot);
    const isAsNow = now ? !!then && then.value === now.value : !then;
    return isAsNow ? undefined : (then?.file.path ?? file.path);
  };
  return commitThatEnded({ path: file.path, snapshot: baseline.snapshot }, fileOf, tracker.timeline);
}
