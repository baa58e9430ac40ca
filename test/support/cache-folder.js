import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** All tests run with the cache on, as users do, but in a folder of their own. */
export default function setUp() {
  const folder = mkdtempSync(join(tmpdir(), "drift-cache-"));
  process.env.DRIFT_CACHE_DIR = folder;
  return () => rmSync(folder, { recursive: true, force: true });
}
