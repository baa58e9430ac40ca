import type { Repository } from "../git/repository.js";
import type { CacheFolder } from "./folder.js";
import { shelfKeyOf } from "./key.js";
import { unlessRefused } from "./store.js";

/** Keeps each repository's history and word index, so that a later run reads only the commits and files that are new. */
export class Shelves {
  readonly #repositories = new Set<Repository>();

  constructor(readonly folder: CacheFolder) {}

  /** Nothing is read until it is needed. */
  offerTo(repository: Repository): void {
    this.#repositories.add(repository);
    repository.shelf.recall ??= (name) => unlessRefused(() => this.folder.read(shelfKeyOf(repository, name)));
  }

  save(): void {
    for (const repository of this.#repositories) {
      for (const [name, item] of repository.shelf.byName) {
        const key = shelfKeyOf(repository, name);
        unlessRefused(() =>
          item.hasGrown ? this.folder.write(key, item.toBytes()) : this.folder.touch(key),
        );
      }
    }
  }
}
