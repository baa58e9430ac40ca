import type { CodeFile } from "../code/codebase.js";
import type { Snapshot } from "../git/snapshot.js";
import type { Node } from "../java/node.js";
import { once } from "../support/collections.js";
import { fileName, stem } from "../support/paths.js";
import { type CounterpartTest, findCause } from "./cause.js";
import { findCopy, searchChangedFiles, splitInto } from "./changed-files.js";
import { CodeHistory } from "./code-history.js";
import { CodeText, type WatchedPart } from "./code-text.js";
import {
  type Counterpart,
  continued,
  findInPlace,
  findInVersion,
  isSettled,
  isSure,
  isTopLevelType,
  unchanged,
} from "./counterpart.js";
import { additionsBetween, laterFile, movedFile, newPathsNamed, type RevisionPair, twinOf } from "./files.js";
import type { Timeline } from "./timeline.js";

/** What is put after the name of a file to keep it from being compiled: `Till.java.bak`, `Till.bak`, `Till.java~`. */
const SET_ASIDE = /(\.java)?(\.(bak|orig|old|disabled|off|txt|tmp)|~)$|\.java[._-]\w+$/;

/** How good a match between the two ends must be, for history to be left unread. */
export type Certainty = "sure" | "likely";

/** Some nodes of one file, followed from their baseline to the head. */
export class TrackedCode {
  constructor(
    readonly timeline: Timeline,
    readonly base: Snapshot,
    readonly file: CodeFile,
    readonly nodes: readonly Node[],
    readonly watch: WatchedPart,
    readonly certainty: Certainty,
  ) {}

  /** What the nodes are at the head. Nothing if they are gone. */
  readonly counterpart: () => Promise<Counterpart | undefined> = once(() => this.#locate());

  readonly #history = once(() => CodeHistory.toHead(this.timeline, this.#start));

  /** The commit from which on something has held that holds at the head. Nothing if that is uncommitted, or out of reach. */
  async causeOf(holds: CounterpartTest): Promise<string | undefined> {
    const [history, atHead] = await Promise.all([this.#history(), this.counterpart()]);
    if (!history?.steps.length || !holds(atHead)) return undefined;
    const cause = await this.timeline.queue.run(this.file.path, () =>
      findCause(history, this.#start, atHead, this.watch, holds),
    );
    return cause.commit || undefined;
  }

  /** The commits that touched the nodes' members, oldest first. Nothing if no history leads from the baseline to the head. */
  async commits(): Promise<string[] | undefined> {
    const history = await this.#history();
    if (!history) return undefined;
    const commits: string[] = [];
    let text: CodeText | undefined = CodeText.ofMembers(this.#start, this.watch);
    for (const [index, { change }] of history.steps.entries()) {
      if (text && (await this.timeline.hasText(change, text))) continue;
      const counterpart = await history.counterpartAt(index);
      if (change.commit && (text || counterpart)) commits.push(change.commit);
      text = counterpart && CodeText.ofMembers(counterpart, this.watch);
    }
    return commits;
  }

  /** For a type that is gone, the names of the types that it was split into, as they were called then. */
  async successors(): Promise<string[]> {
    if (!this.nodes.every(isTopLevelType) || (await this.counterpart())) return [];
    const { revisions, last } = (await (await this.#history())?.loss()) ?? {
      revisions: this.#ends,
      last: this.#start,
    };
    const nodes = [...last.nodes.values()];
    const home = await laterFile(revisions, last.file);
    return splitInto(revisions, last.file, nodes, home && findInVersion(nodes, home));
  }

  get #start(): Counterpart {
    return unchanged(this.file, this.nodes);
  }

  get #ends(): RevisionPair {
    return { codebase: this.timeline.codebase, from: this.base, to: this.timeline.head };
  }

  /** Compares the two ends first. Over years they may be little alike, so when that is not sure, history decides. */
  async #locate(): Promise<Counterpart | undefined> {
    const { file, nodes } = this;
    const ends = this.#ends;
    const inPlace = await ends.codebase.fileAt(ends.to, file.path);
    const home = inPlace ?? (await movedFile(ends, file));
    const atEnds = home && findInPlace(nodes, home);
    const hasRivals =
      !inPlace && home?.blob !== file.blob && newPathsNamed(ends, fileName(file.path)).length > 1;
    const isEnough = this.certainty === "sure" ? isSure(atEnds) : isSettled(atEnds, nodes);
    if (isEnough && !hasRivals) return atEnds;

    const history = await this.#history();
    const followed = await (history ? history.end() : searchChangedFiles(ends, file, nodes));
    if (followed) return followed;
    // History may have lost, in a rewrite, what the ends still show under the same names.
    const inHome = home && findInVersion(nodes, home);
    if (isSettled(inHome, nodes)) return inHome;
    const twin = home ? undefined : await twinOf(ends, file);
    const inTwin = twin && findInPlace(nodes, twin);
    if (isSure(inTwin)) return inTwin;
    if (!history?.isLost) return undefined;
    return this.timeline.queue.run(file.path, () => this.#findAgain(history));
  }

  /** Code may be absent from the commit that deleted it, and yet be in a file that an earlier or later one added. */
  async #findAgain(history: CodeHistory): Promise<Counterpart | undefined> {
    const copy = await findCopy(this.#ends, this.file, this.nodes);
    const loss = !copy && !history.steps.at(-1)?.change.blob && (await history.loss());
    if (!loss) return copy;
    const { revisions, last } = loss;
    const isSetAside = additionsBetween(revisions.from, revisions.to).some(
      ({ path }) => fileName(path).replace(SET_ASIDE, "") === stem(last.file.path),
    );
    const restored = isSetAside && (await laterFile({ ...revisions, to: this.timeline.head }, last.file));
    return restored ? continued(last, findInVersion([...last.nodes.values()], restored)) : undefined;
  }
}
