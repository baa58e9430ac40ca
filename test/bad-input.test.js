import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { fence, findingsOf, Project, pinned, rulesOf } from "./support/project.js";
import { NEW_OPERAND, pinnedShop, SHOP, TILL } from "./support/shop.js";

const aliases = Array.from(
  { length: 9 },
  (_, i) => `k${i + 1}: &k${i + 1} [${Array(9).fill(`*k${i}`)}]`,
).join("\n");

describe("a document that cannot be read is unverified, and the others are still checked", () => {
  test.each([
    ["binary", Buffer.from([0x89, 0x50, 0, 1]), "not UTF-8"],
    ["EUC-KR", Buffer.from([0xc7, 0xd1, 0xb1, 0xdb]), "not UTF-8"],
    ["UTF-16", Buffer.from("\uFEFF# Title", "utf16le"), "not UTF-8"],
    ["unclosed front matter", "---\nsourceRevision: abc1234\n\nText", "front matter is not closed"],
    ["broken YAML", "---\nwatch: [a\n---\n", "not valid YAML at line"],
    [
      "broken YAML beside a pin",
      "---\ntitle: a: b\nsourceRevision: abc1234\n---\n",
      "not valid YAML at line 2",
    ],
    ["two pins", "---\nsourceRevision: abc1234\nsourceRevision: abc1235\n---\n", "duplicate"],
    ["an empty pin", "---\nsourceRevision:\n---\n", "empty"],
    ["a list for a pin", "---\nsourceRevision: [a]\n---\n", "sourceRevision"],
    ["a mistyped mode", "---\ndrift: recrod\n---\n", "must be true, false or record"],
    ["aliases that explode", `---\ndrift: true\nk0: &k0 a\n${aliases}\n---\n`, "alias"],
    [
      "an unclosed fence under a pin",
      pinned("abc1234", "```java\nopen();\n\nTill.java:15"),
      "the fence on line 4 is never closed",
    ],
    ["deep nesting", `${">".repeat(5000)} a`, "more than 100 deep"],
    ["too large", "a".repeat(5 * 2 ** 20), "larger than 4 MB"],
    ["too many citations", "`Till` ".repeat(20_001), "more than 20000 citations"],
  ])("%s", async (_, content, message) => {
    const { documents } = await pinnedShop("Till.java:15").write({ "bad.md": content }).check();
    expect(documents).toMatchObject([
      {
        status: "unverified",
        findings: [{ rule: "unreadable-document", message: expect.stringContaining(message) }],
      },
      { status: "fresh" },
    ]);
  });

  test("a link that leads outside", async () => {
    const shop = pinnedShop("Till.java:15");
    symlinkSync(new Project().write({ "secret.md": "`Secret`" }).path("secret.md"), shop.path("bad.md"));
    expect(await shop.document()).toMatchObject({
      status: "unverified",
      citations: [],
      findings: [{ message: expect.stringContaining("outside") }],
    });
  });

  test("a link that leads nowhere is no document, unless it is named", async () => {
    const shop = pinnedShop("Till.java:15");
    symlinkSync("doc.md\n", shop.path("bad.md"));
    const codeOf = async (...paths) => (await shop.drift(["check", ...paths])).code;
    expect([await codeOf(), await codeOf("doc.md", "bad.md")]).toEqual([0, 2]);
  });

  test("a link that leads to itself", async () => {
    const shop = pinnedShop("Till.java:15");
    symlinkSync("bad.md", shop.path("bad.md"));
    expect((await shop.check()).documents).toMatchObject([{ status: "unverified" }, { status: "fresh" }]);
  });

  test("a mistyped path", async () => {
    const { code, stdout } = await pinnedShop("Till.java:15").drift(["check", "doc.md", "dcos"]);
    expect([code, stdout]).toEqual([
      2,
      expect.stringMatching(/dcos does not exist[\s\S]*1 citation checked/),
    ]);
  });
});

test.each([
  ["CRLF and a BOM", "doc.md", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
  ["lone CR", "doc.md", (text) => text.replaceAll("\n", "\r")],
  ["decomposed Hangul", "검사 기록.MD".normalize("NFD"), (text) => text.normalize("NFD")],
  ["a megabyte on one line", "doc.md", (text) => `${text}\n${"[`a_ (".repeat(180_000)}`],
])("%s gives the verdict of a clean file", async (_, name, spell) => {
  const shop = Project.with(SHOP);
  shop.commit({
    ...NEW_OPERAND,
    [name]: spell(pinned(shop.first, `${fence("text", "15:    if (basket.isEmpty()")}\n15행을 본다.`)),
  });
  const { citations } = await shop.document({ paths: [name.normalize()] });
  expect(citations.filter(({ base }) => base).map(({ line, status }) => [line, status])).toEqual([
    [6, "changed"],
    [9, "changed"],
  ]);
});

test("an empty document is unchecked, and one that opts out is left out", async () => {
  const { documents } = await Project.with({ "a.md": "", "b.md": "---\ndrift: False\n---\n`Till`" }).check();
  expect(documents).toMatchObject([{ path: "a.md", status: "unchecked" }]);
});

test("an unclosed fence without a pin is a warning", async () => {
  expect(rulesOf(await Project.with({ "a.md": "```text\nTill.java:15\n" }).document(), "warning")).toEqual([
    "unclosed-fence",
  ]);
});

describe("Java that does not parse", () => {
  test.each([
    ["half-typed", (text) => text.slice(0, text.indexOf("    drawer.open")), "brackets do not pair up"],
    [
      "an open comment",
      (text) => text.replace("  public void refund", "  /* public void refund"),
      "is not closed",
    ],
    [
      "conflict markers",
      (text) =>
        text.replace(
          "    takings -=",
          "<<<<<<< ours\n    a();\n=======\n    b();\n>>>>>>> theirs\n    takings -=",
        ),
      "conflict markers",
    ],
  ])("is never called removed: %s", async (_, damage, message) => {
    const document = await pinnedShop("Till.java:30 in `Till.refund()`")
      .write({ [TILL]: damage(SHOP[TILL]) })
      .document();
    expect([document.status, rulesOf(document)]).toEqual(["unverified", ["unreadable-code"]]);
    expect(findingsOf(document)[0].message).toContain(message);
  });

  test("inside a body leaves the cited statement to be found", async () => {
    const shop = pinnedShop("Till.java:21");
    shop.commit({
      [TILL]: ["int total = basket", "switch (o) { case Outer.P(int x) -> f(); } int total = = basket"],
    });
    expect((await shop.document()).citations).toMatchObject([{ status: "fresh" }]);
  });
});

test("comments in a legacy encoding change nothing", async () => {
  const shop = pinnedShop("Till.java:14-21");
  shop.commit({
    [TILL]: Buffer.from(SHOP[TILL].replace("SignedIn();", "SignedIn(); // \xc7\xd1\xb1\xdb"), "latin1"),
  });
  expect((await shop.document()).status).toBe("fresh");
});

test("a generated file of 5 MB is followed, and one past the limit is refused", async () => {
  const methods = Array.from(
    { length: 45_000 },
    (_, i) =>
      `  public int get${i}(int fallback) {\n    return values.size() > ${i} ? values.get(${i}) : fallback + offset;\n  }\n`,
  );
  const shop = pinnedShop("`Big.java:120003`", "", { "Big.java": `class Big {\n${methods.join("")}}\n` });
  expect(rulesOf(await shop.write({ "Big.java": ["> 40000 ", ">= 40000 "] }).document())).toEqual([
    "condition-changed",
  ]);
  expect(findingsOf(await shop.write({ "Big.java": " ".repeat(17 * 2 ** 20) }).document())).toMatchObject([
    { rule: "unreadable-code", message: expect.stringContaining("larger than 16 MB") },
  ]);
});

test.each([
  ["ignores: [a]", 'Unrecognized key: "ignores"'],
  ["ignore: [a", "not valid YAML"],
  ["severities: {line-movd: error}", "there is no rule line-movd"],
  ["severities: {unknown-revision: off}", "cannot be lowered"],
  ["rules: {mine: ../rule.yml}", "does not exist"],
  ["rules: {mine: {message: Hello}}", "needs a query"],
])("bad configuration is refused without a stack: %s", async (config, message) => {
  const { code, stderr } = await pinnedShop("Till.java:15")
    .write({ "drift.config.yml": config })
    .drift(["check"]);
  expect([code, stderr.trim().split("\n")]).toEqual([2, [expect.stringContaining(message)]]);
});

test("the configuration selects documents, and cannot name a committed bare repository", async () => {
  const shop = pinnedShop("Till.java:15", "project: shop\n");
  shop.git("clone", "--bare", ".", "planted");
  shop.write({ "drift.config.yml": "\uFEFFignore: old/\r\nprojects: {shop: planted}\r\n", "old/a.md": "" });
  expect((await shop.check()).documents).toMatchObject([
    {
      status: "unverified",
      findings: [{ message: expect.stringContaining("bare repository inside a checkout") }],
    },
  ]);
});
