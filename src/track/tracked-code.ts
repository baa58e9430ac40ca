import { type CodeFile, isTestPath } from "../code/codebase.js";
import type { Change } from "../git/history.js";
import type { Snapshot } from "../git/snapshot.js";
import type { Node } from "../java/node.js";
import { CodeHistory, type WatchedPart } from "./code-history.js";
import { type Counterpart, findInVersion, isSettled, isSure } from "./counterpart.js";
import { findCopy, movedFile, newNamesakes, type RevisionPair, searchChangedFiles } from "./files.js";
import type { Timeline } from "./timeline.js";

type Test = (counterpart: Counterpart | undefined) => boolean;

/** The way of some nodes from their baseline to the head. */
export class TrackedCode {
  #counterpart: Promise<Counterpart | undefined> | undefined;
  #walk: Promise<CodeHistory | undefined> | undefined;

  constructor(
    readonly timeline: Timeline,
    readonly base: Snapshot,
    readonly file: CodeFile,
    readonly nodes: readonly Node[],
    readonly watch: WatchedPart,
  ) {}

  /** What the nodes are at the head. Nothing if they are gone. */
  counterpart(): Promise<Counterpart | undefined> {
    this.#counterpart ??= this.#locate();
    return this.#counterpart;
  }

  history(): Promise<CodeHistory | undefined> {
    this.#walk ??= CodeHistory.toHead(this.timeline, this.file, this.nodes, this.watch);
    return this.#walk;
  }

  /** The commit from which on something has held that holds at the head. Nothing if that is uncommitted, or out of reach. */
  async causeOf(applies: Test): Promise<string | undefined> {
    const versions = (await this.history())?.versions ?? [];
    let first = versions.length - 1;
    while (first > 0 && applies(versions[first - 1]?.counterpart)) first--;
    const change = versions[first]?.change;
    return change && (await this.#behindMerges(change, applies)).commit;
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
    const walk = await this.history();
    if (!walk) return searchChangedFiles(revisions, this.file, this.nodes);
    // The walk may have lost, in a rewrite, what the ends still show. A mere likeness under another name is not that.
    return (
      (await walk.end()) ??
      (isSettled(atEnds, this.nodes) ? atEnds : undefined) ??
      findCopy(revisions, this.file, this.nodes)
    );
  }

  /** A merge only brings a change in. Its cause lies on the side that had it already. */
  async #behindMerges(found: Change, applies: Test): Promise<Change> {
    if (found.before.length < 2) return found;
    let cause = found;
    const changes = await this.timeline.changesOf(found.path);
    for (const change of changes.slice(changes.indexOf(found) + 1)) {
      if (!change.blob || change.blob === this.file.blob || !cause.before.includes(change.blob)) continue;
      if (applies(findInVersion(this.nodes, await this.timeline.codebase.file(change.path, change.blob))))
        cause = change;
    }
    return cause;
  }
}
