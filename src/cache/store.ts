import { existsSync } from "node:fs";
import type { Repository } from "../git/repository.js";
import { cached } from "../support/collections.js";
import { isExpected } from "../support/errors.js";
import { CacheFolder, cacheLocation } from "./folder.js";
import {
  type CacheEntry,
  type Content,
  contentSchema,
  entrySchema,
  type StoredRepository,
} from "./schema.js";

/** A cache that cannot be read or written is only slower. */
export function unlessRefused<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (isExpected(error) || error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** The names in a document that can come to mean another commit. Those of the command line are asked for anew in each run. */
const isWrittenRevision = (revision: string): boolean => /^[0-9a-f]{4,64}$|^refs\/tags\//.test(revision);

const hostingOf = ({ remote }: Repository): string => JSON.stringify(remote.hosting ?? null);

/** The entries of one cache file, and what all of them assume of each repository. */
export class Store {
  readonly #folder = new CacheFolder(cacheLocation(process.env, process.platform));
  readonly #text: string | undefined;
  readonly #entries: Map<string, unknown>;
  readonly #repositories: Map<string, StoredRepository>;
  readonly #verified = new Map<Repository, Promise<boolean>>();

  constructor(readonly key: string) {
    this.#text = unlessRefused(() => this.#folder.read(key));
    const content = unlessRefused(() => contentSchema.safeParse(JSON.parse(this.#text ?? "")).data);
    this.#entries = new Map(content?.entries);
    this.#repositories = new Map(content?.repositories);
  }

  get(file: string): CacheEntry | undefined {
    const entry = this.#entries.get(file);
    // The schema's copy would have its keys in another order than a check gives them.
    return entry && entrySchema.safeParse(entry).success ? (entry as CacheEntry) : undefined;
  }

  /** Whether the remote's address is what it was, and every pin and tag that was looked up names what it did. */
  isAsItWas(repository: Repository): Promise<boolean> {
    return cached(this.#verified, repository, async () => {
      const stored = this.#repositories.get(repository.root);
      if (stored?.hosting !== hostingOf(repository)) return false;
      const now = await Promise.all(stored.revisions.map(([revision]) => repository.find(revision)));
      return stored.revisions.every(([, id], i) => id === (now[i] ?? ""));
    });
  }

  /** `entries` has those of this run, by their files. The others are kept, for as long as what they assume holds. */
  async save(entries: Map<string, CacheEntry | undefined>, repositories: Repository[]): Promise<void> {
    for (const repository of repositories) await this.#note(repository);
    const content: Content = {
      repositories: [...this.#repositories],
      entries: [...new Map([...this.#entries, ...entries])].filter(
        ([file, entry]) => entry && existsSync(file),
      ),
    };
    const text = JSON.stringify(content);
    unlessRefused(() =>
      text === this.#text ? this.#folder.touch(this.key) : this.#folder.write(this.key, text),
    );
  }

  async #note(repository: Repository): Promise<void> {
    const stored = this.#repositories.get(repository.root);
    const isOutdated = !!stored && !(await this.isAsItWas(repository));
    if (isOutdated) this.#entries.clear();
    const asked = [...repository.lookedUp].filter(([revision]) => isWrittenRevision(revision));
    const revisions = new Map([...asked, ...(stored && !isOutdated ? stored.revisions : [])]);
    this.#repositories.set(repository.root, {
      hosting: hostingOf(repository),
      revisions: [...revisions].sort(),
    });
  }
}
