// Runs as `prepare`.
import { execFileSync, execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";

// A global install from git runs this in a clone where nothing has been installed.
if (!existsSync("node_modules/esbuild"))
  execSync("npm ci --include=dev --ignore-scripts --global=false --prefix .", { stdio: "inherit" });
const [{ build }, { load, FAILSAFE_SCHEMA }] = await Promise.all([import("esbuild"), import("js-yaml")]);

const COMPILER = "node_modules/typescript/bin/tsc";
/** The Action installs no development packages, and so builds neither the servers nor the types. */
const isWhole = existsSync(COMPILER);

/** These commands bring large packages. Each has a bundle of its own, so that `check` never has to read them. */
const OWN_BUNDLES = [
  { name: "github", entry: "github/action", isBuilt: true },
  { name: "lsp", entry: "servers/lsp/server", isBuilt: isWhole },
  { name: "mcp", entry: "servers/mcp/server", isBuilt: isWhole },
];

const leaveOutOwnBundles = {
  name: "own-bundles",
  setup({ onResolve }) {
    for (const { name, entry } of OWN_BUNDLES)
      onResolve({ filter: new RegExp(`/${entry}\\.js$`) }, () => ({ path: `./${name}.cjs`, external: true }));
  },
};

const preparseRules = {
  name: "preparse-rules",
  setup({ onLoad }) {
    onLoad({ filter: /[\\/]rules[\\/]preparsed\.ts$/ }, () => {
      const entries = readdirSync("rules", { recursive: true })
        .filter((name) => name.endsWith(".yml"))
        .map((name) => readFileSync(`rules/${name}`, "utf8"))
        .map((text) => [text, JSON.stringify(load(text, { schema: FAILSAFE_SCHEMA }))]);
      return { contents: `export const PREPARSED = new Map(${JSON.stringify(entries)});` };
    });
  },
};

// Packages are bundled, since loading each takes longer. The external ones are large, and seldom needed.
const common = {
  bundle: true,
  platform: "node",
  target: "node20",
  external: ["re2js", "undici"],
  // CommonJS packages expect `require` and `__filename`.
  define: { __filename: "moduleUrl", "import.meta.url": "moduleUrl" },
};
// A script that is run from bytecode cannot `import()`, so that becomes `require`.
const commonJs = { ...common, format: "cjs", supported: { "dynamic-import": false } };

rmSync("dist", { recursive: true, force: true });

await Promise.all([
  build({
    ...common,
    define: {},
    entryPoints: ["src/cli/launch.ts"],
    outfile: "dist/drift.js",
    format: "esm",
  }),
  buildCommand(),
  ...OWN_BUNDLES.filter(({ isBuilt }) => isBuilt).map(({ name, entry }) =>
    build({
      ...commonJs,
      entryPoints: [`src/${entry}.ts`],
      outfile: `dist/${name}.cjs`,
      banner: { js: '"use strict"; const moduleUrl = require("node:url").pathToFileURL(__filename).href;' },
    }),
  ),
  build({
    ...common,
    entryPoints: ["src/index.ts"],
    outfile: "dist/index.js",
    format: "esm",
    banner: {
      js: 'import { createRequire as requireFrom } from "node:module"; const moduleUrl = import.meta.url, require = requireFrom(moduleUrl);',
    },
  }),
]);

// The library's bundle has all the code of a check, so its digest tells one build's caches from another's.
writeFileSync("dist/digest", createHash("sha256").update(readFileSync("dist/index.js")).digest("hex"));

if (isWhole) execFileSync(process.execPath, [COMPILER, "--noCheck"], { stdio: "inherit" });

/** One function for the launcher to call, and its bytecode. */
async function buildCommand() {
  await build({
    ...commonJs,
    entryPoints: ["src/cli/main.ts"],
    outfile: "dist/main.js",
    minifyWhitespace: true,
    minifySyntax: true,
    plugins: [leaveOutOwnBundles, preparseRules],
    banner: { js: "(function (require, moduleUrl) {" },
    footer: { js: "})" },
  });
  // V8 would compile each function only when it is first called. Its flags must be back as they were, or it refuses the result.
  setFlagsFromString("--no-lazy");
  const main = new Script(readFileSync("dist/main.js", "utf8"), { filename: "dist/main.js" });
  setFlagsFromString("--lazy");
  writeFileSync(`dist/main.js.${process.platform}-${process.arch}`, main.createCachedData());
}
