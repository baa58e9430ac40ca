import { describe, expect, test } from "vitest";
import { fence, findingsOf, Project, rulesOf } from "./support/project.js";
import { KIOSK, LIMITS, NEW_OPERAND, SHOP, TILL, unpinnedShop } from "./support/shop.js";

const till = (from, to) => ({ [TILL]: [from, to] });
const COIN = "shop/src/main/java/shop/Coin.java";
const PURSE = "shop/src/main/java/shop/Purse.java";
const RULES = "shop/src/main/java/shop/Rules.java";
const FILES = {
  [RULES]:
    'package shop;\n\nclass Rules {\n  static final Set<Integer> SMALL = Set.of(1);\n\n  void guard(Gate gate) {\n    gate\n      .allow("/coins/copper/**").forEveryone()\n      .denyOthers();\n  }\n}\n',
  [COIN]:
    "package shop;\n\npublic enum Coin {\n  COPPER_PENNY,\n  SILVER_SHILLING;\n\n  int weightInGrams() {\n    return ordinal() + 3;\n  }\n}\n",
  [PURSE]:
    "package shop;\n\npublic class Purse {\n  static final int TIMEOUT = 60 * 1000;\n  static final Map<Coin, Integer> counts = new HashMap<>();\n\n  void addCoins(Coin coin, int count) {\n    counts.merge(coin, count, Integer::sum);\n  }\n}\n",
};
const linesOf = (path, first, last) =>
  fence("java", ...{ ...SHOP, ...FILES }[path].split("\n").slice(first - 1, last));
const ABRIDGED = fence(
  "java",
  "cashier.requireSignedIn();",
  "...",
  "drawer.open(cashier);",
  "takings += total;",
);
const BELL = till("    takings += total;", "    bell.ring();\n    takings += total;");

describe("a text without a pin answers for what it shows or says", () => {
  const TOLERATED = [
    ["a link to a whole file", `Source: [Till.java](${TILL}#L1-L36)`, NEW_OPERAND],
    ["a range over several members", "The money is handled in Till.java:13-31.", NEW_OPERAND],
    ["a method in a list of sources", "- Till.java:13-23", NEW_OPERAND],
    [
      "a range that gains logging",
      "The total is booked after the drawer opens, in Till.java:19-22.",
      till("    takings += total;", '    log.debug("sold {}", total);\n    takings += total;'),
    ],
    ["an embed", fence("java", `--8<-- "${TILL}:15:18"`), NEW_OPERAND],
    [
      "a value that is not given",
      "A basket has at most `Limits.MAX_ITEMS` items.",
      { [LIMITS]: ["50", "60"] },
    ],
    [
      "an initialiser",
      "Coins are counted in `Purse.counts`.",
      { [PURSE]: ["HashMap<>()", "EnumMap<>(Coin.class)"] },
    ],
    [
      "an initialiser that shares a plain word with its sentence",
      "Some of the coins are in `Rules.SMALL`.",
      { [RULES]: ["Set.of(1)", "smallOnes()"] },
    ],
    [
      "a class that gains a member",
      linesOf(PURSE, 3, 10),
      { [PURSE]: ["  void add", "  void clear() {}\n  void add"] },
    ],
    [
      "an enum that gains a method",
      linesOf(COIN, 3, 10),
      { [COIN]: ["  int weight", "  void flip() {}\n  int weight"] },
    ],
    ["an abridged method that gains a call", ABRIDGED, BELL],
  ];

  test.each(TOLERATED)("%s is no error, unless the configuration is strict", async (_, text, change) => {
    const shop = unpinnedShop(text, FILES);
    shop.commit(change);
    expect(rulesOf(await shop.document())).toEqual([]);
    expect(rulesOf(await shop.write({ "drift.config.yml": "strict: true" }).document())).not.toEqual([]);
  });

  test.each([
    [
      "a pointer whose section has a name that went",
      "It calls `requireSignedIn`.\n\nSource: Till.java:13-31",
      till("requireSignedIn", "greet"),
    ],
    [
      "a method that a sentence is about",
      "An empty basket is the first thing refused in Till.java:13-23.",
      NEW_OPERAND,
    ],
    ["a value that is given", "| `Limits.MAX_ITEMS` | 50 |", { [LIMITS]: ["50", "60"] }],
    ["a value that is given multiplied out", "`Purse.TIMEOUT` is 60,000 ms.", { [PURSE]: ["60 *", "90 *"] }],
    [
      "an initialiser that is given",
      "`Purse.counts` is a HashMap.",
      { [PURSE]: ["HashMap<>()", "EnumMap<>(Coin.class)"] },
    ],
    [
      "a whole enum that gains a constant",
      linesOf(COIN, 3, 10),
      { [COIN]: ["  SILVER", "  GOLD_CROWN,\n  SILVER"] },
    ],
    ["an unabridged quote that gains a call", linesOf(TILL, 19, 22), BELL],
    ["an abridged quote that loses a line", ABRIDGED, till("takings += total", "takings -= total")],
  ])("%s is an error", async (_, text, change) => {
    const shop = unpinnedShop(text, FILES);
    shop.commit(change);
    expect((await shop.document()).status).toBe("drifted");
  });

  test("a pointer whose code changed still has its numbers mended", async () => {
    const shop = unpinnedShop("The money is handled in Till.java:13-31.");
    shop.commit(BELL);
    await shop.drift(["fix"]);
    expect(shop.read("doc.md")).toContain("Till.java:13-32");
  });
});

describe("a line among others of its shape", () => {
  const SIGN = "shop/src/main/java/shop/Sign.java";
  const LINES = [
    "class Sign {",
    "  Object paint(",
    "      @NonNull String words,",
    "      @NonNull Colour ink) {",
    "    return Board.builder()",
    '        .add("width", 80)',
    "        .size(3)",
    "        .build();",
    "  }",
    "}",
  ];

  test.each([
    [3, "      @NonNull Font font,"],
    [6, '        .add("height", 20)'],
    [7, "        .name(words.trim())"],
    [8, "        .ink(ink)"],
  ])("line %i only moves when it gains `%s` above it", async (line, added) => {
    const shop = unpinnedShop(`It is set at Sign.java:${line}.`, { [SIGN]: LINES.join("\n") });
    shop.write({ [SIGN]: LINES.toSpliced(line - 1, 0, added).join("\n") });
    expect((await shop.document()).citations).toMatchObject([
      { status: "moved", head: { line: line + 1, endLine: line + 1 } },
    ]);
  });

  test.each([
    ['@Cached("signs")\n  @Timed', "moved"],
    ['@Cached("signs")\n  @Timed(slowly = true)', "changed"],
  ])("an annotation that becomes %j is %s", async (annotations, status) => {
    const sign = (above) => ({ [SIGN]: `class Sign {\n  ${above}\n  void paint() {}\n}\n` });
    const shop = unpinnedShop("It is timed at Sign.java:2.", sign('@Timed\n  @Cached("signs")'));
    expect((await shop.write(sign(annotations)).document()).citations).toMatchObject([{ status }]);
  });

  test("a quoted link of a chain only moves too", async () => {
    const link = '.allow("/coins/copper/**").forEveryone()';
    const shop = unpinnedShop(`\`Rules\` has this:${fence("java", link)}`, FILES);
    shop.commit({ [RULES]: [link, `.allow("/notes/**").forEveryone()\n      ${link}`] });
    expect((await shop.document()).citations.at(-1).status).toBe("moved");
  });
});

describe("enum constants", () => {
  const FAULT = "shop/src/main/java/shop/Fault.java";
  const ROWS = [
    'DRAWER_JAMMED(409, "the drawer is jammed"),',
    'PAPER_IS_OUT(503, "there is no paper left"),',
    'CARD_DECLINED(402, "the card was declined");',
  ];
  const FAULTS = { [FAULT]: `enum Fault {\n${ROWS.map((row) => `  ${row}\n`).join("")}}\n` };
  const NEW = 'SCALE_IS_OFF(500, "weigh it again")';
  const [AT_START, AT_END] = [
    ["{\n", `{\n  ${NEW},\n`],
    ['declined");', `declined"),\n  ${NEW};`],
  ];

  test.each([
    ["a line, below a new one", "See Fault.java:3.", AT_START, "moved", 4],
    ["the last lines, below a new one", "See Fault.java:3-4.", AT_START, "moved", 4],
    ["a quote, below a new one", `\`Fault.java\`:${fence("java", ROWS[1])}`, AT_START, "moved", 4],
    ["a numbered row, below a new one", `Fault.java:${fence("text", `3: ${ROWS[1]}`)}`, AT_START, "moved", 4],
    ["the last line, above a new one", "See Fault.java:4.", AT_END, "fresh", 4],
    ["a line that becomes the last", "See Fault.java:3.", [`,\n  ${ROWS[2]}`, ";"], "fresh", 3],
    ["a quote to the end, above a new one", `\`Fault.java\`:${fence("java", ...ROWS)}`, AT_END, "changed", 2],
  ])("%s", async (_, text, edit, status, line) => {
    const shop = unpinnedShop(text, FAULTS).write({ [FAULT]: edit });
    const citation = (await shop.document()).citations.at(-1);
    expect([citation.status, citation.head.line]).toEqual([status, line]);
  });

  test.each([
    ["the new words", "load a new roll", []],
    ["the old words", "there is no paper left", ["code-changed"]],
    ["other words", "the printer has stopped", ["code-changed"]],
  ])("a row that cites a changed line, and is given %s", async (_, words, rules) => {
    const shop = unpinnedShop("| 503 | no paper | Fault.java:3 |", FAULTS);
    shop.commit({ [FAULT]: ["there is no paper left", "load a new roll"], "doc.md": ["no paper", words] });
    expect(rulesOf(await shop.document())).toEqual(rules);
  });

  test("a table that is made anew, where each row takes the number of the next, and later gains a column", async () => {
    const table = (shift, more = "") =>
      ROWS.map(
        (row, i) =>
          `| ${row.match(/\w+/)} | ${more}${row.match(/"(.*)"/)[1]} | Fault.java:${i + 2 + shift} |\n`,
      ).join("");
    const shop = unpinnedShop(table(0), FAULTS);
    shop.commit({ [FAULT]: AT_START, "doc.md": table(1) });
    shop.commit({ "doc.md": table(1, "final | ") });
    expect(findingsOf(await shop.document())).toEqual([]);
  });
});

describe("a quote that stands in another file", () => {
  const QUOTE = linesOf(TILL, 19, 21);
  const COPY = { "shop/src/main/java/shop/Stall.java": SHOP[TILL].replace("class Till", "class Stall") };
  const CHANGE = till("takings += total", "takings += total / 2");

  test.each([
    ["is not gone", "", "fresh"],
    ["does not help a text that names its class", "`Till` does this:", "drifted"],
  ])("%s", async (_, intro, status) => {
    const shop = unpinnedShop(intro + QUOTE);
    shop.commit(COPY);
    shop.commit(CHANGE);
    expect((await shop.document()).status).toBe(status);
  });

  test("does not count if that is a backup", async () => {
    const shop = unpinnedShop(QUOTE);
    shop.commit({ "backup/Till.java": SHOP[TILL], ...CHANGE });
    expect((await shop.document()).status).toBe("drifted");
  });

  test("does not count if it was there all along", async () => {
    const shop = unpinnedShop(`\`Till\`\n\n## Selling\n${QUOTE}`, COPY);
    shop.commit(CHANGE);
    expect((await shop.document()).status).toBe("drifted");
  });
});

test.each([
  ["edited", { "doc.md": "`Kiosk` comes from the kiosk library.\n" }, "notice"],
  ["forgot", {}, "error"],
])("a page that the commit which took a module away %s", async (_, edit, severity) => {
  const shop = unpinnedShop("`Kiosk` sells.");
  shop.commit({ [KIOSK]: null, ...edit });
  expect(findingsOf(await shop.document())).toMatchObject([{ rule: "code-removed", severity }]);
});

describe("code that left its place", () => {
  const kiosk = (name) => SHOP[KIOSK].replace("package kiosk", `package ${name}`);
  const severitiesOf = async (shop) => findingsOf(await shop.document()).map(({ severity }) => severity);
  const link = (repository) => `[It](https://example.com/acme/${repository}/blob/main/${KIOSK}) sells.\n`;

  test("keeps its qualified name if another module declares that anew", async () => {
    const shop = unpinnedShop("`kiosk.Kiosk` sells.");
    shop.commit({ [KIOSK]: null, "old/src/main/java/old/Kiosk.java": kiosk("old") });
    expect(rulesOf(await shop.document())).toEqual(["symbol-renamed"]);
    shop.commit({ "new/src/main/java/kiosk/Kiosk.java": "package kiosk;\n\npublic interface Kiosk {}\n" });
    expect(await severitiesOf(shop)).toEqual([]);
  });

  test.each([
    ["`Kiosk.refund()`", []],
    ["`Kiosk.refund(String)`", ["error"]],
  ])("is still a member if its type inherits one that fits %s", async (name, severities) => {
    const base = "package kiosk;\n\ninterface Seller {\n  default void refund() {}\n}\n";
    const shop = unpinnedShop(`Call ${name}.`, { "kiosk/src/main/java/kiosk/Seller.java": base });
    shop.commit({ [KIOSK]: "package kiosk;\n\npublic class Kiosk implements Seller {}\n" });
    expect(await severitiesOf(shop)).toEqual(severities);
  });

  test("is a library's while other code imports it", async () => {
    const shop = unpinnedShop("Call `Kiosk.refund()`.");
    shop.commit({ [KIOSK]: null, ...till("import java.util.List;", "import kiosk.Kiosk;") });
    expect(await severitiesOf(shop)).toEqual(["notice"]);
  });

  test.each([
    ["Move the kiosk to its own repository", "notice"],
    ["Drop the kiosk", "error"],
  ])("by the commit %j", async (subject, severity) => {
    const shop = unpinnedShop("Call `Kiosk.refund()`.");
    shop.commit({ [KIOSK]: null }, subject);
    expect(await severitiesOf(shop)).toEqual([severity]);
  });

  test.each([
    ["kiosk", []],
    ["shop", ["error"]],
  ])("is not missed by a link that now leads into %s", async (repository, errors) => {
    const shop = unpinnedShop(link("shop"));
    shop.commit({ [KIOSK]: null });
    shop.commit({ "doc.md": link(repository) });
    expect((await severitiesOf(shop)).filter((severity) => severity === "error")).toEqual(errors);
  });
});

test.each([
  ["from the start", "Rename `Till.isBusy()` to `hasQueue`.", undefined, "notice"],
  [
    "only since the change",
    "Ask `Till.isBusy()`.",
    "Ask `Till.isBusy()`.\n\nSee also `hasQueue`.\n",
    "error",
  ],
])("a section that has the new name %s", async (_, text, later, severity) => {
  const shop = unpinnedShop(text);
  shop.commit({ ...till("isBusy", "hasQueue"), ...(later && { "doc.md": later }) });
  expect(findingsOf(await shop.document())).toMatchObject([{ rule: "symbol-renamed", severity }]);
});

test("commented-out code inside a cited range is no javadoc", async () => {
  const shop = unpinnedShop("A sale is booked and handed back in Till.java:20-23.", {
    [TILL]: SHOP[TILL].replace("    takings +=", "    /** audit.write(total); */\n    takings +="),
  });
  shop.commit({ [TILL]: SHOP[TILL] });
  expect(findingsOf(await shop.document()).map(({ rule }) => rule)).not.toContain("javadoc-changed");
});

test.each([
  ["by its folder", "", {}, "notice"],
  ["unless it has drift: true", "---\ndrift: true\n---\n", {}, "error"],
  ["unless a glob calls it living", "", { "drift.config.yml": "living: [archive]" }, "error"],
])("a document is a record %s", async (_, opening, files, severity) => {
  const shop = Project.with({ ...SHOP, ...files });
  shop.commit({ "archive/till.md": `${opening}Till.java:15\n` });
  shop.commit(NEW_OPERAND);
  expect(findingsOf(await shop.document())[0]).toMatchObject({ rule: "condition-changed", severity });
});

test.each([
  ["docs/v1", "docs/v2", "notice"],
  ["docs/v10", "docs/v9", "error"],
  ["docs/api/v1", "docs/api/v2", "error"],
])("a page in %s, beside %s", async (own, other, severity) => {
  const shop = Project.with({ ...SHOP, [`${other}/.keep`]: "" });
  shop.commit({ [`${own}/till.md`]: "Till.java:15\n" });
  shop.commit(NEW_OPERAND);
  expect(findingsOf(await shop.document())[0]).toMatchObject({ rule: "condition-changed", severity });
});

test("a pointer raises no alarm for an annotation above it", async () => {
  const shop = unpinnedShop("- Till.java:13-23");
  shop.commit(BELL);
  shop.commit(till("  public int ringUp", "  @Timed\n  public int ringUp"));
  expect((await shop.document()).status).toBe("moved");
});
