import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readdirSync, statSync, watch } from "node:fs";
import { describe, expect, test } from "vitest";
import { save } from "../src/rewrite/rewrite.ts";
import { fix } from "./support/editing.js";
import { BIN, fence, findingsOf, Project, pinned, rulesOf } from "./support/project.js";
import { NEW_OPERAND, pinnedShop, SHIFT, SHOP, TILL, unpinnedShop } from "./support/shop.js";

const till = (from, to) => ({ [TILL]: [from, to] });
const FAR = till("  private int takings;\n", `  private int takings;${"\n".repeat(81)}`);
const MOVE = { [TILL]: null, "core/src/main/java/sales/Till.java": `\n${SHOP[TILL]}` };
const RENAME = {
  [TILL]: null,
  "shop/src/main/java/shop/Register.java": SHOP[TILL].replace("Till", "Register"),
};
const ROW = "15:    if (basket.isEmpty()";

/** The document holds at its new pin, with nothing left to mend. */
async function expectClean(shop) {
  expect(findingsOf(await shop.document()).filter(({ severity }) => severity !== "notice")).toEqual([]);
}

describe("fix writes the author's own spelling", () => {
  test.each([
    ["Till.java 의 19·21행, 119번, 19줄", SHIFT, "Till.java 의 21·23행, 119번, 19줄"],
    ["`Till.java:6,19-21`, then `:22`", SHIFT, "`Till.java:6,21-23`, then `:24`"],
    ["Till.java (L19~L21), lines 14–15", SHIFT, "Till.java (L21~L23), lines 16–17"],
    [
      `[Till.java:19-21](${TILL}#L19-L21), [19](${TILL}#L19)`,
      SHIFT,
      `[Till.java:21-23](${TILL}#L21-L23), [21](${TILL}#L21)`,
    ],
    [
      `[it](./${TILL}#L19), \`${TILL}\``,
      MOVE,
      "[it](./core/src/main/java/sales/Till.java#L20), `core/src/main/java/sales/Till.java`",
    ],
    [
      "`shop/Till.java:19`, `shop/.../Till.java:19`, Till.java:19",
      MOVE,
      "`sales/Till.java:20`, `core/.../Till.java:20`, Till.java:20",
    ],
    ["`src/main/java/shop/Till.java:19`", MOVE, "`src/main/java/sales/Till.java:20`"],
    ["Till:19 and Till.java:19", RENAME, "Register:19 and Register.java:19"],
    [
      fence("text", " 6:  private final Drawer drawer = Drawers.standard();", "23:  }", "24:"),
      FAR,
      fence("text", "  6:  private final Drawer drawer = Drawers.standard();", "103:  }", "104:"),
    ],
    [
      fence("text", ROW, "21:    takings += total;"),
      FAR,
      fence("text", ROW.replace("15", "95"), "101:    takings += total;"),
    ],
  ])("%s", async (before, change, after) => {
    const shop = pinnedShop(before);
    const head = shop.commit(change);
    expect(await shop.drift(["fix"])).toMatchObject({ code: 0, stdout: "fixed doc.md\n1 document fixed\n" });
    expect(shop.read("doc.md")).toBe(pinned(head, after));
    await expectClean(shop);
  });
});

test("fix keeps the BOM, line ends, YAML layout, decomposed letters and file mode", async () => {
  const shop = Project.with(SHOP);
  const text = (pin, line) =>
    `\uFEFF---\r\nsourceRevision:   '${pin}' # 기준\r\nnote: >\r\n  Till.java 의 ${line}행\r\n---\r\n끝 Till.java:${line}`.normalize(
      "NFD",
    );
  chmodSync(shop.write({ "doc.md": text(shop.first, 19) }).path("doc.md"), 0o750);
  const head = shop.commit(SHIFT);
  await shop.drift(["fix"]);
  expect([shop.read("doc.md"), statSync(shop.path("doc.md")).mode & 0o777]).toEqual([text(head, 21), 0o750]);
});

test("fix --dry-run prints the diff, and writes nothing", async () => {
  const shop = unpinnedShop("Till.java:19");
  shop.commit(SHIFT);
  expect((await shop.drift(["fix", "--dry-run"])).stdout).toContain("-Till.java:19\n+Till.java:21\n");
  expect(shop.read("doc.md")).toBe("Till.java:19\n");
});

describe("fix leaves alone, and says why", () => {
  test.each([
    ["an error", "Till.java:15,21", "", (shop) => shop.commit(NEW_OPERAND), 1, "it has errors"],
    [
      "a warning about the code",
      "Till.java:21 · 프로덕션 참조 0",
      "",
      (shop) => shop.commit({ "App.java": "import shop.Till;\nclass App { Till till; }" }),
      0,
      "references-changed",
    ],
    ["an unresolved number", "Till.java:21, Gone.java:3", "", () => {}, 0, "could not be resolved"],
    [
      "a bare number whose code went to another file",
      "In `Till.java`, line 34 decides.",
      "",
      (shop) =>
        shop.commit({
          ...till(/ {2}boolean isBusy[\s\S]*?}\n/, ""),
          "Load.java": `class Load {\n${SHOP[TILL].split("\n").slice(32).join("\n")}`,
        }),
      0,
      "would not lead to its code in Load.java:3",
    ],
    [
      "uncommitted code",
      "Till.java:21",
      "",
      (shop) => shop.write(till("import", "\nimport")),
      0,
      "commit the changes to",
    ],
    ["captured evidence", "Till.java:21", "evidence: [doc.md]\n", () => {}, 0, "--force"],
    [
      "a change that the configuration silences",
      "Till.java:15,21",
      "",
      (shop) =>
        shop.commit({
          ...NEW_OPERAND,
          "drift.config.yml": "severities: {condition-changed: off, guard-changed: off}",
        }),
      0,
      "would hide",
    ],
  ])("%s", async (_, text, more, prepare, code, reason) => {
    const shop = pinnedShop(text, more);
    const before = shop.read("doc.md");
    shop.commit(SHIFT);
    prepare(shop);
    expect(await shop.drift(["fix"])).toMatchObject({ code, stdout: expect.stringContaining(reason) });
    expect(shop.read("doc.md")).toBe(before);
  });

  test("a file that changed since it was read", () => {
    const project = new Project().write({ "doc.md": "typed meanwhile" });
    expect(
      save({ examined: { file: project.path("doc.md") }, before: "old", after: "new" }).refusal,
    ).toContain("changed while");
    expect(project.read("doc.md")).toBe("typed meanwhile");
  });
});

test.each([
  ["a command", fence("sh", `git mv ${TILL} core/src/main/java/sales/Till.java`)],
  ["a list", `- Now: \`${TILL}\`\n- Then: \`core/src/main/java/sales/Till.java\``],
  ["a sentence without the new path", `We should move \`${TILL}\` into the core.`],
  ["a link to another version", `[it](https://git.example/acme/shop/blob/1.x/${TILL}#L19)`],
])("fix keeps the old path in %s", async (_, text) => {
  const shop = unpinnedShop(text);
  shop.commit(MOVE);
  expect(await fix(shop)).toMatchObject([{ refusal: expect.stringContaining("may not mean that code") }]);
});

test.each([
  [
    "the bars of a condition into a table",
    "| Where | What |\n|-|-|\n| `Till` | `takings > 1000 && !drawer.isJammed()` |",
    till("1000 &&", "1000 ||"),
    "--update-quotes",
  ],
  [
    "over a callout of MkDocs",
    fence("java", "drawer.open(cashier);", "takings += total; // (1)!"),
    till("takings += total", "takings += net(total)"),
    "--update-quotes",
  ],
  [
    "above a template's front matter",
    "---\ntitle: {{ .Name }} x\n---\nTill.java:15",
    NEW_OPERAND,
    "--resolved",
  ],
])("accept does not write %s", async (_, text, change, flag) => {
  const shop = unpinnedShop(`${text}\n\nSee \`Till.java\`.`);
  const before = shop.read("doc.md");
  shop.commit(change);
  expect(await shop.drift(["accept", "doc.md", flag])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("by hand"),
  });
  expect(shop.read("doc.md")).toBe(before);
});

test("fix never edits a permalink or a record", async () => {
  const shop = Project.with(SHOP);
  const files = {
    "a.md": `[a](https://github.com/acme/shop/blob/${shop.first}/${TILL}#L19)\n`,
    "b.md": "---\ndrift: record\n---\nTill.java:19\n",
  };
  shop.commit(files);
  shop.commit(SHIFT);
  expect((await shop.drift(["fix"])).stdout).toBe("Nothing to change\n");
  expect(shop.git("status", "--porcelain")).toBe("");
});

test("Ctrl-C during fix leaves each document whole, and no other file", async () => {
  const names = Array.from({ length: 200 }, (_, i) => `docs/${i}.md`);
  const shop = Project.with({
    ...SHOP,
    ...Object.fromEntries(names.map((name) => [name, "Till.java:19\n"])),
  });
  shop.commit(SHIFT);
  const child = spawn(process.execPath, [BIN, "fix"], { cwd: shop.folder, stdio: "ignore" });
  const watcher = watch(shop.path("docs"), () => child.kill("SIGINT"));
  await once(child, "close");
  watcher.close();
  expect(readdirSync(shop.path("docs"))).toHaveLength(names.length);
  expect(names.filter((name) => !/^Till.java:(19|21)\n$/.test(shop.read(name)))).toEqual([]);
});

describe("accept --update-quotes", () => {
  const JAVADOC = [
    "/**",
    " * Rings up a sale. An empty basket is refused,",
    " * and so is one that is too large.",
    " */",
  ];
  test.each([
    [
      "a numbered row",
      fence("text", ROW),
      NEW_OPERAND,
      (text) => text.replace("(basket", "(cashier == null || basket"),
    ],
    [
      "a block, keeping its gap and the author's notes",
      fence(
        "java",
        "cashier.requireSignedIn(); // first",
        "if (basket.isEmpty()",
        "    || basket.size() > Limits.MAX_ITEMS) {",
        "...",
        "takings += total;",
      ),
      till("MAX_ITEMS", "MAX_ITEMS - 1"),
      (text) => text.replace("MAX_ITEMS", "MAX_ITEMS - 1"),
    ],
    [
      "a block, keeping the author's notes on and between the rows that change",
      fence("java", "drawer.open(cashier); /* loud */", "// The sum:", "takings += total; // too late"),
      till("takings += total", "takings += net(total)"),
      (text) => text.replace("+= total", "+= net(total)"),
    ],
    [
      "a numbered row, keeping its note",
      fence("text", `${ROW}  ← first`),
      NEW_OPERAND,
      (text) => text.replace("(basket", "(cashier == null || basket"),
    ],
    [
      "a block in a quotation",
      "> ```java\n> drawer.open(cashier);\n> takings += total;\n> ```",
      till("    takings +=", "    log(total);\n    takings +="),
      (text) => text.replace("> takings", "> log(total);\n> takings"),
    ],
    [
      "a part of a row",
      fence("java", "public int ringUp(...) {", "  cashier.requireSignedIn();"),
      till("int ringUp", "long ringUp"),
      (text) => text.replace("int", "long"),
    ],
    [
      "javadoc",
      fence("java", ...JAVADOC),
      till("is refused", "is ignored"),
      (text) => text.replace("refused", "ignored"),
    ],
    [
      "an inline quote",
      "`Till` does `takings -= receipt.totalInCents()`.",
      till("-= receipt", "-= 2 * receipt"),
      (text) => text.replace("-= receipt", "-= 2 * receipt"),
    ],
    [
      "a name",
      "`Till#refund(Receipt, Cashier)`",
      till("void refund", "void payBack"),
      (text) => text.replace("refund", "payBack"),
    ],
  ])("refreshes %s", async (_, text, change, updated) => {
    const shop = pinnedShop(text);
    const head = shop.commit(change);
    expect(await shop.drift(["accept", "doc.md", "--update-quotes"])).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/error[\s\S]*accepted doc.md/),
    });
    expect(shop.read("doc.md")).toBe(pinned(head, updated(text)));
    await expectClean(shop);
  });
});

test.each([
  ["a stale quote", fence("text", ROW), NEW_OPERAND, [], "--update-quotes"],
  [
    "a quote whose code is gone",
    fence("text", "14:    cashier.requireSignedIn();"),
    till(/.*SignedIn.*\n/, ""),
    ["--update-quotes"],
    "by hand",
  ],
  ["a number whose code is gone", "Till.java:14", till(/.*SignedIn.*\n/, ""), [], "cites code that is gone"],
])("accept refuses %s", async (_, text, change, flags, reason) => {
  const shop = pinnedShop(text);
  shop.commit(change);
  expect(await shop.drift(["accept", "doc.md", ...flags])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining(reason),
  });
  expect(shop.git("status", "--porcelain")).toBe("");
});

test("accept marks an unpinned document, and later drift is still seen", async () => {
  const shop = unpinnedShop("Till.java:15");
  shop.commit(SHIFT);
  const head = shop.commit(NEW_OPERAND);
  await shop.drift(["accept", "doc.md"]);
  expect(shop.read("doc.md")).toMatch(
    new RegExp(`^Till.java:17\n\n<!-- drift-reviewed: ${head} read:[0-9a-f,]+ -->\n$`),
  );
  await expectClean(shop);
  shop.commit();
  await expectClean(shop);
  shop.commit(till("== null", "!= null"));
  expect(rulesOf(await shop.document())).toEqual(["condition-changed"]);
});

test("accept --resolved keeps text and pin, and reports list the document apart", async () => {
  const shop = pinnedShop(fence("text", ROW));
  const head = shop.commit(NEW_OPERAND);
  await shop.drift(["accept", "doc.md", "--resolved"]);
  expect(shop.read("doc.md")).toBe(pinned(shop.first, fence("text", ROW), `resolvedIn: "${head}"\n`));
  expect(await shop.drift(["check"])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("1 resolved document"),
  });
});

test.each([pinnedShop, unpinnedShop])(
  "a change to code and document is green before a squash, and after it",
  async (make) => {
    const shop = make(`${fence("text", ROW)}\n\`Till.ringUp()\`, Till.java:21`);
    shop.git("checkout", "-b", "topic");
    shop.commit(SHIFT);
    shop.commit(NEW_OPERAND);
    await shop.drift(["accept", "doc.md", "--update-quotes"]);
    shop.commit();
    await expectClean(shop);

    shop.git("checkout", "main");
    shop.git("merge", "--squash", "topic");
    shop.commit();
    shop.git("branch", "-D", "topic");
    const clone = shop.clone();
    expect(rulesOf(await clone.document())).toEqual([]);
    expect((await clone.drift(["fix"])).code).toBe(0);
    await expectClean(clone);
  },
);
