import { createHash, randomUUID } from "node:crypto";
import {
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";

export interface Limits {
  bytes: number;
  files: number;
}

const LIMITS: Limits = { bytes: 256 * 2 ** 20, files: 200 };
/** Nothing else in the folder is ever deleted. A draft is left behind by a run that was killed. */
const OWN_NAME = /^[0-9a-f]{64}(\.[0-9a-f-]{36})?$/;
const CHECKSUM_BYTES = 64;

export function hashOfAll(...parts: (string | Buffer)[]): string {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(part).update("\0");
  return hash.digest("hex");
}

/** `DRIFT_CACHE_DIR`, or the system's place for a user's caches. */
export function cacheLocation(variables: NodeJS.ProcessEnv, platform: string): string {
  const { DRIFT_CACHE_DIR, XDG_CACHE_HOME, LOCALAPPDATA } = variables;
  if (DRIFT_CACHE_DIR) return resolve(DRIFT_CACHE_DIR);
  const usual = join(homedir(), platform === "darwin" ? "Library/Caches" : ".cache");
  return join((platform === "win32" ? LOCALAPPDATA : XDG_CACHE_HOME) || usual, "drift");
}

/** Files that are read whole and right, or not at all. Only their owner can read them, since they hold code. */
export class CacheFolder {
  readonly #folder: string;

  constructor(
    location: string,
    readonly limits: Limits = LIMITS,
  ) {
    this.#folder = join(location, "checks");
  }

  /** `key` is a digest. Fails if the system refuses. */
  read(key: string): Buffer | undefined {
    const file = join(this.#folder, key);
    const stats = lstatSync(file, { throwIfNoEntry: false });
    // In a shared folder, someone else's file could make a document pass.
    const isOwn = stats?.isFile() && stats.uid === (process.getuid?.() ?? stats.uid);
    if (!stats || !isOwn || stats.size > this.limits.bytes) return undefined;
    const bytes = readFileSync(file);
    const body = bytes.subarray(CHECKSUM_BYTES);
    return bytes.toString("latin1", 0, CHECKSUM_BYTES) === hashOfAll(key, body) ? body : undefined;
  }

  /** Notes that a file is still in use. */
  touch(key: string): void {
    const now = new Date();
    utimesSync(join(this.#folder, key), now, now);
  }

  /** A reader sees the old file or the new one. Of two writers, the later wins. */
  write(key: string, body: Buffer): void {
    if (CHECKSUM_BYTES + body.length > this.limits.bytes) return;
    // Some CI systems keep only folders inside the checkout, where these files must not count as changes.
    if (mkdirSync(this.#folder, { recursive: true, mode: 0o700 }))
      writeFileSync(join(this.#folder, ".gitignore"), "*\n", { mode: 0o600 });
    const draft = join(this.#folder, `${key}.${randomUUID()}`);
    try {
      writeFileSync(draft, hashOfAll(key, body), { flag: "wx", mode: 0o600 });
      writeFileSync(draft, body, { flag: "a", mode: 0o600 });
      renameSync(draft, join(this.#folder, key));
    } finally {
      rmSync(draft, { force: true });
    }
    this.#trim();
  }

  /** Deletes the files that have gone unused for longest, until the rest are within the limits. */
  #trim(): void {
    const files = readdirSync(this.#folder)
      .filter((name) => OWN_NAME.test(name))
      .flatMap((name) => {
        const file = join(this.#folder, name);
        const stats = lstatSync(file, { throwIfNoEntry: false });
        return stats?.isFile() ? { file, size: stats.size, usedAt: stats.mtimeMs } : [];
      })
      .sort((a, b) => b.usedAt - a.usedAt);
    let bytes = 0;
    for (const [newer, { file, size }] of files.entries()) {
      bytes += size;
      if (bytes > this.limits.bytes || newer >= this.limits.files) rmSync(file, { force: true });
    }
  }
}
