import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { afterEach, describe, expect, test, vi } from "vitest";
import { CacheFolder, cacheLocation, hashOfAll } from "../src/cache/folder.ts";
import { BIN, fence, findingsOf, Project, pinned, run, scratch } from "./support/project.js";

const KILN = "src/main/java/pottery/Kiln.java";
const WHEEL = "src/main/java/pottery/Wheel.java";
const FILES = {
  [KILN]: `package pottery;

class Kiln {
  boolean isReadyToFire(int degrees) {
    return degrees > 900 && doorIsSealed();
  }
}
`,
  [WHEEL]: "package pottery;\n\nclass Wheel {\n  void centreClay() {}\n}\n",
  "kiln.md": `# Kiln\n\n\`Kiln.isReadyToFire\` decides:\n${fence("java", "return degrees > 900 && doorIsSealed();")}`,
  "wheel.md": "# Wheel\n\nStart with `Wheel.centreClay`.\n",
};
const HOTTER = { [KILN]: ["> 900", "> 1200"] };
const COOLER = { [KILN]: ["> 1200", "> 900"] };

afterEach(() => vi.unstubAllEnvs());

/** A project that has been checked once, with a cache of its own. */
async function warmed(files = FILES, prepare = () => {}) {
  const location = scratch();
  vi.stubEnv("DRIFT_CACHE_DIR", location);
  const project = Project.with(files);
  prepare(project);
  await project.check();
  const folder = join(location, "checks");
  return { project, location, folder, file: fileWith(folder, '{"repositories"') };
}

const fileWith = (folder, text) =>
  readdirSync(folder)
    .map((name) => join(folder, name))
    .find((file) => readFileSync(file, "utf8").includes(text));

/** Checks with the cache, and holds the report against one without. Tells how many documents had to be parsed. */
async function parsedBy(project, options = {}) {
  let parsed = 0;
  const onProgress = ({ step, total }) => {
    if (step === "reading") parsed = Math.max(parsed, total);
  };
  const report = await project.check({ ...options, onProgress });
  expect(JSON.stringify(report)).toBe(JSON.stringify(await project.check({ ...options, cache: false })));
  return parsed;
}

const rewrite = (file, edit) => writeFileSync(file, edit(readFileSync(file, "utf8")));
const forge = (file, edit) =>
  rewrite(file, (text) => hashOfAll(basename(file), edit(text.slice(64))) + edit(text.slice(64)));

describe("only what a change concerns is checked again", () => {
  test.each([
    ["nothing", () => {}, 0],
    ["a commit of other code", (one) => one.commit({ "src/Glaze.java": "class Glaze {}\n" }), 0],
    [
      "an amended commit",
      (one) => one.commit() && one.git("commit", "--amend", "--allow-empty", "-m", "Other"),
      0,
    ],
    ["a commit of cited code", (one) => one.commit(HOTTER), 1],
    ["an edit of cited code", (one) => one.write(HOTTER), 1],
    ["a change and its revert", (one) => one.commit(HOTTER) && one.commit(COOLER), 1],
    ["an edit of a document", (one) => one.write({ "wheel.md": ["Start", "Begin"] }), 1],
    [
      "a change to a document, and its revert",
      (one) =>
        one.commit({ "wheel.md": ["Start", "Begin"] }) && one.commit({ "wheel.md": ["Begin", "Start"] }),
      0,
    ],
    ["a moved document", (one) => one.commit({ "wheel.md": null, "docs/wheel.md": FILES["wheel.md"] }), 1],
    ["a configuration", (one) => one.write({ "drift.config.yml": "strict: true\n" }), 2],
    ["a remote", (one) => one.git("remote", "add", "origin", "https://example.com/acme/pottery.git"), 2],
  ])("after %s", async (_, change, count) => {
    const { project } = await warmed();
    change(project);
    expect(await parsedBy(project)).toBe(count);
  });

  test.each([
    ["after", "2031-01-01T12:00:00Z", 0],
    ["before", "2029-01-01T12:00:00Z", 1],
  ])("a merge of a branch that made the same edit %s the main line did", async (_, date, count) => {
    const editOn = (one, when) => {
      vi.stubEnv("GIT_COMMITTER_DATE", when);
      one.commit({ "wheel.md": ["centreClay`", "centreClay` in `Wheel`"] }, `Edited at ${when}`);
    };
    const { project } = await warmed(FILES, (one) => editOn(one, "2030-01-01T12:00:00Z"));
    project.git("checkout", "-b", "side", "HEAD~1");
    editOn(project, date);
    project.git("checkout", "main");
    vi.stubEnv("GIT_COMMITTER_DATE", "2032-01-01T12:00:00Z");
    project.git("merge", "side");
    expect(await parsedBy(project)).toBe(count);
  });

  test("under --since, old findings come from the cache too", async () => {
    const { project } = await warmed(FILES, (one) => one.commit(HOTTER));
    project.write({ [WHEEL]: ["class", "final class"] });
    expect(await parsedBy(project, { since: "HEAD" })).toBe(1);
    const findings = findingsOf(await project.document({ since: "HEAD" }));
    expect(findings.map(({ preexisting }) => preexisting)).toEqual([true, true]);
  });

  test("of a guide, only the citations of the changed file are followed", async () => {
    const guide = `The heat is tested at ${KILN}:5.\n\nStart with \`Wheel.centreClay\`.\n`;
    const { project, file } = await warmed({ ...FILES, "kiln.md": guide });
    // A forged result shows which citations come from the cache.
    forge(file, (text) => text.replaceAll('"symbol","status":"fresh"', '"symbol","status":"moved"'));
    project.commit(HOTTER);
    const { citations } = await project.document();
    expect(citations.map(({ status }) => status)).toEqual(["changed", "moved"]);
  });

  test("a default that a constant of another file gives", async () => {
    const usual = "src/main/java/pottery/Usual.java";
    const files = {
      [usual]: "package pottery;\n\nclass Usual {\n  static final int SPEED = 42;\n}\n",
      [WHEEL]:
        'package pottery;\n\nclass Wheel {\n  int speed() {\n    return config.getInt("wheel.top.speed", Usual.SPEED);\n  }\n}\n',
      "wheel.md": "# Wheel\n\n`wheel.top.speed` defaults to `42`.\n",
    };
    const { project } = await warmed(files, (one) => one.commit({ "src/Clay.java": "class Clay {}\n" }));
    project.commit({ "src/Glaze.java": "class Glaze {}\n" });
    expect(await parsedBy(project)).toBe(0);
    project.commit({ [usual]: ["42", "60"] });
    expect(await parsedBy(project)).toBe(1);
    expect((await project.document()).status).toBe("drifted");
  });

  test("an edit that is undone costs nothing afterwards", async () => {
    const { project } = await warmed();
    await project.write(HOTTER).check();
    expect(await parsedBy(project.write(COOLER))).toBe(0);
  });

  test("a tag that has moved", async () => {
    const { project } = await warmed({ ...FILES, "kiln.md": pinned("v1", FILES["kiln.md"]) }, (one) => {
      one.git("tag", "v1");
      one.commit(HOTTER);
    });
    expect((await project.document()).status).toBe("drifted");
    project.git("tag", "--force", "v1");
    expect(await parsedBy(project)).toBe(2);
  });

  test("an evidence file that git ignores", async () => {
    const { project } = await warmed({ ...FILES, ".gitignore": "*.log\n", "firing.log": "900\n" }, (one) =>
      one.commit({ "kiln.md": pinned(one.first, FILES["kiln.md"], "evidence:\n  - firing.log\n") }),
    );
    expect(await parsedBy(project)).toBe(0);
    expect(await parsedBy(project.write({ "firing.log": null }))).toBe(1);
  });

  test("the last use of a name whose declaration had gone", async () => {
    const user = "src/main/java/pottery/Studio.java";
    const files = { [WHEEL]: FILES[WHEEL], "wheel.md": "# Wheel\n\nStart with `centreClay()`.\n" };
    const { project } = await warmed(files, (one) => {
      one.commit({ [WHEEL]: null });
      one.commit({ [user]: "class Studio {\n  void open() {\n    library.centreClay();\n  }\n}\n" });
    });
    expect((await project.document()).status).toBe("fresh");
    project.commit({ [user]: ["centreClay", "sweep"] });
    expect((await project.document()).status).toBe("drifted");
  });

  test("a supertype from which a removed method comes to be inherited", async () => {
    const base = "src/main/java/pottery/Tool.java";
    const { project } = await warmed({ ...FILES, [base]: "package pottery;\n\nclass Tool {}\n" }, (one) =>
      one.commit({ [WHEEL]: "package pottery;\n\nclass Wheel extends Tool {}\n" }),
    );
    project.commit({ [base]: ["{}", "{\n  int centreClay(int grams) {\n    return grams;\n  }\n}"] });
    expect(await parsedBy(project)).toBe(1);
  });

  test("a record whose pin could not be had", async () => {
    const record = pinned("v1", FILES["kiln.md"], "drift: record\n");
    const { project } = await warmed({ ...FILES, "kiln.md": record });
    project.git("tag", "v1");
    expect(await parsedBy(project)).toBeGreaterThan(0);
    expect((await project.document()).status).toBe("fresh");
  });

  test.each([
    [["fix", "--dry-run"], "+See `Kiln.java:6`."],
    [["cited", "Kiln.java"], "kiln.md:3"],
  ])("%j gives the same from kept bindings", async (command, part) => {
    const { project } = await warmed({ ...FILES, "kiln.md": "# Kiln\n\nSee `Kiln.java:5`.\n" });
    project.commit({ [KILN]: [/^/, "// Gas only.\n"] });
    const warm = await project.drift(command);
    expect(warm.stdout).toContain(part);
    expect(warm).toEqual(await project.drift([...command, "--no-cache"]));
  });

  test.each([
    [["fix", "--dry-run"], "left alone kiln.md", ['"severity":"error"', '"severity":"notice"']],
    [["cited", "Kiln.java"], "kiln.md:3", [`"head":{"path":"${KILN}"`, `"head":{"path":"${WHEEL}"`]],
  ])("%j goes by the report of the last check", async (command, part, [real, forged]) => {
    const { project, file } = await warmed(FILES, (one) => one.commit(HOTTER));
    const warm = await project.drift(command);
    expect(warm.stdout).toContain(part);
    expect(warm).toEqual(await project.drift([...command, "--no-cache"]));
    forge(file, (text) => text.replaceAll(real, forged));
    expect((await project.drift(command)).stdout).not.toContain(part);
  });

  test("a later edition of the manual, which makes the earlier one a record", async () => {
    const files = { [KILN]: FILES[KILN], "docs/v1/kiln.md": FILES["kiln.md"] };
    const { project } = await warmed(files, (one) => one.commit(HOTTER));
    project.commit({ "docs/v2/index.md": "# Second edition\n" });
    expect(await parsedBy(project)).toBe(2);
    expect((await project.document()).record).toBeDefined();
  });

  test("a shallow clone is never cached", async () => {
    const clone = (await warmed()).project.clone("--depth=1");
    await clone.check();
    expect(await parsedBy(clone)).toBe(2);
  });
});

describe("the pass over history", () => {
  const MANY = Object.fromEntries(
    Array.from({ length: 101 }, (_, i) => [`notes/${i}.md`, FILES["wheel.md"]]),
  );
  const logOfCode = (folder) => fileWith(folder, `\0${KILN}\0`);

  test.each([
    ["whole", () => {}],
    ["cut short", (file) => rewrite(file, (text) => text.slice(0, -20))],
  ])("is added to, and gives the same causes, when it is %s", async (_, damage) => {
    const { project, folder } = await warmed({ ...FILES, ...MANY }, (one) => one.commit(HOTTER));
    damage(logOfCode(folder));
    const commit = project.commit({ [KILN]: ["doorIsSealed", "lidIsSealed"], "wheel.md": ["Start", "Go"] });
    await parsedBy(project);
    expect(findingsOf(await project.document()).at(-1).commit).toBe(commit);
  });

  test("is not made again", async () => {
    const { project, folder } = await warmed({ ...FILES, ...MANY }, (one) => one.commit(HOTTER));
    // A log in which the file has another name shows that git was not asked.
    forge(logOfCode(folder), (text) => text.replace(KILN, "Other.java"));
    project.commit({ "kiln.md": ["decides", "tells"] });
    const causeOf = async (options) => findingsOf(await project.document(options)).at(-1).commit;
    expect([await causeOf({}), await causeOf({ cache: false })]).toEqual([undefined, expect.any(String)]);
  });
});

describe("the index of words", () => {
  const COOLING = "lowerByHand(degreesPerHour, targetDegrees);\nopenDamper(chimneyDraught, minutesToWait);";
  const CENTRING = "spinUntil(clayIsCentred, turnsPerMinute);\nwetHands(spongeBucket, slipTray);";
  const QUOTING = {
    ...FILES,
    [KILN]: `class Kiln {\n  void cool() {\n${COOLING}\n  }\n}\n`,
    "kiln.md": `# Firing\n${fence("java", COOLING)}`,
  };
  const indexIn = (folder) => fileWith(folder, "versions");

  test.each([
    ["whole", () => {}],
    ["cut short", (file) => writeFileSync(file, readFileSync(file).subarray(0, -20))],
  ])("finds the words of old and new files, when it is %s", async (_, damage) => {
    const { project, folder } = await warmed(QUOTING);
    damage(indexIn(folder));
    project.commit({
      [WHEEL]: ["{}", `{\n${CENTRING}\n  }`],
      "both.md": QUOTING["kiln.md"] + fence("java", CENTRING),
    });
    await parsedBy(project);
    const { citations } = await project.document({ paths: ["both.md"] });
    expect(citations.map(({ head }) => head.path)).toEqual([KILN, WHEEL]);
  });

  test("is not made again", async () => {
    const { project, folder } = await warmed(QUOTING);
    // An index in which no file has a word shows that none was read.
    const [file, cache] = [indexIn(folder), new CacheFolder(dirname(folder))];
    const saved = deserialize(cache.read(basename(file)));
    for (const { terms } of saved.values()) terms.fill(0);
    cache.write(basename(file), serialize(saved));
    project.commit({ "kiln.md": ["Firing", "Heat"] });
    const statusOf = async (options) => (await project.document(options)).citations[0].status;
    expect([await statusOf({}), await statusOf({ cache: false })]).toEqual(["unresolved", "fresh"]);
  });
});

describe("a cache that is of no use changes nothing", () => {
  test.each([
    ["cut short", ({ file }) => rewrite(file, (text) => text.slice(0, -40))],
    ["empty", ({ file }) => writeFileSync(file, "")],
    ["altered", ({ file }) => rewrite(file, (text) => text.replace("900", "901"))],
    ["no JSON", ({ file }) => forge(file, () => "{")],
    [
      "of another shape",
      ({ file }) => forge(file, (text) => text.replaceAll('"citations":[', '"citations":[7,')),
    ],
    [
      "of an option for git",
      ({ file }) => forge(file, (text) => text.replace(/"tip":"\w+"/g, '"tip":"--all"')),
    ],
    ["a folder", ({ file }) => rmSync(file) ?? mkdirSync(file)],
    ["below a file", ({ folder }) => rmSync(folder, { recursive: true }) ?? writeFileSync(folder, "")],
  ])("%s", async (_, damage) => {
    const warm = await warmed(FILES, (one) => one.commit(HOTTER));
    damage(warm);
    expect(await parsedBy(warm.project)).toBe(2);
  });

  test("read-only, it is still read", async () => {
    const { project, folder } = await warmed();
    chmodSync(folder, 0o500);
    project.commit(HOTTER);
    const parsed = await parsedBy(project).finally(() => chmodSync(folder, 0o700));
    expect(parsed).toBe(1);
  });

  test("on a full disk, the old file stays whole", async () => {
    const { project, folder, file } = await warmed();
    project.commit(HOTTER);
    const [before, names] = [readFileSync(file), readdirSync(folder)];
    const command = [process.execPath, BIN, "check", "--format", "json"];
    const limited = await run("sh", ["-c", 'ulimit -f 1; exec "$@"', "sh", ...command], {
      cwd: project.folder,
    });
    expect(limited).toEqual(await project.drift(["check", "--format", "json", "--no-cache"]));
    expect(readFileSync(file)).toEqual(before);
    expect(readdirSync(folder)).toEqual(names);
  });

  test("used by several runs at once", async () => {
    const { project } = await warmed();
    project.commit(HOTTER);
    const commands = [[], ["kiln.md"], ["--at", "HEAD~1"], ["--since", "HEAD~1"]].map((more) => [
      "check",
      "--format",
      "json",
      ...more,
    ]);
    const all = (...more) => Promise.all(commands.map((command) => project.drift([...command, ...more])));
    const expected = await all("--no-cache");
    expect(await all()).toEqual(expected);
    expect(await all()).toEqual(expected);
  });
});

describe("its folder", () => {
  test("only its owner can read it", async () => {
    const { folder, file } = await warmed();
    expect([folder, file].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
  });

  test.each(["check", "hook"])("%s --no-cache writes nothing", async (command) => {
    const location = join(scratch(), "cache");
    const { code } = await Project.with(FILES).drift([command, "--no-cache"], { DRIFT_CACHE_DIR: location });
    expect([code, existsSync(location)]).toEqual([0, false]);
  });

  test("inside the checkout, git ignores it", async () => {
    const project = Project.with(FILES);
    await project.drift(["check"], { DRIFT_CACHE_DIR: ".cache" });
    // The documents' entries, the index of words, and the file that git reads.
    expect(readdirSync(project.path(".cache/checks"))).toHaveLength(3);
    expect(project.git("status", "--porcelain")).toBe("");
  });

  test.each([[{ bytes: 250, files: 9 }], [{ bytes: 9000, files: 2 }]])(
    "past %j, the files that were used longest ago go, and no others",
    (limits) => {
      const location = scratch();
      const folder = new CacheFolder(location, limits);
      const keys = ["a", "b", "c"].map((name) => hashOfAll(name));
      for (const [i, key] of keys.slice(0, 2).entries()) {
        folder.write(key, Buffer.alloc(40));
        utimesSync(join(location, "checks", key), i, i);
      }
      writeFileSync(join(location, "checks/notes.txt"), "mine");
      folder.touch(keys[0]);
      folder.write(keys[2], Buffer.alloc(40));
      expect(keys.map((key) => !!folder.read(key))).toEqual([true, false, true]);
      expect(existsSync(join(location, "checks/notes.txt"))).toBe(true);
    },
  );

  test.each([
    [{}, "linux", join(homedir(), ".cache/drift")],
    [{}, "darwin", join(homedir(), "Library/Caches/drift")],
    [{ XDG_CACHE_HOME: "/caches" }, "linux", "/caches/drift"],
    [{ LOCALAPPDATA: "/local" }, "win32", "/local/drift"],
    [{ DRIFT_CACHE_DIR: "/here", XDG_CACHE_HOME: "/caches" }, "linux", "/here"],
  ])("with %j on %s", (variables, platform, location) => {
    expect(cacheLocation(variables, platform)).toBe(location);
  });
});

test("a nearly exact quote is followed from a warm cache as from a cold one", async () => {
  const GLAZE = "src/main/java/pottery/Glaze.java";
  const rows = [
    "void coat(Pot pot) {",
    "  Bucket bucket = shelf.takeBucket(pot);",
    "  bucket.stirSlowly(MINUTES);",
    "  pot.dipInto(bucket);",
    "  pot.wipeFoot(sponge);",
    "  rack.putToDry(pot);",
    "}",
  ];
  const { project } = await warmed({
    [GLAZE]: `package pottery;\n\nclass Glaze {\n${rows.join("\n")}\n}\n`,
    "glaze.md": `# Glaze\n\n\`Glaze\` does this:\n${fence("java", ...rows.toSpliced(3, 0, "  waitForAWhile();"))}`,
  });
  project.commit({ [GLAZE]: ["  pot.wipeFoot", "  pot.drip();\n  pot.wipeFoot"] });
  expect(await parsedBy(project)).toBe(1);
});
