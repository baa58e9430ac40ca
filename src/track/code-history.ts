import type { Change } from "../git/history.js";
import type { Node } from "../java/node.js";
import { streakOf } from "./bisect.js";
import { type Bookmark, bookmarkOf, openBookmark } from "./bookmark.js";
import { searchChangedFiles } from "./changed-files.js";
import { CodeText } from "./code-text.js";
import { type Counterpart, continued, findInPlace, findInVersion, isSettled, isSure } from "./counterpart.js";
import type { RevisionPair } from "./files.js";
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
  ) {}

  /** Nothing if history does not lead from the nodes' file to the head. */
  static async toHead(timeline: Timeline, start: Counterpart): Promise<CodeHistory | undefined> {
    const history = new CodeHistory(timeline, bookmarkOf(start));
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
    const known = await this.#lastKnownAt(index);
    return !step || step.bookmark
      ? known
      : continued(known, await this.#findAfter(step.change, known, findInVersion));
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
    const first = this.steps.length;
    const done = (): number => this.steps.length - first;
    // The deletion of the file, which can only come last, takes a step of its own.
    const edits = lineage.filter(({ blob }) => blob);
    await this.#leap(edits);
    // Each leap is twice the last until one fails. Then they halve the way to `doubtful`, where it would have landed.
    for (let [stride, doubtful] = [1, 0]; ; ) {
      await this.#passUnchanged(edits.slice(done()));
      const at = done();
      const change = lineage[at];
      if (!change) return undefined;
      const leap = edits.slice(at, at + (doubtful > at ? Math.ceil((doubtful - at) / 2) : stride));
      if (await this.#leap(leap)) stride = 2 * leap.length;
      else if (leap.length > 1) doubtful = at + leap.length;
      else {
        const bookmark = await this.#step(change);
        if (bookmark?.path !== change.path) return bookmark;
        stride = 1;
      }
    }
  }

  /** Passes the changes that leave the nodes' text standing, without parsing any. */
  async #passUnchanged(changes: readonly Change[]): Promise<void> {
    if (!changes.length) return;
    const text = CodeText.ofNodes(await this.#caughtUp());
    const passed = await streakOf(changes, (change) => this.timeline.hasText(change, text));
    for (const change of changes.slice(0, passed)) this.steps.push({ change });
  }

  /** Takes some changes at once, if the nodes are surely found after the last. */
  async #leap(changes: readonly Change[]): Promise<boolean> {
    const last = changes.at(-1);
    if (!last) return false;
    const before = await this.#caughtUp();
    const after = continued(before, await this.#findAfter(last, before, findInPlace));
    if (!after || !isSure(after)) return false;
    for (const change of changes)
      this.steps.push({ change, bookmark: change === last ? bookmarkOf(after) : undefined });
    return true;
  }

  /** Takes one change, and looks everywhere. Only the version just before it tells moved code from an older look-alike. */
  async #step(change: Change): Promise<Bookmark | undefined> {
    const before = await this.#caughtUp();
    const nodes = nodesOf(before);
    let found = await this.#findAfter(change, before, findInVersion);
    if (!isSettled(found, nodes)) {
      const revisions = await this.timeline.revisionsAround(change, before.file.blob);
      found = await searchChangedFiles(revisions, before.file, nodes);
    }
    const after = continued(before, found);
    const bookmark = after && bookmarkOf(after);
    this.steps.push({ change, bookmark });
    this.isLost = !after;
    return bookmark;
  }

  /** The nodes after the last step, which is parsed now if it was passed by its text. */
  async #caughtUp(): Promise<Counterpart> {
    const last = this.steps.at(-1);
    const found = await this.end();
    if (last && found) last.bookmark ??= bookmarkOf(found);
    return found ?? this.#lastKnownAt(this.steps.length - 1);
  }

  #lastKnownAt(index: number): Promise<Counterpart> {
    const step = this.steps.findLast(({ bookmark }, i) => i <= index && bookmark);
    return openBookmark(step?.bookmark ?? this.start, this.timeline.codebase);
  }

  async #findAfter(
    { path, blob }: Change,
    known: Counterpart,
    find: typeof findInVersion,
  ): Promise<Counterpart | undefined> {
    return blob ? find(nodesOf(known), await this.timeline.codebase.file(path, blob)) : undefined;
  }
}
