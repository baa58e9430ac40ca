import type { CodeFile } from "../code/codebase.js";
import type { Change } from "../git/history.js";
import type { Snapshot } from "../git/snapshot.js";
import { javadocOf } from "../java/comments.js";
import { ancestorsOf, memberOf, type Node, ownPart } from "../java/node.js";
import { unique } from "../support/collections.js";
import { type Counterpart, findInVersion, isSettled, isSure, unchanged } from "./counterpart.js";
import { type RevisionPair, searchChangedFiles } from "./files.js";
import type { Timeline } from "./timeline.js";

/** What a change must touch to be looked at: of a type only its signature, or all code, or javadoc too. */
export type WatchedPart = "names" | "code" | "javadoc";

/** What the nodes were after one change. It has no change if that is uncommitted, and no counterpart if they were gone. */
export interface CodeVersion {
  change: Change | undefined;
  counterpart: Counterpart | undefined;
}

/** Code moves to another file at most this often in one history. */
const MOST_MOVES = 40;

/** Steps through history with some nodes, one change at a time. */
export class CodeHistory {
  /** Each change that touched the nodes' members, oldest first. */
  readonly versions: CodeVersion[] = [];
  #current: Counterpart;
  #watched: Buffer[] = [];
  /** The newest version passed, which has the members as `#current` does. */
  #blob: string;
  #isLost = false;

  private constructor(
    readonly timeline: Timeline,
    readonly watch: WatchedPart,
    start: Counterpart,
  ) {
    [this.#current, this.#blob] = [start, start.file.blob];
    this.#settle(start);
  }

  /** Nothing if history does not lead from the file to the head. */
  static async toHead(
    timeline: Timeline,
    file: CodeFile,
    nodes: readonly Node[],
    watch: WatchedPart,
  ): Promise<CodeHistory | undefined> {
    const walk = new CodeHistory(timeline, watch, unchanged(file, nodes));
    for (let moves = 0; moves < MOST_MOVES; moves++) {
      const { path } = walk.#current.file;
      const lineage = await timeline.lineage(path, walk.#blob);
      if (!lineage) return undefined;
      await walk.#follow(lineage);
      if (walk.#isLost) return walk;
      if (walk.#current.file.path !== path) continue;
      const { codebase, head } = timeline;
      const blob = head.blobAt(path);
      if (blob !== walk.#blob)
        await walk.#step(undefined, blob, async () => ({
          codebase,
          from: await timeline.committedHead(),
          to: head,
        }));
      return walk;
    }
    return undefined;
  }

  /** The nodes at the head. */
  async end(): Promise<Counterpart | undefined> {
    if (this.#isLost) return undefined;
    await this.#catchUp();
    return this.#current;
  }

  /** Goes through the changes of one file, until the nodes leave it. */
  async #follow(lineage: Change[]): Promise<void> {
    const contents = await Promise.all(
      lineage.map(({ blob }) => (blob ? this.timeline.codebase.bytes(blob) : undefined)),
    );
    for (const [i, change] of lineage.entries()) {
      const bytes = contents[i];
      // A version that still has the members' text is passed without being parsed.
      if (bytes && this.#watched.every((text) => standsIn(text, bytes))) this.#blob = change.blob as string;
      else await this.#step(change, change.blob, () => this.#revisionsOf(change));
      if (this.#isLost || this.#current.file.path !== change.path) return;
    }
  }

  async #step(
    change: Change | undefined,
    blob: string | undefined,
    revisions: () => Promise<RevisionPair>,
  ): Promise<void> {
    const version = blob ? await this.timeline.codebase.file(this.#current.file.path, blob) : undefined;
    let next = version && findInVersion(this.#nodes, version);
    if (!isSure(next)) {
      // Telling moved code from a look-alike takes the version just before.
      await this.#catchUp();
      next = version && findInVersion(this.#nodes, version);
      if (!isSettled(next, this.#nodes))
        next = await searchChangedFiles(await revisions(), this.#current.file, this.#nodes);
    }
    if (next) this.#advance(next);
    else this.#isLost = true;
    this.versions.push({ change, counterpart: next && this.#current });
  }

  async #catchUp(): Promise<void> {
    const { path, blob } = this.#current.file;
    const caught =
      blob === this.#blob
        ? undefined
        : findInVersion(this.#nodes, await this.timeline.codebase.file(path, this.#blob));
    if (caught) this.#advance(caught);
  }

  get #nodes(): Node[] {
    return [...this.#current.nodes.values()];
  }

  #advance(next: Counterpart): void {
    const nodes = new Map<Node, Node>();
    for (const [original, middle] of this.#current.nodes) {
      const last = next.nodes.get(middle);
      if (last) nodes.set(original, last);
    }
    this.#settle({ ...next, nodes });
  }

  #settle(counterpart: Counterpart): void {
    [this.#current, this.#blob] = [counterpart, counterpart.file.blob];
    const { source } = counterpart.file;
    const members = unique(this.#nodes.map(memberOf));
    const texts = members.map((node) => {
      const start =
        (this.watch === "javadoc" ? javadocOf(node)?.start : undefined) ?? source.startOf(node.start);
      const { end } = source.charactersOf(this.watch === "names" ? ownPart(node) : node);
      // From the end of the line before, so that a new annotation or a `//` in front shows.
      return source.text.slice(
        Math.max(0, source.lineStart(source.lineAt(Math.min(start, source.startOf(node.start)))) - 2),
        end + 1,
      );
    });
    const owners = unique(members.flatMap(ancestorsOf)).filter(({ name }) => name);
    const names = owners.map(({ nameAt }) =>
      source.text.slice(source.startOf(nameAt - 1), source.endOf(nameAt) + 1),
    );
    this.#watched = [...texts, ...names].map((text) => Buffer.from(text.replaceAll("\n", source.lineEnding)));
  }

  async #revisionsOf({ commit, path }: Change): Promise<RevisionPair> {
    const { codebase } = this.timeline;
    const { repository } = codebase;
    const parents = await Promise.all(
      (await repository.commit(commit)).parents.map((id) => repository.snapshot(id)),
    );
    const from = parents.find((parent) => parent.blobAt(path) === this.#blob) ?? (parents[0] as Snapshot);
    return { codebase, from, to: await repository.snapshot(commit) };
  }
}

function standsIn(text: Buffer, bytes: Buffer): boolean {
  const at = bytes.indexOf(text);
  const isCommentedOut = at > 0 && bytes.lastIndexOf("/*", at - 1) > bytes.lastIndexOf("*/", at);
  return at >= 0 && !isCommentedOut;
}
