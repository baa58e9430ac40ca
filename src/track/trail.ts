import { type CodeFile, isTestPath } from "../code/codebase.js";
import type { Change } from "../git/history.js";
import type { Snapshot } from "../git/snapshot.js";
import { isIdentifier } from "../java/lexer.js";
import type { Node } from "../java/node.js";
import { unique } from "../support/collections.js";
import { type Counterpart, findInOtherFile, findInVersion, isSure } from "./counterpart.js";
import { type Leap, movedFile, newNamesakes, predecessorOf, searchChangedFiles } from "./files.js";
import type { Timeline } from "./timeline.js";
import { Walk, type Watch } from "./walk.js";

type Test = (counterpart: Counterpart | undefined) => boolean;

const MOST_COPIES = 10;

/** The way of some nodes from their baseline to the head. */
export class Trail {
  #counterpart: Promise<Counterpart | undefined> | undefined;
  #walk: Promise<Walk | undefined> | undefined;

  constructor(
    readonly timeline: Timeline,
    readonly base: Snapshot,
    readonly file: CodeFile,
    readonly nodes: readonly Node[],
    readonly watch: Watch,
  ) {}

  /** What the nodes are at the head. Nothing if they are gone. */
  counterpart(): Promise<Counterpart | undefined> {
    this.#counterpart ??= this.#locate();
    return this.#counterpart;
  }

  walk(): Promise<Walk | undefined> {
    this.#walk ??= Walk.toHead(this.timeline, this.file, this.nodes, this.watch);
    return this.#walk;
  }

  /** The commit from which on something has held that holds at the head. Nothing if that is uncommitted, or out of reach. */
  async causeOf(applies: Test): Promise<string | undefined> {
    const stops = (await this.walk())?.stops ?? [];
    let first = stops.length - 1;
    while (first > 0 && applies(stops[first - 1]?.counterpart)) first--;
    const change = stops[first]?.change;
    return change && (await this.#behindMerges(change, applies)).commit;
  }

  /** Compares the two ends first. Over years they may be little alike, so when that is not sure, history decides. */
  async #locate(): Promise<Counterpart | undefined> {
    const { codebase, head } = this.timeline;
    const { path, blob } = this.file;
    const leap: Leap = { codebase, from: this.base, to: head };
    const inPlace = await codebase.fileAt(head, path);
    const home = inPlace ?? (await movedFile(leap, this.file));
    const atEnds = home && findInVersion(this.nodes, home);
    const isPlainMove = home?.blob === blob && isTestPath(home.path) === isTestPath(path);
    const hasRivals = !inPlace && !isPlainMove && (await newNamesakes(leap, path)).length > 1;
    if (isSure(atEnds) && !hasRivals) return atEnds;
    const walk = await this.walk();
    if (!walk) return searchChangedFiles(leap, this.file, this.nodes);
    // The walk may have lost, in a rewrite, what the ends still show.
    return (await walk.end()) ?? atEnds ?? this.#findCopy(leap);
  }

  /** Code that is copied in one commit and deleted in a later one is in none of the files that the deletion changes. */
  async #findCopy({ codebase, from, to }: Leap): Promise<Counterpart | undefined> {
    const { path, source } = this.file;
    const words = this.nodes.flatMap((node) => source.wordsIn(node)).filter(isIdentifier);
    const paths = source.isJava && words.length ? await codebase.java.holding(to, unique(words)) : [];
    const others = paths.filter(
      (other) =>
        other !== path && from.blobAt(other) !== to.blobAt(other) && isTestPath(other) === isTestPath(path),
    );
    for (const file of others.length > MOST_COPIES ? [] : await codebase.filesAt(to, others)) {
      if (!this.nodes.every((node) => node.kind === "type" || file.source.find(source.wordsIn(node)).length))
        continue;
      const before =
        (await codebase.fileAt(from, file.path)) ?? (await predecessorOf({ codebase, from, to }, file));
      const copy = findInOtherFile(
        this.nodes,
        undefined,
        before?.path === path ? undefined : before?.source,
        file,
      );
      if (copy && [...copy.nodes].every(([was, is]) => was.name === is.name)) return copy;
    }
    return undefined;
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
