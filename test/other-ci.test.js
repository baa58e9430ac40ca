import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "js-yaml";
import { describe, expect, test } from "vitest";
import { BIN, Project, pinned, ROOT, run } from "./support/project.js";
import { KIOSK, NEW_OPERAND, pinnedShop, SHOP, TILL } from "./support/shop.js";

const KIOSK_CHANGE = { [KIOSK]: ["isBlank", "isEmpty"] };

/** A shop in which doc.md has already drifted, and kiosk.md has not. */
function withOldDrift() {
  const shop = pinnedShop("Till.java:15", "", { "kiosk.md": "Kiosk.java:5" });
  shop.base = shop.commit(NEW_OPERAND);
  return shop;
}

function writeScript(project, path, command) {
  chmodSync(project.write({ [path]: `#!/bin/sh\nexec ${command}\n` }).path(path), 0o755);
  return project;
}

// .ci/installs runs the hook through the real pre-commit framework, which needs the registry.
describe("drift hook", () => {
  const hooked = (project, args = "") =>
    writeScript(project, ".git/hooks/pre-commit", `"${process.execPath}" "${BIN}" hook ${args}`);

  test("refuses a commit for its own drift, a deletion included, and not for older drift", () => {
    const shop = hooked(withOldDrift());
    shop.commit({ "note.txt": "" });
    shop.git("commit", "--amend", "--message", "Other words");
    expect(() => shop.commit(KIOSK_CHANGE)).toThrow(/kiosk\.md/);
    expect(() => shop.commit({ [KIOSK]: null })).toThrow(/code-removed/);
  });

  test("lets the first commit through", () => {
    const shop = new Project();
    shop.git("init");
    hooked(shop).commit({ ...SHOP, "doc.md": "Till.java:15" });
    expect(shop.git("rev-list", "--count", "HEAD")).toBe("1");
  });

  test("in a repository of documents, answers for the documents that are committed", () => {
    const shop = withOldDrift();
    const documents = hooked(Project.with({ "old.md": shop.read("doc.md") }), `--repo "${shop.folder}"`);
    documents.commit({ "fine.md": pinned(shop.first, "Kiosk.java:5") });
    expect(() => documents.commit({ "new.md": pinned(shop.first, "Till.java:16") })).toThrow(/new\.md/);
  });

  test("outside a commit, takes what is staged, else a range, else everything", async () => {
    const shop = withOldDrift();
    const codeOf = async (env) => (await shop.drift(["hook"], env)).code;
    expect(await codeOf()).toBe(1);
    shop.write({ "note.txt": "" }).git("add", "--all");
    expect(await codeOf()).toBe(0);
    shop.commit();
    expect(await codeOf({ PRE_COMMIT_FROM_REF: shop.base })).toBe(0);
    expect(await codeOf({ PRE_COMMIT_FROM_REF: `${shop.base}~1` })).toBe(1);
  });
});

describe("the GitLab job", () => {
  const job = load(readFileSync(join(ROOT, "workflows/gitlab/drift.yml"), "utf8")).drift;

  /** As a runner does it: one shell for all lines, which ends at the first that fails. */
  async function runJob(project, variables) {
    const clone = project.clone();
    const tools = writeScript(new Project(), "drift", `"${process.execPath}" "${BIN}" "$@"`);
    const env = { ...variables, PATH: `${tools.folder}:${process.env.PATH}` };
    const result = await run("sh", ["-ec", job.script.join("\n")], { cwd: clone.folder, env });
    const paths = () =>
      JSON.parse(clone.read(job.artifacts.reports.codequality)).map(({ location }) => location.path);
    return { ...result, paths };
  }

  test("fails a merge request for its own drift alone, and reports all", async () => {
    const shop = withOldDrift();
    const request = { CI_MERGE_REQUEST_DIFF_BASE_SHA: shop.base };
    shop.commit({ "note.txt": "" });
    const clean = await runJob(shop, request);
    expect([clean.code, clean.paths()]).toEqual([0, ["doc.md"]]);
    shop.commit(KIOSK_CHANGE);
    const drifting = await runJob(shop, request);
    expect([drifting.code, drifting.paths()]).toEqual([1, ["doc.md", "kiosk.md"]]);
    expect(drifting.stdout).toContain("kiosk.md:1");
  });

  test("on merged results, is not blamed for what the target branch did meanwhile", async () => {
    const shop = withOldDrift();
    shop.commit({ "note.txt": "" });
    const variables = {
      CI_MERGE_REQUEST_DIFF_BASE_SHA: `${shop.base}~1`,
      CI_MERGE_REQUEST_TARGET_BRANCH_SHA: shop.base,
    };
    expect((await runJob(shop, variables)).code).toBe(0);
  });

  test("on the default branch, writes the report that merge requests are compared with", async () => {
    expect((await runJob(withOldDrift(), {})).paths()).toEqual(["doc.md"]);
  });

  test.each([
    ["a broken configuration", { "drift.config.yml": "[" }],
    ["a document that cannot be verified", { [TILL]: "class Till {" }],
  ])("fails on %s", async (_, files) => {
    const shop = withOldDrift();
    shop.commit(files);
    expect((await runJob(shop, { CI_MERGE_REQUEST_DIFF_BASE_SHA: shop.base })).code).not.toBe(0);
  });
});
