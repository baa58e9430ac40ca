import { describe, expect, test } from "vitest";
import { Source } from "../src/java/source.ts";
import { nodeAt } from "../src/java/statements.ts";
import { streakOf, turningPoint } from "../src/track/bisect.ts";
import { findInOtherFile, findInVersion, isSure } from "../src/track/counterpart.ts";
import { isSureRename } from "../src/track/renames.ts";
import { bagOfWords, likeness } from "../src/track/similarity.ts";

// In each case, » stands before a node of the old code, and before what it has become. If the new code has none, it is gone.

function marked(code) {
  const text = /^(class|enum|interface|record|package) /.test(code) ? code : `class Till { ${code} }`;
  const source = new Source(text.replace("»", ""));
  const node = text.includes("»") ? nodeAt(source, source.tokenFrom(text.indexOf("»"))) : undefined;
  return { file: { path: "Till.java", blob: text, source }, node };
}

const shown = (node) => node && `${node.start}: ${node.source.render(node)}`;

function follow(before, after, find = findInVersion) {
  const [from, to] = [marked(before), marked(after)];
  const counterpart = find([from.node], to.file);
  expect(shown(counterpart?.nodes.get(from.node))).toBe(shown(to.node));
  return counterpart;
}

const method = (statements) => `void sell() { ${statements} }`;
const TALLY =
  "for (Item item : basket) { total += item.price() * item.count(); } ledger.record(total, cashier);";

describe("members", () => {
  test.each([
    [
      "by name, whatever the body",
      "»int a() { return 1; } int b() { return 2; }",
      "int b() { return 1; } »int a() { return 2; }",
    ],
    [
      "an overload by its parameter types",
      "»void a(int x) { p(); } void a(long y) { q(); }",
      "void a(long x) { p(); } »void a(int y) { q(); }",
    ],
    [
      "an overload by its parameter names",
      `»void a(List rows) { a(rows, 0); } void a(List rows, int n) { ${TALLY} }`,
      `»void a(Set rows) { ${TALLY} }`,
    ],
    [
      "an overload by its body",
      `»void a(int x) { ${TALLY} } void a(long y) { q(); }`,
      `void a(byte v) { q(); } »void a(char w) { ${TALLY} }`,
    ],
    [
      "an overload by a little of its body",
      "»void a(int x) { p(b, c, d, e, f, g, h, i); } void a(long y) { q(j, k, l, m, n, o, r, s); }",
      "void a(byte v) { q(j, t, u, aa, ab, ac, ad, ae); } »void a(char w) { p(b, af, ag, ah, ai, aj, ak, al); }",
    ],
    [
      "no overload that is unlike it",
      `»void a(int x) { ${TALLY} } void a(long y) { ${TALLY} }`,
      "static <T> List<T> a(Map<T, Key> index, Key key) { return index.get(key); } Row a(Day day) { return rows.last(day); }",
    ],
    ["a new name, by the body", `»void sum() { ${TALLY} } int x;`, `int x; »void add() { ${TALLY} }`],
    [
      "neither of two equal rivals",
      "int x; »int a() { return b + c * d; } int y;",
      "int e() { return b + c * d; } int z; int y; int x; int w; int f() { return b + c * d; }",
    ],
    [
      "of two equal rivals, the one in its place",
      "int x; »int a() { return b + c * d; } int y;",
      "int e() { return b + c * d; } int z; int x; »int f() { return b + c * d; } int y;",
    ],
    [
      "of two equal rivals, the one in its own type",
      "class Till { int x; »int a() { return b + c * d; } int y; class In {} }",
      "class Till { int y; class In { int e() { return b + c * d; } } »int f() { return b + c * d; } int z; int x; }",
    ],
    [
      "a method without a body, by its place",
      "interface Till { void x(); »void open(); void y(); }",
      "interface Till { void x(); »void start(); void y(); }",
    ],
    [
      "no method without a body elsewhere",
      "interface Till { void x(); »void open(); void y(); }",
      "interface Till { void x(); void y(); void start(); }",
    ],
    [
      "a method that took its place with most of its body",
      `int x; »void sum() { ${TALLY} } int y;`,
      `int x; »long add() { ${TALLY} audit.note(total, clock.now(), shift, day, site, user, role); return total; } int z; int y;`,
    ],
    [
      "a file's first type under any name",
      "class »Till { void a() {} }",
      "class »Register implements Runnable { int x = compute(1, 2, 3); public void run() { loop(x); } }",
    ],
    ["a field that became a component", "class Till { »int total; }", "record Till(»int total) {}"],
    ["the package line", "package »shop; class Till {}", "package »shop.core; class Till {}"],
    [
      "no constant that only took its place",
      "enum Pay { CASH, »CHEQUE, CARD }",
      "enum Pay { CASH, CRYPTO, CARD }",
    ],
    [
      "no constant that took its place and number",
      "enum Pay { CASH(1), »CHEQUE(2), CARD(3) }",
      "enum Pay { CASH(1), CRYPTO(2), CARD(3) }",
    ],
    [
      "no constant that shares a word with it",
      "enum Pay { CASH, »GIFT_CARD }",
      "enum Pay { CASH, CREDIT_CARD }",
    ],
    ["no field that only took its place", "int x; »int count = 0; int y;", "int x; int retries = 0; int y;"],
    ["a respelled constant", "enum Sale { OPEN, »CANCELED }", "enum Sale { OPEN, »CANCELLED }"],
    ["no short name with one more letter", "enum Way { FTP, »HTTP }", "enum Way { FTP, HTTPS }"],
    ["a field with a longer name", "int x; »int limit;", "int x; »int cashLimit;"],
    ["a field by its number", "»static final int LIMIT = 250;", "»static final int CAP = 250;"],
    [
      "a constant by its text",
      'enum Pay { CASH("c"), »CHEQUE("paper") }',
      'enum Pay { CASH("c"), »CHECK("paper") }',
    ],
    [
      "a field by its long value",
      "»Rule strict = Rule.of(cashLimit, dailyLimit).or(openDrawer).unless(nightShift);",
      "»Rule guard = Rule.of(cashLimit, dailyLimit).or(openDrawer).unless(nightShift, x);",
    ],
  ])("%s", (_, before, after) => follow(before, after));
});

describe("statements", () => {
  const LOCK = "drawer.lock(cashier, shift);";
  test.each([
    [
      "an unchanged one, before an edited copy in its place",
      `open(); »${LOCK} close();`,
      `open(); drawer.lock(cashier); close(); »${LOCK}`,
    ],
    [
      "a short one, with the block that moved",
      `if (a > limit) { warn(); »return; } ${TALLY} if (b) { return; }`,
      `${TALLY} if (b) { return; } if (a > limit) { warn(); »return; }`,
    ],
    ["no short one by itself", `»return; ${TALLY}`, `${TALLY} if (jammed) { return; }`],
    ["an edited one, in order", `a(); »${LOCK} b();`, "c(); d(); »drawer.lock(manager, day); e();"],
    ["an edited one, out of order", `»${LOCK} ${TALLY}`, `${TALLY} »drawer.lock(cashier, shift, key);`],
    [
      "out of order, neither of two rivals",
      `»${LOCK} ${TALLY}`,
      `${TALLY} drawer.lock(cashier, shift, key); drawer.lock(cashier, shift, pin);`,
    ],
    [
      "a rewritten one, between its neighbours",
      `open(); »${LOCK} close();`,
      "open(); »drawer.seal(key, now); close();",
    ],
    [
      "with one neighbour, no rewritten one",
      `open(); »${LOCK} close();`,
      "open(); drawer.seal(key, now); beep(); close();",
    ],
    [
      "with one neighbour, one that is half alike",
      `open(); »${LOCK} close();`,
      "open(); »drawer.lock(key, now, pin); beep(); close();",
    ],
    ["between its neighbours, none that is unlike", `open(); »${LOCK} close();`, "open(); beep(); close();"],
    [
      "of equal ones, that under the same parent",
      "if (jammed) { beep(); } »stop();",
      "if (jammed) { beep(); stop(); } »stop();",
    ],
    [
      "the equal header, before one in another order",
      "»if (a < b) { x(); }",
      "if (b < a) { y(); } »if (a < b) { z(); }",
    ],
    [
      "no `try` that shares only its keyword",
      `a(); »try { ${TALLY} } finally { x(); }`,
      "b(); c(); try { beep(); } catch (E e) { y(); }",
    ],
    [
      "one in an unchanged block, before an edited copy in its place",
      "open(); if (a > limit) { »stop(); } close();",
      "open(); if (a > max) { stop(); } close(); if (a > limit) { »stop(); }",
    ],
    [
      "a loop of another kind",
      "a(); »for (Item item : basket) { total += item.price(); } b();",
      "c(); »while (basket.has(item)) { total += item.price(); } d();",
    ],
    ["a call that is returned now", `a(); »${LOCK}`, `b(); c(); »return ${LOCK}`],
    [
      "a loop that became a test",
      "a(); »while (drawer.isJammed()) { shake(drawer); }",
      "b(); c(); »if (drawer.isJammed()) { shake(drawer); }",
    ],
    [
      "a rewritten header, by its body",
      `a(); »if (isReady && isOpenNow || wasForcedOnce) { ${LOCK} audit(day); } b();`,
      `c(); d(); »if (shopPolicy.allowsSale(thatUser, userRole, site)) { ${LOCK} audit(day); } e();`,
    ],
    [
      "a rewritten body, by its header",
      `a(); »if (jammed) { ${TALLY} } b();`,
      "c(); d(); »if (jammed) { beep(); } e();",
    ],
    [
      "one that gained a block",
      `a(); »run(drawer, cashier, () -> x);`,
      `b(); c(); »run(drawer, cashier, () -> { ${TALLY} });`,
    ],
  ])("%s", (_, before, after) => follow(method(before), method(after)));

  test("the member stands in where its body does not parse", () => {
    follow(method(`»${LOCK}`), `»${method("? : drawer ? lock :")}`);
  });

  test("an edited one in a body that is too long to align at once", () => {
    const steps = (from) => Array.from({ length: 600 }, (_, i) => `step(${from + i}, a, b);`).join(" ");
    follow(
      method(`${steps(0)} a(); »${LOCK} ${steps(600)}`),
      method(`${steps(0)} b(); c(); »drawer.lock(manager, day); ${steps(600)}`),
    );
  });
});

describe("code that moves to another file", () => {
  const inNewFile = (nodes, file) => findInOtherFile(nodes, undefined, undefined, file);
  const inOldFile = (nodes, file) => findInOtherFile(nodes, undefined, new Source(file.source.text), file);
  test.each([
    ["a long method under a new name", `»void sum() { ${TALLY} }`, `»void add() { ${TALLY} }`],
    [
      "no short method under a new name",
      "»int getTotal() { return a + b; }",
      "int total() { return a + b; }",
    ],
    ["a short method under its name", "»int total() { return a; }", "»int total() { return a; }"],
    ["no short namesake of another type", "»int total() { return a; }", "long total() { return a; }"],
    [
      "a long namesake that was edited",
      `»void sum() { ${TALLY} }`,
      "»void sum(Cart cart) { total = cart.price(item); ledger.record(total); }",
    ],
    [
      "a type by its name",
      `class Till { »class Sum { void a() { ${TALLY} } } }`,
      "class Shop { »record Sum(long cents) { static Sum zero() { return null; } } }",
    ],
    [
      "a method into an anonymous class",
      `»void run() { ${TALLY} }`,
      `Job job() { return new Job() { »void run() { ${TALLY} } }; }`,
    ],
    [
      "no constant that only has its kind of value",
      "»Map<Key, Item> stock = new ConcurrentHashMap<Key, Item>();",
      "Map<Key, Item> orders = new ConcurrentHashMap<Key, Item>();",
    ],
    [
      "a short statement with those around it",
      `void a() { »total = 0; ${TALLY} ${"x(); ".repeat(90)} }`,
      `void b() { »total = 0; ${TALLY} }`,
    ],
    [
      "no statement that is only half alike",
      `void a() { »drawer.lock(cashier, shift); ${TALLY} ${"x(); ".repeat(90)} }`,
      `void b() { drawer.lock(manager, day); ${TALLY} }`,
    ],
    [
      "of two equal statements, that with more around it",
      `void a() { »drawer.lock(cashier); audit(day, user, role); ${TALLY} ${"x(); ".repeat(90)} }`,
      `void b() { drawer.lock(cashier); audit(day, user, role); } void c() { »drawer.lock(cashier); audit(day, user, role); ${TALLY} }`,
    ],
    [
      "neither of two equal copies under new names",
      `»void sum() { ${TALLY} }`,
      `void add() { ${TALLY} } void tally() { ${TALLY} }`,
    ],
    ["no short statement alone", `void a() { »total = 0; ${TALLY} }`, "void b() { total = 0; beep(); }"],
  ])("%s", (_, before, after) => follow(before, after, inNewFile));

  test.each([
    ["no method that was there before", `»void sum() { ${TALLY} }`, `void sum() { ${TALLY} }`],
    ["no statement that was there before", `void a() { »${TALLY} }`, `void b() { ${TALLY} }`],
  ])("%s", (_, before, after) => follow(before, after, inOldFile));
});

test.each([
  ["a member with its name", "»int a() { return 1; }", "»int a() { return 2; }", true],
  ["a long body under a new name", `»void sum() { ${TALLY} }`, `»void add() { ${TALLY} }`, true],
  [
    "an edited body under a new name",
    `»void sum() { ${TALLY} }`,
    `»void add() { ${TALLY} audit(day, shift, user); }`,
    false,
  ],
  ["a short body under a new name", "»int a() { return b + c; }", "»int d() { return b + c; }", false],
  ["a new parameter", `»void a(int x) { ${TALLY} }`, `»void a(int x, int y) { ${TALLY} }`, true],
  ["a new parameter and body", `»void a(int x) { ${TALLY} }`, "»void a(int x, int y) { beep(); }", false],
  [
    "a wholly new signature",
    `»void a(int x) { ${TALLY} }`,
    `»List<Row> a(Cart cart, Day day) { ${TALLY} }`,
    false,
  ],
  [
    "a unique statement, a little edited",
    method("»drawer.lock(cashier, shift);"),
    method("»drawer.lock(cashier, shift, key);"),
    true,
  ],
  [
    "a unique statement, much edited",
    method("»drawer.lock(cashier, shift);"),
    method("»drawer.lock(key, day);"),
    false,
  ],
  [
    "a repeated statement in a member that is much the same",
    method(`»stop(); ${TALLY} stop();`),
    method(`»stop(); ${TALLY} x(); stop();`),
    true,
  ],
  [
    "an unchanged statement whose header is repeated",
    method(`»if (x) { lock(key); } if (x) { ${TALLY} }`),
    method("»if (x) { lock(key); } if (x) { y(); }"),
    true,
  ],
  [
    "a repeated statement in a rewritten member",
    method(`»stop(); ${TALLY} stop();`),
    method("»stop(); x(); stop();"),
    false,
  ],
])("is sure without history, or not, of %s", (_, before, after, expected) => {
  expect(isSure(follow(before, after))).toBe(expected);
});

test.each([
  ["enum Pay { »CANCELED }", "enum Pay { »CANCELLED }", true],
  ["enum Pay { »CARD }", "enum Pay { »GIFT_CARD }", false],
  ['enum Pay { »CHEQUE("paper") }', 'enum Pay { »CHECK("paper") }', true],
  ["enum Pay { »CHEQUE; Pay a = of(CHEQUE); }", "enum Pay { »CRYPTO; Pay a = of(CRYPTO); }", false],
  ["»int limit = 250;", "»int cap = 250;", false],
  [
    "»int limit = 250; boolean a() { return sum > limit; }",
    "»int cap = 250; boolean a() { return sum > cap; }",
    true,
  ],
  [`»void sum() { ${TALLY} }`, `»void add() { ${TALLY} }`, true],
  [`»void sum() { ${TALLY} }`, "»void add() { ledger.record(total); }", false],
  ["»Item first() { return null; }", "»Item last() { return null; }", false],
  [`class »Till { Till() { ${TALLY} } }`, `class »Register { Register() { ${TALLY} } }`, true],
  [`class »Till { void a() { ${TALLY} } }`, "class »Register { void a() { ledger.record(total); } }", false],
  ["class »Till {}", "class »Register {}", false],
])("from %s to %s, the new name may be written: %s", (before, after, expected) => {
  expect(isSureRename(marked(before).node, marked(after).node)).toBe(expected);
});

test.each([
  ["parseXMLFile2", "PARSE_xml_file_2", 1],
  ["fileName", "baseName", 0.5],
  ["final this . total ;", "total", 1],
  ["a < b", "a > b", 2 / 3],
])("%s and %s are alike by %f", (a, b, expected) => {
  expect(likeness(bagOfWords(a.split(" ")), bagOfWords(b.split(" ")))).toBe(expected);
});

describe("bisection", () => {
  const upTo = (length) => Array.from({ length }, (_, i) => i);

  test("finds the end of any streak, with few tests", async () => {
    for (const length of [0, 1, 8, 9, 17, 3000]) {
      for (const streak of upTo(length + 1).filter((i) => i < 40 || i % 97 === 0 || i === length)) {
        let tests = 0;
        expect(await streakOf(upTo(length), async (i) => ++tests && i < streak)).toBe(streak);
        expect(tests).toBeLessThan(30);
      }
    }
  });

  test("misses no gap among the first few", async () => {
    for (const gap of upTo(8)) expect(await streakOf(upTo(50), async (i) => i !== gap)).toBe(gap);
  });

  test.each([
    ["tip merge side fix", "fix"],
    ["tip merge", "merge"],
    ["tip merge main", "main"],
    ["tip merge main side fix root", undefined],
  ])("of a test that holds in %s, the turning point is %s", async (holding, expected) => {
    const parents = {
      tip: ["merge"],
      merge: ["main", "side"],
      main: ["root"],
      side: ["fix"],
      fix: ["root"],
      root: [],
    };
    const holds = async (commit) => holding.split(" ").includes(commit);
    expect(await turningPoint("tip", (commit) => parents[commit], holds)).toBe(expected);
  });
});
