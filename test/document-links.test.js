import { expect, test } from "vitest";
import { accept, fix } from "./support/editing.js";
import { Project, pinned } from "./support/project.js";
import { SHIFT, SHOP } from "./support/shop.js";

const ANALYSIS = "analysis/01-till.md";
const CASE = "records/till/case.md";
const TEXT =
  "# The till\n\n## 1. Baskets\n\nEmpty ones are refused.\n\n## 2. Refunds\n\nThey need a receipt.\n";
const PREFACE = { [ANALYSIS]: ["# The till\n", "# The till\n\nA preface.\n"] };

/** Documents in a repository of their own, with a pin into the code's. */
function notes(body, more = "") {
  const shop = Project.with(SHOP);
  const project = Project.with({ [ANALYSIS]: TEXT, [CASE]: pinned(shop.first, `\`Till\` ${body}`, more) });
  const options = { repo: shop.folder };
  const messages = async (others) =>
    (await project.document({ ...options, paths: [CASE], ...others })).findings.map(
      ({ rule, message, preexisting }) => `${preexisting ? "old " : ""}${rule}: ${message}`,
    );
  return { shop, project, options, messages };
}

test.each([
  ["", `source:\n  - 원본은 ${ANALYSIS}#L7 이다.\nevidence: [case.md]\n`, `${ANALYSIS}#L9 이다`],
  [`[01-till.md#L7-L9](../../${ANALYSIS}#L7-L9)`, "", `[01-till.md#L9-L11](../../${ANALYSIS}#L9-L11)`],
  [`\`${ANALYSIS}:7\``, "", `${ANALYSIS}:9`],
  [`https://example.com/${ANALYSIS}#L7`, "", `${ANALYSIS}#L7`],
])("fix mends a link, and leaves the pin: %s %s", async (body, more, expected) => {
  const { shop, project, options, messages } = notes(body, more);
  shop.commit(SHIFT);
  project.commit(PREFACE);
  await fix(project, options);
  expect(project.read(CASE)).toContain(expected);
  expect(project.read(CASE)).toContain(shop.first);
  expect(await messages()).toEqual([]);
});

test("a link follows its section into another document", async () => {
  const { project, options } = notes(`${ANALYSIS}#L7`);
  project.commit({ [ANALYSIS]: [/## 2[\s\S]*/, ""], "analysis/02-refunds.md": "# More\n\n## 2. Refunds\n" });
  await fix(project, options);
  expect(project.read(CASE)).toContain("analysis/02-refunds.md#L3");
});

test("a changed line is an error through fix, until that very change is accepted", async () => {
  const { project, options, messages } = notes(`${ANALYSIS}#L9`);
  await fix(project.write(PREFACE), options);
  const changed = project.commit({ [ANALYSIS]: ["a receipt", "nothing"] });
  const finding = `code-changed: \`${ANALYSIS}#L11\` led to \`They need a receipt.\`, which is now \`They need nothing.\``;
  expect(await messages({ documentsSince: project.first })).toEqual([finding]);
  expect(await messages({ documentsSince: changed })).toEqual([`old ${finding}`]);
  await accept(project, CASE, options);
  expect(await messages()).toEqual([]);
  project.commit({ [ANALYSIS]: ["nothing", "a manager"] });
  expect(await messages()).toHaveLength(1);
});

test("a line that is gone is not accepted, and a link that is pointed elsewhere starts anew", async () => {
  const { project, options, messages } = notes(`${ANALYSIS}#L9`);
  project.commit({ [ANALYSIS]: ["They need a receipt.\n", ""] });
  expect(await accept(project, CASE, options)).toMatchObject([{ refusal: expect.stringContaining("gone") }]);
  project.commit({ [CASE]: ["#L9", "#L3"] });
  expect(await messages()).toEqual([]);
});
