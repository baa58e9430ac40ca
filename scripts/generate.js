// Writes the JSON Schemas and the rules' page from their single sources. With --check, names what is out of date.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const contents = `
  export * as z from "zod";
  export { configSchema } from "./src/check/config.ts";
  export { reportSchema } from "./src/report/schema.ts";
  export { builtInRules, ruleSchema, SEVERITIES } from "./src/rules/catalog.ts";`;
// One level below the root, as the sources expect.
const outfile = "node_modules/.drift-sources.mjs";
await build({
  stdin: { contents, resolveDir: "." },
  outfile,
  bundle: true,
  format: "esm",
  platform: "node",
  packages: "external",
});
const { z, configSchema, reportSchema, ruleSchema, builtInRules, SEVERITIES } = await import(`../${outfile}`);

const json = (schema) => `${JSON.stringify(z.toJSONSchema(schema, { io: "input" }), null, 2)}\n`;
const rows = [...builtInRules().values()]
  .sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity))
  .map(
    ({ id, severity, otherwise, unpinned, when }) =>
      `| \`${id}\` | ${severity}${otherwise ? ` or ${otherwise}` : ""}${unpinned ? `; unpinned, ${unpinned}` : ""} | ${when} |\n`,
  );

const files = {
  "schemas/report.json": json(reportSchema),
  "schemas/config.json": json(configSchema),
  "schemas/rule.json": json(ruleSchema),
  "docs/rules.md": readFileSync("docs/rules.md", "utf8").replace(
    /(?<=\| Rule \| Severity \| When \|\n.*\n)(\|.*\n)*/,
    () => rows.join(""),
  ),
};

mkdirSync("schemas", { recursive: true });
for (const [path, text] of Object.entries(files)) {
  if (existsSync(path) && readFileSync(path, "utf8") === text) continue;
  if (process.argv.includes("--check")) {
    console.log(`${path} is out of date: run npm run generate`);
    process.exitCode = 1;
  } else writeFileSync(path, text);
}
