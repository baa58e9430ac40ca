import { execFileSync } from "node:child_process";
import { expect, test, vi } from "vitest";
import { Codebase } from "../src/code/codebase.ts";
import { Repository } from "../src/git/repository.ts";
import { declarationsNamed } from "../src/java/outline.ts";
import { nodeAt } from "../src/java/statements.ts";
import { commitThatEnded } from "../src/track/ending.ts";
import { Tracker } from "../src/track/tracker.ts";
import { Project } from "./support/project.js";

/** A repository with one commit for each set of files; `null` deletes one. */
function historyOf(commits) {
  const project = new Project();
  project.git("init", "--bare", "--initial-branch=main");
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const entry = ([path, text]) => (text === null ? `D ${path}\n` : `M 100644 inline ${path}\n${data(text)}`);
  const commit = (files, i) =>
    `commit refs/heads/main\ncommitter T <t@example.com> ${1e9 + i} +0000\n${data(`${i}`)}${Object.entries(files).map(entry).join("")}`;
  execFileSync("git", ["fast-import", "--quiet"], {
    cwd: project.folder,
    input: commits.map(commit).join(""),
  });
  return project;
}

/** Follows a declaration of the first file of the first commit, or the statement that starts with some text. */
async function following(commits, cited, work) {
  const project = historyOf(commits);
  const ids = project.git("rev-list", "--reverse", "main").split("\n");
  const repository = await Repository.open(project.folder, false);
  try {
    const codebase = new Codebase(repository);
    const opened = vi.spyOn(codebase, "file");
    const [path] = Object.keys(commits[0]);
    const base = await repository.snapshot(ids[0]);
    const file = await codebase.fileAt(base, path);
    const { source } = file;
    const node =
      declarationsNamed(source, cited)[0] ?? nodeAt(source, source.tokenFrom(source.text.indexOf(cited)));
    const tracker = new Tracker(codebase, await repository.head(), [{ snapshot: base, path }]);
    const tracked = tracker.track(base, file, [node]);
    const counterpart = await tracked.counterpart();
    const place = counterpart && `${counterpart.file.path} ${counterpart.nodes.get(node).name}`.trim();
    await work({ tracker, tracked, node, place, ids, opened });
  } finally {
    await repository.objects.close();
  }
}

const WEIGH =
  "int weigh(List<Crate> crates) { int sum = 0; for (Crate crate : crates) sum += crate.mass(); return sum; }";
const LABEL =
  "String label(Parcel parcel) { return printer.format(parcel.address(), parcel.sender()).trim(); }";
const SHIP =
  "void ship(Truck truck) { if (truck.isFull()) depot.wait(truck); else truck.load(dock.next()); }";
const START = "public void start() { timer.begin(); }";
const type = (header, ...members) => `package depot;\n${header} {\n  ${members.join("\n  ")}\n}\n`;
const dock = (name = "Dock") => type(`class ${name}`, WEIGH, LABEL, SHIP);
const user = (code) => type("class Yard", `void tidy(Dock dock) { sweep(); ${code} rest(); }`);
const DOCK = { "a/Dock.java": dock() };
const GONE = { "a/Dock.java": null };

test.each([
  [
    "a renamed class that gave one method to a helper",
    "Dock",
    [
      { "a/Dock.java": type("class Dock", WEIGH, LABEL, SHIP, START) },
      { ...GONE, "a/Pier.java": dock("Pier"), "a/Clock.java": type("class Clock", START) },
    ],
    "a/Pier.java Pier",
  ],
  [
    "the real file, and not a backup",
    "Dock",
    [DOCK, { ...GONE, "backup/Dock.java": dock(), "b/Dock.java": type("class Dock", WEIGH, LABEL) }],
    "b/Dock.java Dock",
  ],
  [
    "the renamed file, and not a backup under the old name",
    "Dock",
    [DOCK, { ...GONE, "backup/Dock.java": dock(), "a/Pier.java": dock("Pier") }],
    "a/Pier.java Pier",
  ],
  [
    "a file into the tests, if it is nowhere else",
    "Dock",
    [DOCK, { ...GONE, "src/test/Dock.java": dock() }],
    "src/test/Dock.java Dock",
  ],
  [
    "a test to a test",
    "Dock",
    [
      { "test/Dock.java": dock() },
      { "test/Dock.java": null, "a/Dock.java": dock(), "b/test/Dock.java": type("class Dock", WEIGH, LABEL) },
    ],
    "b/test/Dock.java Dock",
  ],
  [
    "no method into a test",
    "weigh",
    [
      DOCK,
      { "a/Dock.java": type("class Dock", LABEL, SHIP), "src/test/Check.java": type("class Check", WEIGH) },
    ],
    undefined,
  ],
  [
    "the nearer of two equal files",
    "Dock",
    [{ "x/a/Dock.java": dock() }, { "x/a/Dock.java": null, "b/Dock.java": dock(), "x/c/Dock.java": dock() }],
    "x/c/Dock.java Dock",
  ],
  [
    "no namesake that another deleted file has become",
    "Dock",
    [
      { ...DOCK, "b/Dock.java": `class Dock { ${START} }` },
      { ...GONE, "b/Dock.java": null, "c/Dock.java": `class Dock { ${START} }` },
    ],
    undefined,
  ],
  [
    "the namesake that it moved to, and not a later one that is more like it",
    "Dock",
    [
      DOCK,
      { ...GONE, "b/Dock.java": dock() },
      { "b/Dock.java": type("class Dock", WEIGH), "c/Dock.java": `${dock()}\n` },
    ],
    "b/Dock.java Dock",
  ],
  [
    "no sibling's new name",
    "Dock",
    [
      { ...DOCK, "a/Quay.java": type("class Quay", WEIGH, LABEL, SHIP, START) },
      { ...GONE, "a/Quay.java": null, "a/Pier.java": type("class Pier", WEIGH, LABEL, SHIP, START) },
    ],
    undefined,
  ],
  [
    "no small file that is only somewhat like it",
    "Dock",
    [
      {
        "a/Dock.java": type(
          "interface Dock",
          "void moor(Vessel vessel, Berth berth);",
          "boolean vacant(Berth berth);",
        ),
      },
      {
        ...GONE,
        "a/Pier.java": type(
          "interface Pier",
          "void moor(Vessel vessel, Berth berth);",
          "long depth(Tide tide);",
          "boolean vacant(Berth berth);",
        ),
      },
    ],
    undefined,
  ],
  [
    "no empty type that has only its shape",
    "Dock",
    [
      { "a/Dock.java": type("class Dock extends Harbour") },
      { ...GONE, "a/Pier.java": type("class Pier extends Harbour") },
    ],
    undefined,
  ],
  [
    "a tiny type, by its users",
    "Dock",
    [
      { "a/Dock.java": type("record Dock(String berth)"), "Yard.java": user("") },
      {
        ...GONE,
        "a/Pier.java": type("record Pier(String berth)"),
        "Yard.java": user("").replace("Dock dock", "Pier pier"),
      },
    ],
    "a/Pier.java Pier",
  ],
  ["another module's copy", "weigh", [{ ...DOCK, "b/Dock.java": dock() }, GONE], "b/Dock.java weigh"],
  [
    "no namesake in another package",
    "Dock",
    [{ ...DOCK, "b/Dock.java": dock().replace("depot", "ferry") }, GONE],
    undefined,
  ],
  ["no copy among the tests", "Dock", [{ ...DOCK, "src/test/Dock.java": dock() }, GONE], undefined],
  [
    "no copy of a member that its own file has lost",
    "weigh",
    [{ ...DOCK, "b/Dock.java": dock() }, { "a/Dock.java": type("class Dock", SHIP) }],
    undefined,
  ],
  [
    "a file by way of a .bak file",
    "weigh",
    [
      DOCK,
      { ...GONE, "a/Dock.java.bak": dock() },
      { "b/NewDock.java": dock("NewDock").replace("int sum", "long sum") },
      { "a/Dock.java.bak": null },
    ],
    "b/NewDock.java weigh",
  ],
  [
    "no like file that is added long after a deletion",
    "Dock",
    [DOCK, GONE, { "b/Pier.java": dock("Pier") }],
    undefined,
  ],
  [
    "a method that is deleted and comes back changed",
    "weigh",
    [
      DOCK,
      { "a/Dock.java": type("class Dock", SHIP) },
      { "a/Dock.java": type("class Dock", "int weigh(Pallet pallet) { return 0; }") },
    ],
    "a/Dock.java weigh",
  ],
  [
    "a method that is renamed and rewritten, by its callers",
    "weigh",
    [
      { ...DOCK, "Yard.java": user("note(dock.weigh(all));") },
      {
        "a/Dock.java": type(
          "class Dock",
          START,
          LABEL,
          SHIP,
          "long mass(Cargo cargo) { return scale.read(); }",
        ),
        "Yard.java": user("note(dock.mass(all));"),
      },
    ],
    "a/Dock.java mass",
  ],
  [
    "no new method that is called elsewhere",
    "weigh",
    [
      { ...DOCK, "Yard.java": user("note(dock.weigh(all));") },
      {
        "a/Dock.java": type("class Dock", LABEL, SHIP, "long mass(Cargo cargo) { return scale.read(); }"),
        "Yard.java": user("if (dock.mass(x) > 0) stop();"),
      },
    ],
    undefined,
  ],
  [
    "a renamed field, by its uses",
    "count",
    [
      { "a/Dock.java": type("class Dock", "int count;", "int next() { return 1 + count * 2; }") },
      { "a/Dock.java": type("class Dock", "int size;", "int next() { return 1 + size * 2; }") },
    ],
    "a/Dock.java size",
  ],
  [
    "a method that moved, before a look-alike that stays",
    "weigh",
    [
      DOCK,
      {
        "a/Dock.java": type(
          "class Dock",
          WEIGH.replace("weigh", "count").replace("crate.mass()", "1"),
          LABEL,
          SHIP,
        ),
        "a/Scale.java": type("class Scale", WEIGH),
      },
    ],
    "a/Scale.java weigh",
  ],
  [
    "a method that moved up to a superclass",
    "weigh",
    [
      {
        "a/Dock.java": type("class Dock extends Site", WEIGH, SHIP),
        "a/Site.java": type("class Site", LABEL),
      },
      {
        "a/Dock.java": type("class Dock extends Site", SHIP),
        "a/Site.java": type("class Site", LABEL, WEIGH),
      },
    ],
    "a/Site.java weigh",
  ],
])("follows %s", (_, cited, commits, expected) =>
  following(commits, cited, ({ place }) => expect(place).toBe(expected)),
);

test.each([
  [
    "two large parts",
    dock(),
    { "a/DockDesk.java": type("class DockDesk", WEIGH, LABEL), "a/Gate.java": type("class Gate", SHIP) },
    ["DockDesk", "Gate"],
  ],
  [
    "small parts",
    dock(),
    { "a/Scale.java": type("class Scale", WEIGH), "a/Gate.java": type("class Gate", SHIP) },
    ["Gate", "Scale"],
  ],
  [
    "an extracted superclass",
    dock(),
    {
      "a/Site.java": type("abstract class Site", WEIGH, LABEL, SHIP),
      "a/Pier.java": type("class Pier extends Site"),
    },
    ["Pier", "Site"],
  ],
  [
    "a helper and what has its interface",
    type("class Dock implements Stop", WEIGH, LABEL, SHIP),
    { "a/Tools.java": dock("Tools"), "a/Pier.java": type("class Pier implements Stop", "Tools tools;") },
    ["Pier", "Tools"],
  ],
  [
    "a helper and what has its name",
    type("class Dock", WEIGH, LABEL, SHIP, START),
    { "a/Tools.java": dock("Tools"), "a/SeaDock.java": type("class SeaDock", START) },
    ["SeaDock", "Tools"],
  ],
  ["nothing", dock(), { "a/Clock.java": type("class Clock", START) }, []],
])("a class that is split into %s is gone, and its parts are listed", (_, before, after, parts) =>
  following([{ "a/Dock.java": before }, { ...GONE, ...after }], "Dock", async ({ place, tracked }) =>
    expect([place, await tracked.successors()]).toEqual([undefined, parts]),
  ),
);

const LONG = 400;
/** Every commit edits the cited method. Its condition changes in commit 150, and its second statement goes in commit 290. */
const longHistory = Array.from({ length: LONG }, (_, i) => ({
  "Dock.java": type(
    "class Dock",
    `int load(int mass) {\n    if (mass > ${i < 150 ? 10 : 20} && isOpen()) reject(mass);`,
    `${i < 290 ? "crane.lift(mass, hook);" : ""}\n    return ${i};\n  }`,
  ),
}));

test.each([
  ["if (mass", 150, (now) => now.source.wordsIn(now).includes("20")],
  ["crane.lift", 290, (now) => !now],
])("in a long history, the cause for `%s` is found among few versions", (cited, commit, holds) =>
  following(longHistory, cited, async ({ tracked, opened, node, ids }) => {
    const cause = await tracked.causeOf((counterpart) => holds(counterpart?.nodes.get(node)));
    expect(cause).toBe(ids[commit]);
    expect(new Set(opened.mock.calls.map(([, blob]) => blob)).size).toBeLessThan(8);
  }),
);

test("a test of a file or of a revision is traced to its commit, and not past the baseline", () =>
  following(longHistory, "load", async ({ tracker, ids }) => {
    const { codebase } = tracker;
    const since = await codebase.repository.snapshot(ids[200]);
    // True from 200 to 202 only, which a bisection would leap over if it did not know the baseline.
    const isBrief = ({ text }) => /return 20[012];/.test(text);
    const fileOf = async (snapshot) =>
      isBrief((await codebase.fileAt(snapshot, "Dock.java")).source) ? "Dock.java" : undefined;
    expect(await tracker.lastToTurn("Dock.java", isBrief, false, since)).toBe(ids[203]);
    expect(await commitThatEnded({ path: "Dock.java", snapshot: since }, fileOf, tracker.timeline)).toBe(
      ids[203],
    );
    expect(await tracker.lastToTurn("Dock.java", isBrief, true, since)).toBeUndefined();
  }));

test("the commits of some code are those that touched its member", () => {
  const edited = (from, to) => ({ "a/Dock.java": dock().replace(from, to) });
  const commits = [
    DOCK,
    edited("trim", "strip"),
    edited("= 0", "= 1"),
    edited(/= 0(.*)trim/s, "= 1$1strip"),
    GONE,
  ];
  return following(commits, "weigh", async ({ tracked, ids }) =>
    expect(await tracked.commits()).toEqual([ids[2], ids[4]]),
  );
});
