import fc from "fast-check";
import { expect, test } from "vitest";
import { checkIn } from "../src/check/check.ts";
import { Workspace } from "../src/check/workspace.ts";
import { parseDocument } from "../src/documents/document.ts";
import { parseFragment } from "../src/java/fragment.ts";
import { outlineOf } from "../src/java/outline.ts";
import { Source } from "../src/java/source.ts";
import { statementsOf } from "../src/java/statements.ts";
import { planFix } from "../src/rewrite/plans.ts";
import { planRewrites, save } from "../src/rewrite/rewrite.ts";
import { DriftError } from "../src/support/errors.ts";
import { fence, findingsOf, Project, pinned, rulesOf } from "./support/project.js";
import { pinnedShop, SHOP, TILL } from "./support/shop.js";

const runs = (numRuns) => ({ seed: 20_260_301, numRuns });
const LINES = SHOP[TILL].split("\n");
const CODE_LINES = [...LINES.keys()].filter((i) => /^\s*[a-z|}]/.test(LINES[i]) && i > 3).map((i) => i + 1);

const soup = (...pieces) =>
  fc
    .array(fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: "binary", maxLength: 3 })), {
      maxLength: 60,
      size: "max",
    })
    .map((parts) => parts.join(""));
const javaSoup = soup(
  ...'{ } ( ) ; , < > = @ . ... /* */ /** // \' " \\ """ do'.split(" "),
  "\n",
  " ",
  "class A",
  "enum ",
  "record R",
  "int f",
  "if ",
  "default ",
  "static ",
  "import ",
);

test("any text parses without a crash, and its citations lie inside it", () => {
  const marks = [
    "`",
    "```",
    "```java\n",
    "\n",
    "\r\n",
    "---\n",
    "a: b\n",
    "> ",
    "- ",
    "[",
    "](",
    ")",
    "Till",
    ".java",
    ":",
    "#L",
    "12",
    "-",
    "·",
    "행",
    "line ",
    "open();",
    "<!--",
    "-->",
    "no callers",
  ];
  fc.assert(
    fc.property(soup(...marks), (text) => {
      try {
        const {
          citations,
          text: { content },
        } = parseDocument(text);
        expect(
          citations.filter(({ start, end }) => !(start >= 0 && start <= end && end <= content.length)),
        ).toEqual([]);
      } catch (error) {
        if (!(error instanceof DriftError)) throw error;
      }
    }),
    runs(3000),
  );
});

test("any Java, whole or in part, is read without a crash, into nodes that nest", () => {
  fc.assert(
    fc.property(javaSoup, (text) => {
      const { pieces, source } = parseFragment(text);
      expect(pieces.every(({ start, words }) => source.hasAt(words, start))).toBe(true);
      const nodes = outlineOf(new Source(`class T { ${text} }`)).nodes.flatMap((node) => [
        node,
        ...statementsOf(node),
      ]);
      expect(nodes.filter(({ start, end, parent }) => start >= end || end > parent.end)).toEqual([]);
    }),
    runs(2000),
  );
});

// A pattern that ran away would not end within the runner's limit on these.
test.each([
  "`",
  "[",
  "](",
  "a/",
  "1,",
  "1-",
  "A",
  "Aa",
  "<",
  " ",
  "\n",
  "> \n",
  "Till.java",
  "L1",
  "line 1 ",
  "* ",
  "...",
  "@",
  ":::evidence ",
])("a long run of %j is read to its end", (piece) => {
  const run = `x${piece.repeat(Math.floor(120_000 / piece.length))}`;
  const text = `${run}\n\n${fence("text", `1: ${run}`, run)}${fence("java", run)}\n\nEnd.java:7`;
  expect(parseDocument(text).citations.at(-1)).toMatchObject({ kind: "line", line: 7 });
  expect(
    parseFragment(`${run}\nend();`).pieces.length + parseFragment(`/** ${run} */`).comments.length,
  ).toBeGreaterThan(0);
});

test("a reformat never drifts", async () => {
  const excerpt = fence("text", ...CODE_LINES.map((line) => `${line}:${LINES[line - 1]}`));
  const shop = pinnedShop(
    `${excerpt}${fence("java", ...LINES.slice(8, 23))}\nTill.java:5-36, \`Till.ringUp()\`, \`isBusy()\``,
  );
  const source = new Source(SHOP[TILL]);
  const spaces = fc.array(
    fc.constantFrom(" ", " ", " ", "\t", "\n", "\r\n  ", " /* note */ ", " // note\n"),
    { minLength: source.words.length, maxLength: source.words.length },
  );
  await fc.assert(
    fc.asyncProperty(spaces, async (gaps) => {
      const commentsBefore = (token) =>
        source.comments
          .filter(({ next }) => next === token)
          .map(({ start, end }) => `${source.text.slice(start, end)}\n`);
      const document = await shop
        .write({
          [TILL]: source.words.map((word, i) => commentsBefore(i).join("") + word + gaps[i]).join(""),
        })
        .document();
      expect(findingsOf(document).filter(({ rule }) => rule !== "line-moved")).toEqual([]);
      expect(document.citations.filter(({ head }) => !head)).toEqual([]);
    }),
    runs(25),
  );
});

const fix = (project) =>
  new Workspace({ cwd: project.folder }).use(async (workspace) => {
    const rewrites = await planRewrites((await checkIn(workspace)).examined, workspace, (examined) =>
      planFix(examined, workspace.config, false),
    );
    rewrites.forEach(save);
  });

test("fix mends every move, changes only numbers and the pin, is idempotent, and hides no error", async () => {
  const spellings = [
    (n) => `Till.java:${n}`,
    (n) => `Till.java 의 ${n}행과 73줄`,
    (n) => `[line ${n}](${TILL}#L${n})`,
    (n) => `Till.java:${n}-36`,
    (n) => fence("text", `${n}:${LINES[n - 1]}`),
  ];
  const citations = fc.array(
    fc
      .tuple(fc.constantFrom(...spellings), fc.constantFrom(...CODE_LINES))
      .map(([spell, line]) => spell(line)),
    { minLength: 1, maxLength: 6 },
  );
  const insertions = fc.array(
    fc.tuple(fc.constantFrom(2, 7, 14, 19, 21, 24, 30), fc.constantFrom("", "\n\n", "// note")),
    { minLength: 1, maxLength: 4 },
  );
  await fc.assert(
    fc.asyncProperty(
      citations,
      insertions,
      fc.boolean(),
      fc.boolean(),
      async (cited, inserted, isPinned, breaksCondition) => {
        const shop = Project.with(SHOP);
        const body = `\`Till\`\n\n${cited.join("\n\n")}`;
        shop.commit({ "doc.md": isPinned ? pinned(shop.first, body) : body });
        const code = LINES.flatMap((line, i) => [
          line,
          ...inserted.filter(([after]) => after === i + 1).map(([, text]) => text),
        ]).join("\n");
        shop.commit({ [TILL]: breaksCondition ? code.replace("> 1000", "> 2000") : code });
        const [text, before] = [shop.read("doc.md"), await shop.document()];

        await fix(shop);
        const fixed = shop.read("doc.md");
        shop.commit();
        const after = await shop.document();
        const masked = (some) => some.replace(/"?[0-9a-f]{40}"?|(?<!\d)(?!73줄)\d+/g, "#");
        expect(masked(fixed)).toBe(masked(text));
        expect(rulesOf(after)).toEqual(rulesOf(before));
        if (rulesOf(before).length) expect(fixed).toBe(text);
        else expect(rulesOf(after, "warning")).toEqual([]);
        const placesIn = ({ citations }) =>
          citations.map(({ head }) => head && [head.path, head.line, head.endLine]);
        expect(placesIn(after)).toEqual(placesIn(before));
        await fix(shop);
        expect(shop.read("doc.md")).toBe(fixed);
      },
    ),
    runs(40),
  );
});
