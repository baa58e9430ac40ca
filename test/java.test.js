import { expect, test } from "vitest";
import { plainWords, proseWords } from "../src/java/comments.ts";
import { parameterTypesOf } from "../src/java/declarations.ts";
import { outlineOf } from "../src/java/outline.ts";
import { Source } from "../src/java/source.ts";

const outline = (text) => outlineOf(new Source(text));
const declarations = (text) =>
  outline(text)
    .nodes.filter(({ name }) => name)
    .map(({ kind, name }) => `${kind} ${name}`);

test.each([
  ["class A { @B(c = 1) public static <T> T d(T e) throws F { return e; } }", ["type A", "method d"]],
  [
    "class A { int b = 1, c; Map<D, E> f = new G<>() { void h() {} }; A() {} static {} }",
    ["type A", "field b", "field c", "field f", "constructor A"],
  ],
  ["enum A { @X B(1) { void c() {} }, D; int e; }", ["type A", "constant B", "constant D", "field e"]],
  ["record A<T>(@N int b, List<T> c) { A {} }", ["type A", "component b", "component c", "constructor A"]],
  ['@interface A { int b() default 1; String[] c() default {"d"}; }', ["type A", "method b", "method c"]],
  [
    'sealed interface A permits B { @C("d") default void e() {} class F {} }',
    ["type A", "method e", "type F"],
  ],
  ["class A { Class<?> b = A.class; void record(Record record) {} }", ["type A", "field b", "method record"]],
  // The grammar rejects these, and no member may be lost to that.
  ["import module java.base; class A { void b(Object @Nullable ... c) {} }", ["type A", "method b"]],
  [
    "class A { A() { b(); super(); } int c(Object d) { switch (d) { case E.F(int g) -> {} } } }",
    ["type A", "constructor A", "method c"],
  ],
])("outlines %s", (text, expected) => {
  expect(declarations(text)).toEqual(expected);
  expect(outline(text).damage).toBeUndefined();
});

test("parameter types are as people write them", () => {
  const [, method] = outline(
    "class A { void b(final java.util.Map<C, D[]> e, @F(1) int[] g, String... h) {} }",
  ).nodes;
  expect(parameterTypesOf(method)).toEqual(["Map", "int[]", "String[]"]);
});

test.each([
  ["a(b,\r\n\tc); // d", "a( b, /* e */ c );", true],
  ["List<List<T> >", "List<List<T>>", true],
  ['"""\n    a\n      b\n    """', '"""\n\ta\n\t  b\n\t"""', true],
  ['"""\n  a\n  b"""', '"""\n  a\n   b"""', false],
  ['"a b"', '"a  b"', false],
  ['"// a"', '"// b"', false],
  ["a + +b", "a++ b", false],
])("%j and %j have the same tokens: %s", (a, b, isSame) => {
  expect(new Source(a).words.join("\0") === new Source(b).words.join("\0")).toBe(isSame);
});

test.each([
  ["/** Opens the <b>till</b>,\n * then {@code null}. */", "/// opens the till then `null`", true],
  ["/** 开始\n * 销售 */", "/** 开始销售 */", true],
  ["/** if a &lt; b */", "/** if a < b */", true],
  ["/** if a < b */", "/** if a <= b */", false],
  ["/** returns -1 */", "/** returns 1 */", false],
  ["/** 서랍을 연다 */", "/** 서랍을 닫는다 */", false],
])("%j and %j have the same words: %s", (a, b, isSame) => {
  expect(plainWords(proseWords(a)).join() === plainWords(proseWords(b)).join()).toBe(isSame);
});
