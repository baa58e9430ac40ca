import { cached, chunksOf, groupBy } from "../support/collections.js";
import { partsOf } from "../support/text.js";
import type { Change } from "./history.js";
import type { Lasting } from "./shelf.js";

const END = Buffer.of(0);

/**
 * What some commits did to all files of one kind. Few of those files are ever asked about, so their changes are kept
 * as lines of "COMMIT BLOB BEFORE…". Objects would take four times the room, and slow down each collection.
 */
export class ChangeLog implements Lasting {
  readonly #commits = new Set<string>();
  readonly #linesByPath = new Map<string, Buffer[]>();

  hasGrown = false;

  /** `saved` is what `toBytes` gave in an earlier run. */
  constructor(saved?: Buffer) {
    const [commits, ...fields] = saved ? partsOf(saved, 0) : [];
    for (const commit of commits?.toString().match(/\w+/g) ?? []) this.#commits.add(commit);
    for (const [path, lines] of chunksOf(fields, 2))
      if (path && lines) cached(this.#linesByPath, path.toString(), () => []).push(lines);
  }

  /** The commits, and then each path with some of its lines. A zero byte ends each of these. */
  toBytes(): Buffer {
    const paths = [...this.#linesByPath].flatMap(([path, parts]) =>
      parts.flatMap((lines) => [Buffer.from(`${path}\0`), lines, END]),
    );
    return Buffer.concat([Buffer.from([...this.#commits].join(" ")), END, ...paths]);
  }

  get isEmpty(): boolean {
    return !this.#commits.size;
  }

  has(commit: string): boolean {
    return this.#commits.has(commit);
  }

  /** Takes all that these commits did, unless it has that already. */
  add(commits: readonly string[], changes: readonly Change[]): void {
    const news = changes.filter(({ commit }) => !this.has(commit));
    for (const [path, ofPath] of groupBy(news, (change) => change.path)) {
      const lines = ofPath.map(({ commit, blob = "", before }) => [commit, blob, ...before].join(" "));
      // The path was cut from git's output, and would keep all of that alive.
      const key = this.#linesByPath.has(path) ? path : Buffer.from(path).toString();
      cached(this.#linesByPath, key, () => []).push(Buffer.from(lines.join("\n")));
    }
    this.hasGrown ||= commits.some((commit) => !this.has(commit));
    for (const commit of commits) this.#commits.add(commit);
  }

  /** In no order. */
  changesOf(path: string): Change[] {
    const lines = (this.#linesByPath.get(path) ?? []).flatMap((bytes) => bytes.toString().split("\n"));
    return lines.map((line) => {
      const [commit = "", blob, ...before] = line.split(" ");
      return { commit, path, blob: blob || undefined, before };
    });
  }
}
