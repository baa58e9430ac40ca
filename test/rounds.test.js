import { expect, test } from "vitest";
import { checkIn, checkInRounds, findDocuments } from "../src/check/check.ts";
import { presentState } from "../src/check/examine.ts";
import { bindInRounds, followAmong } from "../src/check/rounds.ts";
import { anchorsOf } from "../src/check/stages.ts";
import { Workspace } from "../src/check/workspace.ts";
import { inOrderOfPaths } from "../src/support/collections.ts";
import { fence, Project } from "./support/project.js";

const gate = (limit) =>
  `class Gate {\n  boolean admits(int age) {\n    if (age > ${limit}) return true;\n    return false;\n  }\n}\n`;

/** The guides are written at three baselines, and the first in the order of paths is the youngest. */
function guides() {
  const guide = (name) => `# ${name}\n\nWho gets ${name} is decided at \`Gate.java:3\`.\n`;
  const project = Project.with({ "Gate.java": gate(10), "c.md": guide("inside"), "plain.md": "No code.\n" });
  project.commit({ "Gate.java": gate(12) }, "Twelve");
  project.commit({ "b.md": guide("a ticket") });
  project.commit({ "Gate.java": gate(16) }, "Sixteen");
  project.commit({ "a.md": guide("past the guard") });
  project.commit({ "Gate.java": gate(18) }, "Eighteen");
  return project;
}

async function roundsOf(project, limits, options) {
  const rounds = [];
  await new Workspace({ cwd: project.folder, ...options }).use(async (workspace) => {
    const state = presentState(workspace);
    const take = async ({ report }) => void rounds.push(report.documents);
    await checkInRounds(await findDocuments(workspace, state), workspace, state, undefined, take, limits);
  });
  return rounds;
}

const ONE_BY_ONE = { citationsAtOnce: 1, charactersInARound: 1 };

test.each([
  ["each document", ONE_BY_ONE, ["a.md,plain.md", "b.md", "c.md"]],
  [
    "two documents with their versions",
    { citationsAtOnce: 1, charactersInARound: 2 * gate(10).length },
    ["a.md,b.md,plain.md", "c.md"],
  ],
  ["all documents", undefined, ["a.md,b.md,c.md,plain.md"]],
])("a round for %s gives the findings and causes of a whole check", async (_, limits, expected) => {
  const project = guides();
  const rounds = await roundsOf(project, limits);
  const { report } = await new Workspace({ cwd: project.folder }).use(checkIn);
  expect(rounds.map((documents) => documents.map(({ path }) => path).join())).toEqual(expected);
  expect(inOrderOfPaths(rounds.flat())).toEqual(report.documents);
  expect(Object.values(report.commits).map(({ subject }) => subject)).toEqual(["Eighteen"]);
});

test("progress counts the documents of all rounds together", async () => {
  const seen = [];
  await roundsOf(guides(), ONE_BY_ONE, { onProgress: (progress) => seen.push(progress) });
  for (const name of ["resolving", "following", "finding causes"]) {
    const counts = seen.filter(({ step }) => step === name).map(({ done, total }) => `${done}/${total}`);
    expect([...new Set(counts)].slice(-4)).toEqual(["1/4", "2/4", "3/4", "4/4"]);
  }
});

test("a finding that moves between documents of different rounds is not new", async () => {
  const project = guides();
  const [, , passage] = project.read("c.md").split("\n");
  project.commit({ "c.md": "# inside\n\nSee `Gate`.\n", "a.md": `${project.read("a.md")}\n${passage}\n` });
  const options = { since: "HEAD~1" };
  const rounds = await roundsOf(project, ONE_BY_ONE, options);
  const { report } = await new Workspace({ cwd: project.folder, ...options }).use(checkIn);
  expect(rounds.map((documents) => documents.map(({ path }) => path).join())).toEqual([
    "plain.md",
    "b.md",
    "a.md,c.md",
  ]);
  expect(inOrderOfPaths(rounds.flat())).toEqual(report.documents);
  expect(report.documents[0].citations.map(({ findings }) => findings[0].preexisting)).toEqual([true, true]);
});

test("quoted javadoc still counts when its source has been lightened since it was bound", async () => {
  const method = (who) => `/** Lets ${who} in. */\nboolean admitsVisitor(int visitorAge) {`;
  const source = (who) => `class Gate {\n${method(who)}\nreturn visitorAge > 17;\n}\n}\n`;
  const project = Project.with({ "Gate.java": source("adults"), "a.md": fence("java", method("adults")) });
  project.commit({ "Gate.java": source("nobody") });
  const messages = [];
  await new Workspace({ cwd: project.folder }).use(async (workspace) => {
    const state = presentState(workspace);
    await bindInRounds(await findDocuments(workspace, state), workspace, state, async ({ examined }) => {
      for (const { file } of examined.flatMap(anchorsOf)) file.source.lighten();
      const [{ judged }] = await followAmong(examined, workspace);
      messages.push(...judged.flatMap(({ verdict }) => verdict.findings.map(({ message }) => message)));
    });
  });
  expect(messages).toEqual(["the javadoc of `Gate.admitsVisitor()` was reworded"]);
});
