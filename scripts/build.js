// Runs as `prepare`.
import { execFileSync, execSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";

// A global install from git runs this in a clone where nothing has been installed.
if (!existsSync("node_modules/esbuild"))
  execSync("npm ci --omit=dev --ignore-scripts --global=false --prefix .", { stdio: "inherit" });
const { build } = await import("esbuild");

rmSync("dist", { recursive: true, force: true });

const common = { bundle: true, platform: "node", target: "node20" };
// CommonJS packages expect `require` and `__filename`.
const define = { __filename: "moduleUrl", "import.meta.url": "moduleUrl" };

await Promise.all([
  build({ ...common, entryPoints: ["src/cli/launch.ts"], outfile: "dist/drift.js", format: "esm" }),
  // One function, for the launcher to call. Packages are in it, since loading each takes longer.
  build({
    ...common,
    entryPoints: ["src/cli/main.ts"],
    outfile: "dist/main.js",
    format: "cjs",
    define,
    banner: { js: "(function (require, moduleUrl) {" },
    footer: { js: "})" },
  }),
  build({
    ...common,
    entryPoints: ["src/index.ts"],
    outfile: "dist/index.js",
    format: "esm",
    define,
    banner: {
      js: 'import { createRequire as requireFrom } from "node:module"; const moduleUrl = import.meta.url, require = requireFrom(moduleUrl);',
    },
  }),
]);

// V8 would compile each function only when it is first called. Its flags must be back as they were, or it refuses the result.
setFlagsFromString("--no-lazy");
const main = new Script(readFileSync("dist/main.js", "utf8"), { filename: "dist/main.js" });
setFlagsFromString("--lazy");
writeFileSync(`dist/main.js.${process.platform}-${process.arch}`, main.createCachedData());

const compiler = "node_modules/typescript/bin/tsc";
if (existsSync(compiler)) execFileSync(process.execPath, [compiler, "--noCheck"], { stdio: "inherit" });
