import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Postings } from "../src/code/postings.ts";
import { factsOf, initializerOf, isConstant, packageOf, supertypesOf } from "../src/java/declarations.ts";
import { decodeSource, encode } from "../src/java/encoding.ts";
import { importsIn } from "../src/java/imports.ts";
import { declarationsNamed, outlineOf, topLevelType } from "../src/java/outline.ts";
import { JavaReader } from "../src/java/reader.ts";
import { Source } from "../src/java/source.ts";
import { capturesIn, hasSoundBody, statementsOf } from "../src/java/statements.ts";
import { localsOf, usesIn } from "../src/java/uses.ts";

const reader = new JavaReader();
const sourceOf = (text) => new Source(text, true, { reader, stem: "Script" });
const named = (text, name) => declarationsNamed(sourceOf(text), name)[0];

describe("declarations", () => {
  test.each([
    ["class A<T extends Bound> extends Base<Order> implements x.Y<T>, Z permits B {}", ["Base", "Y", "Z"]],
    ["interface A extends @Checked B<List<C>>, D {}", ["B", "D"]],
    ["record A(Order b) implements C {}", ["C"]],
    ["enum A { B }", []],
  ])("the supertypes of %s", (text, expected) => expect(supertypesOf(named(text, "A"))).toEqual(expected));

  test("each field of a declaration has its own value, and they share the rest", () => {
    const source = sourceOf(
      "class A { @Tag static final int a[] = {1, 2}, b = f(3, 4), c; T<X, Y, Z> d = new T<X, Y, Z>(), e = g < h ? d : null; }",
    );
    const fields = outlineOf(source)
      .nodes.slice(1)
      .map((node) => {
        const [{ type, annotations }, value] = [factsOf(node), initializerOf(node)];
        return [
          node.name,
          type.name,
          type.dimensions,
          annotations.length,
          isConstant(node),
          value && source.render(value),
        ];
      });
    expect(fields).toEqual([
      ["a", "int", 1, 1, true, "{1, 2}"],
      ["b", "int", 0, 1, true, "f(3, 4)"],
      ["c", "int", 0, 1, false, undefined],
      ["d", "T", 0, 0, false, "new T<X, Y, Z>()"],
      ["e", "T", 0, 0, false, "g < h ? d : null"],
    ]);
  });

  test("a method's signature", () => {
    const facts = factsOf(
      named(
        "class A { public @a.Timed(unit = 1) static <T> List<T>[] b(A this, int c[], T @N ... d) {} }",
        "b",
      ),
    );
    expect(facts).toMatchObject({
      modifiers: ["public", "static"],
      annotations: [{ name: "Timed" }],
      typeParameters: [{ name: "T" }],
      type: { name: "List", dimensions: 1, typeArguments: [{ name: "T" }] },
      parameters: [
        { name: "c", type: { name: "int", dimensions: 1 }, isVariadic: false },
        { name: "d", type: { name: "T", dimensions: 1 }, isVariadic: true },
      ],
    });
  });

  test("the package and each kind of import", () => {
    const source = sourceOf(
      "@Api(1) package a.b; import c.D; import static c.D.*;; import module e.f; import module.G;",
    );
    expect(packageOf(source)).toBe("a.b");
    expect(importsIn(source)).toMatchObject([
      { parts: ["c", "D"], isStatic: false, isWildcard: false },
      { parts: ["c", "D"], isStatic: true, isWildcard: true },
      { parts: ["e", "f"], isModule: true },
      { parts: ["module", "G"], isModule: false },
    ]);
  });

  test("a compact source file declares a class that is named after it", () => {
    const type = topLevelType(
      sourceOf("import a.B; int count = 1; record Row() {} void main() {}"),
      "Script",
    );
    expect(type.children.map(({ kind, name }) => `${kind} ${name}`)).toEqual([
      "field count",
      "type Row",
      "method main",
    ]);
  });

  test("a top-level type is the outline's own node, whichever is asked for first", () => {
    const source = sourceOf("class A { int b; } class C {}");
    const type = topLevelType(source, "A");
    expect(type.children[0].parent).toBe(type);
    expect(outlineOf(source).nodes[0]).toBe(type);
  });
});

describe("bodies", () => {
  test("uses have their kinds, and declarations and labels are none", () => {
    const source = sourceOf(
      "class A extends B { @C D e(F g) { h: for (;;) { i = new J(g, k.l()); m++; n(O::p); break h; } } }",
    );
    const uses = usesIn(source, { start: 0, end: source.words.length });
    expect(
      uses.map(({ name, kind, argumentCount }) => `${kind} ${name}${argumentCount ?? ""}`).join(", "),
    ).toBe(
      "type B, annotation C, type D, type F, write i, new J2, read g, read k, call l0, write m, call n1, read O, reference p",
    );
  });

  test("locals have their own uses, and none of a field or of a namesake in another block", () => {
    const method = named(
      "class A { void b(int c) { d(); { int d = c; d++; this.d = d; } d = 1; e(d -> d); } }",
      "b",
    );
    expect(localsOf(method).map(({ name, isParameter, uses }) => [name, isParameter, uses.length])).toEqual([
      ["c", true, 1],
      ["d", false, 2],
      ["d", false, 1],
    ]);
  });

  test.each([
    "if (o instanceof Shape.Circle(int r)) {}",
    "if (o instanceof a.Pair<B, C>(Shape.Dot(var x), final @N String y)) {}",
    "switch (o) { case final Circle c -> {} case @N Square s -> {} }",
    "switch (o) { case Circle _, Shape.Square _ -> {} case Dot(_), Line(int _, _) when near -> {} }",
    "switch (o) { case int i when i > 0: break; case null, default: }",
    "check(o); super(o);",
    "int n = 1; this(n);",
    "int sealed = 1, yield, permits; sealed++; yield = 2; f(record -> 1, when -> 2); this.yield();",
    "int €uro = 1, £, 𐐀, \\u0061b; £ = €uro;",
    "char quote = '\\u005c'', line = '\\u005cn', slash = '\\u005C\\u005C';",
    "double d = 09.5 + 0_7 + 0x1.8p-3;",
    "class Local { void log(Object @Nullable ... all) {} }",
  ])("valid Java hides no condition: %s", (statements) => {
    const member = declarationsNamed(
      sourceOf(`class A { A(Object o) { ${statements} if (a > b) c(); } }`),
      "A",
    )[1];
    const conditions = capturesIn(member, "(if_statement condition: (_) @condition)");
    expect(hasSoundBody(member)).toBe(true);
    expect(member.source.render(conditions.at(-1))).toBe("(a > b)");
    expect(member.source.render(statementsOf(member).at(-1))).toBe("c();");
  });

  test("a repaired label is captured whole", () => {
    const member = named(
      "class A { void b() { switch (o) { case x.C _, x.D(final int _) when e -> {} } } }",
      "b",
    );
    expect(capturesIn(member, "(switch_label) @label").map((range) => member.source.render(range))).toEqual([
      "case x.C _, x.D(final int _) when e",
    ]);
  });

  test("an expression of many thousand operands is read", () => {
    const member = named(`class A { int b = ${"c + ".repeat(20_000)}c; }`, "b");
    expect(usesIn(member.source, member)).toHaveLength(20_001);
  });

  test("no soup of tokens fails, or gives a node outside its file", () => {
    const words =
      "class record enum A b c int var new case instanceof final super this _ @ . , ; = < > ( ) { } [ ] -> :: ... 1".split(
        " ",
      );
    const soup = fc
      .array(fc.constantFrom(...words), { maxLength: 25, size: "max" })
      .map((list) => list.join(" "));
    const property = fc.property(
      soup,
      fc.constantFrom("$", "class A { $ }", "class A { void b() { $ } }"),
      (text, frame) => {
        const source = sourceOf(frame.replace("$", text));
        const whole = { start: 0, end: source.words.length };
        const nodes = outlineOf(source).nodes.flatMap((node) => [node, ...statementsOf(node)]);
        for (const node of nodes) factsOf(node);
        expect(nodes.filter(({ start, end }) => !(start >= 0 && start < end && end <= whole.end))).toEqual(
          [],
        );
        expect(
          usesIn(source, whole).filter(({ name, token }) => !name || source.words[token] !== name),
        ).toEqual([]);
      },
    );
    fc.assert(property, { seed: 7, numRuns: 1500 });
  });
});

test("bytes that are not UTF-8 survive decoding", () => {
  const pieces = fc.array(
    fc.oneof(
      fc.uint8Array({ maxLength: 4 }),
      fc.constantFrom("a", "é", "한", "😀").map((text) => Buffer.from(text)),
    ),
  );
  const property = fc.property(pieces, (list) =>
    encode(decodeSource(Buffer.concat(list))).equals(Buffer.concat(list)),
  );
  fc.assert(property, { seed: 7, numRuns: 500 });
  expect(decodeSource(Buffer.concat([Buffer.of(0xa3), Buffer.from("한")])).slice(1)).toBe("한");
});

test("lists that share one array keep their own numbers as they grow", () => {
  const postings = new Postings(7);
  const multiples = (step) => Array.from({ length: Math.floor(50_000 / step) }, (_, i) => (i + 1) * step);
  for (let item = 1; item <= 50_000; item++)
    for (let list = 1; list < 7; list++) if (item % list === 0) postings.add(list, item);
  for (let list = 1; list < 7; list++) expect([...postings.of(list)].join()).toBe(multiples(list).join());
});
