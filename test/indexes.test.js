import { expect, test } from "vitest";
import { Workspace } from "../src/check/workspace.ts";
import { History } from "../src/git/history.ts";
import { Project } from "./support/project.js";
import { randomFrom } from "./support/wandering.js";

const WORDS = Array.from({ length: 40 }, (_, i) => (i % 5 ? `cargo${i}` : `화물${i}`));
const PATHS = ["Berth.java", "port/Berth.java", "port/Crane.java", "dock/Crane.java", "dock/Tide.java"];

/** Commits that rewrite, copy and delete files at random, each with all its files. */
function randomHistory(random) {
  const project = Project.with({});
  const files = {};
  const versions = Array.from({ length: 25 }, () => {
    const path = random.pick(PATHS);
    const words = Array.from({ length: random.below(30) }, () => random.pick(WORDS));
    const written = `class ${random.pick(WORDS)} { ${words.join(" ")} }\n`;
    const text = random.pick([
      written,
      written,
      files[random.pick(PATHS)] ?? written,
      files[path] ? null : written,
    ]);
    files[path] = text;
    return { commit: project.commit({ [path]: text }), files: { ...files } };
  });
  return { project, versions };
}

const inCodebase = (project, work) =>
  new Workspace({ cwd: project.folder }).use(async (workspace) =>
    work(await workspace.codebaseAt(project.folder)),
  );

test.each([1, 2, 3])(
  "the word index finds what reading each file would, in any order of revisions (%i)",
  (seed) => {
    const random = randomFrom(seed);
    const { project, versions } = randomHistory(random);
    return inCodebase(project, async ({ java, repository }) => {
      for (let i = 0; i < 200; i++) {
        const { commit, files } = random.pick(versions);
        const snapshot = await repository.snapshot(commit);
        const words = Array.from({ length: 1 + random.below(3) }, () => random.pick(WORDS));
        const having = (parts) =>
          PATHS.filter((path) => parts.every((part) => files[path]?.includes(`${part} `))).sort();
        expect(await java.holding(snapshot, words)).toEqual(having(words));
        expect(await java.declaring(snapshot, words[0])).toEqual(having([`class ${words[0]}`]));
      }
    });
  },
);

test("one pass over all Java files gives each the history that git gives it", () => {
  const { project, versions } = randomHistory(randomFrom(4));
  // With so many paths expected, none is asked for by name.
  const expected = Array.from({ length: 200 }, (_, i) => `Other${i}.java`);
  return inCodebase(project, async ({ repository }) => {
    for (const { commit: tip } of [versions[9], versions.at(-1), versions[15]]) {
      const history = new History(repository, async () => [tip], expected);
      for (const path of PATHS) {
        const commits = project.git("log", "--format=%H", tip, "--", path).split("\n").filter(Boolean);
        const blobAt = (commit) => project.git("ls-tree", commit, path).split(/\s/)[2];
        expect(await history.changesOf(path)).toEqual(
          commits.map((commit) => ({
            commit,
            path,
            blob: blobAt(commit),
            before: [blobAt(`${commit}~`)].filter(Boolean),
          })),
        );
      }
    }
  });
});
