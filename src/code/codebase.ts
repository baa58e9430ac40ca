import { LRUCache } from "lru-cache";
import type { Repository } from "../git/repository.js";
import type { Snapshot } from "../git/snapshot.js";
import { decode } from "../java/encoding.js";
import { JavaReader } from "../java/reader.js";
import { Source } from "../java/source.js";
import { cached } from "../support/collections.js";
import { DriftError } from "../support/errors.js";
import { Memo } from "../support/memo.js";
import { stem } from "../support/paths.js";
import { Search } from "./search.js";

/** One file at one revision. */
export interface CodeFile {
  path: string;
  blob: string;
  source: Source;
}

const MAX_SOURCE_BYTES = 16 * 2 ** 20;
const RECENT_SNAPSHOTS = 8;

export const isJavaPath = (path: string): boolean => path.endsWith(".java");

export const isTestPath = (path: string): boolean =>
  /(^|\/)(tests?|testFixtures|src\/(\w*Tests?|it|jmh))\//.test(path) ||
  (/(Tests?|IT)\.java$/.test(path) && !path.includes("/main/"));

/** A repository's files as `Source`. Each blob is read and lexed once, whichever revisions hold it. */
export class Codebase {
  readonly java: Search = new Search(this, isJavaPath);
  // The other files whose lines an inline quote may cite.
  readonly settings: Search = new Search(this, (path) =>
    /\.(ya?ml|properties|xml|sql|gradle|kts|toml|conf|lua|proto|graphqls?)$/.test(path),
  );
  readonly prose: Search = new Search(this, (path) => /\.(md|adoc|txt|puml|mmd)$/.test(path));
  // A walk through years of history reads more than fits in memory.
  readonly #bytes = new LRUCache<string, Buffer>({
    maxSize: 80 * 2 ** 20,
    sizeCalculation: (data) => data.length + 1,
  });
  readonly #sources = new LRUCache<string, Source>({
    maxSize: 64 * 2 ** 20,
    sizeCalculation: ({ text }) => text.length + 1,
  });
  readonly #reading = new Map<string, Promise<Buffer>>();

  readonly #reader = new JavaReader();
  readonly #memos = new LRUCache<Snapshot, Memo>({ max: RECENT_SNAPSHOTS });

  constructor(readonly repository: Repository) {}

  /** For what is worked out across the files of a snapshot. It holds on to sources, so only those of recent snapshots are kept. */
  memoAt(snapshot: Snapshot): Memo {
    return cached<Snapshot, Memo>(this.#memos, snapshot, () => new Memo());
  }

  async bytes(blob: string): Promise<Buffer> {
    const known = this.#bytes.get(blob) ?? this.#reading.get(blob);
    if (known) return known;
    const reading = this.repository.blob(blob);
    this.#reading.set(blob, reading);
    const data = await reading;
    this.#bytes.set(blob, data);
    this.#reading.delete(blob);
    return data;
  }

  async file(path: string, blob: string): Promise<CodeFile> {
    const key = isJavaPath(path) ? `${blob} ${stem(path)}` : blob;
    const known = this.#sources.get(key);
    if (known) return { path, blob, source: known };
    const data = await this.bytes(blob);
    if (data.length > MAX_SOURCE_BYTES)
      throw new DriftError(
        `${path} is larger than ${MAX_SOURCE_BYTES / 2 ** 20} MB, the most that drift reads`,
      );
    return {
      path,
      blob,
      source: cached<string, Source>(
        this.#sources,
        key,
        () => new Source(decode(data), isJavaPath(path), { reader: this.#reader, stem: stem(path) }),
      ),
    };
  }

  async fileAt(snapshot: Snapshot, path: string): Promise<CodeFile | undefined> {
    const blob = snapshot.blobAt(path);
    return blob ? this.file(path, blob) : undefined;
  }

  /** Those of the paths that the snapshot has. */
  filesAt(snapshot: Snapshot, paths: readonly string[]): Promise<CodeFile[]> {
    const files: Promise<CodeFile>[] = [];
    for (const path of paths) {
      const blob = snapshot.blobAt(path);
      if (blob) files.push(this.file(path, blob));
    }
    return Promise.all(files);
  }
}
