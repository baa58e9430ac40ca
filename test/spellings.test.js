import { expect, test } from "vitest";
import { fence, Project, rulesOf } from "./support/project.js";
import { pinnedShop, SHOP, TILL, unpinnedShop } from "./support/shop.js";

// The same fact or quote, in the many ways in which people write it.

const OPTIONS = "shop/src/main/java/shop/Options.java";
const SOURCE = `package shop;
class Options {
  @Option(names = "--max-baskets") int most;
  int wait(Config config) { return config.get("shop.drawer.wait", 6000); }
  boolean beeps(Config config) { return config.get("shop.drawer.beeps", false); }
}`;

async function errorsAfter(text, files, change) {
  const shop = unpinnedShop(text, files);
  shop.commit(change);
  return rulesOf(await shop.document());
}

test.each([
  ["Pass `-m, --max-baskets <count>`.", "max-baskets", "limit", ["code-removed"]],
  ["`shop.drawer.wait` defaults to 6,000.", "6000", "9000", ["code-changed"]],
  ["`shop.drawer.beeps` is `false` by default.", "false", "true", ["code-changed"]],
  ["## `shop.drawer.wait`\n\nIn `ms`.\n\nDefault: 6000", "6000", "9000", ["code-changed"]],
  ["## `shop.drawer.wait`\n\n## Others\n\nDefault: 6000", "6000", "9000", []],
  ["`shop.drawer.wait` defaults to 6000.", "6000", "2 * 3 * 1_000", []],
  ["`shop.drawer.wait` defaults to 6000.", "6000", "7 * 1_000", ["code-changed"]],
])("%j, when %s becomes %s", async (text, from, to, errors) => {
  expect(await errorsAfter(text, { [OPTIONS]: SOURCE }, { [OPTIONS]: [from, to] })).toEqual(errors);
});

test.each([
  ["shop.conf", "shop {\n  drawer { wait = 6000 }\n}", []],
  ["shop.toml", "[shop.drawer]\nwait = 6000", []],
  ["shop.json", '{ "shop": { "drawer": { "wait": 6000 } } }', []],
  ["texts.json", '{ "sign": "In the shop, wait for the drawer" }', ["code-removed"]],
])("a key that leaves the code, beside %s", async (name, content, errors) => {
  const change = { [OPTIONS]: ["shop.drawer.wait", "pause"], [`shop/src/main/resources/${name}`]: content };
  expect(await errorsAfter("Set `shop.drawer.wait`.", { [OPTIONS]: SOURCE }, change)).toEqual(errors);
});

const GATE = "shop/src/main/java/shop/Gate.java";
const TEST = 'if (badge.isExpired() && !badge.isVisitor()) throw new Refused("renew the badge");';
const gate = (entering, leaving) => ({
  [GATE]: `class Gate {\n  void enter() {\n    ${entering}\n    count++;\n  }\n  void leave() {\n    ${leaving}\n    count--;\n  }\n}`,
});

test.each([
  ["its title", fence('java title="Gate#leave"', TEST)],
  ["its opening comment", fence("java", "// Gate.leave", TEST)],
  ["the sentence below", `${fence("java", TEST)}\nSo starts \`Gate.leave()\`.`],
])("a quote that two methods have is of the one that %s names", async (_, text) => {
  expect(await errorsAfter(text, gate(TEST, TEST), gate("", TEST))).toEqual([]);
  expect(await errorsAfter(text, gate(TEST, TEST), gate(TEST, ""))).toEqual(["code-removed"]);
});

test("a quote that two methods have, and whose text names neither, outlives the first", async () => {
  expect(await errorsAfter(`\`Gate.java\`:${fence("java", TEST)}`, gate(TEST, TEST), gate("", TEST))).toEqual(
    [],
  );
});

test.each(["bin/main/shop/Till.java", `.history/${TILL}`])(
  "a copy at %s does not hide the source",
  async (copy) => {
    const change = { [TILL]: ["isEmpty", "isStolen"] };
    expect(await errorsAfter("See Till.java:15.", { [copy]: SHOP[TILL] }, change)).toEqual([
      "condition-changed",
    ]);
  },
);

test.each([
  ["doc.md", "`shop.drawer.wait` defaults to 6,000.", { [OPTIONS]: ["6000", "9000"] }],
  ["doc.md", "## `shop.drawer.wait`\n\nIn `ms`.\n\nDefault: 6000", { [OPTIONS]: ["6000", "9000"] }],
  ["doc.adoc", "|===\n|Key |Default\n\n|`shop.drawer.wait`\n|6000\n|===", { [OPTIONS]: ["6000", "9000"] }],
  ["doc.md", "`Till.java` の１５行目で断る。", { [TILL]: ["isEmpty", "isStolen"] }],
  ["doc.md", "`Till.java` refuses it on line\n15.", { [TILL]: ["isEmpty", "isStolen"] }],
])("the drift of %s with %j outlives an edit further down", async (path, text, change) => {
  const shop = Project.with({ ...SHOP, [OPTIONS]: SOURCE, [path]: text });
  shop.commit(change);
  shop.commit({ [path]: `${text}\n\nThe shop opens early.\n` });
  expect(rulesOf(await shop.document())).toHaveLength(1);
});

test("a pinned name stays true when its method goes to a new superclass", async () => {
  const shop = pinnedShop("The queue grows while `Till.isBusy()`.");
  const [method] = SHOP[TILL].match(/ {2}boolean isBusy[\s\S]*?}\n/);
  shop.commit({
    [TILL]: SHOP[TILL].replace(method, "").replace("class Till", "class Till extends Counter"),
    "shop/src/main/java/shop/Counter.java": `package shop;\nabstract class Counter {\n${method}}\n`,
  });
  expect((await shop.document()).citations).toMatchObject([{ status: "moved", findings: [] }]);
});
