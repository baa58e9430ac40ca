import { describe, expect, test } from "vitest";
import { render } from "../src/index.ts";
import { fence, findingsOf, Project, pinned } from "./support/project.js";
import {
  DRAWER,
  KIOSK,
  LIMITS,
  NEW_OPERAND,
  pinnedShop,
  SHIFT,
  SHOP,
  TILL,
  unpinnedShop,
} from "./support/shop.js";

describe("--since", () => {
  const olderOf = async (project, options) =>
    findingsOf(await project.document(options))
      .filter(({ severity }) => severity === "error")
      .map(({ preexisting }) => !!preexisting);

  test("a finding is old while the tokens at the head stay the same", async () => {
    const shop = pinnedShop("Till.java:15");
    const since = shop.commit(NEW_OPERAND);
    shop.commit(SHIFT);
    expect(await olderOf(shop, { since })).toEqual([true]);
    expect(await olderOf(shop, { since: shop.base })).toEqual([false]);
    shop.commit({ [TILL]: ["== null", "!= null"] });
    expect(await olderOf(shop, { since })).toEqual([false]);
  });

  test("a stale citation that the change adds is new, and a moved document's are not", async () => {
    const shop = pinnedShop("Till.java:15");
    const since = shop.commit(NEW_OPERAND);
    shop.commit({ "doc.md": null, "docs/doc.md": `${shop.read("doc.md")}\nAgain, Till.java:15\n` });
    expect((await olderOf(shop, { since })).sort()).toEqual([false, true]);
  });

  test("with two repositories, each has its own revision", async () => {
    const shop = Project.with(SHOP);
    const documents = Project.with({ "doc.md": pinned(shop.first, "Till.java:15") });
    shop.commit(NEW_OPERAND);
    expect(await olderOf(documents, { repo: shop.folder, since: shop.first })).toEqual([false]);
    expect(await olderOf(documents, { repo: shop.folder, documentsSince: "HEAD" })).toEqual([true]);
  });

  test("a mistyped revision is an error", async () => {
    await expect(pinnedShop("Till.java:15").check({ since: "mian" })).rejects.toThrow(
      "--since mian names no commit",
    );
  });
});

describe("among many documents, --since follows only those that the change can affect", () => {
  const MANY = Object.fromEntries(Array.from({ length: 60 }, (_, i) => [`notes/${i}.md`, "A note.\n"]));
  const LOAD = "shop/src/main/java/shop/Load.java";
  const MOVED = "till/src/main/java/till/Till.java";
  const REGISTER = "shop/src/main/java/shop/Register.java";
  const BUSY = fence("java", "return takings > 1000 && !drawer.isJammed();");
  const EXTRACTED = {
    [TILL]: [/ {2}boolean isBusy[\s\S]*?}\n/, ""],
    [LOAD]: `package shop;\nclass Load {\n${SHOP[TILL].split("\n").slice(32).join("\n")}`,
  };
  const RENAMED = { [TILL]: null, [REGISTER]: SHOP[TILL].replace("class Till", "class Register") };
  const ELSEWHERE = { [KIOSK]: ["isBlank", "isTorn"] };
  const newErrors = (document) =>
    findingsOf(document)
      .filter(({ severity, preexisting }) => severity === "error" && !preexisting)
      .map(({ rule }) => rule);

  test.each([
    ["its file", "Till.java:15", "", {}, NEW_OPERAND, "condition-changed"],
    ["a constant that it reads", "Till.java:16", "", {}, { [LIMITS]: ["50", "60"] }, "subject-changed"],
    [
      "a new user",
      "`Till` has no callers.",
      "",
      {},
      { [KIOSK]: ["Kiosk {", "Kiosk { shop.Till till;"] },
      "references-changed",
    ],
    [
      "a new user, after a rename",
      "`Till` has no callers.",
      "",
      RENAMED,
      { [KIOSK]: ["Kiosk {", "Kiosk { shop.Register register;"] },
      "references-changed",
    ],
    ["a watched folder", "Text.", "watch: [kiosk]\n", {}, ELSEWHERE, "subject-changed"],
    [
      "the file, moved earlier",
      "Till.java:15",
      "",
      { [TILL]: null, [MOVED]: SHOP[TILL] },
      { [MOVED]: NEW_OPERAND[TILL] },
      "condition-changed",
    ],
    ["the file, renamed earlier", BUSY, "", RENAMED, { [REGISTER]: ["1000", "2000"] }, "condition-changed"],
    ["the file that a line went to", BUSY, "", EXTRACTED, { [LOAD]: ["1000", "2000"] }, "condition-changed"],
    ["the same, by deleting it", BUSY, "", EXTRACTED, { [LOAD]: null }, "code-removed"],
    [
      "the file that a method went to",
      "`Till.isBusy()` starts above 1000.",
      "",
      EXTRACTED,
      { [LOAD]: ["1000", "2000"] },
      "condition-changed",
    ],
    ["the document", "Till.java:14", "", NEW_OPERAND, { "doc.md": [":14", ":15"] }, "condition-changed"],
  ])("a change to %s is seen", async (_, text, more, earlier, change, rule) => {
    const shop = pinnedShop(text, more, MANY);
    const since = shop.commit(earlier);
    shop.commit(change);
    expect(newErrors(await shop.document({ since }))).toEqual([rule]);
  });

  test.each([
    ["untouched", {}],
    ["drifted", NEW_OPERAND],
    ["renamed", RENAMED],
    ["gone", { [TILL]: null }],
  ])("one whose code is %s, and elsewhere, is left out", async (_, earlier) => {
    const shop = pinnedShop("`Till.ringUp()` decides on Till.java:15.", "", MANY);
    const since = shop.commit(earlier);
    shop.commit(ELSEWHERE);
    expect(await shop.document({ since })).toMatchObject({ status: "unaffected", citations: [] });
  });

  test("reports say what was left out, and --all or SARIF leaves out nothing", async () => {
    const shop = pinnedShop("Till.java:15", "", MANY);
    const since = shop.commit(NEW_OPERAND);
    shop.commit({ [DRAWER]: ["isJammed", "isStuck"] });
    const report = await shop.check({ since });
    for (const format of ["text", "markdown", "html"])
      expect(render(report, format)).toMatch(/No new drift[\s\S]*1 document left out as unaffected/);
    expect(render(report, "junit")).toContain('<skipped message="unaffected by this change"/>');
    expect((await shop.drift(["check", "--since", since, "--all"])).stdout).toContain("1 older finding");
    expect((await shop.drift(["check", "--since", since, "--format", "sarif"])).stdout).toContain(
      '"unchanged"',
    );
  });

  test("a record is left out even if its code changes, unless --all is given", async () => {
    const shop = unpinnedShop("---\ndrift: record\n---\nTill.java:15", MANY);
    shop.commit(NEW_OPERAND);
    expect((await shop.document({ since: shop.base })).status).toBe("unaffected");
    expect(findingsOf(await shop.document({ since: shop.base, all: true }))).toMatchObject([
      { rule: "condition-changed", severity: "notice" },
    ]);
  });

  test("one that cannot be verified still fails", async () => {
    const shop = pinnedShop("Till.java:15", "", { ...MANY, "lost.md": pinned("v9", "Till.java:15") });
    shop.commit(ELSEWHERE);
    expect((await shop.drift(["check", "--since", shop.base])).code).toBe(2);
  });

  test("cited finds code that went to the file", async () => {
    const shop = pinnedShop(BUSY, "", MANY);
    shop.commit(EXTRACTED);
    for (const target of ["Load.java", "Load.isBusy()"])
      expect((await shop.drift(["cited", target])).stdout).toContain("1 citation in 1 document");
    expect((await shop.drift(["cited", "Till.java"])).stdout).toContain("No citation");
  });
});

test("among few documents, older drift is listed wherever it is", async () => {
  const shop = pinnedShop("Till.java:15");
  const since = shop.commit(NEW_OPERAND);
  shop.commit({ [KIOSK]: ["isBlank", "isTorn"] });
  expect(findingsOf(await shop.document({ since }))[0]).toMatchObject({
    rule: "condition-changed",
    preexisting: true,
  });
});
