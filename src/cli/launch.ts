#!/usr/bin/env node
// The `drift` executable. It runs the bundle of `main.ts` from the bytecode that the build left beside it,
// which saves a tenth of a small check. V8 ignores bytecode of another version, and compiles the source.
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

// An import of a built-in module loads all that it exports.
const require = createRequire(import.meta.url);
const { existsSync, readFileSync } = require("node:fs") as typeof import("node:fs");
const { Script } = require("node:vm") as typeof import("node:vm");

const filename = fileURLToPath(new URL("main.js", import.meta.url));
const bytecode = `${filename}.${process.platform}-${process.arch}`;
const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
new Script(readFileSync(filename, "utf8"), { filename, cachedData }).runInThisContext()(
  require,
  import.meta.url,
);
