import { expect, test } from "vitest";
import { fence, placeOf } from "./support/project.js";
import { KIOSK, pinnedShop, SHOP, TILL } from "./support/shop.js";

const placesOf = async (shop) =>
  (await shop.document({ paths: ["doc.md"] })).citations.map(({ base }) => placeOf(base));

test.each([
  [
    "a quote by its content",
    fence("java", "int total = basket.stream()", "    .mapToInt(Item::priceInCents).sum();"),
    ["Till.java:19"],
  ],
  [
    "a quote with gaps and notes",
    fence("java", "public int ringUp(...) {", "  ... 생략 ...", "  takings += total; ← 여기", "}"),
    ["Till.java:13"],
  ],
  [
    "a piece of javadoc",
    fence("java", " * An empty basket is refused, and so is", " * one that is too large."),
    ["Till.java:10"],
  ],
  [
    "an excerpt, and a bare number by it",
    `20행이 연다.\n${fence("text", "20:    drawer.open(cashier);", "23:  }")}`,
    ["Till.java:20", "Till.java:20", "Till.java:23"],
  ],
  [
    "an excerpt over two files",
    fence("text", "14: cashier.requireSignedIn();", "5: if (code.isBlank()) {"),
    ["Till.java:14", "Kiosk.java:5"],
  ],
  [
    "a bare number by its sentence",
    "`Till.java` is long. Line 5 of `Kiosk.java` refuses.",
    ["Till.java:5", "Kiosk.java:5", "Kiosk.java:3"],
  ],
  ["a bare number by the file above", "## Kiosk.java\n\nLine 5 refuses.", ["Kiosk.java:3", "Kiosk.java:5"]],
  ["a bare colon after a cited line", "Kiosk.java:4, then `:5`.", ["Kiosk.java:4", "Kiosk.java:5"]],
  [
    "a bare name by the nearest type",
    "`Till` has `refund()`.\n\n`Kiosk` has `refund()`.",
    ["Till.java:5", "Till.java:25", "Kiosk.java:3", "Kiosk.java:4"],
  ],
  ["a bare name by its only declaration", "`Till` reads `MAX_ITEMS`.", ["Till.java:5", "Limits.java:4"]],
  ["an inline quote in a cited file", "`Till` tests `takings > 1000`.", ["Till.java:5", "Till.java:34"]],
  ["a range one past the end", "Kiosk.java:3-10", ["Kiosk.java:3"]],
  ["a shortened path", "`shop/.../Till.java:14`", ["Till.java:14"]],
  ["a path on the author's machine", `/home/me/work/${TILL}:14`, ["Till.java:14"]],
  ["no example", fence("java", "Till till = new Till();", "till.ringUp(basket, cashier);"), [null]],
  [
    "no quote that matches in part",
    fence("java", "cashier.requireSignedIn();", "audit.record(cashier);"),
    [null],
  ],
  ["no quote that is too plain", fence("java", "return total;"), [null]],
  ["no library name", "`List`, `Optional.empty()`", [null, null]],
  ["no bare name without a cited type", "`refund()`", [null]],
  [
    "no number of another kind of file",
    "`Till.java` and, in `Page.vue`, line 5. Redis:6379",
    ["Till.java:5"],
  ],
  [
    "no link into another repository",
    "[a](https://github.com/other/lib/blob/0123456789abcdef0123456789abcdef01234567/Till.java#L5)",
    [null],
  ],
])("binds %s", async (_, text, expected) => {
  expect(await placesOf(pinnedShop(text))).toEqual(expected);
});

const TWIN = "outlet/src/main/java/kiosk/Kiosk.java";

test.each([
  ["nothing", "", "", null],
  ["module:", "", "module: outlet\n", TWIN],
  ["a path above it", "In `outlet/.../Kiosk.java`:\n", "", TWIN],
  ["the evidence", "", "evidence: [grep.txt]\n", TWIN],
])("a tie between two files is broken by %s", async (_, above, more, path) => {
  const files = { [TWIN]: SHOP[KIOSK], "grep.txt": `${TWIN}:5:    if (code.isBlank()) {\n` };
  const { citations } = await pinnedShop(
    above + fence("text", "5:    if (code.isBlank()) {"),
    more,
    files,
  ).document();
  expect(citations.at(-1).base?.path ?? null).toBe(path);
});

test("a document in which nothing resolved is unchecked, and says why", async () => {
  expect(await pinnedShop("`Nothing`").document()).toMatchObject({
    status: "unchecked",
    citations: [
      { status: "unresolved", base: null, reason: "the repository declares no `Nothing` at its baseline" },
    ],
  });
});

test("an overload is chosen by its parameters", async () => {
  const files = {
    "Scale.java": "class Scale {\n  void weigh(int grams) {}\n  void weigh(String label) {}\n}\n",
  };
  expect(await placesOf(pinnedShop("`Scale#weigh(String)`", "", files))).toEqual(["Scale.java:3"]);
});
