import { createRequire } from "node:module";
import { join } from "node:path";
import AjvDraft4 from "ajv-draft-04";
import { describe, expect, test } from "vitest";
import { check, render } from "../src/index.ts";
import { hostileShop } from "./support/hostile.js";
import { Project, pinned, scratch } from "./support/project.js";
import { NEW_OPERAND, pinnedShop, SHIFT, SHOP, TILL } from "./support/shop.js";

const sarifRun = (report, options) => JSON.parse(render(report, "sarif", options)).runs[0];

const uriOf = ({ physicalLocation }) => physicalLocation.artifactLocation.uri;

/** Documents and code are checked out side by side, as the workflow for two repositories has them. */
function twoRepositories() {
  const cwd = scratch();
  const code = Project.with(SHOP, { folder: join(cwd, "code") });
  Project.with({ "cases/a.md": pinned(code.first, "Till.java:15") }, { folder: join(cwd, "documents") });
  code.commit(NEW_OPERAND);
  return check({ cwd, paths: ["documents"], repo: "code" });
}

describe("SARIF", () => {
  test("is valid against its schema", async () => {
    const schema = createRequire(import.meta.url)("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");
    const validate = new AjvDraft4({ strict: false, validateFormats: false, unicodeRegExp: false }).compile(
      schema,
    );
    const sarif = JSON.parse(render(await hostileShop().check(), "sarif", { category: "docs" }));
    expect([validate(sarif), validate.errors]).toEqual([true, null]);
    const [result] = sarif.runs[0].results;
    expect(result).toMatchObject({ ruleId: "code-changed", level: "error" });
    expect([...result.locations, ...result.relatedLocations].map(uriOf)).toEqual([
      "%40team%20%237%20%3Cb%3E.md",
      TILL,
    ]);
  });

  test.each([
    [undefined, "cases/a.md", /^condition/],
    ["documents", "cases/a.md", /^condition/],
    ["code", TILL, /^cases\/a.md:4 cites this code: condition/],
  ])("for the repository %s names a file that it has", async (repository, path, message) => {
    const [result] = sarifRun(await twoRepositories(), { repository }).results;
    expect(result.locations.map(uriOf)).toEqual([path]);
    expect(result.message.text).toMatch(message);
    expect(result.relatedLocations).toBeUndefined();
  });

  test("has paths from the root when the check runs in a subfolder", async () => {
    const shop = Project.with(SHOP);
    shop.commit({ "docs/a.md": pinned(shop.first, "Till.java:15"), ...NEW_OPERAND });
    const [result] = sarifRun(await shop.check({ cwd: shop.path("docs") })).results;
    expect([...result.locations, ...result.relatedLocations].map(uriOf)).toEqual(["docs/a.md", TILL]);
  });

  test("has a baseline state on all results or on none", async () => {
    const shop = pinnedShop("Till.java:15");
    const since = shop.commit(NEW_OPERAND);
    shop.commit(SHIFT);
    const states = async (options) =>
      sarifRun(await shop.check(options)).results.map(({ baselineState }) => baselineState);
    expect(new Set(await states())).toEqual(new Set([undefined]));
    shop.commit({ "new.md": pinned(shop.first, "Till.java:15") });
    expect(new Set(await states({ since }))).toEqual(new Set(["unchanged", "new"]));
  });

  test.each([
    [undefined, undefined, undefined],
    ["api", undefined, "api/"],
    [undefined, "2/2", "drift/shard-2/"],
    ["api", "2/2", "api/shard-2/"],
  ])("with category %s and shard %s has the id %s", async (category, shard, id) => {
    expect(
      sarifRun(await pinnedShop("Till.java:15").check({ shard }), { category }).automationDetails?.id,
    ).toBe(id);
  });
});

test("JUnit has a timed case for each document, and no markup from the code", async () => {
  const report = await hostileShop()
    .write({ "bad.md": pinned("1234567", "Till.java:15"), "empty.md": "" })
    .check();
  const xml = render(report, "junit");
  expect(xml).toContain('tests="4" failures="1" errors="1" skipped="1"');
  expect(new Set(xml.match(/(?<=<)\w+/g))).toEqual(
    new Set(["testsuites", "testsuite", "testcase", "failure", "error", "skipped"]),
  );
  expect(xml.match(/<test\w+ [^>]*time="0"/g)).toHaveLength(6);
  expect(xml).not.toContain("\u001b");
});

describe("GitLab", () => {
  test("has each field of a Code Quality issue, with a path from the root", async () => {
    expect(JSON.parse(render(await twoRepositories(), "gitlab"))).toEqual([
      {
        description: expect.stringContaining("cashier == null"),
        check_name: "condition-changed",
        fingerprint: expect.stringMatching(/^[0-9a-f]{16}$/),
        severity: "major",
        location: { path: "cases/a.md", lines: { begin: 4 } },
      },
    ]);
  });

  test("fingerprints are unique, and stay when the text and the code move", async () => {
    const files = {
      "A.java": "class A {\n  int a() { return 11; }\n}\n",
      "B.java": "class B {\n  int b() { return 22; }\n}\n",
    };
    const project = Project.with(files);
    project.commit({
      "doc.md": pinned(project.first, "In `A.java`, line 2 adds.\n\nIn `B.java`, line 2 takes."),
    });
    project.commit({
      "A.java": ["  int a() { return 11; }\n", ""],
      "B.java": ["  int b() { return 22; }\n", ""],
    });
    const prints = async () =>
      JSON.parse(render(await project.check(), "gitlab")).map(({ fingerprint }) => fingerprint);
    const before = await prints();
    expect(new Set(before).size).toBe(2);
    project.commit({ "doc.md": ["In `A", "# Sums\n\nIn `A"], "A.java": ["class", "\nclass"] });
    expect(await prints()).toEqual(before);
  });
});
