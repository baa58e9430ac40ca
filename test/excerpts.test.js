import { describe, expect, test } from "vitest";
import { render } from "../src/index.ts";
import { fence, findingsOf, Project, pinned } from "./support/project.js";

// What a report shows of the document, and of the code.

const kiln = (...rows) =>
  `class Kiln {\n  void fire(int load) {\n${rows.map((row) => `    ${row}\n`).join("")}  }\n}\n`;

async function changed(body, from, to) {
  const project = Project.with({ "Kiln.java": from });
  project.commit({ "doc.md": pinned(project.first, body) });
  project.commit({ "Kiln.java": to });
  const report = await project.check();
  return { report, finding: findingsOf(report.documents[0]).find(({ severity }) => severity === "error") };
}

describe("the sentence", () => {
  const QUOTE = fence("java", "heater.rampTo(bisqueHeat, load);");
  const ROWS = fence("text", "3:    heater.rampTo(bisqueHeat, load);", "4:    timer.hold(90);");

  test.each([
    [
      "among others",
      "Load it. The ramp is on\nKiln.java:3 and is slow. Wait.",
      4,
      "The ramp is on Kiln.java:3 and is slow.",
    ],
    [
      "in Korean",
      "먼저 채운다. 가마는 Kiln.java:3 에서 천천히 데운다. 끝.",
      4,
      "가마는 Kiln.java:3 에서 천천히 데운다.",
    ],
    ["with CRLF", "Load it.\r\n\r\nThe ramp is on Kiln.java:3.\r\n", 6, "The ramp is on Kiln.java:3."],
    [
      "in a list",
      "- one\n- **The slow** ramp: [Kiln.java:3](Kiln.java#L3)\n- two",
      5,
      "The slow ramp: Kiln.java:3",
    ],
    ["in a table", "| a | b |\n| - | - |\n| the slow ramp | Kiln.java:3 |", 6, "the slow ramp | Kiln.java:3"],
    ["that is a label", "## Ramping\n\nFile: `Kiln.java:3`", 6, "Ramping › File: `Kiln.java:3`"],
    [
      "above a quote",
      `Load it. It warms up slowly:\n${QUOTE}\nThen it is left alone.`,
      4,
      "It warms up slowly:",
    ],
    [
      "that names the change",
      `It warms up slowly:\n${QUOTE}\nSo far so good. It stops at bisqueHeat.`,
      10,
      "It stops at bisqueHeat.",
    ],
    [
      "that names the row",
      `Kiln.java has two steps:\n${ROWS}\nStep 4 only waits there. Step 3 is the slow one.`,
      11,
      "Step 3 is the slow one.",
    ],
    [
      "below a quote",
      `## Ramping\n\n<!-- a remark for editors -->\n${QUOTE}\nThis is the slow part.`,
      12,
      "This is the slow part.",
    ],
    [
      "that is only a heading",
      `Not this section.\n\n## Ramping\n${QUOTE}\n## Next\n\nNor this one here.`,
      6,
      "Ramping",
    ],
  ])("%s", async (_name, body, line, text) => {
    const code = (heat) => kiln(`heater.rampTo(${heat}, load);`, "timer.hold(90);");
    expect((await changed(body, code("bisqueHeat"), code("1280"))).finding.sentence).toEqual({ line, text });
  });

  test("is taken from the body before a caption, and never from a directive above a quote", async () => {
    const figure =
      ':::figure key="kiln" caption="it starts cold · the ramp is Kiln.java:3 · then it waits"\n:::\n';
    const [from, to] = [kiln("heater.rampTo(bisqueHeat, load);"), kiln("heater.rampTo(1280, load);")];
    expect((await changed(figure, from, to)).finding.sentence).toEqual({
      line: 4,
      text: "the ramp is Kiln.java:3",
      aside: true,
    });
    const { report } = await changed(`${figure}${QUOTE}\nThis is the slow part.`, from, to);
    expect(render(report, "text").match(/says .*/g)).toEqual(["says  This is the slow part.  (line 11)"]);
  });

  test("is cut around its citation if it is long", async () => {
    const body = `${"and so ".repeat(50)}see Kiln.java:3 ${"on and ".repeat(50)}`;
    const { finding } = await changed(body, kiln("hold(90);"), kiln("hold(45);"));
    expect(finding.sentence.text).toMatch(/^….{90,110}Kiln\.java:3.{90,120}…$/);
  });
});

describe("the code", () => {
  test("of a long line is cut around the change", async () => {
    const code = (last) => kiln(`weigh(${"load, ".repeat(100)}${last});`);
    const { report, finding } = await changed("Kiln.java:3", code("11"), code("22"));
    const [{ text, marks }] = finding.after.lines;
    expect([text[0], text.slice(...marks[0])]).toEqual(["…", "22"]);
    expect(render(report, "text")).toContain(`Kiln.java:3:${code("22").split("\n")[2].indexOf("22") + 1}`);
  });

  test("of a long quote keeps each changed line, and shows where lines are left out", async () => {
    const rows = (mark) =>
      Array.from({ length: 40 }, (_, i) => `step${i}(${i % 5 === 4 && i < 39 ? mark : 0});`);
    const { report, finding } = await changed(fence("java", ...rows(1)), kiln(...rows(1)), kiln(...rows(2)));
    expect(finding.after.lines.filter(({ marks }) => marks.length)).toHaveLength(7);
    expect(render(report, "text")).toMatch(/now +⋮ │\n[\s\S]*⋮ │\n +cause/);
    expect(render(report, "markdown")).toContain("⋮");
  });

  test("that differs from its commit only in line ends is not called uncommitted", async () => {
    const project = Project.with({ "Kiln.java": kiln("vent();") });
    project.commit({ "doc.md": pinned(project.first, "Kiln.java:3") });
    project.write({ "Kiln.java": [/\n/g, "\r\n"] });
    expect((await project.document()).citations[0].head).toEqual({
      path: "Kiln.java",
      line: 3,
      endLine: 3,
      sameCode: true,
    });
  });

  test("at the head is in the report only where it differs", async () => {
    const project = Project.with({ "Kiln.java": kiln("hold( 90 );", "vent();") });
    project.commit({ "doc.md": pinned(project.first, "Kiln.java:3 and Kiln.java:4") });
    project.write({ "Kiln.java": kiln("hold(90);", "vent();") });
    expect((await project.document()).citations.map(({ head }) => head)).toEqual([
      { path: "Kiln.java", line: 3, endLine: 3, uncommitted: true, code: "    hold(90);" },
      { path: "Kiln.java", line: 4, endLine: 4, uncommitted: true, sameCode: true },
    ]);
  });
});
