import fc from "fast-check";
import { expect, test } from "vitest";
import { parseDocument } from "../src/documents/document.ts";
import { pastSectionsOf } from "../src/documents/past-sections.ts";

const PIECES = [
  ...["\n", "\n", "\n\n", " ", "    ", "\t", "> ", "- ", "| ", "# ", "== ", "`", "``", "[", "]", "**", "\\"],
  ...[
    "```java\n",
    "```\n",
    "----\n",
    "////\n",
    "====\n",
    "[source,java]\n",
    '=== "Java"\n',
    "<Tab>",
    "Before",
  ],
  ...["<!--", "-->", "{/*", "*/}", "// drift-ignore\n", "<!-- drift-ignore -->\n", ":src: ../src\n"],
  ...[
    "`Kiosk`",
    "open();",
    " <1>",
    "Kiosk.java",
    ":21",
    "line 22",
    ", 23",
    "２４행",
    "(Kiosk.java#L25)",
    "[k]",
    "[k]: ",
  ],
  ...["link:{src}/Kiosk.java#L26[it]", "include::{src}/Kiosk.java[lines=27..28]", '--8<-- "Kiosk.java:pay"'],
];

test.each(["a.md", "a.mdx", "a.adoc"])("in any %s, every part stands where it says, in order", (path) => {
  const texts = fc
    .array(fc.constantFrom(...PIECES), { maxLength: 40, size: "max" })
    .map((pieces) => pieces.join(""));
  const property = fc.property(texts, (source) => {
    const document = parseDocument(source, path);
    const { text, prose, blocks, mentions, links, citations } = document;
    expect(prose).toHaveLength(source.length);
    for (const list of [
      blocks.fences,
      blocks.comments,
      blocks.headings,
      mentions,
      links,
      pastSectionsOf(document),
    ])
      expect(list.filter(({ start }, i) => start < (list[i - 1]?.end ?? 0))).toEqual([]);
    const numbers = citations.flatMap(({ numbers }) => numbers ?? []);
    const written = (range) => text.slice(range).normalize("NFKC");
    expect(numbers.map(written)).toEqual(numbers.map(({ value }) => String(value)));
    const rows = blocks.fences.flatMap(({ rows }) => rows);
    expect(rows.map((row) => text.slice(row))).toEqual(rows.map(({ text }) => text));
    expect(blocks.codeSpans.map((span) => text.slice(span))).toEqual(
      blocks.codeSpans.map(({ code }) => code),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 1500 });
});
