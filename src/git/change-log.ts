import { cached, groupBy } from "../support/collections.js";
import type { Change } from "./history.js";

/**
 * What some commits did to all files of one kind. Few of those files are ever asked about, so their changes are kept
 * as lines of "COMMIT BLOB BEFORE…". Objects would take four times the room, and slow down each collection.
 */
export class ChangeLog {
  readonly #commits = new Set<string>();
  readonly #linesByPath = new Map<string, Buffer[]>();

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
