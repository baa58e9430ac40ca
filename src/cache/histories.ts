import type { Repository } from "../git/repository.js";
import type { CacheFolder } from "./folder.js";
import { historyKeyOf } from "./key.js";
import { unlessRefused } from "./store.js";

/** Keeps git's pass over each repository's history, so that a later run asks only about the commits that are new. */
export class Histories {
  readonly #repositories = new Set<Repository>();

  constructor(readonly folder: CacheFolder) {}

  /** Nothing is read until the repository's history is needed. */
  offerTo(repository: Repository): void {
    this.#repositories.add(repository);
    repository.changeLogs.recall ??= (kind) =>
      unlessRefused(() => this.folder.read(historyKeyOf(repository, kind)));
  }

  save(): void {
    for (const repository of this.#repositories) {
      for (const [kind, log] of repository.changeLogs.byKind) {
        if (log.isEmpty) continue;
        const key = historyKeyOf(repository, kind);
        unlessRefused(() => (log.hasGrown ? this.folder.write(key, log.toBytes()) : this.folder.touch(key)));
      }
    }
  }
}
