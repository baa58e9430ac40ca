// Times each interface beside the floor, in one run. Needs nothing outside this repository.
// usage: node bench/run.js [--documents 1000] [--files 1000] [--pins 1] [--seed 1] [--rounds 3] [--only TEXT]
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { buildRepository, writeDocuments } from "./repository.js";

const defaults = { documents: "1000", files: "1000", pins: "1", seed: "1", rounds: "3", only: "" };
const { values } = parseArgs({
  options: Object.fromEntries(
    Object.entries(defaults).map(([name, value]) => [name, { type: "string", default: value }]),
  ),
});
const [documents, files, pins, seed, rounds] = ["documents", "files", "pins", "seed", "rounds"].map((name) =>
  Number(values[name]),
);

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const root = mkdtempSync(join(tmpdir(), "drift-bench-"));
process.on("exit", () => rmSync(root, { recursive: true }));
const code = join(root, "code");

const repository = buildRepository(code, { files, pins, seed });
const cited = writeDocuments(join(root, "documents"), documents, repository);
const blobs = execFileSync("git", ["cat-file", "--batch-check=%(objectname)"], {
  cwd: code,
  input: cited.join("\n"),
  encoding: "utf8",
  maxBuffer: 2 ** 30,
});
writeFileSync(join(root, "blobs"), [...new Set(blobs.trim().split("\n"))].join("\n"));
writeFileSync(
  join(root, "event.json"),
  JSON.stringify({ before: repository.revisions.at(-2), repository: { private: true } }),
);
writeFileSync(
  join(root, "peak.cjs"),
  'process.on("exit", () => require("node:fs").writeFileSync(__dirname + "/peak", String(process.resourceUsage().maxRSS)));',
);

const action = {
  GITHUB_EVENT_NAME: "push",
  GITHUB_EVENT_PATH: join(root, "event.json"),
  GITHUB_REPOSITORY: "bench/code",
  GITHUB_SHA: repository.revisions.at(-1),
  GITHUB_WORKSPACE: root,
  RUNNER_TEMP: root,
  DRIFT_PATHS: "documents",
  DRIFT_REPO: "code",
};

const cache = join(root, "cache");
const environment = { ...process.env, ...action, DRIFT_CACHE_DIR: cache };

/** The median of the rounds, each a new process. The cache is empty but for what `prepare` puts in it. */
function measure(args, { cwd = root, prepare } = {}) {
  const times = Array.from({ length: rounds }, () => {
    rmSync(cache, { recursive: true, force: true });
    prepare?.();
    const start = performance.now();
    const run = spawnSync(process.execPath, ["-r", join(root, "peak.cjs"), ...args], {
      cwd,
      env: environment,
      stdio: ["ignore", "ignore", "inherit"],
    });
    if (run.status !== 0 && run.status !== 1) throw new Error(`${args.join(" ")} failed`);
    return (performance.now() - start) / 1000;
  });
  return {
    seconds: times.sort((a, b) => a - b)[rounds >> 1],
    megabytes: Number(readFileSync(join(root, "peak"), "utf8")) / 1024,
  };
}

const drift = (...args) => [here("../dist/drift.js"), ...args];
const onAll = (...args) => drift(...args, "documents", "--repo", "code");
const library = `const { check } = await import(${JSON.stringify(new URL("../dist/index.js", import.meta.url))}); await check({ paths: ["documents"], repo: "code" });`;
const cases = {
  check: [...onAll("check"), "--format", "json", "--output", "report.json"],
  "check --since, one commit": [...onAll("check"), "--since", "HEAD~1"],
  "fix --dry-run": [...onAll("fix"), "--dry-run"],
  cited: onAll("cited", `${repository.versions[0][0].type}.java`),
  "explain, one document": drift("explain", "documents/0.md", "--repo", "code"),
  ...Object.fromEntries(
    ["text", "markdown", "html", "sarif", "junit"].map((format) => [
      `report --format ${format}`,
      drift("report", "report.json", "--format", format),
    ]),
  ),
  "the library": ["--input-type=module", "--eval", library],
  "the Action, on a push": drift("github"),
};

const floor = measure([here("floor.cjs"), join(root, "blobs")], { cwd: code });
const row = (name, { seconds, megabytes }, base = floor) =>
  console.log(
    `| ${name} | ${seconds.toFixed(2)} s | ${(seconds / base.seconds).toFixed(2)} | ${megabytes.toFixed(0)} MB |`,
  );
console.log("| Run | Time | Over the floor | Peak memory |\n| --- | --- | --- | --- |");
row("the floor", floor);
for (const [name, args] of Object.entries(cases)) if (name.includes(values.only)) row(name, measure(args));

/** Fills the cache with a check of the code at a revision, and leaves the code at its last commit. */
function warmAt(revision) {
  const checkOut = (name) => execFileSync("git", ["checkout", "--quiet", "--force", name], { cwd: code });
  checkOut(revision);
  spawnSync(process.execPath, cases.check, { cwd: root, env: environment, stdio: "ignore" });
  checkOut("main");
}

function editCitedFile() {
  const file = join(code, cited[0].split(":")[1]);
  writeFileSync(file, `// An edit.\n${readFileSync(file, "utf8")}`);
}

const warmCases = {
  "warm, nothing changed": { args: cases.check, prepare: () => warmAt("main") },
  "warm, five commits later": { args: cases.check, prepare: () => warmAt("main~5") },
  "warm, as a hook on one edited file": {
    args: [...cases.check, "--since", "HEAD"],
    prepare() {
      warmAt("main");
      editCitedFile();
    },
  },
};
const chosen = Object.entries(warmCases).filter(([name]) => name.includes(values.only));
if (chosen.length) {
  const cold = measure(cases.check);
  console.log("\n| Run | Time | Over the cold check | Peak memory |\n| --- | --- | --- | --- |");
  row("check, with an empty cache", cold, cold);
  for (const [name, { args, prepare }] of chosen) row(name, measure(args, { prepare }), cold);
}
