import type { Change } from "../git/history.js";
import type { Node } from "../java/node.js";
import { streakOf } from "./bisect.js";
import { type Bookmark, bookmarkOf, openBookmark } from "./bookmark.js";
import { searchChangedFiles } from "./changed-files.js";
import { type Counterpart, continued, findInPlace, findInVersion, isSettled, isSure } from "./counterpart.js";
import type { RevisionPair } from "./files.js";
import { MemberText, type WatchedPart } from "./member-text.js";
import type { Timeline } from "./timeline.js";

/** A change to the file that the nodes were in at the time. */
export interface Step {
  change: Change;
  /** Where the nodes were after it, if that version was parsed. */
  bookmark?: Bookmark;
}

/** The revisions around the change that lost some nodes, and the nodes as they were just before it. */
export interface Loss {
  revisions: RevisionPair;
  last: Counterpart;
}

/** Code moves to another file at most this often in one history. */
const MOST_MOVES = 40;

const nodesOf = ({ nodes }: Counterpart): Node[] => [...nodes.values()];

/**
 * The way of some nodes through history. It leaps over as many changes as leave the match sure,
 * and goes one change at a time only where they do not.
 */
export class CodeHistory {
  /** Oldest first. If the nodes were lost, the last step is the one that lost them. */
  readonly steps: Step[] = [];
  isLost = false;

  private constructor(
    readonly timeline: Timeline,
    readonly start: Bookmark,
    readonly watch: WatchedPart,
  ) {}

  /** Nothing if history does not lead from the nodes' file to the head. */
  static async toHead(
    timeline: Timeline,
    start: Counterpart,
    watch: WatchedPart,
  ): Promise<CodeHistory | undefined> {
    const history = new CodeHistory(timeline, bookmarkOf(start), watch);
    let { path, blob } = start.file;
    for (let moves = 0; moves < MOST_MOVES; moves++) {
      const lineage = await timeline.lineage(path, blob);
      if (!lineage) return undefined;
      const moved = await timeline.queue.run(path, () => history.#follow(lineage));
      if (!moved) return history;
      ({ path, blob } = moved);
    }
    return undefined;
  }

  /** The nodes after a step; at the start for -1. */
  async counterpartAt(index: number): Promise<Counterpart | undefined> {
    if (this.isLost && index === this.steps.length - 1) return undefined;
    const step = this.steps[index];
    const bookmark =
      this.steps.findLast((earlier, i) => i <= index && earlier.bookmark)?.bookmark ?? this.start;
    const known = await openBookmark(bookmark, this.timeline.codebase);
    return !step || step.bookmark ? known : continued(known, await this.#findAfter(step.change, known));
  }

  /** The nodes at the head. */
  end(): Promise<Counterpart | undefined> {
    return this.counterpartAt(this.steps.length - 1);
  }

  async loss(): Promise<Loss | undefined> {
    const step = this.isLost ? this.steps.at(-1) : undefined;
    const last = step && (await this.counterpartAt(this.steps.length - 2));
    return (
      step && last && { revisions: await this.timeline.revisionsAround(step.change, last.file.blob), last }
    );
  }

  /** Goes through the changes of one file. If the nodes leave it for another, tells where they went. */
  async #follow(lineage: readonly Change[]): Promise<Bookmark | undefined> {
    let current = (await this.end()) as Counterpart;
    let stride = lineage.length;
    for (let ahead = lineage; ahead.length; ) {
      const text = new MemberText(current, this.watch);
      const passed = await streakOf(ahead, (change) => this.timeline.hasText(change, text));
      this.#pass(ahead.slice(0, passed));
      ahead = ahead.slice(passed);
      if (!ahead.length) break;

      // The deletion of the file is never leapt to: it takes a step of its own.
      const leap = ahead.slice(0, stride).filter(({ blob }, i) => blob || !i);
      const change = leap.at(-1) as Change;
      let next = continued(current, await this.#findAfter(change, current, findInPlace));
      const isLeapSure = isSure(next);
      stride = isLeapSure ? 2 * leap.length : 1;
      if (!isLeapSure && leap.length > 1) continue;
      if (!isLeapSure) next = await this.#searchAfter(change, (await this.end()) ?? current);

      this.#pass(leap.slice(0, -1));
      const bookmark = next && bookmarkOf(next);
      this.steps.push({ change, bookmark });
      this.isLost = !next;
      if (next?.file.path !== change.path) return bookmark;
      [current, ahead] = [next, ahead.slice(leap.length)];
    }
    return undefined;
  }

  #pass(changes: readonly Change[]): void {
    for (const change of changes) this.steps.push({ change });
  }

  async #findAfter(
    { path, blob }: Change,
    known: Counterpart,
    find = findInVersion,
  ): Promise<Counterpart | undefined> {
    return blob ? find(nodesOf(known), await this.timeline.codebase.file(path, blob)) : undefined;
  }

  /** `before` is of the version just before the change: only that tells moved code from an older look-alike. */
  async #searchAfter(change: Change, before: Counterpart): Promise<Counterpart | undefined> {
    const nodes = nodesOf(before);
    const inFile = await this.#findAfter(change, before);
    if (isSettled(inFile, nodes)) return continued(before, inFile);
    const revisions = await this.timeline.revisionsAround(change, before.file.blob);
    return continued(before, await searchChangedFiles(revisions, before.file, nodes));
  }
}
