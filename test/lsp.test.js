import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { NEOVIM, startEditor } from "./support/editor.js";
import { Project, pinned } from "./support/project.js";
import { NEW_OPERAND, pinnedShop, SHIFT, SHOP, TILL, unpinnedShop } from "./support/shop.js";

const DOC = "doc.md";
const KOREAN = "🧾 계산대는 빈 바구니를 Till.java:15 에서 거부한다.";
const CONDITION = NEW_OPERAND[TILL];
const EVENTUALLY = { timeout: 15_000, interval: 200 };

async function editing(project, ...files) {
  const editor = await startEditor(project.folder);
  for (const file of files) await editor.open(file);
  const problems = async (file) =>
    (await editor.diagnostics(file)).filter(({ severity }) => severity !== "HINT");
  const rules = async (file) => (await problems(file)).map(({ rule }) => rule);
  return { ...editor, problems, rules };
}

describe.skipIf(!NEOVIM)("in Neovim", () => {
  test.each([
    ["composed", KOREAN],
    ["decomposed", KOREAN.normalize("NFD")],
    ["CRLF", `${KOREAN}\r`],
  ])("a finding marks its citation exactly, after Korean text that is %s", async (_, text) => {
    const shop = unpinnedShop(text);
    shop.commit(NEW_OPERAND, "Need a cashier");
    const editor = await editing(shop, DOC);
    expect(await editor.problems(DOC)).toEqual([
      {
        rule: "condition-changed",
        severity: "ERROR",
        line: 1,
        marked: "Till.java:15",
        message: expect.stringMatching(/cashier == null.*Need a cashier/),
      },
    ]);
    expect(await editor.places("definition", DOC, "Till.java")).toMatchObject([
      { file: "Till.java", line: 15 },
    ]);
    await editor.open(TILL);
    expect(await editor.places("references", TILL, "cashier == null")).toEqual([
      { file: DOC, line: 1, from: expect.stringMatching(/^Till.java:15 /) },
    ]);
  });

  test("a document is checked as it is typed, and as it was saved once it is closed", async () => {
    const shop = pinnedShop("See Till.java:30.");
    shop.commit(NEW_OPERAND);
    const editor = await editing(shop, TILL, DOC);
    expect(await editor.rules(DOC)).toEqual([]);
    await editor.replace(DOC, "java:30", "java:15");
    expect(await editor.rules(DOC)).toEqual(["condition-changed"]);
    await editor.open(TILL);
    await editor.close(DOC);
    expect(await editor.rules(DOC)).toEqual([]);
  });

  test("a document that was never saved is checked too", async () => {
    const shop = Project.with(SHOP);
    shop.commit(NEW_OPERAND);
    const editor = await editing(shop, "new/draft.md");
    await editor.replace("new/draft.md", "", pinned(shop.first, "Till.java:15"));
    expect(await editor.rules("new/draft.md")).toEqual(["condition-changed"]);
    expect(await editor.actions("new/draft.md", "Till", "drift accept:")).not.toEqual([]);
    expect(await editor.rules("new/draft.md")).toEqual([]);
  });

  test("hover shows the code then and now, or why a citation is unresolved", async () => {
    const shop = pinnedShop("Plain words, Till.java:15, Till.java:30 and `Missing.name()`.");
    shop.commit(NEW_OPERAND);
    const editor = await editing(shop, DOC);
    expect(await editor.hover(DOC, "Till.java:15")).toMatch(
      /Then.*\n\n```java\n.*if \(basket[\s\S]*Now.*\n\n```java\n.*if \(cashier == null/,
    );
    expect(await editor.hover(DOC, "Till.java:30")).toMatch(/Then and now[\s\S]*takings -= /);
    expect(await editor.hover(DOC, "Missing")).toContain("unresolved, because");
    expect(await editor.hover(DOC, "Plain")).toBeUndefined();
  });

  test("fix and accept are edits of the buffer, with the results of the commands", async () => {
    const shop = pinnedShop(KOREAN);
    shop.commit(SHIFT);
    const editor = await editing(shop, DOC);
    expect(await editor.actions(DOC, "---")).toEqual([]);
    await editor.actions(DOC, "Till.java", "drift fix");
    expect([await editor.rules(DOC), shop.git("status", "--porcelain")]).toEqual([[], ""]);
    await editor.save(DOC);
    expect(shop.read(DOC)).toBe(pinned(shop.git("rev-parse", "HEAD"), KOREAN.replace("15", "17")));

    shop.commit(NEW_OPERAND);
    await expect.poll(() => editor.rules(DOC), EVENTUALLY).toEqual(["condition-changed"]);
    const byCommand = shop.clone();
    await byCommand.drift(["accept", DOC]);
    // The server may see the edit a moment before its commit, and a new pin needs that commit.
    const acceptance = async () =>
      (await editor.actions(DOC, "Till.java")).find(({ title }) => title.startsWith("drift accept:"));
    await expect.poll(acceptance, EVENTUALLY).toHaveProperty("edit");
    await editor.actions(DOC, "Till.java", "drift accept:");
    await editor.save(DOC);
    expect([await editor.rules(DOC), shop.read(DOC)]).toEqual([[], byCommand.read(DOC)]);
  });

  test("an action that is refused says why", async () => {
    const shop = pinnedShop("Till.java:15 and Till.java:30");
    shop.commit(SHIFT);
    shop.commit(NEW_OPERAND);
    const editor = await editing(shop, DOC);
    const [fix] = await editor.actions(DOC, "Till.java:30");
    expect(fix).toEqual({
      title: expect.stringMatching(/^drift fix/),
      kind: "quickfix",
      disabled: { reason: expect.stringMatching(/\w/) },
    });
  });

  test("Java tells which documents rest on a line, or on any part of a member", async () => {
    const shop = unpinnedShop("Till.java:15", { "sum.md": "Till.java:21", "refund.md": "`Till.refund()`" });
    const editor = await editing(shop, TILL);
    const resting = async (text) =>
      (await editor.places("references", TILL, text)).map(({ file }) => file).sort();
    expect(await resting("takings += ")).toEqual(["sum.md"]);
    expect(await resting("ringUp(")).toEqual([DOC, "sum.md"]);
    expect(await resting("isBusy")).toEqual([]);
    expect(await editor.hover(TILL, "refund(")).toMatch(/1 citation[\s\S]*refund\.md:1/);
  });

  test.each([pinnedShop, unpinnedShop])(
    "an unsaved edit of Java that makes a document false is marked, until it is undone",
    async (make) => {
      const editor = await editing(make("An empty basket is refused at Till.java:15."), TILL);
      await editor.replace(TILL, "  private int takings;", "  private int takings;\n");
      expect(await editor.rules(TILL)).toEqual([]);
      await editor.replace(TILL, "if (basket", "if (/* 계산원 */ cashier == null || basket");
      expect(await editor.diagnostics(TILL)).toMatchObject([
        {
          line: 16,
          severity: "ERROR",
          marked: expect.stringMatching(/^cashier == null/),
          message: expect.stringMatching(/^doc.md:\d.*An empty basket is refused/),
        },
      ]);
      expect(await editor.rules(DOC)).toContain("condition-changed");
      await editor.replace(TILL, "cashier == null || ", "");
      expect([await editor.rules(TILL), await editor.rules(DOC)]).toEqual([[], ["line-moved"]]);
    },
  );

  test("commits, checkouts and files that others write are followed unasked", async () => {
    const shop = unpinnedShop("Till.java:15");
    const editor = await editing(shop, DOC);
    const soon = (file) => expect.poll(() => editor.rules(file), EVENTUALLY);
    expect(await editor.rules(DOC)).toEqual([]);
    shop.commit({ ...NEW_OPERAND, "new.md": pinned(shop.first, "Till.java:15") });
    await soon(DOC).toEqual(["condition-changed"]);
    await soon("new.md").toEqual(["condition-changed"]);
    shop.git("checkout", shop.base);
    await soon(DOC).toEqual([]);
    await soon("new.md").toEqual([]);
    shop.write(SHIFT);
    await soon(DOC).toEqual(["line-moved"]);
  });

  test("a broken configuration is shown, and is read again when it is mended", async () => {
    const shop = pinnedShop("Till.java:15");
    shop.commit({ ...NEW_OPERAND, "drift.config.yml": "sevrities: {}" });
    const editor = await editing(shop, DOC);
    expect(await editor.diagnostics(DOC)).toMatchObject([
      { message: expect.stringMatching(/^Nothing is checked.*sevrities/) },
    ]);
    for (const [level, severity] of [
      ["warning", "WARN"],
      ["notice", "HINT"],
    ]) {
      shop.write({ "drift.config.yml": `severities: {condition-changed: ${level}}` });
      const found = expect.objectContaining({ rule: "condition-changed", severity });
      await expect.poll(() => editor.diagnostics(DOC), EVENTUALLY).toContainEqual(found);
    }
  });

  test.each([
    ["code", ["../documents", "--repo", "."]],
    ["documents", []],
    ["link", []],
  ])("documents in another repository work, with the editor in the folder %s", async (folder, args) => {
    const both = new Project();
    const code = Project.with(SHOP, { folder: both.path("code") });
    const files = {
      [DOC]: pinned(code.first, "Till.java:15", "project: shop\n"),
      "drift.config.yml": "projects: {shop: ../code}",
    };
    Project.with(files, { folder: both.path("documents") });
    symlinkSync("documents", both.path("link"));
    const editor = await startEditor(both.path(folder), ...args);
    const [till, document] = [
      code.path(TILL),
      both.path(`${folder === "link" ? folder : "documents"}/${DOC}`),
    ];
    for (const file of [document, till]) await editor.open(file);
    await editor.replace(till, ...CONDITION);
    for (const file of [till, document])
      expect(await editor.diagnostics(file)).toContainEqual(
        expect.objectContaining({ rule: "condition-changed" }),
      );
  });

  test("a project with no documents gets no diagnostics, and the server ends when it is told to", async () => {
    const editor = await editing(Project.with(SHOP), TILL);
    expect([await editor.rules(TILL), await editor.stop()]).toEqual([[], true]);
  });
});
