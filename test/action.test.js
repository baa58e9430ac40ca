import { cpSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { load } from "js-yaml";
import { expect, test } from "vitest";
import { GitHub, pullRequest, stepResults } from "./support/github.js";
import { Project, pinned, ROOT, run, scratch } from "./support/project.js";
import { NEW_OPERAND, pinnedShop, SHOP, TILL } from "./support/shop.js";

const readYaml = (path) => load(readFileSync(join(ROOT, path), "utf8"));
const action = readYaml("action.yml");

/** Of `npm ci`, only the `prepare` script is left to do. `.ci/run` tries the real one. */
const NPM = 'npm() { [ "$1" = ci ] && node scripts/build.js; }; export -f npm';

/** The Action's folder as a runner downloads it, but with the packages in place: the tests have no network. */
function actionFolder() {
  const folder = scratch();
  for (const part of ["scripts", "src", "rules", "page", "package.json", "tsconfig.json"])
    cpSync(join(ROOT, part), join(folder, part), { recursive: true });
  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"));
  return folder;
}

/** Plays the runner: checks out as a workflow of `workflows/` says, then runs the steps of action.yml. */
async function runWorkflow(name, repositories, event, more = {}) {
  const [github, workspace, folder] = [await GitHub.start(), scratch(), actionFolder()];
  const { steps } = readYaml(`workflows/${name}.yml`).jobs.drift;
  for (const { with: { repository = "own", path = "." } = {} } of steps.slice(0, -1)) {
    repositories[repository].git(
      "clone",
      "--depth=1",
      `file://${repositories[repository].folder}`,
      join(workspace, path),
    );
  }
  const defaults = Object.fromEntries(
    Object.entries(action.inputs).map(([input, { default: value = "" }]) => [input, value]),
  );
  const inputs = { ...defaults, ...steps.at(-1).with, ...more, token: "token" };
  const env = {
    ...github.environment(workspace, event.pull_request.head.sha, "pull_request", event),
    GITHUB_TOKEN: "",
    GITHUB_ACTION_PATH: folder,
  };
  let result;
  for (const step of action.runs.steps.filter((candidate) => candidate.run)) {
    const own = Object.entries(step.env ?? {}).map(([key, value]) => [
      key,
      value.replace(/\$\{\{ inputs\.(\S+) }}/, (_, input) => inputs[input]),
    ]);
    result = await run("bash", ["-eo", "pipefail", "-c", `${NPM}; ${step.run}`], {
      cwd: workspace,
      env: { ...env, ...Object.fromEntries(own) },
    });
    if (result.code) break;
  }
  return { ...result, ...stepResults(env, result.stdout), github, workspace };
}

test("one repository: the steps build the Action, fail the change, and set every output", async () => {
  const shop = pinnedShop("Till.java:15");
  const { code, outputs, github, workspace } = await runWorkflow(
    "one-repository",
    { own: shop },
    pullRequest(shop.base, shop.commit(NEW_OPERAND)),
    { sarif: "out/drift.sarif" },
  );
  expect([code, github.comments.length]).toEqual([1, 1]);
  expect(Object.keys(outputs)).toEqual(expect.arrayContaining(Object.keys(action.outputs)));
  expect(existsSync(join(workspace, "out/drift.sarif"))).toBe(true);
});

test("the code's repository: findings are advice, on the changed Java line", async () => {
  const shop = Project.with(SHOP);
  const documents = Project.with({ "a.md": pinned(shop.first, "Till.java:15") });
  const { code, commands, github } = await runWorkflow(
    "code-repository",
    { own: shop, "OWNER/DOCUMENTS": documents },
    pullRequest(shop.first, shop.commit(NEW_OPERAND)),
  );
  expect([code, github.comments.length]).toEqual([0, 1]);
  expect(commands).toEqual([
    expect.stringContaining(`::warning title=drift%3A condition-changed,file=${TILL},line=15::a.md:4`),
  ]);
});

test("the documents' repository: a change answers for the documents that it changes", async () => {
  const shop = Project.with(SHOP);
  const documents = Project.with({ "old.md": pinned(shop.first, "Till.java:15") });
  shop.commit(NEW_OPERAND);
  const change = (files) =>
    runWorkflow(
      "documents-repository",
      { own: documents, "OWNER/CODE": shop },
      pullRequest(documents.first, documents.commit(files)),
    );
  expect((await change({ "fine.md": pinned(shop.first, "Kiosk.java:5") })).code).toBe(0);
  expect(await change({ "new.md": pinned(shop.first, "Till.java:16") })).toMatchObject({
    code: 1,
    commands: [expect.stringMatching(/^::error .*file=new.md,line=4/)],
  });
});

test("an install that fails says what it needs", async () => {
  const script = 'npm() { return 1; }; export -f npm; bash "$GITHUB_ACTION_PATH/scripts/install-action.sh"';
  expect(await run("bash", ["-c", script], { env: { GITHUB_ACTION_PATH: actionFolder() } })).toMatchObject({
    code: 2,
    stdout: expect.stringMatching(/^::error .*GLIBCXX_3\.4\.29.*g\+\+/),
  });
});

test.each([
  ["@octokit/rest", "github.cjs"],
  ["vscode-languageserver", "lsp.cjs"],
  ["@modelcontextprotocol/server", "mcp.cjs"],
])("%s is in the bundle %s, and in no other", (name, bundle) => {
  const holds = (file) => readFileSync(join(ROOT, "dist", file), "utf8").includes(`node_modules/${name}/`);
  expect(["main.js", "index.js", "github.cjs", "lsp.cjs", "mcp.cjs"].filter(holds)).toEqual([bundle]);
});
