import { existsSync } from "node:fs";
import type * as z from "zod";
import type { Repository } from "../git/repository.js";
import { cached } from "../support/collections.js";
import { isExpected } from "../support/errors.js";
import { partsOf } from "../support/text.js";
import type { CacheFolder } from "./folder.js";
import { type CacheEntry, entrySchema, type Header, headerSchema, type StoredRepository } from "./schema.js";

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

const LINE_END = Buffer.from("\n");

const lineOf = (value: unknown): Buffer => Buffer.from(JSON.stringify(value));

/** Nothing if the text is not JSON of that shape. The schema's copy would have its keys in another order than a check gives them. */
export function parsedAs<T>(schema: z.ZodType<T>, json: string | Buffer | undefined): T | undefined {
  const value: unknown = unlessRefused(() => JSON.parse(String(json)));
  return schema.safeParse(value).success ? (value as T) : undefined;
}

/**
 * The entries of one cache file, and what all of them assume of each repository. The file has a line of JSON for its
 * header, and one for each entry. So it is never one large string, and an entry that has not changed is written as it was read.
 */
export class Store {
  readonly #bytes: Buffer | undefined;
  /** By the documents' files. */
  readonly #lines: Map<string, Buffer | undefined>;
  readonly #linesRead = new WeakMap<CacheEntry, Buffer | undefined>();
  readonly #repositories: Map<string, StoredRepository>;
  readonly #verified = new Map<Repository, Promise<boolean>>();

  constructor(
    readonly folder: CacheFolder,
    readonly key: string,
  ) {
    this.#bytes = unlessRefused(() => this.folder.read(key));
    const [first, ...lines] = this.#bytes ? partsOf(this.#bytes, LINE_END[0] as number) : [];
    const header = first && parsedAs(headerSchema, first);
    this.#lines = new Map(header?.files.map((file, i) => [file, lines[i]]));
    this.#repositories = new Map(header?.repositories);
  }

  get(file: string): CacheEntry | undefined {
    const line = this.#lines.get(file);
    const entry = line && parsedAs(entrySchema, line);
    if (entry) this.#linesRead.set(entry, line);
    return entry;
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
    for (const [file, entry] of entries)
      this.#lines.set(file, entry && (this.#linesRead.get(entry) ?? lineOf(entry)));
    const files = [...this.#lines.keys()].filter((file) => this.#lines.get(file) && existsSync(file));
    const header: Header = { repositories: [...this.#repositories], files };
    const lines = [lineOf(header), ...files.map((file) => this.#lines.get(file) as Buffer)];
    const bytes = Buffer.concat(lines.flatMap((line) => [line, LINE_END]));
    unlessRefused(() =>
      this.#bytes?.equals(bytes) ? this.folder.touch(this.key) : this.folder.write(this.key, bytes),
    );
  }

  async #note(repository: Repository): Promise<void> {
    const stored = this.#repositories.get(repository.root);
    const isOutdated = !!stored && !(await this.isAsItWas(repository));
    if (isOutdated) this.#lines.clear();
    const asked = [...repository.lookedUp].filter(([revision]) => isWrittenRevision(revision));
    const revisions = new Map([...asked, ...(stored && !isOutdated ? stored.revisions : [])]);
    this.#repositories.set(repository.root, {
      hosting: hostingOf(repository),
      revisions: [...revisions].sort(),
    });
  }
}
