import { describe, expect, test } from "vitest";
import { fence, findingsOf, Project, pinned, rulesOf } from "./support/project.js";
import { NEW_OPERAND, pinnedShop, SHIFT, SHOP, TILL, unpinnedShop } from "./support/shop.js";

const baseOf = async (project, options) =>
  (await project.document(options)).citations.map(({ base }) => base?.revision);
const QUOTE = fence("java", 'throw new IllegalArgumentException("this basket cannot be sold here");');

describe("without a pin", () => {
  test("each citation keeps the commit that wrote it, through edits, link changes and a rename", async () => {
    const shop = unpinnedShop(
      `It signs in at [Till.java:14](${TILL}#L14).\n\nSome more text,\nso that git sees a rename.`,
    );
    shop.commit(SHIFT);
    const second = shop.commit({
      "doc.md": `${shop.read("doc.md").replace("signs in", "checks")}\nAnd Till.java:23.\n`,
    });
    shop.commit({ "doc.md": null, "docs/new.md": shop.read("doc.md").replace("](", "](../") });
    expect(await baseOf(shop)).toEqual([shop.base, second]);
  });

  test("a number that took another's old value keeps its own code", async () => {
    const shop = unpinnedShop("- Till.java:19\n- Till.java:21");
    shop.commit(SHIFT);
    shop.commit({ "doc.md": "- Till.java:21\n- Till.java:23\n" });
    expect((await shop.document()).citations).toMatchObject([
      { base: { revision: shop.base, line: 19 }, head: { line: 21 }, findings: [] },
      { base: { revision: shop.base, line: 21 }, head: { line: 23 }, findings: [] },
    ]);
  });

  test("text that fits only the parent of its commit is about the past", async () => {
    const shop = Project.with(SHOP);
    shop.commit({ [TILL]: ["sold here", "sold"], "doc.md": QUOTE });
    expect((await shop.document()).citations).toMatchObject([
      { status: "changed", base: { revision: shop.first }, findings: [{ severity: "notice" }] },
    ]);
  });

  test("a name beside the number tells the parent from the commit", async () => {
    const shop = Project.with(SHOP);
    shop.commit({ ...SHIFT, "doc.md": "`isBusy()` at Till.java:33\n\n`isBusy()` at Till.java:35\n" });
    const lines = (await shop.document()).citations.filter(({ kind }) => kind === "line");
    expect(lines.map(({ base }) => base.revision === shop.first)).toEqual([true, false]);
  });

  test("a number that its name contradicts is wrong, and a warning", async () => {
    const { citations } = await unpinnedShop("`isBusy()` at Till.java:14").document();
    expect(citations[1]).toMatchObject({
      status: "wrong",
      findings: [{ rule: "wrong-at-baseline", severity: "warning" }],
    });
  });

  test("a plan is tried at the document's later edits", async () => {
    const shop = unpinnedShop("We will add `Scanner2D`.");
    const built = shop.commit({ "Scanner2D.java": "class Scanner2D {}\n", "doc.md": ["will add", "added"] });
    expect(await baseOf(shop)).toEqual([built]);
  });

  test("uncommitted text is read against the working tree", async () => {
    const shop = Project.with(SHOP).write({ ...SHIFT, "doc.md": "Till.java:17" });
    expect((await shop.document()).citations).toMatchObject([
      { status: "fresh", base: { code: "    if (basket.isEmpty()" } },
    ]);
  });

  test.each(["기준 커밋: `%s`", "**Baseline**: main @ %s"])(
    "the opening lines may name the base: %s",
    async (line) => {
      const shop = Project.with(SHOP);
      shop.commit(SHIFT);
      shop.commit({ "doc.md": `${line.replace("%s", shop.first.slice(0, 9))}\n\nTill.java:15\n` });
      expect(await baseOf(shop)).toEqual([shop.first]);
    },
  );

  test("a permalink has its own commit, and gets only notices", async () => {
    const shop = Project.with(SHOP);
    shop.commit(NEW_OPERAND);
    shop.commit({ "doc.md": `[the test](https://github.com/acme/shop/blob/${shop.first}/${TILL}#L15)` });
    const document = await shop.document();
    expect(document.citations).toMatchObject([{ status: "changed", base: { revision: shop.first } }]);
    expect(rulesOf(document)).toEqual([]);
  });

  test("documents in another repository are read against the code of their day", async () => {
    const shop = Project.with(SHOP);
    const documents = Project.with({ "doc.md": "Till.java:15" });
    process.env.GIT_COMMITTER_DATE = "2090-01-01T00:00:00Z";
    shop.commit(NEW_OPERAND);
    delete process.env.GIT_COMMITTER_DATE;
    expect(rulesOf(await documents.document({ repo: shop.folder }))).toEqual(["condition-changed"]);
  });
});

describe("a pin", () => {
  test.each([
    ["a tag", () => "v1"],
    ["an abbreviation in upper case", (id) => id.slice(0, 8).toUpperCase()],
  ])("may be %s", async (_, spell) => {
    const shop = Project.with(SHOP);
    shop.git("tag", "--annotate", "--message", "One", "v1");
    shop.commit({ ...SHIFT, "doc.md": pinned(spell(shop.first), "Till.java:15") });
    expect(await baseOf(shop)).toEqual([shop.first]);
  });

  test.each([
    ["main", "neither a commit id nor a tag"],
    ["HEAD~1", "neither a commit id nor a tag"],
    ["--upload-pack=touch", "neither a commit id nor a tag"],
    ["1234567", "`1234567` is not in this repository"],
  ])("may not be %s", async (pin, message) => {
    const document = await Project.with(SHOP)
      .write({ "doc.md": pinned(pin, "Till.java:15") })
      .document();
    expect(document).toMatchObject({
      status: "unverified",
      findings: [{ rule: "unknown-revision", line: 2, message: expect.stringContaining(message) }],
    });
  });

  test("that is short for two objects is refused", async () => {
    const files = Object.fromEntries(Array.from({ length: 900 }, (_, i) => [`n/${i}`, `${i}\n`]));
    const shop = Project.with({ ...SHOP, ...files });
    const prefixes = shop
      .git("ls-tree", "-r", "--format=%(objectname)", "HEAD", "n")
      .split("\n")
      .map((id) => id.slice(0, 4));
    const shared = prefixes.find(
      (prefix, i) => prefixes.indexOf(prefix) < i && !shop.first.startsWith(prefix),
    );
    const document = await shop.write({ "doc.md": pinned(shared, "Till.java:15") }).document();
    expect(document.findings[0].message).toContain("is short for several objects");
  });

  test("that a squash took away is replaced by the commit that wrote it, if the citations hold there", async () => {
    const shop = Project.with({
      ...SHOP,
      "doc.md": pinned("c".repeat(40), QUOTE),
      "other.md": pinned("c".repeat(40), "`Unheard`"),
    });
    const { documents } = await shop.check();
    expect(documents.map((document) => [document.status, findingsOf(document)[0].rule])).toEqual([
      ["fresh", "revision-substituted"],
      ["unverified", "unknown-revision"],
    ]);
  });

  test("that is moved by hand does not hide a stale quote", async () => {
    const shop = pinnedShop(QUOTE);
    shop.write({ "doc.md": [shop.first, shop.commit({ [TILL]: ["sold here", "sold"] })] });
    expect(findingsOf(await shop.document())).toMatchObject([
      { rule: "wrong-at-baseline", message: expect.stringContaining("the pin was moved") },
    ]);
  });
});
