import { describe, expect, test } from "vitest";
import { parseDocument } from "../src/documents/document.ts";
import { fence } from "./support/project.js";

const citationsOf = (text, kind) =>
  parseDocument(text).citations.filter((citation) => !kind || citation.kind === kind);

const linesOf = (text) =>
  citationsOf(text, "line").map(
    ({ names, line, endLine }) => `${names[0]?.path ?? ""}:${line}${endLine > line ? `-${endLine}` : ""}`,
  );

describe("line numbers", () => {
  test.each([
    ["82행의 조건", [":82"]],
    ["읽는 곳은 82·154·157행이고", [":82", ":154", ":157"]],
    ["40~45행, 그리고 12번째 줄과 라인 7", [":40-45", ":12", ":7"]],
    ["40행부터 45행까지", [":40-45"]],
    ["on line 82.", [":82"]],
    ["Lines 40–45 and 50", [":40-45", ":50"]],
    ["**Line**: 12", [":12"]],
    ["lines 3 to 9", [":3-9"]],
    ["(L40~L45)", [":40-45"]],
    ["40行目と第 41 行", [":40", ":41"]],
    ["`Till.java:42`", ["Till.java:42"]],
    ["`Till.java`:42", ["Till.java:42"]],
    ["Till.java:12,40-45 and later `:88`", ["Till.java:12", "Till.java:40-45", ":88"]],
    ["Till.java:12, 3 callers", ["Till.java:12"]],
    ["Till.java:12:7", ["Till.java:12"]],
    ["위치:shop/.../Till.java:42에서", ["shop/.../Till.java:42"]],
    ["src\\shop\\Till.java:42", ["src/shop/Till.java:42"]],
    ["(CashTill:42)", ["CashTill.java:42"]],
    ["[Till.java:9-24](../a%20b/Till.java#L9-L24)", ["../a b/Till.java:9-24"]],
    ["[here](file://shop/Till.java#L9)", ["shop/Till.java:9"]],
    ["[here](https://github.com/acme/shop/blob/abc1234/src/Till.java#L9C2-L11C5)", ["src/Till.java:9-11"]],
    [fence("java", "// Till.java:42", "int port = map.get(line 7);"), ["Till.java:42"]],
    ["| a | `Till.java:3` |\n|---|---|", ["Till.java:3"]],
    ["---\nnote: 82행을 본다\n---\n", [":82"]],
    [':::evidence key="k" caption="검사는 82행 — 73줄"\n:::', [":82"]],
  ])("%s", (text, expected) => expect(linesOf(text)).toEqual(expected));

  test.each([
    "출력은 73줄이다",
    "총 300행, 약 40행짜리",
    "1,000행을 넣는다",
    "クラスが612行と大きい",
    "it has 120 lines",
    "**Lines**: 301",
    "L1 and L2 caches, an L4/L7 balancer",
    "EVIDENCE-L109",
    "line 85% covered",
    "`Page.tsx:23-25` and [a](b.vue#L3)",
    "at shop.Till.ringUp(Till.java:15)",
    "Till.java:55: error: incompatible types",
    "http://localhost:8080/a",
    "<!-- Till.java:3 -->",
    "<!-- drift-ignore -->\nTill.java:3",
  ])("none in: %s", (text) => expect(linesOf(text)).toEqual([]));

  test("drift-ignore covers one block", () => {
    expect(linesOf("<!-- drift-ignore -->\n\n- A.java:1\n- A.java:2\n\nB.java:3")).toEqual(["B.java:3"]);
  });
});

describe("names", () => {
  test.each([
    ["Till", { types: ["Till"] }],
    ["@Audited", { types: ["Audited"] }],
    ["Till<T>", { types: ["Till"] }],
    ["shop/Till.java", { types: ["Till"] }],
    ["com.shop.Till.Drawer", { packageName: "com.shop", types: ["Till", "Drawer"] }],
    ["Till.open()", { types: ["Till"], member: "open", parameters: [] }],
    ["Till#open(List<Item>, int)", { types: ["Till"], member: "open", parameters: ["List", "int"] }],
    ["Till::open", { types: ["Till"], member: "open" }],
    ["Till.LIMIT", { types: ["Till"], member: "LIMIT" }],
    ["cashTill.open()", { types: ["CashTill"], member: "open" }],
    ["COMPLETED_REPLAY", { types: [], member: "COMPLETED_REPLAY" }],
  ])("%s", (code, symbol) =>
    expect(citationsOf(`See \`${code}\`.`)).toMatchObject([{ kind: "symbol", symbol }]),
  );

  test.each(["null", "./gradlew test", "application.yml", "*Test.java", "a-b", "42", "c7d1d946e"])(
    "none in: %s",
    (code) => expect(citationsOf(`See \`${code}\`.`)).toEqual([]),
  );
});

describe("quotes", () => {
  const formsOf = (text) =>
    citationsOf(text, "quote").map(({ form, number }) => `${form}${number?.value ?? ""}`);

  test.each([
    [fence("java", "if (open) {"), ["block"]],
    [fence("Java title=x", "if (open) {"), ["block"]],
    [fence("", "till.open();"), ["block"]],
    [fence("text", " 9:  open();", "10:", "11:  close();"), ["numbered9", "numbered11"]],
    [fence("console", "src/Till.java:82:  open();"), ["numbered82"]],
    [fence("java", "    12\topen();"), ["numbered12"]],
    ["> ```java\n> open();\n> ```", ["block"]],
    ["It tests `size() > LIMIT` first.", ["inline"]],
    [fence("text", "outcome=REPLAYED", "  refused; ..."), []],
    [fence("text", "1: wash", "2: rinse"), []],
    [fence("text", "12:30:45 INFO started()"), []],
    [fence("kotlin", "open();"), []],
    [fence("", "100: {", "  rate: 3,", "}"), ["block"]],
  ])("%s", (text, expected) => expect(formsOf(text)).toEqual(expected));
});

test.each([
  ["CashTill (formerly CashRegister) counts.", ["CashTill"]],
  ["CashRegister was renamed to CashTill.", ["CashTill"]],
  ["CashTill (formerly CashRegister).\n\nOpen the CashRegister.", ["CashTill", "CashRegister"]],
])("a name in passing is not cited where it is called old: %j", (text, names) => {
  expect(citationsOf(text, "symbol").map(({ symbol }) => symbol.types[0])).toEqual(names);
});

test.each(["sourceRevision: abc1234", "drift: true"])(
  "with `%s`, a name that is called old is cited",
  (key) => {
    const text = `---\n${key}\n---\nIt uses the legacy CashRegister.`;
    expect(citationsOf(text, "symbol")).toMatchObject([{ symbol: { types: ["CashRegister"] } }]);
  },
);

test.each([
  ["프로덕션 참조 0", undefined],
  ["CashTill 코드베이스 검색 — 14줄", ["CashTill"]],
  ["`Till` has no callers.", ["Till"]],
  ["CashTill 은 닫힌다 · 프로덕션 참조 0", undefined],
])("a claim in: %s", (text, types) => {
  expect(citationsOf(text, "claim").map(({ symbol }) => symbol?.types)).toEqual([types]);
});

describe("positions", () => {
  test.each([
    ["plain", (text) => text, 4],
    ["CRLF with a BOM", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`, 4],
    ["decomposed Hangul", (text) => text.normalize("NFD"), 6],
  ])("are those of the file: %s", (_, spell, column) => {
    const { text, citations } = parseDocument(spell("# 제목\n\n보라 82행\n"));
    expect(citations.map(({ start }) => text.positionOf(start))).toEqual([{ line: 3, column }]);
  });
});

describe("front matter", () => {
  test.each([
    ["sourceRevision: 0123456", "0123456"],
    ["sourceRevision: 12e4567 # note", "12e4567"],
    ['source_revision: "abc1234"', "abc1234"],
    ["kind: CASE\nSourceRevision: v1.2", "v1.2"],
  ])("%s", (yaml, pin) => {
    const { text, frontMatter } = parseDocument(`\n--- \n${yaml}\n---\n`);
    expect([frontMatter.pin.value, text.slice(frontMatter.pin)]).toEqual([pin, pin]);
  });

  test("loose YAML that is not for drift is passed over", () => {
    expect(citationsOf("---\ndescription: Use when: it rains\n---\n`Till`")).toHaveLength(1);
  });

  test("a rule at the top is no front matter", () => {
    expect(parseDocument("---\n\nSome `Till` text\n").frontMatter).toBeUndefined();
  });
});
