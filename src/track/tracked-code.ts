import { type CodeFile, isTestPath } from "../code/codebase.js";
import type { Change } from "../git/history.js";
import type { Snapshot } from "../git/snapshot.js";
import type { Node } from "../java/node.js";
import { once } from "../support/collections.js";
import { streakOf } from "./bisect.js";
import { CodeHistory } from "./code-history.js";
import { type Counterpart, continued, findInVersion, isSettled, isSure, unchanged } from "./counterpart.js";
import { turningChange } from "./file-versions.js";
import { findCopy, movedFile, newNamesakes, type RevisionPair, searchChangedFiles } from "./files.js";
import { MemberText, type WatchedPart } from "./member-text.js";
import type { Timeline } from "./timeline.js";

/** It is given nothing where the code is gone. It must not keep what it is given, which holds a whole parsed file. */
export type CounterpartTest = (counterpart: Counterpart | undefined) => boolean;

/** Some nodes of one file, followed from their baseline to the head. */
export class TrackedCode {
  constructor(
    readonly timeline: Timeline,
    readonly base: Snapshot,
    readonly file: CodeFile,
    readonly nodes: readonly Node[],
    readonly watch: WatchedPart,
  ) {}

  /** What the nodes are at the head. Nothing if they are gone. */
  readonly counterpart: () => Promise<Counterpart | undefined> = once(() => this.#locate());

  readonly history: () => Promise<CodeHistory | undefined> = once(() =>
    CodeHistory.toHead(this.timeline, unchanged(this.file, this.nodes), this.watch),
  );

  /** The commit from which on something has held that holds at the head. Nothing if that is uncommitted, or out of reach. */
  async causeOf(holds: CounterpartTest): Promise<string | undefined> {
    const [history, atHead] = await Promise.all([this.history(), this.counterpart()]);
    if (!history?.steps.length || !holds(atHead)) return undefined;
    const cause = await this.timeline.queue.run(this.file.path, () => this.#causeIn(history, atHead, holds));
    return cause.commit || undefined;
  }

  /** The commits that touched the nodes' members, oldest first. Nothing if no history leads from the baseline to the head. */
  async commits(): Promise<string[] | undefined> {
    const history = await this.history();
    if (!history) return undefined;
    const commits: string[] = [];
    let text: MemberText | undefined = new MemberText(unchanged(this.file, this.nodes), this.watch);
    for (const [index, { change }] of history.steps.entries()) {
      if (text && (await this.timeline.hasText(change, text))) continue;
      const counterpart = await history.counterpartAt(index);
      if (change.commit && (text || counterpart)) commits.push(change.commit);
      text = counterpart && new MemberText(counterpart, this.watch);
    }
    return commits;
  }

  /** Compares the two ends first. Over years they may be little alike, so when that is not sure, history decides. */
  async #locate(): Promise<Counterpart | undefined> {
    const { codebase, head } = this.timeline;
    const { path, blob } = this.file;
    const revisions: RevisionPair = { codebase, from: this.base, to: head };
    const inPlace = await codebase.fileAt(head, path);
    const home = inPlace ?? (await movedFile(revisions, this.file));
    const atEnds = home && findInVersion(this.nodes, home);
    const isPlainMove = home?.blob === blob && isTestPath(home.path) === isTestPath(path);
    const hasRivals = !inPlace && !isPlainMove && (await newNamesakes(revisions, path)).length > 1;
    if (isSure(atEnds) && !hasRivals) return atEnds;
    const history = await this.history();
    if (!history) return searchChangedFiles(revisions, this.file, this.nodes);
    // History may have lost, in a rewrite, what the ends still show. A mere likeness under another name is not that.
    return (
      (await history.end()) ??
      (isSettled(atEnds, this.nodes) ? atEnds : undefined) ??
      findCopy(revisions, this.file, this.nodes)
    );
  }

  async #causeIn(
    history: CodeHistory,
    atHead: Counterpart | undefined,
    holds: CounterpartTest,
  ): Promise<Change> {
    const { timeline } = this;
    const { steps } = history;
    const ends = [unchanged(this.file, this.nodes), atHead].map((end) =>
      end?.nodes.size === this.nodes.length
        ? { path: end.file.path, text: new MemberText(end, this.watch) }
        : undefined,
    );
    // A version that has the text of one end, and not of the other, is judged as that end is.
    const holdsAt = async (
      version: Pick<Change, "path" | "blob">,
      parse: () => Promise<Counterpart | undefined>,
    ): Promise<boolean> => {
      const [isAsBefore, isAsNow] = await Promise.all(
        ends.map(async (end) => end?.path === version.path && timeline.hasText(version, end.text)),
      );
      return isAsBefore === isAsNow ? holds(await parse()) : !!isAsNow;
    };

    const earlier = [...steps.entries()].slice(0, -1).reverse();
    const streak = await streakOf(earlier, ([index, { bookmark, change }]) =>
      holdsAt(bookmark ?? change, () => history.counterpartAt(index)),
    );
    const index = earlier.length - streak;
    const found = steps[index]?.change as Change;
    if (found.before.length < 2) return found;

    // The step is a merge, so the cause may be on the side that the steps do not go along.
    const { path } = found;
    const [before, changes] = await Promise.all([history.counterpartAt(index - 1), timeline.changesOf(path)]);
    if (!before) return found;
    const parse = async (blob: string): Promise<Counterpart | undefined> =>
      continued(before, findInVersion([...before.nodes.values()], await timeline.codebase.file(path, blob)));
    const holdsOf = async (blob: string | undefined): Promise<boolean> =>
      !!blob && holdsAt({ path, blob }, () => parse(blob));
    return (
      (await turningChange(changes.slice(changes.indexOf(found)), found.blob, holdsOf, this.file)) ?? found
    );
  }
}
