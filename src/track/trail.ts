import { type CodeFile, isTestPath } from "../code/codebase.js";
import type { Change } from "../git/history.js";
import type { Snapshot } from "../git/snapshot.js";
import { javadocOf } from "../java/comments.js";
import { memberOf, type Node, signatureOf } from "../java/node.js";
import { memoized, once, unique } from "../support/collections.js";
import { type Counterpart, findInVersion, isSettled, isSure, unchanged } from "./counterpart.js";
import { type Leap, movedFile, newNamesakes, searchChangedFiles } from "./files.js";
import type { Timeline } from "./timeline.js";

/** What the nodes were after one change. It has no change if that is uncommitted, and no counterpart if they were gone. */
export interface Stop {
  change: Change | undefined;
  counterpart: Counterpart | undefined;
}

/** Code moves to another file at most this often in one history. */
const MOST_MOVES = 40;

/** The way of some nodes from their baseline to the head. */
export class Trail {
  constructor(
    readonly timeline: Timeline,
    readonly base: Snapshot,
    readonly file: CodeFile,
    readonly nodes: readonly Node[],
    /** False if, of a type among the nodes, only the name matters. */
    readonly watchesBodies: boolean,
  ) {}

  /** Compares the two ends first. Over years they may be little alike, so when that is not sure, history decides. */
  readonly counterpart: () => Promise<Counterpart | undefined> = once(async () => {
    const { codebase, head } = this.timeline;
    const leap: Leap = { codebase, from: this.base, to: head };
    const home = (await codebase.fileAt(head, this.file.path)) ?? (await movedFile(leap, this.file));
    const atEnds = home && findInVersion(this.nodes, home);
    const hasRivals = !head.blobAt(this.file.path) && (await newNamesakes(leap, this.file.path)).length > 1;
    if (
      isSure(atEnds) &&
      (!hasRivals || (home?.blob === this.file.blob && isTestPath(home.path) === isTestPath(this.file.path)))
    )
      return atEnds;
    const stops = await this.stops();
    if (!stops) return searchChangedFiles(leap, this.file, this.nodes);
    return stops.at(-1)?.counterpart ?? atEnds;
  });

  /** Each change that touched the nodes' members, oldest first, and the head. Nothing if history does not reach that far. */
  readonly stops: () => Promise<Stop[] | undefined> = once(async () => {
    const { codebase, head } = this.timeline;
    const stops: Stop[] = [];
    let current = unchanged(this.file, this.nodes);
    const arrive = (change: Change | undefined, next: Counterpart | undefined): boolean => {
      const counterpart = next && composed(current, next);
      stops.push({ change, counterpart });
      current = counterpart ?? current;
      return !!counterpart;
    };

    for (let moves = 0; moves < MOST_MOVES; moves++) {
      const { path, blob } = current.file;
      const lineage = await this.timeline.lineage(path, blob);
      if (!lineage) return undefined;
      const versions = await Promise.all(
        lineage.map((change) => (change.blob ? codebase.file(path, change.blob) : undefined)),
      );
      // A version that still has the members' text is passed over without being parsed.
      let latest = current.file;
      const catchUp = (): void => {
        const caught =
          latest.blob === current.file.blob ? undefined : findInVersion([...current.nodes.values()], latest);
        if (caught) current = composed(current, caught);
      };
      for (const [i, change] of lineage.entries()) {
        const version = versions[i];
        if (!version || !this.#isIntact(current, version)) {
          let next = version && findInVersion([...current.nodes.values()], version);
          if (!isSure(next)) {
            catchUp();
            next = await this.#step(current, version, () => this.#leapOf(change, current.file));
          }
          if (!arrive(change, next)) return stops;
          if (current.file.path !== path) break;
        }
        latest = version ?? latest;
      }
      if (current.file.path !== path) continue;
      catchUp();
      if (current.file.blob !== latest.blob) return undefined;
      const from = await this.timeline.committedHead();
      if (head.blobAt(path) === latest.blob)
        stops.push({ change: stops.at(-1)?.change, counterpart: current });
      else
        arrive(
          undefined,
          await this.#step(current, await codebase.fileAt(head, path), async () => ({
            codebase,
            from,
            to: head,
          })),
        );
      return stops;
    }
    return undefined;
  });

  /** The commit from which on `applies` has held. Nothing if that is uncommitted, or out of reach. */
  async causeOf(applies: (counterpart: Counterpart | undefined) => boolean): Promise<string | undefined> {
    const stops = (await this.stops()) ?? [];
    let first = stops.length;
    while (first > 0 && applies(stops[first - 1]?.counterpart)) first--;
    // The walk may have lost, in a rewrite, what the ends still show.
    const { change } = stops[first] ?? (stops.at(-1)?.counterpart ? undefined : stops.at(-1)) ?? {};
    return change && (await this.#behindMerges(change, applies)).commit;
  }

  /** A merge only brings a change in. Its cause lies on the side that had it already. */
  async #behindMerges(
    found: Change,
    applies: (counterpart: Counterpart | undefined) => boolean,
  ): Promise<Change> {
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

  async #step(
    current: Counterpart,
    version: CodeFile | undefined,
    leap: () => Promise<Leap>,
  ): Promise<Counterpart | undefined> {
    const nodes = [...current.nodes.values()];
    const atHome = version && findInVersion(nodes, version);
    return isSettled(atHome, nodes) ? atHome : searchChangedFiles(await leap(), current.file, nodes);
  }

  async #leapOf({ commit }: Change, file: CodeFile): Promise<Leap> {
    const { codebase } = this.timeline;
    const { repository } = codebase;
    const parents = await Promise.all(
      (await repository.commit(commit)).parents.map((id) => repository.snapshot(id)),
    );
    const from = parents.find((parent) => parent.blobAt(file.path) === file.blob) ?? (parents[0] as Snapshot);
    return { codebase, from, to: await repository.snapshot(commit) };
  }

  #isIntact(current: Counterpart, { source: { text } }: CodeFile): boolean {
    return this.#watchedTexts(current).every((watched) => {
      const at = text.indexOf(watched);
      const isCommentedOut = at > 0 && text.lastIndexOf("/*", at - 1) > text.lastIndexOf("*/", at - 1);
      return at >= 0 && !isCommentedOut;
    });
  }

  /** From the end of the line before, so that a new annotation or a `//` in front shows. */
  readonly #watchedTexts = memoized(({ nodes, file: { source } }: Counterpart) =>
    unique([...nodes.values()].map(memberOf)).map((node) => {
      const start = Math.min(javadocOf(node)?.start ?? source.text.length, source.startOf(node.start));
      const { end } = source.charactersOf(
        node.kind === "type" && !this.watchesBodies ? signatureOf(node) : node,
      );
      return source.text.slice(Math.max(0, source.lineStart(source.lineAt(start)) - 2), end + 1);
    }),
  );
}

function composed(first: Counterpart, second: Counterpart): Counterpart {
  const nodes = new Map<Node, Node>();
  for (const [original, middle] of first.nodes) {
    const last = second.nodes.get(middle);
    if (last) nodes.set(original, last);
  }
  return { file: second.file, nodes, confidence: second.confidence };
}
