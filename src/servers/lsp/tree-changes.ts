import { isJavaPath } from "../../code/codebase.js";
import type { Repository } from "../../git/repository.js";
import type { FileDifference } from "../../git/snapshot.js";
import { CodeChange } from "../../judge/code-change.js";
import { cached } from "../../support/collections.js";
import { fileName } from "../../support/paths.js";
import type { Result } from "./results.js";

/** What has changed in each working tree since the last update, and which results that concerns. */
export class TreeChanges {
  readonly #codeChanges = new Map<Repository, CodeChange>();
  /** By the repositories' roots. */
  readonly #changedNames: Map<string, string[]>;

  constructor(readonly differences: Map<Repository, FileDifference[]>) {
    const namesOf = (all: FileDifference[]): string[] =>
      all
        .filter(({ path, before, after }) => !before || !after || !isJavaPath(path))
        .map(({ path }) => fileName(path));
    this.#changedNames = new Map([...differences].map(([{ root }, all]) => [root, namesOf(all)]));
  }

  /** Whether the document names a file that came or went, as its links do, or one that changed and may be its evidence. */
  touchesNamedFiles({ examined: { document, checkout = "" } }: Result): boolean {
    return !!this.#changedNames.get(checkout)?.some((name) => document?.text.content.includes(name));
  }

  async touchesCode({ examined: { context }, dependencies }: Result): Promise<boolean> {
    const differences = context && this.differences.get(context.codebase.repository);
    if (!context || !differences?.length) return false;
    const { codebase } = context;
    const change = cached(
      this.#codeChanges,
      codebase.repository,
      () => new CodeChange(codebase, differences),
    );
    const known = await dependencies();
    return !known || change.touches(known).catch(() => true);
  }
}
