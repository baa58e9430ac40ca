// Times the language server's answer to an edit, beside a cold check of the same documents, in one run.
// usage: node bench/editor.js [--documents 500] [--files 1000] [--pins 20] [--seed 1] [--edits 20]
//        node bench/editor.js --folder REPOSITORY      (a checkout of your own, to which nothing is written)
import { spawn, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { createProtocolConnection } from "vscode-languageserver/node";
import { buildRepository, writeDocuments } from "./repository.js";

/** The goal: an answer takes at most this share of a cold check. */
const GOAL = 1 / 20;
const DRIFT = fileURLToPath(new URL("../dist/drift.js", import.meta.url));

const defaults = { documents: "500", files: "1000", pins: "20", seed: "1", edits: "20", folder: "" };
const { values } = parseArgs({
  options: Object.fromEntries(
    Object.entries(defaults).map(([name, value]) => [name, { type: "string", default: value }]),
  ),
});
const [documents, files, pins, seed, edits] = ["documents", "files", "pins", "seed", "edits"].map((name) =>
  Number(values[name]),
);

const scratch = mkdtempSync(join(tmpdir(), "drift-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));
const cwd = values.folder ? resolve(values.folder) : join(scratch, "code");
if (!values.folder) {
  writeDocuments(join(cwd, "documents"), documents, buildRepository(cwd, { files, pins, seed }));
  const identity = ["-c", "user.name=Bench", "-c", "user.email=bench@example.com"];
  spawnSync("git", ["add", "--all"], { cwd });
  spawnSync("git", [...identity, "commit", "--message", "Add documents"], { cwd });
}
const withEmptyCache = () => ({ ...process.env, DRIFT_CACHE_DIR: mkdtempSync(join(scratch, "cache-")) });

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

const reportFile = join(scratch, "report.json");
const cold = await timed(() =>
  spawnSync(process.execPath, [DRIFT, "check", "--no-fetch", "--format", "json", "--output", reportFile], {
    cwd,
    env: withEmptyCache(),
  }),
);
const report = JSON.parse(readFileSync(reportFile, "utf8"));
const citing = report.documents.flatMap(({ path, citations }) => {
  const citation = citations.find(({ head }) => head?.path.endsWith(".java"));
  return citation ? { document: { path, line: citation.line }, code: citation.head } : [];
});
const sample = citing.filter((_, i) => i % Math.ceil(citing.length / edits) === 0);

const server = spawn(process.execPath, [DRIFT, "lsp", "--stdio", "--no-fetch"], {
  cwd,
  env: withEmptyCache(),
  stdio: ["pipe", "pipe", "inherit"],
});
const connection = createProtocolConnection(server.stdout, server.stdin);
let onDiagnostics;
connection.onNotification("textDocument/publishDiagnostics", (published) => onDiagnostics?.(published));
connection.listen();
await connection.sendRequest("initialize", { processId: process.pid, rootUri: null, capabilities: {} });
await connection.sendNotification("initialized", {});

/** Opens a file, and types twice on a line. Each time is from the edit to the diagnostics for that version. */
async function type({ path, line }, text) {
  const uri = pathToFileURL(join(cwd, path)).href;
  const textDocument = { uri, languageId: "", version: 0, text: readFileSync(join(cwd, path), "utf8") };
  const start = { line: line - 1, character: 0 };
  await connection.sendNotification("textDocument/didOpen", { textDocument });
  const times = [];
  for (const version of [1, 2]) {
    // A request is answered once the server is idle.
    await connection.sendRequest("textDocument/definition", { textDocument: { uri }, position: start });
    const published = new Promise((done) => {
      onDiagnostics = (one) => one.uri === uri && one.version === version && done();
    });
    const change = {
      textDocument: { uri, version },
      contentChanges: [{ range: { start, end: start }, text }],
    };
    times.push(
      await timed(() =>
        Promise.all([connection.sendNotification("textDocument/didChange", change), published]),
      ),
    );
  }
  await connection.sendNotification("textDocument/didClose", { textDocument: { uri } });
  return times;
}

console.log(`A cold check of ${report.documents.length} documents takes ${cold.toFixed(0)} ms.\n`);
console.log(
  "| Edit | Median | Over a cold check | 9th decile | Over a cold check |\n| --- | --- | --- | --- | --- |",
);
for (const [name, side, text] of [
  ["in a document", "document", "Now "],
  ["in cited Java", "code", "@Deprecated\n"],
]) {
  const times = [];
  for (const places of sample) times.push(...(await type(places[side], text)));
  times.sort((a, b) => a - b);
  const [median, decile] = [0.5, 0.9].map((share) => times[Math.floor(times.length * share)]);
  const cells = [median, decile].map((time) => `${time.toFixed(0)} ms | 1/${(cold / time).toFixed(0)}`);
  console.log(`| ${name} | ${cells.join(" | ")} |`);
  if (median > cold * GOAL) process.exitCode = 1;
}
await connection.sendRequest("shutdown");
await connection.sendNotification("exit");
