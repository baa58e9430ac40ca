import { expect, test } from "vitest";
import { fence, findingsOf, placeOf, rulesOf } from "./support/project.js";
import { pinnedShop, TILL, unpinnedShop } from "./support/shop.js";

const at = (name) => `shop/src/main/java/shop/${name}.java`;
const java = (name, ...lines) => ({ [at(name)]: `package shop;\n${lines.join("\n")}\n` });
const placesOf = async (shop) =>
  (await shop.document({ paths: ["doc.md"] })).citations.map(({ base }) => placeOf(base));

const CODE = {
  ...java("Sale", "enum Sale {", "  Open,", "  HalfPaid", "}"),
  ...java(
    "SKU",
    "class SKU {",
    "  int x;",
    "  static SKU of(String text) { return null; }",
    "  static class IO {}",
    "}",
  ),
  ...java("영수증", "class 영수증 {", "  void 다시_출력() {}", "}"),
  ...java("ePurse", "class ePurse {", "  void top() {}", "}"),
  ...java("coupon", "class coupon {", "  void redeem() {}", "}"),
  ...java("Script", "void warmUp() {}", "void main() {}"),
  ...java("Shelf", "class Shelf<T> {", "  void restock() {}", "}"),
  ...java("Crate", "class Crate {", "  void discard() {}", "}"),
  ...java("Fridge", "class Fridge extends Shelf<Crate> {}"),
  ...java("Voucher", "@lombok.Data", "class Voucher {", "  private long worth;", "}"),
};

test.each([
  ["Sale.HalfPaid", "Sale.java:4"],
  ["SKU", "SKU.java:2"],
  ["SKU.of()", "SKU.java:4"],
  ["SKU.x", "SKU.java:3"],
  ["SKU.IO", "SKU.java:5"],
  ["영수증", "영수증.java:2"],
  ["영수증.다시_출력()", "영수증.java:3"],
  ["ePurse.top()", "ePurse.java:3"],
  ["coupon.redeem()", "coupon.java:3"],
  ["Script.warmUp()", "Script.java:2"],
  ["Fridge.restock()", "Shelf.java:3"],
  ["Fridge.discard()", null],
  ["@Crate", null],
  ["Voucher.setWorth()", "Voucher.java:4"],
  ["Shelf.java#restock", "Shelf.java:3"],
])("`%s` is bound to %s", async (name, place) => {
  expect(await placesOf(unpinnedShop(`See \`${name}\`.`, CODE))).toEqual([place]);
});

test("a letter or a word that backticks only set off is no citation", async () => {
  expect(await placesOf(unpinnedShop("`Till` takes `n` items, then `완료`."))).toEqual(["Till.java:5"]);
});

test.each([
  ["its field goes", ["  private long worth;\n", ""], ["code-removed"]],
  ["its annotation goes", ["@lombok.Data\n", ""], ["code-removed"]],
  ["it is written out", [/@lombok.Data\n(.*)/, "$1\n  long getWorth() { return worth; }"], []],
  ["another field comes", ["worth;", "worth;\n  private int uses;"], []],
])("a getter that Lombok makes, when %s", async (_, edit, rules) => {
  const shop = unpinnedShop("Ask `Voucher.getWorth()`.", CODE).write({ [at("Voucher")]: edit });
  expect(rulesOf(await shop.document())).toEqual(rules);
});

test("with a pin, a bare name means what the cited file means by it", async () => {
  const files = java("Hatch", "class Hatch {", "  boolean isJammed() { return false; }", "}");
  expect(await placesOf(pinnedShop("`Till` asks `isJammed`, then `isEmpty`.", "", files))).toEqual([
    "Till.java:5",
    "Drawer.java:6",
    null,
  ]);
});

const SAFE = "shop/src/main/java/shop/night/NightSafe.java";
const NIGHT = {
  [SAFE]:
    "package shop.night;\n\npublic class NightSafe {\n  public void sealForCourier() {\n    if (full) seal();\n  }\n}\n",
};

test.each([
  ["a type in prose", "Cash goes to the NightSafe."],
  ["a call in prose", "Then call NightSafe.sealForCourier() once."],
  ["a method without its type", "Then call `sealForCourier()` once."],
  ["a qualified name in a list", "- shop.night.NightSafe"],
  ["a path in prose", `It is in ${SAFE}.`],
  ["a command", fence("sh", "java -cp shop.jar shop.night.NightSafe")],
  ["a bean", fence("xml", '<bean class="shop.night.NightSafe"/>')],
  ["a diagram", fence("mermaid", "graph LR", "  A --> NightSafe")],
  ["a drawing of folders", fence("text", "night", "└── NightSafe.java")],
  ["an import", fence("java", "import shop.night.NightSafe;", "var mine = new NightSafe();")],
])("%s is an error when it has gone, and nothing when it changes", async (_, text) => {
  const shop = unpinnedShop(text, NIGHT).write({ [SAFE]: ["if (full)", "if (full && late)"] });
  expect(findingsOf(await shop.document())).toEqual([]);
  expect(rulesOf(await shop.write({ [SAFE]: null }).document())).toEqual(["code-removed"]);
});

test.each([
  ["a product's name", "It runs on GitHub, with JavaScript."],
  ["a plain word", "The Till is open."],
  [
    "a stack trace",
    fence("text", "Caused by: shop.night.NightSafe", "  at shop.night.NightSafe.seal(NightSafe.java:5)"),
  ],
  ["another package's type", fence("sh", "java org.other.NightSafe")],
])("%s is no citation", async (_, text) => {
  expect(await placesOf(unpinnedShop(`${text}\n\n\`Kiosk\``, NIGHT))).toEqual(["Kiosk.java:3"]);
});

test("a name outside backticks is cited once", async () => {
  expect(await placesOf(unpinnedShop("NightSafe opens. NightSafe closes.", NIGHT))).toEqual([
    "NightSafe.java:3",
  ]);
});

test.each([
  ["a placeholder", "Write `Example.java`.", java("Example", "class Example {}")],
  ["a path in the reader's own package", "Write `src/main/java/org/acme/Till.java`.", {}],
  ["a fixture of the tests", "Take a `Person`.", { "shop/src/test/java/Person.java": "class Person {}\n" }],
])("%s is not bound to the one file that it happens to match", async (_, text, files) => {
  expect(await placesOf(unpinnedShop(text, files))).toEqual([null]);
});

test.each(["backup/Till.java", "shop-old/src/main/java/shop/Till.java", "shop/src/test/resources/Till.java"])(
  "the real file wins over %s",
  async (copy) => {
    const quote = fence(
      "java",
      "cashier.requireSignedIn();",
      "takings += total;",
      "takings -= receipt.totalInCents();",
    );
    const closer =
      "class Till { void a() {\ncashier.requireSignedIn();\ntakings += total;\ntakings -= receipt.totalInCents();\n} }\n";
    const { citations } = await unpinnedShop(
      `\`Till.java\`, at Till.java:3:\n\nIt adds and takes away.\n${quote}`,
      { [copy]: closer },
    ).document();
    expect(citations.at(0).base.path).toBe(TILL);
    expect(citations.at(-1).base.path).toBe(TILL);
  },
);

test("a plural in prose is not the class of that spelling", async () => {
  const files = { ...NIGHT, ...java("NightSafes", "class NightSafes {}") };
  expect(await placesOf(unpinnedShop("All NightSafes are locked.\n\n`Kiosk`", files))).toEqual([
    "Kiosk.java:3",
  ]);
});

test("an annotation is not a class of the same name", async () => {
  expect(await placesOf(unpinnedShop("Mark it `@NightSafe`.", NIGHT))).toEqual([null]);
});

test("a member that is written after its file may be inherited", async () => {
  const vault = (body) => java("Vault", `class Vault { ${body} }`);
  const safe = (body) => java("WallSafe", `class WallSafe extends Vault { ${body} }`);
  const shop = unpinnedShop("See `WallSafe.java#lock`.", { ...vault("void lock() {}"), ...safe("") });
  expect(findingsOf(await shop.write({ ...vault(""), ...safe("void lock() {}") }).document())).toEqual([]);
  expect(rulesOf(await shop.write(safe("")).document())).toEqual(["code-removed"]);
});

test.each([
  ["Set `beepMode` to `LOUD`.", "Beep beepMode = Beep.SOFT;", []],
  ["`beepMode` defaults to `LOUD`.", "Beep beepMode = Beep.SOFT;", ["code-changed"]],
  ["`beepMode` has no effect.", "", []],
])("a property with a setter: %j, when its field becomes %j", async (text, field, rules) => {
  const scanner = (field) =>
    java("HandScanner", "class HandScanner {", field, "void setBeepMode(Beep beep) {}", "}");
  const shop = unpinnedShop(`See \`HandScanner\`.\n\n${text}`, scanner("Beep beepMode = Beep.LOUD;"));
  expect(rulesOf(await shop.write(scanner(field)).document())).toEqual(rules);
});
