import { expect, test } from "vitest";
import { Wandering } from "./support/wandering.js";

// For a longer search: CACHE_SEEDS=100-200 npx vitest run test/cache-property.test.js
const [FIRST, LAST] = (process.env.CACHE_SEEDS ?? "1-6").split("-").map(Number);
const SEEDS = Array.from({ length: LAST - FIRST + 1 }, (_, i) => FIRST + i);
const STEPS = 14;
// Past a hundred documents, history is read in one pass, which is kept too.
const LAYOUTS = [{}, { isSplit: true }, { padding: 100 }];
const RUNS = [
  {},
  {},
  {},
  { since: "HEAD" },
  { since: "HEAD~1" },
  { since: "HEAD~1", all: true },
  { at: "HEAD~1" },
  { paths: ["docs"] },
];

const COMMANDS = [
  ["fix", "--dry-run"],
  ["fix", "--dry-run", "--force"],
  ["cited", "Harbour.java", "--format", "json"],
  ["cited", "weighCargo"],
  ["cited", "src/main/java/dock"],
];

test.each(SEEDS)("the cache changes no byte of an answer, through random history %i", async (seed) => {
  const world = new Wandering(seed, LAYOUTS[seed % LAYOUTS.length]);
  const outcome = (options) =>
    world.documents.check({ ...world.options, ...options }).then(
      (report) => JSON.stringify(report, null, 1),
      (error) => (error.name === "DriftError" ? error.message : Promise.reject(error)),
    );
  await outcome({});
  const story = [];
  for (let step = 0; step < STEPS; step++) {
    const options = world.random.pick(RUNS);
    story.push(`${await world.step()} ${JSON.stringify(options)}`);
    if (step % 3 === 2) {
      const repo = world.options.repo ? ["--repo", world.options.repo] : [];
      const command = [...world.random.pick(COMMANDS), ...repo];
      const [warm, cold] = await Promise.all(
        [command, [...command, "--no-cache"]].map((args) => world.documents.drift(args)),
      );
      expect(warm, [...story, command.join(" ")].join("\n")).toEqual(cold);
    }
    expect(await outcome(options), story.join("\n")).toBe(await outcome({ ...options, cache: false }));
  }
});
