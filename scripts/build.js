// Runs as `prepare`.
import { execFileSync, execSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";

// A global install from git runs this in a clone where nothing has been installed.
if (!existsSync("node_modules/esbuild"))
  execSync("npm ci --omit=dev --ignore-scripts --global=false --prefix .", { stdio: "inherit" });
const { build } = await import("esbuild");

rmSync("dist", { recursive: true, force: true });

// One bundle starts about 100 ms sooner than the packages in it. Chunks keep Octokit out of `check`.
await build({
  entryPoints: { drift: "src/cli/main.ts", index: "src/index.ts" },
  outdir: "dist",
  bundle: true,
  splitting: true,

  format: "esm",
  platform: "node",
  target: "node20",
  // CommonJS packages expect these two.
  define: { __filename: "import.meta.url" },
  banner: {
    js: 'import { createRequire as bundleRequire } from "node:module"; const require = bundleRequire(import.meta.url);',
  },
});

const compiler = "node_modules/typescript/bin/tsc";
if (existsSync(compiler)) execFileSync(process.execPath, [compiler, "--noCheck"], { stdio: "inherit" });
