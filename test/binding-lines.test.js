import { expect, test } from "vitest";
import { fence, placeOf, rulesOf } from "./support/project.js";
import { KIOSK, NEW_OPERAND, pinnedShop, SHIFT, SHOP, TILL, unpinnedShop } from "./support/shop.js";

const linesOf = async (shop) =>
  (await shop.document({ paths: ["doc.md"] })).citations.filter(({ kind }) => kind === "line");

test.each([
  ["`Till.refund()` (`Till.java:15`) refuses.", "wrong"],
  ["It is `Till.refund()` at Till.java:15.", "wrong"],
  ["| `refund()` | gives back | Till.java:15 |", "wrong"],
  ["`Till.java:15` refuses, but `Till.refund()` does not.", "changed"],
  ["`Till.refund()` skips the test at `Till.java:15`.", "changed"],
])("a name that is elsewhere: %s", async (text, status) => {
  const [line] = await linesOf(unpinnedShop(text).write(NEW_OPERAND));
  expect(line.status).toBe(status);
});

const EXCERPT = fence("text", "20:    drawer.open(cashier);");

test.each([
  ["its sentence names the file", "Line 20 of `Till.java` opens.", "Line 22 of"],
  ["its heading names the file", "## Till.java\n\nIt opens on line 20.", "line 22"],
  ["it labels a list item", "In `Till.java`:\n\n- Line 20: opens.", "Line 22"],
  ["a name beside it is on that line", "See `Till.java`. Then `open` is called on line 20.", "line 22"],
  ["an excerpt shows its method", `${EXCERPT}\n21행은 매출을 더한다.`, "23행"],
  ["the file is only named above", "See `Till.java`. The nightly job stops at line 20.", "line 20"],
  ["its sentence names two files", "`Kiosk.java` and `Till.java` both stop after line 20.", "line 20"],
])("fix renumbers a bare number only if it is sure: %s", async (_, text, expected) => {
  const shop = unpinnedShop(text);
  shop.commit(SHIFT);
  await shop.drift(["fix"]);
  expect(shop.read("doc.md")).toContain(expected);
});

test("a number that is a guess is still checked", async () => {
  const shop = unpinnedShop("See `Till.java`. Baskets are refused at line 15.").write(NEW_OPERAND);
  expect(rulesOf(await shop.document())).toEqual(["condition-changed"]);
});

test("fix leaves the first path of a sentence that tells of a move", async () => {
  const moved = "kiosk/src/main/java/stand/Kiosk.java";
  const text = `We will move \`${KIOSK}\` into \`${moved}\`.`;
  const shop = unpinnedShop(text);
  shop.commit({ [KIOSK]: null, [moved]: SHOP[KIOSK] });
  await shop.drift(["fix"]);
  expect(shop.read("doc.md")).toContain(text);
});

const EXAMPLE = fence("java", "var a = 1;", "var b = 2;", "var c = 3;", "var d = 4;", "show(a, b, c, d);");

test.each([
  ["the example above", `\`Till.java\`\n${EXAMPLE}\nLine 5 of the example above prints them.`],
  ["a listing that it follows", `\`Till.java\`\n${EXAMPLE}\nLine 5 prints them.`],
  ["the following snippet", `\`Till.java\` is used so. In the following snippet, line 5 prints.\n${EXAMPLE}`],
])("a line of %s is not a line of the file", async (_, text) => {
  expect((await linesOf(unpinnedShop(text))).filter(({ base }) => base)).toEqual([]);
});

test.each([
  ["the file after it", "`Till.java` differs from line 5 of `Kiosk.java`.", "Kiosk.java:5"],
  [
    "the quote below it",
    `\`Till.java\` sells.\n\nLine 5 refuses:\n${fence("java", "if (code.isBlank()) {", '  throw new IllegalArgumentException("scan the receipt first");')}`,
    "Kiosk.java:5",
  ],
  [
    "the heading that holds its section",
    "# Kiosk.java\n\n## Till.java\n\n## Limits\n\nLine 5 refuses.",
    "Kiosk.java:5",
  ],
])("a bare number belongs to %s", async (_, text, place) => {
  expect((await linesOf(unpinnedShop(text))).map(({ base }) => placeOf(base))).toEqual([place]);
});

test.each([
  ["shows that line", `${TILL}:20:    drawer.open(cashier);`, "Till.java:20"],
  ["is of another revision", `${TILL}:20:    takings += total;`, null],
])("a bare number, when the evidence %s", async (_, row, place) => {
  const [line] = await linesOf(
    pinnedShop("20행에서 서랍이 열린다.", "evidence: [grep.txt]\n", { "grep.txt": `${row}\n` }),
  );
  expect(placeOf(line.base)).toBe(place);
});
