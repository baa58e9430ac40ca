import { randomUUID } from "node:crypto";
import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  mkdirSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { DriftError, messageOf } from "./errors.js";

/**
 * Writes a file whole, or leaves it as it was and fails with a `DriftError`. Missing folders are made,
 * a link is followed, and a file that exists keeps its mode.
 */
export function writeWhole(file: string, text: string | Buffer): void {
  try {
    const old = statSync(file, { throwIfNoEntry: false });
    // A device or a pipe has no content to keep, and must not be replaced.
    if (old && (!old.isFile() || /^\/dev\/(std|fd\/)/.test(file))) writeFileSync(file, text, { flag: "a" });
    else replace(old ? realpathSync(file) : file, text, old);
  } catch (error) {
    throw new DriftError(`${file} could not be written, and is as it was: ${messageOf(error)}`);
  }
}

function replace(file: string, text: string | Buffer, old: Stats | undefined): void {
  // Renaming would get round a file's being read-only.
  if (old) accessSync(file, constants.W_OK);
  else mkdirSync(dirname(file), { recursive: true });
  const draft = join(dirname(file), `.drift-${randomUUID()}`);
  try {
    writeFileSync(draft, text, { flag: "wx", mode: old?.mode, flush: true });
    // Only root can give a file away, as it must in a container that works on a user's checkout.
    if (old && process.getuid?.() === 0) chownSync(draft, old.uid, old.gid);
    if (old) chmodSync(draft, old.mode);
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** The same for every way to one file: links, hard links, and other letter case. Absent if there is no such file. */
export function identityOf(file: string): string | undefined {
  const stats = statSync(file, { bigint: true, throwIfNoEntry: false });
  return stats && `${stats.dev}:${stats.ino}`;
}
