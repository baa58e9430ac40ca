import { describe, expect, onTestFinished, test } from "vitest";
import { Codebase } from "../src/code/codebase.ts";
import { declarationsOf } from "../src/code/declarations.ts";
import { allSupertypes, membersNamed } from "../src/code/hierarchy.ts";
import { overriddenBy, overridesOf, referencesTo, subtypesOf } from "../src/code/references.ts";
import { Sources } from "../src/code/sources.ts";
import { Repository } from "../src/git/repository.ts";
import { parameterTypesOf } from "../src/java/declarations.ts";
import { declarationsNamed } from "../src/java/outline.ts";
import { statementsOf } from "../src/java/statements.ts";
import { useAt } from "../src/java/uses.ts";
import { Project } from "./support/project.js";

const LIBRARY = {
  "depot/Crate.java": `package depot;
    public class Crate extends Box<Label> implements Sealable {
      public static final int LIMIT = 9;
      public Label label;
      public Crate() {}
      public Crate(int size) {}
      public static Crate empty() { return null; }
      public void pack(String item) {}
      public void pack(Label item) {}
      public void pack(String item, int count) {}
      public void stack(Crate... others) {}
      public void seal() {}
      public enum Side { TOP, BOTTOM }
    }`,
  "depot/Box.java": `package depot;
    public class Box<T> { protected int weight; private int secret; public T content() { return null; } public void seal() {} public static class Lid {} }`,
  "depot/Sealable.java":
    "package depot; public interface Sealable { int WAX = 1; void seal(); default void stamp() {} }",
  "depot/Label.java":
    "package depot; public record Label(String text, Crate crate) { public void print() {} } class Glue { static void dry() {} }",
  "depot/Parcel.java": `package depot; import lombok.*;
    @Data @Builder public class Parcel { private Label label; private boolean fragile; private final int id; @With int size; @Getter(AccessLevel.NONE) int hidden; static int count; }`,
  "other/Label.java": "package other; public class Label { public void print() {} }",
};

async function open(files) {
  const repository = await Repository.open(Project.with({ ...LIBRARY, ...files }).folder, false);
  onTestFinished(() => repository.objects.close());
  const at = { codebase: new Codebase(repository), snapshot: await repository.head() };
  const declared = async (path, name, index = 0) => {
    const file = await at.codebase.fileAt(at.snapshot, path);
    return { file, node: declarationsNamed(file.source, name)[index] };
  };
  return { at, declared };
}

const titleOf = ({ file, node, generated }) => {
  const parameters =
    node.kind === "method" || node.kind === "constructor" ? `(${parameterTypesOf(node)})` : "";
  return `${file.path.replace(".java", "")} ${node.name || "anonymous"}${parameters}${generated ? ` ${generated}` : ""}`;
};

/** What the name after the empty comment means. */
async function meaningIn(text, path = "yard/Yard.java", files = {}) {
  const { at } = await open({ ...files, [path]: text });
  const file = await at.codebase.fileAt(at.snapshot, path);
  const use = useAt(file.source, file.source.tokenFrom(text.indexOf("/**/")));
  const { kind, declarations } = await declarationsOf(use, file, at);
  return kind === "declared" ? declarations.map(titleOf).join(", ") : kind;
}

describe("a use leads to its declaration", () => {
  test.each([
    ["/**/crate.seal();", "local"],
    ["/**/spare.seal();", "yard/Yard spare"],
    ["{ int spare; } /**/spare = null;", "yard/Yard spare"],
    ["int spare; this./**/spare = null;", "yard/Yard spare"],
    ["crate./**/seal();", "depot/Crate seal()"],
    ["crate./**/stamp();", "depot/Sealable stamp()"],
    ["int a = crate./**/weight;", "depot/Box weight"],
    ["int a = Crate./**/WAX;", "depot/Sealable WAX"],
    ["int a = depot.Crate./**/LIMIT;", "depot/Crate LIMIT"],
    ["Crate./**/Lid lid;", "depot/Box Lid"],
    ['crate./**/pack("a", 2);', "depot/Crate pack(String,int)"],
    ['crate./**/pack("a");', "depot/Crate pack(String)"],
    ["crate./**/pack(crate.label);", "depot/Crate pack(Label)"],
    ["crate./**/pack(null);", "depot/Crate pack(String), depot/Crate pack(Label)"],
    ["crate./**/stack(crate, crate, crate);", "depot/Crate stack(Crate[])"],
    ["new /**/Crate(1);", "depot/Crate Crate(int)"],
    ['new /**/Label("a", crate);', "depot/Label Label"],
    ["var made = new Crate(); made./**/seal();", "depot/Crate seal()"],
    ["Crate.empty().label.crate()./**/seal();", "depot/Crate seal()"],
    ["crate.label./**/text();", "depot/Label text"],
    ["crate.content()./**/print();", "depot/Label print()"],
    ["((Label) thing)./**/print();", "depot/Label print()"],
    ["((other.Label) thing)./**/print();", "other/Label print()"],
    ["if (thing instanceof Label spare) spare./**/print();", "depot/Label print()"],
    ["if (thing instanceof Label spare) {} /**/spare.seal();", "yard/Yard spare"],
    ["if (!(thing instanceof Label spare)) return; spare./**/print();", "depot/Label print()"],
    ["switch (thing) { case depot.Label(var a, Crate b) -> b./**/seal(); }", "depot/Crate seal()"],
    ["switch (thing) { case depot./**/Label(var a, Crate b) -> {} }", "depot/Label Label"],
    ["Crate.Side side = null; switch (side) { case /**/TOP -> {} }", "depot/Crate TOP"],
    ["Crate[] all = {}; all[0]./**/seal();", "depot/Crate seal()"],
    ["for (var each : crates) each./**/seal();", "depot/Crate seal()"],
    ["crates.get(0)./**/seal();", "depot/Crate seal()"],
    ["Runnable task = crate::/**/seal;", "depot/Crate seal()"],
    ["new Crate() { void a() { /**/seal(); } };", "depot/Crate seal()"],
    ["new Crate() { public void seal() { super./**/seal(); } };", "depot/Crate seal()"],
    ["new Object() { int crate; int a() { return /**/crate; } };", "yard/Yard crate"],
    ["class Label { void print() {} } new Label()./**/print();", "yard/Yard print()"],
    ["/**/empty();", "depot/Crate empty()"],
    ["Object side = /**/BOTTOM;", "depot/Crate BOTTOM"],
    ["parcel./**/getLabel();", "depot/Parcel label getter"],
    ["parcel.getLabel()./**/print();", "depot/Label print()"],
    ["parcel./**/isFragile();", "depot/Parcel fragile getter"],
    ["parcel./**/setFragile(true);", "depot/Parcel fragile setter"],
    ["parcel./**/withSize(1);", "depot/Parcel size wither"],
    ["Parcel.builder().id(1)./**/label(null);", "depot/Parcel label builder"],
    ["Parcel.builder().id(1).build()./**/getId();", "depot/Parcel id getter"],
    ["parcel./**/setId(1);", "outside"],
    ["parcel./**/getHidden();", "outside"],
    ["parcel./**/getCount();", "outside"],
    ["crate./**/hashCode();", "outside"],
    ["crates./**/clear();", "outside"],
    ["Math./**/abs(1);", "outside"],
    ["crates.stream().filter(null).map(each -> each./**/seal());", "depot/Crate seal()"],
    ["crates.stream().findFirst().orElseThrow()./**/seal();", "depot/Crate seal()"],
    ["Map<Label, Crate> all; all.forEach((a, b) -> a./**/print());", "depot/Label print()"],
    ["crates.stream().map(each -> each.label).forEach(each -> each./**/print());", "unknown"],
    ["var loop = loop.next(); loop./**/seal();", "unknown"],
  ])("%s means %s", async (statements, expected) => {
    const imports =
      "import depot.*; import java.util.List; import static depot.Crate.empty; import static depot.Crate.Side.*;";
    const method = `void work(Crate crate, Object thing, List<Crate> crates, Parcel parcel) { ${statements} }`;
    expect(await meaningIn(`package yard; ${imports} class Yard { Crate spare; ${method} }`)).toBe(expected);
  });

  test.each([
    ["package yard; import depot.*; import other.Label; class Yard { /**/Label a; }", "other/Label Label"],
    ["package yard; import depot.*; import java.awt.Label; class Yard { /**/Label a; }", "outside"],
    ["package yard; class Yard { /**/Label a; }", "outside"],
    ["package depot; class Yard<Label> { /**/Label a; }", "local"],
    ["package depot; class Yard<T extends Crate> { void a(T b) { b./**/seal(); } }", "depot/Crate seal()"],
    [
      "package depot; class Yard extends Crate { Yard() { int a = 1; /**/super(a); } }",
      "depot/Crate Crate(int)",
    ],
    [
      "package depot; class Yard { int secret; class In extends Crate { int a = /**/secret; } }",
      "yard/Yard secret",
    ],
    ["package depot; class Yard { int a; class In { int a, b = Yard.this./**/a; } }", "yard/Yard a"],
    [
      "package depot; class Yard implements Sealable { void a() { Sealable.super./**/stamp(); } }",
      "depot/Sealable stamp()",
    ],
    ["package depot; class Yard extends /**/Box { static class Box {} }", "depot/Box Box"],
    ["class Yard extends Yard.A { class A extends Yard { void b() { /**/c(); } } }", "outside"],
    ["class Yard { @interface Tag { int size(); } @Tag(/**/size = 1) int a; }", "yard/Yard size()"],
    ["class 창고 { int 수; static class x { 창고 y; } int a(x b) { return b.y./**/수; } }", "yard/Yard 수"],
    ["int count = 1; void main() { /**/count++; }", "yard/Yard count"],
    ["import module storage; class Yard { /**/Crate a; }", "depot/Crate Crate"],
  ])("%s means %s", async (text, expected) => {
    const descriptor = { "module-info.java": "module storage { exports depot; }" };
    expect(await meaningIn(text, "yard/Yard.java", descriptor)).toBe(expected);
  });

  test("a class that is not public may lie in a file of another name", async () => {
    expect(
      await meaningIn("package depot; class Dock { void a() { Glue./**/dry(); } }", "depot/Dock.java"),
    ).toBe("depot/Label dry()");
  });

  test("of two modules with one qualified name, the user's own is meant", async () => {
    const copies = Object.fromEntries(
      ["a", "b", "c"].map((name) => [`${name}/app/Job.java`, "package app; class Job {}"]),
    );
    expect(await meaningIn("package app; class Main { /**/Job job; }", "b/app/Main.java", copies)).toBe(
      "b/app/Job Job",
    );
  });
});

describe("across a snapshot", () => {
  const USERS = {
    "yard/Tin.java":
      "package yard; import depot.*; class Tin extends Crate { public void seal() {} void seal(int a) {} }",
    "yard/Shelf.java":
      "package yard; import depot.*; class Shelf extends java.util.ArrayList<Sealable> { Sealable a = new Sealable() { public void seal() {} }; }",
    "yard/Kind.java": "package yard; enum Kind implements depot.Sealable { A { public void seal() {} } }",
    "yard/Use.java": `package yard; import depot.Parcel; import depot.Label;
      class Use { void a(Label b, other.Label c, Parcel p) {
        b.print();
        c.print();
        run(d -> d.print());
        run(d -> d.print(1));
        p.setFragile(p.isFragile());
      } }`,
  };
  const places = ({ references }) =>
    references.map(
      ({ file, use, isCertain }) => `${file.source.lineOf(use.token)} ${use.name}${isCertain ? "" : "?"}`,
    );

  test("supertypes, subtypes and overrides", async () => {
    const { at, declared } = await open(USERS);
    const titles = async (found) => (await found).map(titleOf);
    expect(await titles(allSupertypes(await declared("yard/Tin.java", "Tin"), at))).toEqual([
      "depot/Crate Crate",
      "depot/Box Box",
      "depot/Sealable Sealable",
    ]);
    expect(await titles(subtypesOf(await declared("depot/Sealable.java", "Sealable"), at))).toEqual([
      "depot/Crate Crate",
      "yard/Kind Kind",
      "yard/Shelf anonymous",
      "yard/Tin Tin",
      "yard/Kind anonymous",
    ]);
    expect(await titles(overridesOf(await declared("depot/Sealable.java", "seal"), at))).toEqual([
      "depot/Crate seal()",
      "yard/Shelf seal()",
      "yard/Tin seal()",
      "yard/Kind seal()",
    ]);
    expect(await titles(overriddenBy(await declared("depot/Crate.java", "seal"), at))).toEqual([
      "depot/Box seal()",
      "depot/Sealable seal()",
    ]);
    expect(await titles(membersNamed(await declared("yard/Tin.java", "Tin"), "weight", at))).toEqual([
      "depot/Box weight",
    ]);
    expect(await titles(membersNamed(await declared("depot/Parcel.java", "Parcel"), "label", at))).toEqual([
      "depot/Parcel label",
    ]);
  });

  test("references leave out namesakes, and say which are not certain", async () => {
    const { at, declared } = await open(USERS);
    expect(places(await referencesTo(await declared("depot/Label.java", "print"), at))).toEqual([
      "3 print",
      "5 print?",
    ]);
    expect(places(await referencesTo(await declared("depot/Parcel.java", "fragile"), at))).toEqual([
      "7 setFragile",
      "7 isFragile",
    ]);
  });

  test.each([
    ["class Lot {}", true],
    ["@interface\n\tLot {}", true],
    ["record /**/ Lot() {}", true],
    ["class Till { Object o = get(Till.class, Lot.of()); }", false],
    ["class Till { void add(Sale record, Lot lot) {} }", false],
  ])("whether `%s` is opened to look for the type Lot: %s", async (text, isOpened) => {
    const { at } = await open({ "Till.java": text });
    expect(await at.codebase.java.declaring(at.snapshot, "Lot")).toEqual(isOpened ? ["Till.java"] : []);
  });

  test("names of one letter and of any script are found", async () => {
    const { at } = await open({ "Short.java": "\ufeffclass Q { int 값; }" });
    expect(await at.codebase.java.holding(at.snapshot, ["Q", "값"])).toEqual(["Short.java"]);
    expect(await at.codebase.java.declaring(at.snapshot, "Q")).toEqual(["Short.java"]);
  });
});

test("a source that has fallen out of use gives up its tokens, and keeps its nodes", () => {
  const sources = new Sources();
  const till = sources.add("till", "class Till { void open() { ring(); } }", true, "Till");
  const [open] = declarationsNamed(till, "open");
  const [statement] = statementsOf(open);
  const filler = " ".repeat(2 ** 24);
  for (let i = 0; i < 6; i++) sources.add(`filler ${i}`, filler, true, "Filler");
  expect(till.isLexed).toBe(false);
  expect(sources.get("till")).toBe(till);
  expect(declarationsNamed(till, "open")[0]).toBe(open);
  expect(statementsOf(open)[0]).toBe(statement);
  expect(open.children).toHaveLength(1);
  expect(till.render(statement)).toBe("ring();");
});
