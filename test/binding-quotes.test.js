import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { fence, findingsOf, placeOf, rulesOf } from "./support/project.js";
import { pinnedShop, TILL, unpinnedShop } from "./support/shop.js";

const quotesOf = async (shop) =>
  (await shop.document({ paths: ["doc.md"] })).citations.filter(({ kind }) => kind === "quote");

const GATE = "shop/src/main/java/shop/Gate.java";
const CHECK = "badge.requireClearance(Zone.STOCKROOM);";
const gate = (enter, leave) => ({
  [GATE]: `class Gate {\n  void enter() {\n    ${enter}\n    count++;\n  }\n  void leave() {\n    ${leave}\n    count--;\n  }\n}\n`,
});

test.each([
  ["the sentence above", `\`Gate.leave()\` begins:\n${fence("java", CHECK)}`],
  ["its heading", `## Gate.leave\n${fence("java", CHECK)}`],
  ["the sentence of a code span", `In \`Gate\`, \`leave()\` begins with \`${CHECK}\`.`],
])("a quote that two methods share is tied to the one named in %s", async (_, text) => {
  const shop = unpinnedShop(text, gate(CHECK, CHECK));
  expect((await quotesOf(shop.write(gate("", CHECK))))[0].findings).toEqual([]);
  expect((await quotesOf(shop.write(gate(CHECK, ""))))[0].status).toBe("removed");
});

test.each([
  ["names its method", "`Gate.enter()` begins:", "changed"],
  ["names another method", "`Gate.leave()` begins:", "unresolved"],
  ["names no class that has it", "A method such as `enter` may begin:", "unresolved"],
])("a short quote without a pin, under a sentence that %s", async (_, sentence, status) => {
  const line = "if (waiting > 12 && isOpen()) return;";
  const shop = unpinnedShop(`${sentence}\n${fence("java", line)}`, gate(line, ""));
  expect((await quotesOf(shop.write({ [GATE]: ["12", "20"] })))[0].status).toBe(status);
});

const SALE = [
  "cashier.requireSignedIn();",
  "if (basket.isEmpty()",
  "    || basket.size() > Limits.MAX_ITEMS) {",
  "  throw tooLarge();",
  "}",
  "int total = basket.stream().mapToInt(Item::priceInCents).sum();",
  "drawer.open(cashier);",
  "takings += total;",
];

test.each([
  ["a line that it copied", ["Item::priceInCents", "Item::netPrice"], ["code-changed"]],
  ["the line that it put in other words", ["cannot be sold here", "is refused"], []],
])("a nearly exact quote, after a change to %s", async (_, edit, rules) => {
  const shop = unpinnedShop(`\`Till\` sells so:${fence("java", ...SALE)}`).write({ [TILL]: edit });
  expect(rulesOf(await shop.document())).toEqual(rules);
});

test("a nearly exact quote is an example if its section does not name the class", async () => {
  const shop = unpinnedShop(fence("java", ...SALE)).write({
    [TILL]: ["Item::priceInCents", "Item::netPrice"],
  });
  const document = await shop.document();
  expect([rulesOf(document), rulesOf(document, "notice")]).toEqual([[], ["code-changed"]]);
});

test.each([
  ["declares a class of another name", ["class MyTill {", ...SALE, "}"]],
  ["has under five lines", SALE.slice(0, 4)],
  ["is half the author's", [...SALE, "mail.send();", "log.flush();", "queue.drain();", "clock.stop();"]],
])("a quote that matches in part is not bound if it %s", async (_, rows) => {
  expect((await quotesOf(unpinnedShop(fence("java", ...rows))))[0].base).toBeNull();
});

test("an example is not bound to a test that happens to do the same", async () => {
  const steps = [
    "Till till = Till.withFloat(openingFloat);",
    "till.ringUp(weeklyBasket, headCashier);",
    "till.printReceipt();",
  ];
  const files = {
    "shop/src/test/java/SaleIT.java": `class SaleIT { void sells() {\n${steps.join("\n")}\n} }\n`,
  };
  expect((await quotesOf(unpinnedShop(fence("java", ...steps), files)))[0].base).toBeNull();
});

test.each([
  ["only its own code", "A test may look like this:", []],
  ["the text", "`SaleTest` does this:", ["code-changed"]],
])("a copy of a test that is named by %s, after the test has changed", async (_, text, rules) => {
  const path = "shop/src/test/java/SaleTest.java";
  const copy = "class SaleTest {\n  void sells() {\n    till.ringUp(weeklyBasket, headCashier);\n  }\n}";
  const shop = unpinnedShop(text + fence("java", copy), { [path]: `${copy}\n` });
  expect(rulesOf(await shop.write({ [path]: ["weeklyBasket", "dailyBasket"] }).document())).toEqual(rules);
});

test.each([
  ["@Nullable", []],
  ["@Valid", ["signature-changed"]],
])("a quoted signature that gains %s", async (annotation, rules) => {
  const signature = "Badge issueBadge(Visitor visitor, Zone zone, Instant until);";
  const shop = unpinnedShop(`\`Gate\` has:${fence("java", signature)}`, {
    [GATE]: `interface Gate {\n  ${signature}\n}\n`,
  });
  const document = await shop.write({ [GATE]: ["Zone zone", `${annotation} Zone zone`] }).document();
  expect(rulesOf(document)).toEqual(rules);
});

test.each([
  ["gains a default body", "default void admitted(Visitor visitor, Zone zone) {}", []],
  ["renames a parameter", "void admitted(Visitor guest, Zone zone);", []],
  ["takes another type", "default void admitted(Badge visitor, Zone zone) {}", ["signature-changed"]],
  ["returns something", "Badge admitted(Visitor visitor, Zone zone);", ["signature-changed"]],
])("a quoted interface whose method %s", async (_, now, rules) => {
  const was = "void admitted(Visitor visitor, Zone zone);";
  const listing = `public interface Gate {\n  ${was}\n  void refused(Visitor visitor, Reason reason);\n}`;
  const shop = unpinnedShop(fence("java", listing), { [GATE]: `${listing}\n` });
  expect(rulesOf(await shop.write({ [GATE]: [was, now] }).document())).toEqual(rules);
});

test("a quote of a test's set-up is bound to that test", async () => {
  const setUp = [
    "@BeforeEach",
    "void emptyDrawer() {",
    "  till.countFloat(openingFloat, headCashier);",
    "  drawer.clearTakings(Shift.MORNING);",
    "}",
  ];
  const files = { "shop/src/test/java/SaleIT.java": `class SaleIT {\n${setUp.join("\n")}\n}\n` };
  const [quote] = await quotesOf(unpinnedShop(fence("java", ...setUp), files));
  expect(placeOf(quote.base)).toMatch(/^SaleIT\.java:2/);
});

const YAML = "shop/src/main/resources/application.yml";
const SETTINGS = {
  [YAML]: "till:\n  drawer:\n    close-after: 15s # by law\n    retries: 1.5\n",
  "shop/src/main/resources/till.properties": "till.receipt.width=42\n",
  "shop/pom.xml": "<project>\n  <artifactId>corner-shop</artifactId>\n  <version>3</version>\n</project>\n",
  "shop/db/sales.sql": "CREATE TABLE sales (\n  total_cents INT NOT NULL\n);\n",
  "shop/build.gradle": "dependencies {\n  implementation 'org.acme:printer:2.1'\n}\n",
};

test.each([
  [
    fence("yaml", "till:", "  ...", "    close-after: 15s # too short"),
    "application.yml:1",
    YAML,
    ["15s", "90s"],
  ],
  [fence("text", "3:    close-after: 15s"), "application.yml:3", YAML, ["15s", "90s"]],
  [fence("yaml", "3:    close-after: 15s"), "application.yml:3", YAML, ["15s", "90s"]],
  [fence("text", `${YAML}:3:    close-after: 15s`), "application.yml:3", YAML, ["15s", "90s"]],
  ["`application.yml` has `close-after: 15s`.", "application.yml:3", YAML, ["15s", "90s"]],
  [
    fence("properties", "till.receipt.width=42"),
    "till.properties:1",
    "shop/src/main/resources/till.properties",
    ["42", "58"],
  ],
  [
    fence("xml", "<artifactId>corner-shop</artifactId>", "<version>3</version>"),
    "pom.xml:2",
    "shop/pom.xml",
    [">3<", ">4<"],
  ],
  [fence("sql", "total_cents INT NOT NULL"), "sales.sql:2", "shop/db/sales.sql", ["INT", "BIGINT"]],
  [
    fence("gradle", "implementation 'org.acme:printer:2.1'"),
    "build.gradle:2",
    "shop/build.gradle",
    ["2.1", "3.0"],
  ],
])("a quoted setting is bound and watched: %j", async (text, place, path, edit) => {
  const shop = pinnedShop(text, "", SETTINGS);
  expect((await quotesOf(shop)).map(({ base }) => placeOf(base))).toEqual([place]);
  expect(rulesOf(await shop.write({ [path]: edit }).document())).toEqual(["code-changed"]);
});

test("a setting is not bound to a line that only begins with it", async () => {
  expect(
    (await quotesOf(pinnedShop(fence("yaml", "drawer:", "  retries: 1"), "", SETTINGS)))[0].base,
  ).toBeNull();
});

test.each([
  ["names its file", "In `application.yml`:", 1],
  ["names no file", "Write this:", 0],
])("without a pin, a setting that %s", async (_, above, count) => {
  const shop = unpinnedShop(above + fence("yaml", "drawer:", "  close-after: 15s"), SETTINGS);
  expect(await quotesOf(shop)).toHaveLength(count);
});

test.each([
  "TILL_MODE=night make drawer-report",
  "mvnd verify -Dshop.profile=nightly",
  "report.sh sales; archive.sh sales",
])("the command `%s` makes no unrelated file be read", async (command) => {
  const shop = unpinnedShop(`\`Till\` is tried with \`${command}\`.`, SETTINGS);
  const blob = shop.git("rev-parse", "HEAD:shop/pom.xml");
  shop.commit({ "shop/pom.xml": [">3<", ">4<"] });
  rmSync(shop.path(`.git/objects/${blob.slice(0, 2)}/${blob.slice(2)}`));
  const document = await shop.document();
  expect([document.status, findingsOf(document)]).toEqual(["fresh", []]);
});

const SALES = "shop/src/main/java/shop/Sales.java";
const QUERY = [
  "select sale from Sale sale",
  "where sale.till = :tillNumber",
  "  and sale.isRefunded = false",
];
const sales = {
  [SALES]: `interface Sales {\n  @Query("""\n${QUERY.map((row) => `      ${row}\n`).join("")}      order by sale.time""")\n  List<Sale> of(int tillNumber);\n}\n`,
};

test.each([
  ["sql", ["= false", "= true"], "changed"],
  ["java", ["= false", "= true"], "changed"],
  ["sql", ["        and", "        and sale.isOpen\n        and"], "changed"],
  ["sql", ["sale.time", "sale.total"], "fresh"],
  ["sql", [/^/, "// Of one day.\n"], "moved"],
])("lines of a text block in a %s fence, after the edit %j, are %s", async (language, edit, status) => {
  const shop = pinnedShop(fence(language, ...QUERY, "..."), "", sales);
  expect(await quotesOf(shop.write({ [SALES]: edit }))).toMatchObject([
    { status, base: { line: 3, endLine: 5 } },
  ]);
});

test("lines of a text block are an example without a pin", async () => {
  const [quote] = await quotesOf(unpinnedShop(fence("java", ...QUERY), sales));
  expect(quote.status).toBe("unresolved");
});
