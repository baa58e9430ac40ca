import { readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv2020 from "ajv/dist/2020.js";
import { describe, expect, test } from "vitest";
import { mergeReports, render } from "../src/index.ts";
import { renderMarkdown } from "../src/report/markdown.ts";
import { hostileShop, outsideCode } from "./support/hostile.js";
import { fence, findingsOf, Project, pinned, ROOT } from "./support/project.js";
import { NEW_OPERAND, pinnedShop, SHIFT, SHOP, TILL } from "./support/shop.js";

function manyDocuments(count) {
  const shop = Project.with(SHOP);
  shop.commit(
    Object.fromEntries(
      Array.from({ length: count }, (_, i) => [
        `docs/${i}.md`,
        i % 2 ? pinned(shop.first, "Till.java:15") : "Till.java:15, `Kiosk`",
      ]),
    ),
  );
  shop.commit(SHIFT);
  shop.commit(NEW_OPERAND);
  return shop;
}

/** Each document cites a method of its own, and one commit changes them all. */
function manyCauses(count) {
  const numbers = Array.from({ length: count }, (_, i) => i);
  const rates = (factor) =>
    `class Rates {\n${numbers.map((i) => `  int zone${i}() { return ${i} * ${factor}; }\n`).join("")}}\n`;
  const project = Project.with({ "Rates.java": rates(7) });
  project.commit(
    Object.fromEntries(numbers.map((i) => [`docs/${i}.md`, pinned(project.first, `Rates.java:${i + 2}`)])),
  );
  project.commit({ "Rates.java": rates(9) });
  return project;
}

describe("text", () => {
  test("shows both ends, the change and its cause, and aligns Korean", async () => {
    const shop = pinnedShop("Till.java:17 와 Till.java:21\n\n다시 Till.java:17");
    shop.commit(SHIFT);
    const commit = shop.commit(
      { [TILL]: ['"this basket cannot be sold here"', '"장바구니", 7'] },
      "Translate",
    );
    const report = await shop.check();
    expect(render(report, "text")).toBe(`doc.md
  doc.md:4:1  error  the cited code has \`"장바구니", 7\` in place of \`"this basket cannot be sold here"\`  code-changed
    says  Till.java:17 와 Till.java:21
    says  다시 Till.java:17  (line 6)
    cited Till.java:17  (also on line 6)
    code  shop/src/main/java/shop/Till.java:19:42
    then 17 │ throw new IllegalArgumentException("this basket cannot be sold here");
            │                                    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
    now  19 │ throw new IllegalArgumentException("장바구니", 7);
            │                                    ^^^^^^^^^^^^^
    cause ${commit.slice(0, 7)} Translate (Tester, ${report.commits[commit].date})

  doc.md:4:16  warning  line 21 is now 23  line-moved

What to do
  code-changed  Read the change, update the text, then run \`drift accept\`.
  line-moved    Run \`drift fix\` to rewrite the numbers and paths.

✖ 1 error, 1 warning: 3 citations checked in 1 document, 0 unresolved, 1 notice
`);
  });

  test("is one line when all is well", async () => {
    expect(render(await pinnedShop("Till.java:15, `Unknown`").check(), "text")).toBe(
      "✔ No drift: 1 citation checked in 1 document, 1 unresolved\n",
    );
  });

  test("stays short over years of drift, and shows the way to green", async () => {
    const text = render(await manyCauses(300).check(), "text");
    expect(text.split("\n").length).toBeLessThan(200);
    expect(text).toMatch(/documents more[\s\S]*The way to a green build[\s\S]*300 errors/);
  });

  test("can be grouped by cause", async () => {
    expect(render(await manyDocuments(2).check(), "text", { groupBy: "commit" })).toMatch(
      /^\w{7} Change \(Tester, [\d-]+\)\n {2}docs\/0.md[\s\S]*\n {2}docs\/1.md/,
    );
  });

  test("has no colour in a pipe or under NO_COLOR, and none that the code brings", async () => {
    const shop = hostileShop();
    const outputs = await Promise.all(
      [{}, { FORCE_COLOR: "1", NO_COLOR: "1" }, { FORCE_COLOR: "1", NO_COLOR: "" }].map((env) =>
        shop.drift(["check"], env),
      ),
    );
    expect(outputs.map(({ stdout }) => stdout.includes("\u001b["))).toEqual([false, false, true]);
    expect(outputs[0].stdout).not.toContain("##[");
  });
});

describe("Markdown", () => {
  test("keeps quoted text inside code", async () => {
    const markdown = render(await hostileShop().check(), "markdown");
    expect(markdown).toContain("@Override #12 List<String>");
    expect(outsideCode(markdown)).not.toMatch(/[@<[`]|#\d|::/);
  });

  test.each([
    ["git@github.com:acme/shop.git", "https://github.com/acme/shop/blob/HEAD/doc.md?plain=1#L4"],
    ["https://u:token@gitlab.com/a/b/shop", "https://gitlab.com/a/b/shop/-/blob/HEAD/doc.md?plain=1#L4"],
    ["ssh://git@bitbucket.org/acme/shop.git", "https://bitbucket.org/acme/shop/src/HEAD/doc.md#lines-4"],
  ])("links to the host of %s", async (remote, address) => {
    const shop = pinnedShop("Till.java:15");
    const head = shop.commit(NEW_OPERAND);
    shop.git("remote", "add", "origin", remote);
    const report = await shop.check();
    expect(render(report, "markdown")).toContain(`](${address.replace("HEAD", head)})`);

    for (const side of ["home", "code"]) report.documents[0][side].web = "javascript:alert(1)//a/b";
    expect(render(report, "markdown") + render(report, "html")).not.toContain("javascript:");
  });

  test("drops whole findings to fit a size, and says how many", async () => {
    const markdown = renderMarkdown(await manyCauses(60).check(), { maxBytes: 5000 });
    const [, omitted] = markdown.match(/_(\d+) more did not fit/);
    expect(Buffer.byteLength(markdown)).toBeLessThanOrEqual(5000);
    expect(markdown.match(/\*\*error\*\*/g).length + Number(omitted)).toBe(60);
    expect(outsideCode(markdown)).not.toContain("`");
  });
});

test("JSON is valid against the published schema", async () => {
  const validate = new Ajv2020().compile(JSON.parse(readFileSync(join(ROOT, "schemas/report.json"), "utf8")));
  const shop = hostileShop().write({
    "bad.md": pinned("1234567", "Till.java:15"),
    "example.md": fence("java", "nothing();"),
  });
  expect([validate(JSON.parse(render(await shop.check(), "json"))), validate.errors]).toEqual([true, null]);
});

describe("what is shared", () => {
  test("by many documents is said once, with the documents", async () => {
    const report = await manyDocuments(6).check();
    for (const format of ["text", "markdown"]) {
      const output = render(report, format);
      expect(output.match(/condition gained/g)).toHaveLength(1);
      expect(new Set(output.match(/docs\/\d\.md:/g)).size).toBe(6);
    }
  });

  test("by documents that cannot be verified is said once too, in short lines", async () => {
    const shop = Project.with(SHOP);
    const pages = Array.from({ length: 40 }, (_, i) => [`${i}.md`, pinned("1234567", "Till.java:15")]);
    const report = await shop.write(Object.fromEntries(pages)).check();
    for (const { findings } of report.documents) findings[0].message = `unheard of ${"and long ".repeat(70)}`;
    const text = render(report, "text");
    expect(text.match(/unheard of/g)).toHaveLength(1);
    expect(text.match(/long/g)).toHaveLength(70);
    expect(text).toContain("40 documents  error");
    expect(text).not.toMatch(/.{300}|green build/);
  });

  test("by several citations is one finding, in every format", async () => {
    const shop = pinnedShop(
      "It checks at Till.java:15.\n\nIt throws at Till.java:17.\n\nAgain Till.java:15.",
    );
    shop.commit({ [TILL]: null });
    const report = await shop.check();
    expect(report.totals.error).toBe(1);
    expect(JSON.parse(render(report, "sarif")).runs[0].results).toHaveLength(1);
    expect(JSON.parse(render(report, "gitlab"))).toHaveLength(1);
    expect(render(report, "junit").match(/ error code-removed/g)).toHaveLength(1);
    for (const format of ["text", "markdown", "html"])
      expect(render(report, format)).toMatch(/\b1 error\b[\s\S]*It throws at|It throws at[\s\S]*\b1 error\b/);
  });
});

describe("the state of a document", () => {
  async function drifted() {
    const shop = pinnedShop("The cashier is never looked at on Till.java:17.");
    const commit = shop.commit({ [TILL]: ["cannot be sold here", "needs a cashier"] }, "Ask for a cashier");
    return { report: await shop.check(), commit };
  }

  test.each(["text", "markdown", "html", "sarif", "junit", "gitlab"])(
    "%s has the sentence, and says suspect",
    async (format) => {
      const { report } = await drifted();
      const [document] = report.documents;
      document.status = "suspect";
      for (const finding of findingsOf(document)) finding.severity = "warning";
      expect(render(report, format)).toContain("The cashier is never looked at");
      expect(render(report, format)).toMatch(/1 suspect document|document is suspect/);
    },
  );

  test.each(["text", "markdown", "sarif"])(
    "%s offers to resolve a mended defect, and not to requote it",
    async (format) => {
      const { report, commit } = await drifted();
      Object.assign(report.documents[0], { mendedBy: commit, path: "-a b.md" });
      const output = render(report, format);
      expect(output).toMatch(new RegExp(`may have been mended by .?${commit.slice(0, 7)}`));
      expect(output).toContain(
        format === "sarif" ? "accept --resolved" : "drift accept --resolved './-a b.md'",
      );
      expect(output).not.toContain("--update-quotes");
    },
  );

  test("suspect is listed even when its findings do not fit", async () => {
    const report = await manyCauses(60).check();
    const last = report.documents.at(-1);
    last.status = "suspect";
    for (const finding of findingsOf(last)) finding.severity = "warning";
    expect(renderMarkdown(report, { maxBytes: 3000 })).toContain(last.path);
    expect(render(report, "text")).toMatch(new RegExp(`Suspect.*\\n  ${last.path}`));
  });

  test("a record comes after living documents, and is counted", async () => {
    const report = await manyCauses(2).check();
    report.documents[0].record = "it is old";
    expect(render(report, "text")).toMatch(/^docs\/1.md\n[\s\S]*\ndocs\/0.md {2}\(a record\)[\s\S]*1 record/);
  });

  test("pinned ones are never advised to be records", async () => {
    expect(render(await manyCauses(30).check(), "text")).not.toContain("records:");
  });
});

describe("shards", () => {
  test("merge into the unsharded report, byte for byte", async () => {
    const shop = manyDocuments(9);
    const files = ["out/1.json", "out/2.json", "out/3.json"];
    await Promise.all(
      files.map((file, i) =>
        shop.drift(["check", "--shard", `${i + 1}/3`, "--format", "json", "--output", file]),
      ),
    );
    expect(await shop.drift(["report", ...files, "--format", "json"])).toEqual(
      await shop.drift(["check", "--format", "json"]),
    );
  });

  test("must be of one commit", async () => {
    const shop = manyDocuments(9);
    const first = await shop.check({ shard: "1/2" });
    shop.commit();
    const second = await shop.check({ shard: "2/2" });
    expect(() => mergeReports([first, second])).toThrow("the shards are of different commits");
  });

  test("must all be there", async () => {
    const report = await manyDocuments(2).check({ shard: "1/2" });
    expect(() => mergeReports([report])).toThrow("each of the 2 shards is needed once");
  });
});

test("the first released format of the report still opens", async () => {
  const citation = {
    kind: "line",
    status: "fresh",
    line: 1,
    column: 1,
    endLine: 1,
    endColumn: 9,
    text: "A.java:1",
    base: { revision: "abc", path: "A.java", line: 1, endLine: 1 },
    head: { path: "A.java", line: 1, endLine: 1 },
    findings: [],
  };
  const stored = {
    schemaVersion: 1,
    documents: [{ path: "a.md", status: "fresh", pinned: true, findings: [], citations: [citation] }],
    commits: {},
    rules: {},
  };
  const project = new Project().write({ "v1.json": JSON.stringify(stored), "other.json": "{}" });
  expect((await project.drift(["report", "v1.json"])).stdout).toContain("1 citation checked");
  for (const format of ["markdown", "html"]) expect(render(stored, format)).toContain("1 citation checked");
  expect(JSON.parse(render(mergeReports([stored]), "json"))).toEqual(stored);
  expect(await project.drift(["report", "other.json"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("schemaVersion"),
  });
});
