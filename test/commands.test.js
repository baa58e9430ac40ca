import { chmodSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BIN, fence, Project, ROOT, run } from "./support/project.js";
import { NEW_OPERAND, pinnedShop, SHIFT, SHOP, TILL } from "./support/shop.js";

test.each([
  [["check"], 0],
  [["check", "--fail-on", "warning"], 1],
  [["check", "--fail-on", "always"], 2],
  [["check", "nothing"], 2],
  [["check", "--shard", "3/2"], 2],
  [["check", "--repo", "nowhere"], 2],
  [["check", "--at", "--output=x"], 2],
  [["accept", "doc.md", "--resolved", "--update-quotes"], 2],
  [["github"], 2],
  [["chekc"], 2],
  [["--help"], 0],
])("drift %j exits with %i, and shows no stack", async (args, code) => {
  const shop = pinnedShop("Till.java:15");
  shop.commit(SHIFT);
  expect(await shop.drift(args, { GITHUB_EVENT_NAME: "" })).toMatchObject({
    code,
    stderr: expect.not.stringContaining("    at "),
  });
});

test("rules lists each file of rules/", async () => {
  const ids = readdirSync(join(ROOT, "rules")).flatMap((name) => name.match(/.*(?=\.yml$)/) ?? []);
  expect((await new Project().drift(["rules"])).stdout.match(/^\S+/gm).sort()).toEqual(ids.sort());
});

test("explain gives the binding, both ends and the commits between", async () => {
  const shop = pinnedShop(
    `Till.java:15\n${fence("java", "cashier.requireSignedIn();", "audit.record(cashier);")}`,
  );
  shop.commit(SHIFT, "Count sales");
  shop.commit(NEW_OPERAND, "Need a cashier");
  const { stdout } = await shop.drift(["explain", "doc.md:4"]);
  expect(stdout).toMatch(
    /baseline \w{7}, sourceRevision\n.*Till.java:15\n.*it names this file\n.*Till.java:17\n.*then 15[\s\S]*now {2}17[\s\S]*commits {2}\w{7} Need a cashier/,
  );
  expect(stdout).not.toMatch(/Count sales|unresolved/);
  expect((await shop.drift(["explain", "doc.md"])).stdout).toContain(
    "Till.java:14 has 1 of its 2 lines, and lacks `audit.record(cashier);`",
  );
});

test.each([
  ["Till.java:17", [4, 6]],
  ["Till.java:32", [5]],
  [TILL, [4, 5, 6, 7]],
  ["shop/src", [4, 5, 6, 7]],
  ["Till.refund()", [5]],
  ["ringUp", [4, 6]],
  ["Till", [4, 5, 6, 7]],
  ["Kiosk.refund", []],
])("cited %s, by the head's lines", async (target, lines) => {
  const shop = pinnedShop("Till.java:15\nTill.java:30\n`Till.ringUp()`\n`Till`");
  const { code, stdout } = await shop.write(SHIFT).drift(["cited", target, "--format", "json"]);
  expect([code, JSON.parse(stdout).citations.map(({ line }) => line)]).toEqual([0, lines]);
});

test("cited does not call a half-typed file uncited", async () => {
  const shop = pinnedShop("Till.java:30").write({ [TILL]: SHOP[TILL].slice(0, 300) });
  const { code, stdout } = await shop.drift(["cited", "Till.java", "--format", "json"]);
  expect([code, JSON.parse(stdout).unverified]).toEqual([2, ["doc.md"]]);
});

test("the pre-commit hook of the docs refuses only new drift", () => {
  const shop = pinnedShop("Till.java:15");
  const [hook] = new Project(ROOT).read("docs/other-ci.md").match(/^#!\/bin\/sh[^`]*/m);
  shop.write({ ".git/hooks/pre-commit": hook.replace("drift", `"${process.execPath}" "${BIN}"`) });
  chmodSync(shop.path(".git/hooks/pre-commit"), 0o755);
  shop.commit(SHIFT);
  expect(() => shop.commit(NEW_OPERAND)).toThrow("condition-changed");
  shop.git("commit", "--no-verify", "--message", "Meant");
  expect(() => shop.commit({ "other.txt": "" })).not.toThrow();
});

test("the README shows what the demo prints", async () => {
  const { code, stdout } = await run(process.execPath, ["examples/demo.js"], { cwd: ROOT });
  expect(code).toBe(0);
  expect(new Project(ROOT).read("README.md")).toContain(stdout);
});

test("the generated schemas and docs are current", async () => {
  expect(await run(process.execPath, ["scripts/generate.js", "--check"], { cwd: ROOT })).toMatchObject({
    code: 0,
    stdout: "",
  });
});
