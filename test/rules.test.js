import { describe, expect, test } from "vitest";
import { fence, findingsOf, rulesOf } from "./support/project.js";
import {
  DRAWER,
  KIOSK,
  LIMITS,
  NEW_OPERAND,
  pinnedShop,
  SHIFT,
  SHOP,
  TILL,
  unpinnedShop,
} from "./support/shop.js";

const till = (from, to) => ({ [TILL]: [from, to] });
const JAVADOC = fence(
  "java",
  "/**",
  " * Rings up a sale. An empty basket is refused,",
  " * and so is one that is too large.",
  " */",
);
const GAPPED = fence("java", "cashier.requireSignedIn(); // first", "...", "takings += total;");
const OPENS = fence("text", "20:    drawer.open(cashier);", "28:      drawer.open(cashier);");
const MEMBERS = fence("text", "4:  void open(Cashier cashier);", "6:  boolean isJammed();");
const EARLY_EXIT = till(
  "    drawer.open(cashier);\n    takings",
  "    if (total == 0) return 0;\n    drawer.open(cashier);\n    takings",
);
const USER = { "app/src/main/java/App.java": "import shop.Till;\nclass App { Till till; }\n" };

describe("a change is an error of one rule, with its message and its commit", () => {
  test.each([
    ["Till.java:15", NEW_OPERAND, "condition-changed", "condition gained `cashier == null`"],
    [
      "Till.java:15",
      till("size() >", "size() <="),
      "condition-changed",
      "flipped `basket.size() > Limits.MAX_ITEMS` to `basket.size() <= Limits.MAX_ITEMS`",
    ],
    [
      "Till.java:16",
      till("|| basket", "&& basket"),
      "condition-changed",
      "joins its operands in another way",
    ],
    ["Till.java:27", till("while (drawer", "while (!drawer"), "condition-changed", "flipped"],
    [
      "Till.java:34",
      till(" && !drawer.isJammed()", ""),
      "condition-changed",
      "condition lost `!drawer.isJammed()`",
    ],
    [
      "`Till.ringUp()` takes a `null` `cashier`, with no `isAbsent` test.",
      till("if (basket.isEmpty()", "if (cashier.isAbsent() || basket.isEmpty()"),
      "condition-changed",
      "in `Till.ringUp()`, a condition gained",
    ],
    [JAVADOC, till("is refused", "is ignored"), "javadoc-changed", "reworded"],
    [JAVADOC, till(/ {2}\/\*\*[\s\S]*?\*\/\n/, ""), "javadoc-changed", "deleted"],
    ["Till.java:11", till("too large", "too heavy"), "javadoc-changed", "reworded"],
    [
      "Till.java:13",
      till("Cashier cashier) {", "Cashier cashier) throws Jam {"),
      "signature-changed",
      "gained `throws Jam`",
    ],
    [
      "`Till.refund()` is not `@Audited`.",
      till("  public void refund", "  @Audited\n  public void refund"),
      "signature-changed",
      "gained `@Audited`",
    ],
    ["Till.java:17", till("sold here", "sold  here"), "code-changed", "in place of"],
    ["Till.java:19", till(".sum();", ".sum() * 2;"), "code-changed", "gained `* 2`"],
    ["Till.java:26", till("a supervisor", "a manager"), "code-changed", "comment was reworded"],
    [
      "Till.java:19-22",
      till("    takings += total;\n", "    takings += total;\n    log(total);\n"),
      "code-changed",
      "gained `log(total);`",
    ],
    ["`Limits.MAX_ITEMS`", { [LIMITS]: ["50", "60"] }, "code-changed", "has `60` in place of `50`"],
    ["Till.java:14", till("cashier.require", "// cashier.require"), "code-removed", "gone"],
    ["Till.java:20", till("    drawer.open(cashier);\n    takings", "    takings"), "code-removed", "gone"],
    [
      "`Till.isBusy()`",
      till(/ {2}boolean isBusy[\s\S]*?}\n/, (text) => `/*\n${text}*/\n`),
      "code-removed",
      "`Till.isBusy()` is gone",
    ],
    ["`Kiosk`", { [KIOSK]: null }, "code-removed", "`Kiosk` is gone"],
    ["`Till.refund()`", till("void refund", "void payBack"), "symbol-renamed", "is now `Till.payBack`"],
    ["Till.java:21 adds any `total`.", EARLY_EXIT, "guard-changed", "now depends on an exit on `total == 0`"],
    [
      "Till.java:21 adds any `total`.",
      till("takings += total;", "if (total > 0) { takings += total; }"),
      "guard-changed",
      "now depends on `total > 0`",
    ],
    [
      `${JAVADOC}It gives no \`discount\`.`,
      till("return total;", "return discount(total);"),
      "subject-changed",
      "which the cited javadoc describes",
    ],
    ["Till.java:15", { [LIMITS]: ["50", "60"] }, "subject-changed", "the value of `Limits.MAX_ITEMS`"],
    [
      "Till.java:20,21",
      till(/(.*open\(cashier\);\n)(.*takings \+=.*\n)/, "$2$1"),
      "order-changed",
      "now comes before",
    ],
    [
      OPENS,
      till("    return total;", "    drawer.open(null);\n    return total;"),
      "listing-changed",
      "all 2 uses of `open()`",
    ],
    [MEMBERS, { [DRAWER]: [/}\n$/, "  void lock();\n}\n"] }, "listing-changed", "gained `Drawer.lock()`"],
    ["`Till` has no callers.", USER, "references-changed", "now used by `App.java`"],
  ])("%s: %j", async (text, change, rule, message) => {
    const shop = pinnedShop(text);
    shop.commit(SHIFT);
    const commit = shop.commit(change);
    shop.commit({ [TILL]: ["List;\n", "List;\nimport java.util.Map;\n"] });
    const document = await shop.document();
    expect(rulesOf(document)).toEqual([rule]);
    expect(findingsOf(document).find((finding) => finding.rule === rule)).toMatchObject({
      message: expect.stringContaining(message),
      commit,
    });
    expect(document.status).toBe("drifted");
  });
});

describe("a change that leaves the text true is no error", () => {
  test.each([
    ["a new comment", "Till.java:14-21", till("SignedIn();", "SignedIn(); // why")],
    ["javadoc wrapped anew", JAVADOC, till("refused,\n   * and so", "<b>Refused</b> and\n   * so")],
    ["an edit in a gap", GAPPED, till(".sum()", ".count()")],
    ["an exit in a gap", GAPPED, EARLY_EXIT],
    ["an exit after the line", "Till.java:19", EARLY_EXIT],
    [
      "an exit in a lambda",
      "Till.java:21",
      till("Item::priceInCents", "item -> { if (item.free()) return 0; return 1; }"),
    ],
    ["an edit in another method", "Till.java:34", till("takings += total;", "takings += total + 0;")],
    ["a namesake in another class", "`Till` has `refund()`.", { [KIOSK]: ["isBlank", "isEmpty"] }],
    ["a change inside a named type", "`Till`", NEW_OPERAND],
    ["a new overload", "`Till.refund()`", till("  boolean isBusy", "  void refund() {}\n  boolean isBusy")],
    [
      "a use in a test",
      "`Till` has no callers.",
      { "app/src/test/java/TillTest.java": "class TillTest { Till till; }\n" },
    ],
    [
      "a user that is renamed",
      "`Limits` has no callers.",
      { [TILL]: null, "shop/src/main/java/shop/Register.java": SHOP[TILL].replace("Till", "Register") },
    ],
    ["a use in a comment", "`Till` has no callers.", { "App.java": "// like Till\nclass App {}\n" }],
    [
      "a list that was never complete",
      fence("text", "14:    cashier.requireSignedIn();", "20:    drawer.open(cashier);"),
      till("    takings -=", "    drawer.open(null);\n    takings -="),
    ],
  ])("%s", async (_, text, change) => {
    const shop = pinnedShop(text);
    shop.commit(change);
    const document = await shop.document();
    expect(rulesOf(document)).toEqual([]);
    expect(document.citations.filter(({ base }) => !base)).toEqual([]);
  });
});

test("a moved line is a warning that gives its new number", async () => {
  const shop = pinnedShop("Till.java:15-18");
  shop.commit(SHIFT);
  expect(await shop.document()).toMatchObject({
    status: "moved",
    citations: [
      {
        status: "moved",
        head: { line: 17, endLine: 20 },
        findings: [{ rule: "line-moved", severity: "warning", message: "lines 15-18 are now 17-20" }],
      },
    ],
  });
});

test.each([
  ["Till.java:14", till(".sum()", ".count()"), ["member-changed"]],
  ["Till.java:15", NEW_OPERAND, ["stale-javadoc"]],
  ["`Kiosk`", { [KIOSK]: null, "kiosk/Kiosk.kt": "class Kiosk\n" }, ["member-changed"]],
])("notices: %s", async (text, change, rules) => {
  const shop = pinnedShop(text);
  shop.commit(change);
  expect(rulesOf(await shop.document(), "notice")).toEqual(rules);
});

test.each([
  [
    fence("text", "14:    cashier.requireSignedIn();", "18:    takings += total;"),
    "this text is on line 21 of Till.java, not on line 18",
  ],
  ["Till.java:90", "Till.java has only 36 lines"],
])("wrong at its baseline: %s", async (text, message) => {
  expect(findingsOf(await pinnedShop(text).document())).toMatchObject([
    { rule: "wrong-at-baseline", severity: "error", message },
  ]);
});

test.each([
  ["Till.refund", till("takings -=", "takings +="), ["subject-changed"]],
  ["Till.refund", NEW_OPERAND, []],
  ["kiosk", { [KIOSK]: ["isBlank", "isEmpty"] }, ["subject-changed"]],
  ["Limits.java", { [LIMITS]: ["final class", "// note\nfinal class"] }, []],
])("watch: %s after %j", async (entry, change, rules) => {
  const shop = pinnedShop("Text.", `watch: [${entry}]\n`);
  const commit = shop.commit(change);
  const document = await shop.document();
  expect(findingsOf(document)).toMatchObject(rules.map((rule) => ({ rule, commit })));
  expect(document.citations[0].base).not.toBeNull();
});

test("an inline quote may cite a line of another text file", async () => {
  const shop = pinnedShop("It ends with `OPEN -> CLOSED : the shift ends`.", "", {
    "design/states.txt": "a\nOPEN -> CLOSED : the shift ends\nb\n",
  });
  shop.commit({ "design/states.txt": ["the shift ends", "a supervisor locks it"] });
  expect(rulesOf(await shop.document({ paths: ["doc.md"] }))).toEqual(["code-changed"]);
});

test("links to evidence that lead nowhere are warnings", async () => {
  const more =
    "evidence: [here.txt, gone.txt, ../outside.txt]\nsource: [see notes/a.md#L3]\nassets: [{key: a, file: here.txt}]\nwatch: [Nothing]\n";
  const document = await pinnedShop(':::evidence key="a"\n:::\n\n:::evidence key="b"\n:::', more, {
    "here.txt": "",
  }).document();
  expect(findingsOf(document).map(({ message }) => message)).toEqual([
    "`gone.txt` does not exist",
    "`../outside.txt` leads outside the repository",
    "`notes/a.md` is in no folder above the document",
    "no entry of assets has the key `b`",
    expect.stringContaining("nothing was checked"),
    expect.stringContaining("`Nothing` cannot be watched"),
  ]);
  expect(rulesOf(document, "warning")).toEqual(["missing-evidence", "nothing-checked"]);
});

describe("severity follows how much the text claims", () => {
  test.each([
    ["a named method, unpinned", "`Till.ringUp()`", {}, "notice"],
    ["a cited line, unpinned", "Till.java:15", {}, "error"],
    ["a record", "---\ndrift: record\n---\nTill.java:15", {}, "notice"],
    ["a record by glob", "Till.java:15", { "drift.config.yml": "records: ['*.md']" }, "notice"],
    [
      "a configured severity",
      "Till.java:15",
      { "drift.config.yml": "severities: {condition-changed: Warning}" },
      "warning",
    ],
  ])("%s", async (_, text, files, severity) => {
    const shop = unpinnedShop(text, files);
    shop.commit(NEW_OPERAND);
    const [citation] = (await shop.document()).citations;
    expect(citation.status).toBe("changed");
    expect(citation.findings.find(({ rule }) => rule === "condition-changed").severity).toBe(severity);
  });

  test.each([
    ["a guide", unpinnedShop, "member-changed"],
    ["a pinned document", pinnedShop, "condition-changed"],
  ])("the edit to a long method that %s names", async (_, make, rule) => {
    const steps = "    takings += basket.size();\n".repeat(60);
    const files = { [TILL]: SHOP[TILL].replace("    if (basket.isEmpty()", `${steps}$&`) };
    const shop = make === pinnedShop ? make("`Till.ringUp()`", "", files) : make("`Till.ringUp()`", files);
    shop.commit(NEW_OPERAND);
    expect(findingsOf(await shop.document())[0].rule).toBe(rule);
  });

  test.each([
    ["", "notice"],
    ["From TillTest:", "error"],
  ])("a quote from a test, under %j", async (intro, severity) => {
    const example =
      "Receipt receipt = Till.builder().withDrawer(standardDrawer).build().ringUp(sampleBasket);";
    const test = "src/test/java/examples/TillTest.java";
    const shop = unpinnedShop(intro + fence("java", example), {
      [test]: `class TillTest { void sells() {\n${example}\n} }\n`,
    });
    shop.commit({ [test]: ["sampleBasket", "basket()"] });
    expect(findingsOf(await shop.document())).toMatchObject([{ rule: "code-changed", severity }]);
  });

  test("a bare name that now comes from a library is only a notice", async () => {
    const shop = unpinnedShop("`Drawer`");
    shop.commit({ [DRAWER]: null, ...till("import java", "import vendor.Drawer;\nimport java") });
    expect(findingsOf(await shop.document())).toMatchObject([{ rule: "code-removed", severity: "notice" }]);
  });
});

describe("a rule of the user's own", () => {
  const config = (query) => ({
    "drift.config.yml": "rules:\n  audit-changed: audit.yml\n",
    "audit.yml": `message: Auditing changed.\nquery: |\n  ${query}\n`,
  });

  test("applies when its captures differ", async () => {
    const shop = pinnedShop(
      "Till.java:30",
      "",
      config('((marker_annotation name: (identifier) @_name) @watched (#eq? @_name "Audited"))'),
    );
    shop.commit(till("  public void refund", "  @Other\n  public void refund"));
    expect(rulesOf(await shop.document())).toEqual([]);
    const commit = shop.commit(till("@Other", "@Other @Audited"));
    expect(findingsOf(await shop.document())[0]).toMatchObject({
      rule: "audit-changed",
      message: "Auditing changed: the code gained `@Audited`",
      commit,
    });
  });

  test("a bad query is refused with its position", async () => {
    const shop = pinnedShop("Till.java:30", "", config("(modifiers\n    (anotation) @a)"));
    await expect(shop.check()).rejects.toThrow(
      "the rule audit-changed: unknown node type at line 2, column 4 of the query",
    );
  });
});

test("a type that is both named and searched for is followed for each", async () => {
  const shop = pinnedShop("`Till` sells.\n\nThere are no callers.");
  shop.commit(SHIFT);
  const { citations } = await shop.document();
  expect(citations.map(({ kind, status }) => `${kind} ${status}`)).toEqual(["symbol fresh", "claim fresh"]);
});

test.each([
  ["`Order.build()`", "fresh"],
  ["`Order.check()`", "unresolved"],
  ["`Order.toString()`", "unresolved"],
])("a method of one nested type may be named by the outer: %s is %s", async (text, status) => {
  const order =
    "class Order {\n  class Builder { void build() {} void check() {} String toString() {} }\n  class Line { void check() {} }\n}\n";
  const { citations } = await pinnedShop(text, "", { "Order.java": order }).document();
  expect(citations[0].status).toBe(status);
});
