import { describe, expect, test } from "vitest";
import { accept, fix } from "./support/editing.js";
import { fence, findingsOf, Project, pinned, rulesOf } from "./support/project.js";
import { LIMITS, pinnedShop, SHIFT, SHOP, TILL, unpinnedShop } from "./support/shop.js";

const till = (from, to) => ({ [TILL]: [from, to] });
const PUSH = till("import", "\n\nimport");
const LINE = "An empty basket is turned away at Till.java:15.";
const GUARD = ["if (basket.isEmpty()", "    || basket.size() > Limits.MAX_ITEMS) {"];
const THROW = '  throw new IllegalArgumentException("this basket cannot be sold here");';
const QUOTE = `The till tests each basket first:\n${fence("java", ...GUARD, THROW)}`;
const ROWS = `The rows that decide:\n${fence("text", `15: ${GUARD[0]}`, `16: ${GUARD[1]}`, "18: }")}`;
const NAME = "Money goes back through `Till.refund()`.";
const FILLER =
  "\n\n## Opening hours\n\nThe shop opens at nine, and closes when the last customer has left.\n";
const BREAK = till("basket.isEmpty()", "basket.isStolen()");
const RENAME = till("void refund", "void payBack");

/** The rules of all errors, or with `since` of the new ones. */
async function errorsOf(shop, options) {
  const { documents } = await shop.check(options);
  const errors = documents.flatMap(findingsOf).filter(({ severity }) => severity === "error");
  return errors.filter(({ preexisting }) => !preexisting).map(({ rule }) => rule);
}

const MOVES = {
  "renamed, and not committed": (shop) => shop.write({ "doc.md": null, "docs/new.md": shop.read("doc.md") }),
  "split off": (shop, text) => shop.commit({ "doc.md": FILLER, "part.md": `# A part\n\n${text}\n` }),
  "copied, and deleted later": (shop, text) => {
    shop.commit({ "part.md": `${text}\n` });
    shop.commit({ "doc.md": null });
  },
  "cut, and pasted in the next commit": (shop, text) => {
    shop.commit({ "doc.md": FILLER, "other.md": "# Other\n" });
    shop.commit({ "other.md": `# Other\n\n${text}\n` });
  },
  "moved and wrapped anew": (shop, text) =>
    shop.commit({ "doc.md": FILLER, "part.md": `${text.replace(" ", "\n")}\n` }),
  "deleted, and restored much later": (shop, text) => {
    shop.commit({ "doc.md": null });
    for (let i = 0; i < 4; i++) shop.commit();
    shop.commit({ "doc.md": `${text}\n\nRestored.\n` });
  },
};

describe.each([
  ["a line number", LINE, BREAK],
  ["a quote", QUOTE, BREAK],
  ["a name", NAME, RENAME],
])("the drift of %s is neither gone nor new when its text is", (_, text, change) => {
  test.each(Object.keys(MOVES))("%s", async (move) => {
    const shop = unpinnedShop(text + FILLER);
    const drifted = shop.commit(change);
    const before = await errorsOf(shop);
    MOVES[move](shop, text);
    expect(before).toHaveLength(1);
    expect(await errorsOf(shop)).toEqual(before);
    expect(await errorsOf(shop, { since: drifted })).toEqual([]);
    expect(await errorsOf(shop, { since: shop.base })).toEqual(before);
  });
});

test.each([
  [
    "a name gains its brackets",
    "Money goes back through `Till.refund` alone.",
    ["refund`", "refund()`"],
    RENAME,
  ],
  ["a number is put into words", LINE, ["Till.java:15", "Till.java, line 15"], BREAK],
])("drift stays when %s", async (_, text, edit, change) => {
  const shop = unpinnedShop(text);
  shop.commit(change);
  shop.commit({ "doc.md": edit });
  expect(await errorsOf(shop)).toHaveLength(1);
});

test.each(["NFC", "NFD"])("Korean text in %s keeps its past when it is moved", async (form) => {
  const text = "계산대는 Till.java:15 에서 빈 장바구니를 먼저 돌려보낸다.".normalize(form);
  const shop = unpinnedShop(text + FILLER);
  shop.commit(BREAK);
  MOVES["split off"](shop, text);
  expect(await errorsOf(shop)).toEqual(["condition-changed"]);
});

test("a quoted setting keeps its past while only the text around it is edited", async () => {
  const yaml = "shop/src/main/resources/application.yml";
  const rows = ["drawer:", "  close-after: 15s", "  retries: 1", "  alarm-tone: bell"];
  const shop = unpinnedShop(`From application.yml:\n${fence("yaml", ...rows)}`, {
    [yaml]: `${rows.join("\n")}\n`,
  });
  shop.commit({ [yaml]: ["15s", "90s"] });
  shop.commit({ "doc.md": ["From", "This is from"] });
  expect(await errorsOf(shop)).toEqual(["code-changed"]);
});

test("a new sentence about a name that is gone inherits nothing", async () => {
  const shop = unpinnedShop(NAME);
  shop.commit(RENAME);
  shop.commit({
    "doc.md": null,
    "news.md": "Callers of `Till.refund()` must be updated for this version.\n",
  });
  expect(await errorsOf(shop)).toEqual([]);
});

describe("renumbering", () => {
  test.each([
    ["a line", unpinnedShop, LINE, [":15", ":17"]],
    ["a line, into a range", unpinnedShop, LINE, [":15", ":17-20"]],
    ["a line, into a list", unpinnedShop, LINE, [":15", ":17,32"]],
    ["a line, to other code", unpinnedShop, LINE, [":15", ":32"]],
    ["a line under a pin", pinnedShop, LINE, [":15", ":17"]],
    ["an excerpt", unpinnedShop, ROWS, [/^\d+/gm, (line) => Number(line) + 2]],
  ])("%s by hand ends no alarm", async (_, make, text, edit) => {
    const shop = make(text);
    shop.commit(SHIFT);
    const drifted = shop.commit(BREAK);
    shop.commit({ "doc.md": edit });
    shop.commit({ "doc.md": [/basket is|rows that/, "$& then"] });
    expect(await errorsOf(shop)).toContain("condition-changed");
    expect(await errorsOf(shop, { since: drifted })).toEqual([]);
  });

  test.each([unpinnedShop, pinnedShop])("that corrects a number is not undone", async (make) => {
    const shop = make(LINE);
    shop.commit({ "doc.md": [":15", ":21"] });
    shop.commit(SHIFT);
    await fix(shop);
    expect(shop.read("doc.md")).toContain("Till.java:23");
  });

  test.each([
    [LINE, "Till.java:19"],
    [ROWS, "19: if (basket.isEmpty()\n20:     || basket.size() > Limits.MAX_ITEMS) {\n22: }"],
  ])("twice before a commit gives the right number", async (text, expected) => {
    const shop = unpinnedShop(text);
    await fix(shop.write(SHIFT));
    await fix(shop.write(PUSH));
    expect(shop.read("doc.md")).toContain(expected);
    shop.commit();
    expect(findingsOf(await shop.document())).toEqual([]);
  });

  test("that later edits overtook is reported, and not guessed at", async () => {
    const shop = unpinnedShop(LINE);
    await fix(shop.write(SHIFT));
    shop.write(till("  private int refunds;\n", ""));
    expect(await fix(shop)).toMatchObject([
      { refusal: expect.stringContaining("took the place of line 15") },
    ]);
  });

  test("of a path does not pass a file that then goes in the same commit", async () => {
    const shop = unpinnedShop(`Baskets are sold in \`${TILL}\`.`);
    await fix(shop.write({ [TILL]: null, "core/Till.java": SHOP[TILL] }));
    expect(shop.read("doc.md")).toContain("`core/Till.java`");
    shop.commit({ "core/Till.java": null });
    expect(await errorsOf(shop)).toEqual(["code-removed"]);
  });

  test("follows a file through two renames", async () => {
    const shop = unpinnedShop(`It is at [Till.java:15](../${TILL}#L15).`, {});
    shop.commit({ "doc.md": null, "docs/doc.md": shop.read("doc.md") });
    const as = (name) => SHOP[TILL].replace("class Till", `class ${name}`);
    await fix(shop.write({ [TILL]: null, "a/Register.java": as("Register") }));
    shop.commit();
    await fix(shop.write({ "a/Register.java": null, "b/c/Desk.java": `\n${as("Desk")}` }));
    expect(shop.read("docs/doc.md")).toBe("It is at [Desk.java:16](../b/c/Desk.java#L16).\n");
  });

  test.each([
    ["a name beside it", "`isBusy()` is at Till.java:33.", "Till.java:35"],
    ["its rows", ROWS, "17: if"],
  ])("mends a number that was out of date when committed, by %s", async (_, text, expected) => {
    const shop = Project.with(SHOP);
    shop.commit({ ...SHIFT, "doc.md": text });
    expect(rulesOf(await shop.document(), "warning")).toEqual(["line-moved"]);
    await fix(shop);
    expect(shop.read("doc.md")).toContain(expected);
  });
});

test.each([
  ["merged", (shop) => shop.git("merge", "--no-edit", "topic")],
  ["rebased", (shop) => shop.git("rebase", "main", "topic")],
])("a branch that ran fix, and is %s, still leads to its code", async (_, join) => {
  const shop = unpinnedShop(LINE);
  shop.git("checkout", "-b", "topic");
  await fix(shop.write(SHIFT));
  shop.commit();
  shop.git("checkout", "main");
  shop.write(PUSH).commit(BREAK);
  join(shop);
  expect((await shop.document()).citations).toMatchObject([{ status: "changed", head: { line: 19 } }]);
});

test("documents in a repository of their own keep their past through fix", async () => {
  const shop = Project.with(SHOP);
  const notes = Project.with({ "doc.md": LINE });
  await fix(notes, { repo: shop.write(SHIFT).folder });
  expect(notes.read("doc.md")).toContain(":17");
  shop.write(BREAK);
  expect(await errorsOf(notes, { repo: shop.folder })).toEqual(["condition-changed"]);
});

test("a renumbering that is committed before the code moves goes on meaning that code", async () => {
  const shop = unpinnedShop(LINE);
  await fix(shop.write(SHIFT));
  shop.git("commit", "--message", "Renumber", "doc.md");
  shop.commit();
  shop.commit(PUSH);
  await fix(shop);
  expect(shop.read("doc.md")).toContain("Till.java:19.");
});

test("the old drift of a pinned document stays old when it is split", async () => {
  const shop = pinnedShop(LINE + FILLER);
  const drifted = shop.commit(BREAK);
  shop.write({ "doc.md": pinned(shop.first, FILLER), "part.md": pinned(shop.first, LINE) });
  expect(await errorsOf(shop)).toEqual(["condition-changed"]);
  expect(await errorsOf(shop, { since: drifted, paths: ["part.md"] })).toEqual([]);
});

test("a link that is pointed into another repository inherits nothing", async () => {
  const link = (repository, path) =>
    `See [the till](https://github.com/acme/${repository}/blob/main/${path}).`;
  const shop = unpinnedShop(link("shop", TILL));
  shop.commit({ [TILL]: null, "doc.md": link("demo", "demo/Till.java") });
  expect(await errorsOf(shop)).toEqual([]);
});

describe("a quote", () => {
  test.each([
    ["half updated", { "doc.md": ["sold here", "sold"] }, true],
    ["updated", { "doc.md": [/isEmpty([\s\S]*)sold here/, "isStolen$1sold"] }, false],
    ["updated, and overtaken", { "doc.md": [/isEmpty([\s\S]*)sold here/, "isLost$1sold"] }, true],
    ["cut down to what changed", { "doc.md": [`${THROW}\n`, ""] }, true],
  ])("%s with the change", async (_, edit, isRed) => {
    const shop = unpinnedShop(QUOTE);
    shop.write(BREAK).write(till("sold here", "sold")).commit(edit);
    expect((await errorsOf(shop)).length > 0).toBe(isRed);
  });

  test("that is brought up to date renews the link above it, until the code changes again", async () => {
    const shop = unpinnedShop(`[Till.java:15-17](${TILL}#L15-L17)\n${fence("java", ...GUARD, THROW)}`);
    shop.write(SHIFT).commit(BREAK);
    shop.commit({ "doc.md": ["isEmpty", "isStolen"] });
    expect(findingsOf(await shop.document()).map(({ rule }) => rule)).toEqual(["line-moved"]);
    shop.commit(till("isStolen", "isLost"));
    expect(await errorsOf(shop)).toContain("condition-changed");
  });
});

test("a number keeps its alarm when its sentence and a shorter one about the same file are both reworded", async () => {
  const shop = unpinnedShop(`${LINE}\n\nSee Till.java:25.`);
  shop.commit(BREAK);
  shop.commit({ "doc.md": "Nothing sold: Till.java:15.\n\nMoney goes back at Till.java:25.\n" });
  expect(await errorsOf(shop)).toEqual(["condition-changed"]);
});

describe("a quoted setting", () => {
  const YAML = "shop/src/main/resources/application.yml";
  const SETTINGS = "till:\n  drawer-timeout: 15s\n  receipt-width: 42\n  firmware: 1.4.2\n";
  const TIMEOUT = ["15s", "90s"];
  const WIDTH = ["42", "58"];

  test.each([
    ["is updated in part", [TIMEOUT, WIDTH], [TIMEOUT], ["code-changed"]],
    ["is updated in two steps", [TIMEOUT, WIDTH], [TIMEOUT, WIDTH], []],
    ["gains a row, and keeps the stale one", [WIDTH], [["15s", "15s\n  language: ko"]], ["code-changed"]],
    ["becomes an example with other values", [], [TIMEOUT], []],
    ["names a release that the file never has", [["1.4.2", "1.5.0-SNAPSHOT"]], [["1.4.2", "1.4.3"]], []],
  ])("that %s", async (_, inFile, inText, errors) => {
    const shop = unpinnedShop(`From application.yml:\n${fence("yaml", SETTINGS.trim())}`, {
      [YAML]: SETTINGS,
    });
    for (const edit of inFile) shop.commit({ [YAML]: edit });
    for (const edit of inText) shop.commit({ "doc.md": edit });
    expect(await errorsOf(shop)).toEqual(errors);
  });

  test("that was updated in part is true again once the file goes back", async () => {
    const shop = unpinnedShop(`From application.yml:\n${fence("yaml", SETTINGS.trim())}`, {
      [YAML]: SETTINGS,
    });
    shop.commit({ [YAML]: SETTINGS.replace(...TIMEOUT).replace(...WIDTH), "doc.md": TIMEOUT });
    expect(await errorsOf(shop)).toEqual(["code-changed"]);
    shop.commit({ [YAML]: WIDTH.toReversed() });
    expect(await errorsOf(shop)).toEqual([]);
  });
});

describe("a pin that is moved by hand", () => {
  const repin = (shop, change) => shop.commit({ "doc.md": [/[0-9a-f]{40}/, shop.commit(change)] });
  test.each([
    ["a name that is gone", NAME, RENAME, "symbol-renamed"],
    ["a line that is gone", "It signs in at Till.java:14.", till(/.*SignedIn.*\n/, ""), "code-removed"],
  ])("twice does not pass %s", async (_, text, change, rule) => {
    const shop = pinnedShop(text);
    repin(shop, change);
    repin(shop, { [LIMITS]: ["50", "50 "] });
    expect(await errorsOf(shop)).toEqual([rule]);
  });

  test("reports a number that was left behind", async () => {
    const shop = pinnedShop(LINE);
    repin(shop, SHIFT);
    expect(findingsOf(await shop.document())).toMatchObject([{ message: "line 15 is now 17" }]);
  });

  test("passes a name whose sentence now says that it is gone", async () => {
    const shop = pinnedShop(NAME);
    const head = shop.commit(RENAME);
    shop.commit({ "doc.md": pinned(head, "`Till.refund()` has been withdrawn from `Till`.") });
    expect(await errorsOf(shop)).toEqual([]);
  });
});

describe("accept", () => {
  test.each([
    ["the cited condition", BREAK, till("isStolen", "isLost")],
    ["a constant of another file", { [LIMITS]: ["50", "60"] }, { [LIMITS]: ["60", "70"] }],
  ])("before the commit holds for just the change to %s that was read", async (_, read, unread) => {
    const shop = unpinnedShop("Till.java:15-16 refuses a basket of more than `Limits.MAX_ITEMS` = 50 items.");
    expect(await errorsOf(shop.write(read))).not.toEqual([]);
    await accept(shop);
    expect(await errorsOf(shop)).toEqual([]);
    shop.commit(SHIFT);
    expect(await errorsOf(shop)).toEqual([]);
    shop.write(unread).git("commit", "--all", "--amend", "--no-edit");
    expect(await errorsOf(shop)).not.toEqual([]);
  });

  test("twice before a commit holds for both changes", async () => {
    const shop = unpinnedShop(`${LINE}\n\nIt is busy by Till.java:34.`);
    await accept(shop.write(BREAK).write(SHIFT));
    expect(await errorsOf(shop.write(till("> 1000", "> 2000")))).toEqual(["condition-changed"]);
    await accept(shop);
    shop.commit();
    expect(findingsOf(await shop.document())).toEqual([]);
  });

  test("holds if the document is committed before the code", async () => {
    const shop = unpinnedShop(LINE);
    await accept(shop.write(BREAK));
    shop.git("commit", "--message", "Accept", "doc.md");
    shop.commit();
    expect(await errorsOf(shop)).toEqual([]);
  });

  test.each([
    [false, []],
    [true, ["condition-changed"]],
  ])("outlasts a squash, but a further change in it (%s) does not pass", async (goesOn, errors) => {
    const shop = unpinnedShop(LINE);
    shop.git("checkout", "-b", "topic");
    shop.commit(BREAK);
    await accept(shop);
    shop.commit(goesOn ? till("isStolen", "isLost") : SHIFT);
    shop.git("checkout", "main");
    shop.git("merge", "--squash", "topic");
    shop.commit();
    shop.git("branch", "-D", "topic");
    expect(await errorsOf(shop.clone())).toEqual(errors);
  });

  test("goes along with text that is moved, and does not cover text that is moved in", async () => {
    const shop = unpinnedShop(LINE + FILLER, { "other.md": `${NAME}\n` });
    shop.write(RENAME).commit(BREAK);
    await accept(shop);
    shop.commit();
    shop.commit({ "other.md": `${LINE}\n`, "doc.md": [LINE, NAME] });
    expect(await errorsOf(shop)).toEqual(["symbol-renamed"]);
  });

  test.each([unpinnedShop, pinnedShop])("passes a name that is gone only in a new sentence", async (make) => {
    const shop = make(NAME);
    shop.commit(RENAME);
    expect(await accept(shop)).toMatchObject([{ refusal: expect.stringContaining("no longer exists") }]);
    await accept(shop.write({ "doc.md": ["goes back", "once went back"] }));
    shop.commit();
    expect(await errorsOf(shop)).toEqual([]);
  });

  test("passes a line that is gone only once its number has been pointed elsewhere", async () => {
    const shop = unpinnedShop("The cashier is dealt with at Till.java:14.");
    shop.commit(till(/.*SignedIn.*\n/, ""));
    expect(await accept(shop)).toMatchObject([{ refusal: expect.stringContaining("is gone") }]);
    await accept(shop.write({ "doc.md": [":14", ":19"] }));
    shop.commit();
    expect((await shop.document()).citations).toMatchObject([{ head: { line: 19 }, findings: [] }]);
  });

  test.each([
    ["doc.md", `${LINE}\n\n\`\`\`text\nnever closed\n`, /^<!-- drift-reviewed/],
    ["doc.md", `---\ntitle: Till\n---\n${LINE}\n\n~~~\n`, /^---\ntitle: Till\n---\n\n<!-- drift-reviewed/],
    ["doc.mdx", `${LINE}\n`, /\n\{\/\* drift-reviewed: .* \*\/\}\n$/],
    ["doc.adoc", `${LINE}\n`, /\n\n\/\/ drift-reviewed: .*\n$/],
  ])("puts its mark where %s has it read: %j", async (path, text, expected) => {
    const shop = Project.with({ ...SHOP, [path]: text });
    shop.commit(BREAK);
    await accept(shop, path);
    expect(shop.read(path)).toMatch(expected);
    expect(await errorsOf(shop)).toEqual([]);
  });
});
