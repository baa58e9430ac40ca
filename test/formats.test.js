import { describe, expect, test } from "vitest";
import { parseDocument } from "../src/documents/document.ts";
import { frontMatterEntry } from "../src/documents/front-matter.ts";
import { readParts } from "../src/documents/parts.ts";
import { hasRegion } from "../src/documents/regions.ts";
import { fence } from "./support/project.js";

const indented = (text, width = 4) => text.replace(/^(?=.)/gm, " ".repeat(width));
const CODE = fence("java", "kiosk.open();");

/** Each line citation as `path:7-9`, with `?` if it is in doubt. Its numbers must stand where it says they do. */
function linesOf(source, path) {
  const { citations, text } = parseDocument(source, path);
  return citations
    .filter(({ kind }) => kind === "line")
    .map(({ names, line, endLine, numbers, doubt }) => {
      for (const number of numbers) expect(Number(text.slice(number).normalize("NFKC"))).toBe(number.value);
      return `${names[0]?.path ?? ""}:${line}${endLine > line ? `-${endLine}` : ""}${doubt ? "?" : ""}`;
    });
}

const spansOf = (source, path = "a.md") => {
  const { spans, text } = readParts(source, path);
  expect(spans.map((span) => text.slice(span))).toEqual(spans.map(({ code }) => code));
  return spans.map(({ code }) => code);
};

const quotesOf = (source, path = "a.md") => {
  const { quotes, text } = readParts(source, path);
  for (const row of quotes.flatMap(({ rows }) => rows ?? [])) expect(text.slice(row)).toBe(row.text);
  return quotes.map(({ code }) => code);
};

describe("numbers that are no line of Java", () => {
  test.each([
    ["Kiosk.java:21, 40 baskets were lost", ["Kiosk.java:21"]],
    ["Kiosk.java:21, 30, 40 baskets", ["Kiosk.java:21", "Kiosk.java:30"]],
    ["Kiosk.java:21, 30-40% of them", ["Kiosk.java:21"]],
    ["Kiosk.java:21,30%", ["Kiosk.java:21"]],
    ["Kiosk.java:21 - 30% slower", ["Kiosk.java:21"]],
    ["Kiosk.java:21 and 30 more places", ["Kiosk.java:21"]],
    ["Kiosk.java:21, 1,200 times", ["Kiosk.java:21"]],
    ["Kiosk.java:21, 250ms", ["Kiosk.java:21"]],
    ["Kiosk.java:21, 2024-11-05", ["Kiosk.java:21"]],
    ["Kiosk.java:21, 22:15", ["Kiosk.java:21"]],
    ["Kiosk.java:21, 30건이 실패", ["Kiosk.java:21"]],
    ["Kiosk.java:21、30件", ["Kiosk.java:21"]],
    ["Kiosk.java:21，30 个请求", ["Kiosk.java:21"]],
    ["Kiosk.java：3个方法", []],
    ["Kiosk.java:21, 30 요청이 실패", ["Kiosk.java:21"]],
    ["Kiosk.java:21, 30+ **baskets**", ["Kiosk.java:21"]],
    ["Kiosk.java:21, 30 in total", ["Kiosk.java:21"]],
    ["Kiosk.java:21, 30에서", ["Kiosk.java:21", "Kiosk.java:30"]],
    ["`Kiosk.java:21, 30`처럼", ["Kiosk.java:21", "Kiosk.java:30"]],
    ["Kiosk.java:21 - 30", ["Kiosk.java:21-30"]],
    ["line 4 in the query builder", [":4"]],
    ["line 4 of the uploaded file, and line 5 below", [":4?", ":5?"]],
    ["on line 21, 30 baskets wait", [":21"]],
    ["Kiosk.java:21, 30 are alike", ["Kiosk.java:21", "Kiosk.java:30"]],
    ["lines 21 and 30 compare them", [":21", ":30"]],
    ["Kiosk.java:21 개선", ["Kiosk.java:21"]],
    ["Kiosk.java:21:30", ["Kiosk.java:21"]],
    ['@embed "Kiosk.java:21:30"', ["Kiosk.java:21?"]],
    ["line 4 of the server log", []],
    ["In the output above, line 4 is empty", []],
    [`${CODE}\nSee line 1 in this snippet`, []],
    [`${CODE}\nSee line 82 in this snippet`, [":82"]],
    [`${fence("text", "4: kiosk.open();")}\nSee line 4 of the listing`, [":4"]],
    ["the query on line 40", [":40"]],
    ["line 4 of the method", [":4?"]],
    ["line 4 of the same file, and line 5 of the `Kiosk` class", [":4", ":5"]],
    ["The CSV import stops at line 4", [":4?"]],
    ["한 번에 500행을 조회한다", []],
    ["모두 20행이 삽입된다", []],
    ["CSV 파일의 4행", []],
    ["위 예제 2행", []],
    ["배치가 20행을 읽는다", [":20?"]],
    ["82행이 반환하는 값, 입력 검사 74행", [":82", ":74"]],
    ["전체는 5,440라인", []],
    ["ログの4行目、CSVファイルの5行目", []],
    ["上記のサンプルの2行目", []],
    ["日志的第 4 行，示例中第 2 行", []],
    ["第 4 行数据", [":4?"]],
    ["Kiosk.java:21, 30 and 40 baskets", ["Kiosk.java:21"]],
    ["Kiosk.java:21, 30 000 baskets", ["Kiosk.java:21"]],
    ["lines 21 to 25, 5 in total", [":21-25"]],
    ["Kiosk.java:21:5-25:9", ["Kiosk.java:21?"]],
    ["Take tram line 4, then see line 21", [":4?", ":21"]],
    ["It skips line 21, so `open()` guards line 22", [":21", ":22"]],
    ['The screen shows "bad entry on line 4"', [":4?"]],
    ["Prices come as CSV. Line 4 has the tax.", [":4?"]],
    ["Prices come as CSV. Line 21 calls `open()`.", [":21"]],
    ["The kiosk takes port `:80`", [":80?"]],
    ["1번째 줄은 헤더이고 나머지는 값이다", [":1?"]],
    ["갱신은 20행을 바꾼다. 21행을 보면 안다", [":20?", ":21"]],
    ["Kiosk.java 에 20행을 추가한다", [":20?"]],
    ["Kiosk.java 가 90행으로 늘었다", []],
    ["`Kiosk.java` 는 12라인이다. 문제는 21라인이다", [":12?", ":21"]],
    ["Kiosk.java는 90행으로 구성된다", [":90?"]],
    [
      "In v1.0 it was at `Kiosk.java:10`, and now it is at Kiosk.java:21",
      ["Kiosk.java:10?", "Kiosk.java:21"],
    ],
    ["The check was on line 10 before version 2", [":10?"]],
    ["It moved from Kiosk.java:10 to Kiosk.java:21", ["Kiosk.java:10?", "Kiosk.java:21"]],
    ["The fault was at Kiosk.java:21", ["Kiosk.java:21"]],
    ["예전에는 `Kiosk.java:10` 에 있었다", ["Kiosk.java:10?"]],
    ["결함은 21행에 있었다", [":21"]],
    ["以前は Kiosk.java:10 にあった", ["Kiosk.java:10?"]],
    ["它原来位于 Kiosk.java:10", ["Kiosk.java:10?"]],
    ["`boot.t:4` and tools/run.zig:9", []],
  ])("%s", (text, expected) => expect(linesOf(text)).toEqual(expected));

  test.each([
    ["`boot.t`, **load.raku** and t/all.xyz", ["boot.t", "load.raku", "t/all.xyz"]],
    ["the script `warm.nim`", ["warm.nim"]],
    ["`drawer.lock`, `point.x`, e.g. `a.b.q`, img/a.png, https://a.example/b.q, Kiosk.open/Kiosk.close", []],
  ])("files of any extension in: %s", (source, expected) => {
    const { mentions, text } = readParts(source, "a.md");
    expect(mentions.map((mention) => text.slice(mention))).toEqual(expected);
  });
});

describe("Markdown as it is typed", () => {
  test.each([
    ["from line\n21 on", [":21"]],
    ["> see lines 21 to\n> 25", [":21-25"]],
    ["lines&nbsp;21&ndash;25, lines 30--32", [":21-25", ":30-32"]],
    ["`Kiosk.java:21`-`25`", ["Kiosk.java:21-25"]],
    ["[a](Kiosk.java#lines-21:25)", ["Kiosk.java:21-25"]],
    ["21에서 25행, 30から32行目", [":21-25", ":30-32"]],
    ["the last line\n2. Next", []],
    ["line\u00a021", [":21"]],
    ["line **21** and **22**행", [":21", ":22"]],
    ["第２１行", [":21"]],
    ["Kiosk.java：２１～２５", ["Kiosk.java:21-25"]],
    [
      "**`Kiosk.java`**:21, _Kiosk.java_:22, <code>Kiosk.java</code>:23",
      [21, 22, 23].map((n) => `Kiosk.java:${n}`),
    ],
    ["[a](Kiosk.java#L21 'title') [b](<x y/Kiosk.java#L22>)", ["Kiosk.java:21", "x y/Kiosk.java:22"]],
    ["[a](x(1)/Kiosk.java#L21)", ["x(1)/Kiosk.java:21"]],
    ["[line 21][K]\n\n[k]: ../Kiosk.java", ["../Kiosk.java:21"]],
    ['[k]: ../Kiosk.java#L21 "title"', ["../Kiosk.java:21"]],
    ["Kiosk.java:21 <!-- Kiosk.java:22 -->", ["Kiosk.java:21"]],
    ["Kiosk.java:21 <!-- drift-ignore -->\nKiosk.java:22", ["Kiosk.java:22"]],
  ])("lines in: %s", (text, expected) => expect(linesOf(text)).toEqual(expected));

  test.each([
    ["# A ` b\n`One`", ["One"]],
    ["| ` | a |\n|---|---|\n| `One` | b |", ["One"]],
    ["- a `\n- `One`", ["One"]],
    ["\\` and `One` and `` a`b ``", ["One", "a`b"]],
    ["`<!--` and `One` and `-->`", ["<!--", "One", "-->"]],
    ["<!-- a --> `One`", ["One"]],
    ["!!! note\n\n    * `One` opens;\n    * `Two` closes;", ["One", "Two"]],
    ["<table>\n<tr><td>`One`</td></tr>\n</table>", ["One"]],
  ])("spans in: %s", (text, expected) => expect(spansOf(text)).toEqual(expected));

  test("a paragraph of any length keeps all its spans", () => {
    const names = Array.from({ length: 2000 }, (_, i) => `Name${"x".repeat(i % 17)} ${i}`);
    expect(spansOf(names.map((name) => `\`${name}\``).join(" and "))).toEqual(names);
  });

  test.each([
    [
      "in Jekyll's tags",
      "Text\n{% highlight java linenos %}\na();\n\nb();\n{% endhighlight %}\nc();",
      ["a();\n\nb();"],
    ],
    ["in Hugo's tags, in a list", "- {{< highlight java >}}\n  a();\n  {{< /highlight >}}", ["a();"]],
    ["under a directive", fence("{code-block} java", "a()"), ["a()"]],
    ["under a path", fence("21:21:kiosk/Kiosk.java", "a()"), ["a()"]],
    ["indented", "Text\n\n    if (a) {\n      b();\n    }\nText", ["if (a) {\n  b();\n}"]],
    ["indented by a tab", "Text\n\n\tkiosk.open();\n", ["kiosk.open();"]],
    ["indented in a quotation", ">     a();\n>     b();", ["a();\nb();"]],
    ["indented prose", "Text\n\n    Some words.\n    More words.", []],
    ["a tab", `=== "Java"\n${indented(CODE)}`, ["kiosk.open();"]],
    [
      "a tab in an admonition",
      `!!! tip\n\n${indented(`Text\n\n=== "Java"\n\n${indented(CODE)}`)}`,
      ["kiosk.open();"],
    ],
    ["code in an admonition", `!!! tip\n\n${indented("Call `it`:\n\n    kiosk.open();")}`, ["kiosk.open();"]],
    ["JSX", `<Tabs>\n  <Tab name="a">\n${indented(CODE, 8)}\n  </Tab>\n</Tabs>`, ["kiosk.open();"]],
    ["details", `<details>\n<summary>Code</summary>\n${CODE}\n</details>`, ["kiosk.open();"]],
    ["a container", `:::tip\n${CODE}\n:::`, ["kiosk.open();"]],
  ])("a quote in %s", (_, text, expected) => expect(quotesOf(text)).toEqual(expected));

  test("MDX has comments of its own", () => {
    const text = "`One` {/* `Two` */}\n\n{/*\n\n`Three`\n\n*/}\n\n{/* drift-ignore */}\n`Four`\n\n`Five`";
    expect(spansOf(text, "a.mdx")).toEqual(["One", "Five"]);
  });
});

describe("pins", () => {
  test.each([
    ["a.md", '+++\ntitle = "A"\nsource_revision = "abc1234"\ndraft = false\n[params]\na = 1\n+++'],
    ["a.md", '{\n  "title": "A",\n  "sourceRevision": "abc1234"\n}'],
    ["a.md", '---\n{ "sourceRevision": "abc1234" }\n---'],
    ["a.md", "<!--\n  Licence\n-->\n\n---\nsourceRevision: abc1234\n---"],
    ["a.md", "---\n  title: A\n  sourceRevision: abc1234\n---"],
    ["a.md", "---\n\nsourceRevision: abc1234\n---"],
    ["a.adoc", "// Licence\n= Title\nAn Author\n:source-revision: abc1234"],
    ["a.adoc", ":page-source-revision: abc1234"],
    ["a.adoc", "---\nsourceRevision: abc1234\n---\n= Title"],
  ])("%s: %j is read", (path, opening) => {
    const source = `${opening}\n\nText`;
    const { frontMatter, text } = readParts(source, path);
    expect([frontMatter.pin.value, text.slice(frontMatter.pin)]).toEqual(["abc1234", "abc1234"]);
    const entry = frontMatterEntry(frontMatter, "resolvedIn", "def5678");
    const { closeAt } = frontMatter;
    if (entry)
      expect(
        readParts(source.slice(0, closeAt) + entry + source.slice(closeAt), path).frontMatter,
      ).toMatchObject({
        pin: { value: "abc1234" },
        resolvedIn: "def5678",
      });
  });

  test.each([
    ["a.md", "---\nsourceRevision:abc1234\n---", "space after the colon"],
    ["a.md", "---\ntitle: A\nsourceRevision:abc1234\n---", "not valid YAML"],
    ["a.md", "---\nparams:\n  sourceRevision: abc1234\n---", "on line 3 is nested"],
    ["a.md", '+++\n[extra]\nsourceRevision = "v1.2"\n+++', "is nested"],
    ["a.md", "+++\nsourceRevision = abc1234\n+++", "not valid TOML at line 2"],
    ["a.md", "---\nsourceRevison: abc1234\n---", "write `sourceRevision`"],
    ["a.md", "---\nsourceRevison: v1.2\ntitle: a: b\n---", "write `sourceRevision`"],
    ["a.md", "---\nsourceRevision：abc1234\n---", "sourceRevision"],
    ["a.md", "# Title\n\n---\nsourceRevision: v1.2\n---", "outside the front matter"],
    ["a.md", "# Title\n\n**sourceRevision:** abc1234", "outside the front matter"],
    ["a.mdx", 'export const sourceRevision = "abc1234";', "outside the front matter"],
    ["a.md", "<!-- sourceRevision: abc1234 -->", "outside the front matter"],
    ["a.md", "---\nsourceRevision: abc1234\nsource_revision: abc1235\n---", "two ways"],
    ["a.adoc", "= Title\n\nText\n\n:source-revision: abc1234", "outside the front matter"],
  ])("%s: %j is refused", (path, text, cause) => expect(() => readParts(text, path)).toThrow(cause));

  test.each([
    `---\n\n# Title\n\nProject: shop\n\n${CODE}\n\n---`,
    `---\nNote: this is a rule\n\n${CODE}`,
    `---\ntitle: {{ .Name }} x\ntags: [a\n---\n${CODE}`,
    `---\nproject: {{ name }} x\n---\n${CODE}`,
    `---\nglobs: *.java\n---\n${CODE}`,
    `---\nsourceVersion: abc1234\n---\n${CODE}`,
    `{"a": 1\n\n${CODE}`,
    `${fence("yaml", "sourceRevision: abc1234")}\n\nWrite \`sourceRevision: abc1234\`.\n\n${CODE}`,
  ])("%j is an ordinary document", (text) => expect(quotesOf(text)).toEqual(["kiosk.open();"]));

  test("an AsciiDoc header's own `project` and `source` are not ours", () => {
    expect(readParts("= A\n:project: Shop\n:source: ../src\n", "a.adoc").frontMatter).toBeUndefined();
    expect(
      readParts("= A\n:source: ../src\n:drift-watch: A#b(int, int), C\n", "a.adoc").frontMatter,
    ).toMatchObject({
      source: [],
      watch: [{ value: "A#b(int, int)" }, { value: "C" }],
    });
  });
});

describe("AsciiDoc", () => {
  test.each([
    ["`One`, `+Two+`, ``Three``s, *`Four`*, `pass:[Five]`", ["One", "Two", "Three", "Four", "Five"]],
    ['"`so`" and `One` and it`\'s `Two`\'s `"a"`', ["One", "Two", '"a"']],
    ["javadoc:a.b.One[] javadoc:a.One#two(int,int[])[it]", ["a.b.One", "a.One#two(int,int[])"]],
    ["// `One`\n////\n`Two`\n////\n`Three`\n// `Four`\n`Five`", ["Three", "Five"]],
    ["// drift-ignore\n[NOTE]\n====\n`One`\n\n`Two`\n====\n`Three`", ["Three"]],
    ["// drift-ignore\n`One`\n\n`Two`", ["Two"]],
    ["----\n`One`\n----\n|===\n| `Two` | `Three`\n|===", ["Two", "Three"]],
  ])("spans in: %s", (text, expected) => expect(spansOf(text, "a.adoc")).toEqual(expected));

  test.each([
    ["[source,java]\n.Caption\n----\nopen(a) <1>  \nb(); // <2> <3>\n----", ["open(a)\nb();"]],
    ["[,java]\n-----\nopen(a)\n----\n-----", ["open(a)\n----"]],
    [":source-language: kotlin\n\n[source]\n----\nopen();\n----", []],
    ['[source%nowrap, java, subs="a"]\nList<T> a\n\nText', ["List<T> a"]],
    ["Java::\n+\n[source,java]\n----\na\n----\n[source,xml]\n----\nb();\n----", ["a"]],
    ["....\nopen();\n....", ["open();"]],
    ["Text\n\n  open();", ["open();"]],
    [CODE, ["kiosk.open();"]],
    ["[source,java]\n----\na();\ninclude::Kiosk.java[]\nb();\n----", ["a();", "b();"]],
    ["Uses\n----\n\nopen();", []],
  ])("quotes in: %s", (text, expected) => expect(quotesOf(text, "a.adoc")).toEqual(expected));

  test.each([
    ["link:../Kiosk.java#L21-L25[lines 21-25]", ["../Kiosk.java:21-25"]],
    [":src: ../src\n:main: {src}/main\n\nlink:{main}/Kiosk.java#L21[it]", ["../src/main/Kiosk.java:21"]],
    [
      "include::{unknown}/shop/Kiosk.java[lines=21..25;30;40..-1]",
      ["21-25", 30, 40].map((n) => `shop/Kiosk.java:${n}`),
    ],
    [
      'include::code:example$shop/Kiosk.java[indent=0,lines="21,30..31"]',
      ["shop/Kiosk.java:21", "shop/Kiosk.java:30-31"],
    ],
    [
      ":file: ../Kiosk.java\n:other: a.adoc\n\ninclude::{file}[lines=21]\ninclude::{other}[lines=3]",
      ["../Kiosk.java:21"],
    ],
    ["// include::Kiosk.java[lines=21]\n\\include::Kiosk.java[lines=21]", []],
  ])("lines in: %s", (text, expected) => expect(linesOf(text, "a.adoc")).toEqual(expected));

  test("only what is written out of a path can be rewritten", () => {
    const { embeds, text } = readParts(":src: ../src\n\ninclude::{src}/shop/Kiosk.java[]", "a.adoc");
    expect(embeds.map(({ file }) => [file.path, text.slice(file)])).toEqual([
      ["../src/shop/Kiosk.java", "shop/Kiosk.java"],
    ]);
  });

  test("headings", () => {
    const { headings } = readParts("= One\n:a: b\n\n[[id]]\n=== Two\n\nThree\n-----\n", "a.adoc").blocks;
    expect(headings.map(({ level, title }) => `${level} ${title}`)).toEqual(["1 One", "3 Two", "2 Three"]);
  });
});

describe("embeds", () => {
  test.each([
    '--8<-- "src/Kiosk.java:21:25"',
    "--8<--\nintro.md\nsrc/Kiosk.java:21:25\n--8<--",
    "<!--codeinclude-->\n[Title](src/Kiosk.java) lines:21-25\n<!--/codeinclude-->",
    "{! src/Kiosk.java [ln:21-25] !}",
    "```java title=a file=src/Kiosk.java#L21-L25\n```",
    "@[code{21-25} java{2}](src/Kiosk.java)",
    fence("java", "{{#include src/Kiosk.java:21:25}}"),
    '{{< code file="src/Kiosk.java" hl_lines="2" lines="21-25" >}}',
    "{% include_code src/Kiosk.java from:21 to:25 %}",
    "[!code-java[](src/Kiosk.java?range=21-25)]",
    "```{literalinclude} src/Kiosk.java\n:emphasize-lines: 2\n:lines: 21-25\n```",
    "<!-- embedme src/Kiosk.java#L21-L25 -->",
    "<!-- AUTO-GENERATED-CONTENT:START (CODE:src=src/Kiosk.java&lines=21-25) -->",
  ])("a range in: %s", (text) => {
    expect(linesOf(text)).toEqual(["src/Kiosk.java:21-25"]);
    expect(parseDocument(text).citations).toMatchObject([{ isEmbed: true }]);
  });

  test.each([
    ["a.adoc", "include::Kiosk.java[tags=pay;!log;**]", "// tag::NAME[]"],
    ["a.adoc", "[[a-b.c]]\n== Title\n\ninclude-code::./Kiosk[tag=pay,indent=0]", "// tag::NAME[]"],
    ["a.md", '--8<-- "Kiosk.java:pay"', "// --8<-- [start:NAME]"],
    ["a.md", "<<< @/Kiosk.java#pay{2-4}", "// #region NAME"],
    ["a.md", "{{#include Kiosk.java:pay}}", "// ANCHOR: NAME"],
    ["a.md", "[a](Kiosk.java ':include :fragment=pay')", "/// [NAME]"],
    ["a.md", "@@snip [Kiosk.java](Kiosk.java) { #pay }", "// #NAME"],
  ])("a region in %s: %s", (path, source, marker) => {
    const { regions, text } = readParts(source, path);
    expect(regions.map((region) => text.slice(region))).toEqual(["pay"]);
    expect(["pay", "payment"].map((name) => hasRegion(marker.replace("NAME", name), regions[0]))).toEqual([
      true,
      false,
    ]);
    expect(linesOf(source, path)).toEqual([]);
  });

  test.each([
    ['import Code from "!!raw-loader!../Kiosk.java";', ["Kiosk"]],
    ["{% include_relative Kiosk.java %}", ["Kiosk"]],
    ['<!--\n--8<-- "Kiosk.java"\n-->', []],
  ])("a whole file in: %s", (text, types) =>
    expect(parseDocument(text).citations.flatMap(({ symbol }) => symbol.types)).toEqual(types),
  );
});
