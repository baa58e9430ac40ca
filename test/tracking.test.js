import { expect, test } from "vitest";
import { findingsOf, placeOf, replaced, rulesOf } from "./support/project.js";
import { KIOSK, NEW_OPERAND, pinnedShop, SHIFT, SHOP, TILL } from "./support/shop.js";

const REFUND = / {2}public void refund[\s\S]*?\n {2}}\n/;
const [refund] = SHOP[TILL].match(REFUND);
const renamed = SHOP[TILL].replace("Till", "Register");

test.each([
  ["a moved file", "Till.java:19", [{ [TILL]: null, "core/Till.java": SHOP[TILL] }], "moved", "Till.java:19"],
  [
    "a renamed class",
    "Till.java:19",
    [{ [TILL]: null, "core/Register.java": `\n${renamed}` }],
    "moved",
    "Register.java:20",
  ],
  [
    "a method moved to another class",
    "Till.java:30",
    [{ [TILL]: [REFUND, ""], "Refunds.java": `class Refunds {\n${refund}}\n` }],
    "moved",
    "Refunds.java:7",
  ],
  [
    "a copy made first, and the original deleted later",
    "Till.java:25",
    [{ "Refunds.java": `class Refunds {\n${refund}}\n` }, { [TILL]: [REFUND, ""] }],
    "moved",
    "Refunds.java:2",
  ],
  [
    "statements extracted into a method",
    "Till.java:15",
    [
      {
        [TILL]: [
          /( {4}if \(basket[\s\S]*?\n {4}}\n)([\s\S]*)}\n$/,
          "    vet(basket);\n$2  void vet(List<Item> basket) {\n$1  }\n}\n",
        ],
      },
    ],
    "moved",
    "Till.java:34",
  ],
  [
    "an edited header, by its body",
    "Till.java:15",
    [{ [TILL]: [/\(basket.isEmpty[\s\S]*?ITEMS\)/, "(!policy.allows(cashier))"] }],
    "changed",
    "Till.java:15",
  ],
  ["the second of two equal statements", "Till.java:28", [SHIFT], "moved", "Till.java:30"],
  [
    "a method that is rewritten step by step",
    "Till.java:33",
    [
      { [TILL]: ["isBusy", "needsRelief"] },
      { [TILL]: [/return takings.*/, "return queue.length() >= staff.count();"] },
      { [TILL]: ["boolean needsRelief()", "Boolean wantsHelp()"] },
    ],
    "changed",
    "Till.java:33",
  ],
  [
    "a file, and not its stale copy among test resources",
    "Till.java:19",
    [
      {
        [TILL]: null,
        "core/src/main/Till.java": `\n${SHOP[TILL]}`,
        "core/src/test/resources/Till.java": SHOP[TILL],
      },
    ],
    "moved",
    "Till.java:20",
  ],
  [
    "no look-alike that was there before",
    "Till.java:17",
    [{ [TILL]: [/ {4}if \(basket[\s\S]*?\n {4}}\n/, ""], [KIOSK]: ["isBlank", "isEmpty"] }],
    "removed",
    null,
  ],
  [
    "no look-alike that was added long after",
    "`Till.isBusy()`",
    [
      { [TILL]: [/ {2}boolean isBusy[\s\S]*?}\n/, ""] },
      { [TILL]: [/}\n$/, "  boolean isIdle() {\n    return takings < 10 && !drawer.isJammed();\n  }\n}\n"] },
    ],
    "removed",
    null,
  ],
  [
    "no namesake in another class",
    "`Till.refund()`",
    [{ [TILL]: [REFUND, ""], [KIOSK]: ["isBlank", "isEmpty"] }],
    "removed",
    null,
  ],
  [
    "no unrelated file that is added as it goes",
    "`Limits`",
    [
      {
        "shop/src/main/java/shop/Limits.java": null,
        "Colors.java": "final class Colors {\n  static final int RED = 1;\n}\n",
      },
    ],
    "removed",
    null,
  ],
])("follows %s", async (_, text, commits, status, place) => {
  const shop = pinnedShop(text);
  for (const files of commits) shop.commit(files);
  const [citation] = (await shop.document()).citations;
  expect([citation.status, placeOf(citation.head)]).toEqual([status, place]);
});

test("a change that is undone is no change, and one that is made again is caused by the second commit", async () => {
  const shop = pinnedShop("Till.java:15");
  shop.commit(NEW_OPERAND);
  shop.commit({ [TILL]: SHOP[TILL] });
  expect((await shop.document()).status).toBe("fresh");
  const commit = shop.commit(NEW_OPERAND, "Refuse a sale without a cashier");
  const report = await shop.check();
  expect(findingsOf(report.documents[0])[0].commit).toBe(commit);
  expect(report.commits[commit]).toEqual({
    author: "Tester",
    date: expect.stringMatching(/^\d{4}-\d\d-\d\d$/),
    subject: "Refuse a sale without a cashier",
  });
});

test("the cause is found behind a merge and across a move", async () => {
  const shop = pinnedShop("Till.java:15");
  shop.git("checkout", "-b", "topic");
  const commit = shop.commit(NEW_OPERAND);
  shop.git("checkout", "main");
  shop.commit(SHIFT);
  shop.git("merge", "--no-edit", "topic");
  shop.commit({ "core/Till.java": shop.read(TILL), [TILL]: null });
  expect(findingsOf(await shop.document())[0]).toMatchObject({ rule: "condition-changed", commit });
});

test("an uncommitted change has no commit to blame", async () => {
  const shop = pinnedShop("Till.java:15");
  shop.commit({ [TILL]: replaced(SHOP[TILL], ".sum()", ".count()") });
  const document = await shop.write(NEW_OPERAND).document();
  expect(rulesOf(document)).toEqual(["condition-changed"]);
  expect(findingsOf(document)[0].commit).toBeUndefined();
});
