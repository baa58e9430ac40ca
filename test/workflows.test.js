import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { load } from "js-yaml";
import { describe, expect, test } from "vitest";
import { findProgram } from "./support/programs.js";
import { Project, pinned, ROOT, run } from "./support/project.js";
import { SHOP } from "./support/shop.js";

const TEMPLATES = readdirSync(join(ROOT, "workflows")).filter((name) => name.endsWith(".yml"));
const readYaml = (path) => load(readFileSync(join(ROOT, path), "utf8"));

/** As far as these workflows use them, GitHub's expressions are JavaScript too. */
const evaluate = (expression, context) =>
  runInNewContext(expression, { cancelled: () => false, endsWith: (a, b) => a.endsWith(b), ...context });

describe("init", () => {
  const WORKFLOW = ".github/workflows/drift.yml";
  const actionlint = findProgram("actionlint");
  const documentsOf = (...projects) =>
    Project.with(
      Object.fromEntries(projects.map((name, i) => [`${i}.md`, pinned("abc1234", "", `project: ${name}\n`)])),
    );

  test("writes a workflow beside the code, and overwrites nothing", async () => {
    const shop = Project.with(SHOP);
    await shop.drift(["init", "--action", "acme/drift@v1"]);
    expect(shop.git("status", "--porcelain", "-uall")).toBe(`?? ${WORKFLOW}`);
    expect(shop.read(WORKFLOW)).toContain("uses: acme/drift@v1");
    await shop.write({ [WORKFLOW]: "mine" }).drift(["init"]);
    expect(shop.read(WORKFLOW)).toBe("mine");
  });

  test("maps the projects of a repository that has only documents", async () => {
    const documents = documentsOf("shop", "a b\n  run: evil");
    await documents.drift(["init", "--code", "acme/till"]);
    expect(documents.read("drift.config.yml")).toMatch(/projects:\n {2}shop: \.\.\/shop\n$/);
    expect(documents.read(WORKFLOW)).toMatch(/repository: acme\/till[\s\S]*path: shop[\s\S]*repo: shop\n$/);
  });

  test("finds the project of an AsciiDoc document too", async () => {
    const documents = Project.with({
      "a.adoc": "= Till\n:project: shop\n:source-revision: abc1234\n\nText.\n",
    });
    await documents.drift(["init"]);
    expect(documents.read("drift.config.yml")).toContain("shop: ../shop");
  });

  test.skipIf(!actionlint)("its workflows, all others here and the manual's pass actionlint", async () => {
    const documents = documentsOf("shop", "kiosk");
    await documents.drift(["init"]);
    const manual = readFileSync(join(ROOT, "docs/action.md"), "utf8");
    const examples = [...manual.matchAll(/^```yaml\n((?:permissions|jobs):[^`]+)```/gm)].map(([, text], i) =>
      documents.write({ [`${i}.yml`]: `on: push\n${text}` }).path(`${i}.yml`),
    );
    const files = [
      ...TEMPLATES.map((name) => `workflows/${name}`),
      ...readdirSync(join(ROOT, ".github/workflows")).map((name) => `.github/workflows/${name}`),
      documents.path(WORKFLOW),
      ...examples,
    ];
    expect(examples).not.toEqual([]);
    expect(await run(actionlint, files, { cwd: ROOT })).toMatchObject({ code: 0, stdout: "" });
  });
});

describe.each(["code-repository", "documents-repository"])("%s needs a secret, so it", (name) => {
  const pull = (repo) => ({ event_name: "pull_request", event: { pull_request: { head: { repo } } } });
  test.each([
    ["runs for a branch", pull({ full_name: "acme/app", fork: false }), true],
    ["runs for a branch of a repository that is a fork", pull({ full_name: "acme/app", fork: true }), true],
    ["skips a fork", pull({ full_name: "other/app", fork: true }), false],
    ["skips Dependabot", { ...pull({ full_name: "acme/app" }), actor: "dependabot[bot]" }, false],
    ["runs in the merge queue", { event_name: "merge_group" }, true],
    ["runs on a schedule", { event_name: "schedule", actor: "dependabot[bot]" }, true],
  ])("%s", (_, event, runs) => {
    const github = { repository: "acme/app", actor: "someone", ...event };
    expect(evaluate(readYaml(`workflows/${name}.yml`).jobs.drift.if, { github })).toBe(runs);
  });
});

test.each(TEMPLATES)("%s cancels only its own earlier run on the same pull request", (name) => {
  const groupOf = (file, number) =>
    readYaml(`workflows/${name}`).concurrency.group.replace(/\$\{\{(.+?)}}/g, (_, expression) =>
      evaluate(expression, {
        github: { workflow: "drift", workflow_ref: file, event: { pull_request: { number } } },
      }),
    );
  const groups = [groupOf("a.yml", 1), groupOf("a.yml", 1), groupOf("a.yml", 2), groupOf("b.yml", 1)];
  expect(new Set(groups).size).toBe(3);
});

describe("action.yml", () => {
  const { steps } = readYaml("action.yml").runs;
  const upload = steps.find(({ uses }) => uses?.startsWith("actions/upload-artifact"));

  test("uses other actions by their full commit id alone", () => {
    expect(steps.flatMap(({ uses }) => uses ?? [])).toEqual([expect.stringMatching(/@[0-9a-f]{40}$/)]);
  });

  test.each([
    ["https://github.com", true],
    ["https://acme.ghe.com", true],
    ["https://github.acme.example", false],
  ])("on %s, stores the report: %s", (server_url, stores) => {
    const context = { github: { server_url }, steps: { drift: { outputs: { folder: "reports" } } } };
    expect(evaluate(upload.if, context)).toBe(stores);
  });
});
