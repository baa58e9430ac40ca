import type { Codebase, CodeFile } from "../code/codebase.js";
import type { Snapshot } from "../git/snapshot.js";
import type { Node } from "../java/node.js";
import type { Source } from "../java/source.js";
import { cached } from "../support/collections.js";
import { keyOfNodes } from "./bookmark.js";
import type { WatchedPart } from "./code-text.js";
import { turningChange } from "./file-versions.js";
import { type Start, Timeline } from "./timeline.js";
import { type Certainty, TrackedCode } from "./tracked-code.js";

/** Follows code from its baselines to one head. Citations of the same code share the work. */
export class Tracker {
  readonly timeline: Timeline;
  readonly #tracked = new WeakMap<Source, Map<string, TrackedCode>>();

  constructor(
    readonly codebase: Codebase,
    readonly head: Snapshot,
    starts: readonly Start[],
  ) {
    this.timeline = new Timeline(codebase, head, starts);
  }

  track(
    base: Snapshot,
    file: CodeFile,
    nodes: readonly Node[],
    watch: WatchedPart = "code",
    certainty: Certainty = "sure",
  ): TrackedCode {
    return cached(
      cached(this.#tracked, file.source, () => new Map<string, TrackedCode>()),
      `${base.commit} ${file.path} ${watch} ${certainty} ${keyOfNodes(nodes)}`,
      () => new TrackedCode(this.timeline, base, file, nodes, watch, certainty),
    );
  }

  /**
   * The last commit after `since` that made a test of a file come out as `outcome`. An absent file fails every test.
   * Nothing if that is uncommitted, or out of reach.
   */
  async lastToTurn(
    path: string,
    test: (source: Source) => boolean,
    outcome: boolean,
    since?: Snapshot,
  ): Promise<string | undefined> {
    const { timeline, codebase } = this;
    const holds = async (blob: string | undefined): Promise<boolean> =>
      (!!blob && test((await codebase.file(path, blob)).source)) === outcome;
    const tip = (await timeline.committedHead()).blobAt(path);
    if (!(await holds(tip))) return undefined;
    const changes = await timeline.changesOf(path);
    const floor = since && { blob: since.blobAt(path) };
    return (await timeline.queue.run(path, () => turningChange(changes, tip, holds, floor)))?.commit;
  }
}
