// Builds a small repository from `history/` and `documents/`, and runs `drift check` in it.
// usage: node examples/demo.js [options of drift check]
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "drift-demo-"));

// Fixed names and dates give the same commit ids on every machine.
function git(day, ...args) {
  const identity = { NAME: "Demo", EMAIL: "demo@example.com", DATE: `2026-03-0${day}T12:00:00Z` };
  const variables = Object.entries(identity).flatMap(([key, value]) => [
    [`GIT_AUTHOR_${key}`, value],
    [`GIT_COMMITTER_${key}`, value],
  ]);
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1", ...Object.fromEntries(variables) };
  execFileSync("git", args, { cwd: folder, env, stdio: "pipe" });
}

try {
  git(1, "init");
  cpSync(here("documents"), join(folder, "docs"), { recursive: true });
  for (const [i, subject] of [
    "Add the loan desk",
    "Limit renewals to two",
    "Call a fine a late fee",
  ].entries()) {
    cpSync(here(`history/${i + 1}`), folder, { recursive: true });
    git(i + 1, "add", "--all");
    git(i + 1, "commit", "--message", subject);
    git(i + 1, "tag", `v${i + 1}`);
  }
  const args = [here("../dist/drift.js"), "check", ...process.argv.slice(2)];
  // Exit code 1, drift, is what the demo is there to show.
  process.exitCode =
    spawnSync(process.execPath, args, { cwd: folder, stdio: "inherit" }).status === 1 ? 0 : 1;
} finally {
  rmSync(folder, { recursive: true, force: true });
}
