import type { Codebase, CodeFile } from "../code/codebase.js";
import type { Snapshot } from "../git/snapshot.js";
import type { Node } from "../java/node.js";
import type { Source } from "../java/source.js";
import { cached, idOf, memoized } from "../support/collections.js";
import type { WatchedPart } from "./code-history.js";
import { type Start, Timeline } from "./timeline.js";
import { TrackedCode } from "./tracked-code.js";

/** Follows code from its baselines to one head. Citations of the same code share the work. */
export class Tracker {
  readonly timeline: Timeline;
  readonly #trails = memoized((_source: Source) => new Map<string, TrackedCode>());

  constructor(
    readonly codebase: Codebase,
    readonly head: Snapshot,
    starts: readonly Start[],
  ) {
    this.timeline = new Timeline(codebase, head, starts);
  }

  track(base: Snapshot, file: CodeFile, nodes: readonly Node[], watch: WatchedPart = "code"): TrackedCode {
    const key = `${base.commit} ${file.path} ${watch} ${nodes.map(idOf)}`;
    return cached(
      this.#trails(file.source),
      key,
      () => new TrackedCode(this.timeline, base, file, nodes, watch),
    );
  }

  /** The last commit that made a test of a file come out as `outcome`. An absent file fails every test. */
  async lastToTurn(
    path: string,
    test: (source: Source) => boolean,
    outcome: boolean,
  ): Promise<string | undefined> {
    const passes = async (blob: string | undefined): Promise<boolean> =>
      !!blob && test((await this.codebase.file(path, blob)).source);
    if ((await passes((await this.timeline.committedHead()).blobAt(path))) !== outcome) return undefined;
    for (const { commit, blob, before } of await this.timeline.changesOf(path)) {
      const earlier = await Promise.all((before.length ? before : [undefined]).map(passes));
      if ((await passes(blob)) === outcome && !earlier.includes(outcome)) return commit;
    }
    return undefined;
  }
}
