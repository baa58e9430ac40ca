import { LRUCache } from "lru-cache";
import type { Repository } from "../git/repository.js";
import type { Snapshot } from "../git/snapshot.js";
import { decodeSource } from "../java/encoding.js";
import type { Source } from "../java/source.js";
import { cached } from "../support/collections.js";
import { DriftError } from "../support/errors.js";
import { Memo } from "../support/memo.js";
import { stem } from "../support/paths.js";
import { Search } from "./search.js";
import { Sources } from "./sources.js";

/** One file at one revision. */
export interface CodeFile {
  path: string;
  blob: string;
  source: Source;
}

const MAX_SOURCE_BYTES = 16 * 2 ** 20;
const RECENT_BYTES = 8 * 2 ** 20;
const RECENT_SNAPSHOTS = 8;

export const isJavaPath = (path: string): boolean => path.endsWith(".java");

export const isTestPath = (path: string): boolean =>
  /(^|\/)(tests?|testFixtures|src\/(\w*Tests?|it|jmh))\//.test(path) ||
  (/(Tests?|IT)\.java$/.test(path) && !path.includes("/main/"));

const isSettingsPath = (path: string): boolean =>
  /\.(ya?ml|properties|xml|sql|gradle|kts|toml|conf|lua|proto|graphqls?)$/.test(path);

const isProsePath = (path: string): boolean => /\.(md|adoc|txt|puml|mmd)$/.test(path);

/** A repository's files as `Source`. It owns all that is kept of them, by the ids of their contents and within a bounded size. */
export class Codebase {
  readonly java: Search;
  /** The other files whose lines an inline quote may cite. */
  readonly settings: Search;
  readonly prose: Search;
  readonly #sources = new Sources();
  readonly #bytes = new LRUCache<string, Buffer>({
    maxSize: RECENT_BYTES,
    sizeCalculation: (data) => data.length + 1,
  });
  readonly #reading = new Map<string, Promise<Buffer>>();
  readonly #memos = new LRUCache<Snapshot, Memo>({ max: RECENT_SNAPSHOTS });

  constructor(readonly repository: Repository) {
    this.java = new Search(repository, isJavaPath, "words of Java");
    this.settings = new Search(repository, isSettingsPath);
    this.prose = new Search(repository, isProsePath);
  }

  /** For what is worked out across the files of a snapshot. It holds on to sources, so only those of recent snapshots are kept. */
  memoAt(snapshot: Snapshot): Memo {
    return cached<Snapshot, Memo>(this.#memos, snapshot, () => new Memo());
  }

  async bytes(blob: string): Promise<Buffer> {
    return this.#bytes.get(blob) ?? cached(this.#reading, blob, () => this.#read(blob));
  }

  async #read(blob: string): Promise<Buffer> {
    try {
      const view = await this.repository.blob(blob);
      // A small blob is a view of a larger piece of git's output, which a copy lets go.
      const data = view.buffer.byteLength > 2 * view.length ? Buffer.from(view) : view;
      this.#bytes.set(blob, data);
      return data;
    } finally {
      this.#reading.delete(blob);
    }
  }

  async file(path: string, blob: string): Promise<CodeFile> {
    // A compact source file takes the name of its class from its path.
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
      source:
        this.#sources.get(key) ?? this.#sources.add(key, decodeSource(data), isJavaPath(path), stem(path)),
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
