import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fence, findingsOf, Project, pinned } from "./support/project.js";

const DESK = "desk/src/main/java/hotel/Desk.java";
const ROOMS = "desk/src/main/java/hotel/Rooms.java";
const HOTEL = {
  [DESK]: [
    "package hotel;",
    "",
    "public class Desk extends Counter<Guest> {",
    '  static final String QUERY = "select id from stay where guest = ?";',
    "  static final int NIGHTS = Rooms.WEEK * 2;", // 5
    "  private final Rooms rooms = new Rooms();",
    "",
    "  public Key checkIn(Guest guest, int nights) {",
    "    Room room = rooms.firstFree();",
    "    if (room == null) {", // 10
    '      throw new FullException("no room is free");',
    "    }",
    "    java.util.List<Stay> stays = database.list(QUERY, guest);",
    "    room.assign(guest, nights);",
    "    return room.key();", // 15
    "  }",
    "",
    "  boolean isLong(int nights) {",
    "    return nights > NIGHTS;",
    "  }", // 20
    "}",
    "",
  ].join("\n"),
  [ROOMS]:
    "package hotel;\n\nclass Rooms {\n  static final int WEEK = 7;\n\n  Room firstFree() {\n    return all.first(Room::isEmpty);\n  }\n\n  int count() {\n    return all.size();\n  }\n}\n",
  "spa/src/main/java/spa/Rooms.java":
    "package spa;\n\nclass Rooms {\n  Room firstFree() {\n    return cabins.any();\n  }\n}\n",
};

const desk = (from, to) => ({ [DESK]: [from, to] });
const rooms = (from, to) => ({ [ROOMS]: [from, to] });
const above = (line, added) => desk(`    ${line}`, `    ${added}\n    ${line}`);

function hotel(text, more) {
  const project = Project.with(HOTEL);
  project.commit({ "doc.md": pinned(project.first, text, more) });
  return project;
}

const alarmsOf = (document) =>
  findingsOf(document).filter(
    ({ severity, rule }) => severity === "error" || (severity === "warning" && rule.endsWith("-changed")),
  );

const ROWS = fence("text", "14:    room.assign(guest, nights);", "15:    return room.key();");

describe("an alarm has one of two levels, says why, and names its commit", () => {
  test.each([
    [
      "`Desk.checkIn()` ignores `blockedUntil`.",
      above("room.assign", "guest.require(blocked_until);"),
      "error code-changed",
      "it gained `blocked_until`, which line 4 speaks of",
    ],
    [
      "`Desk.checkIn()` ignores `passport`.",
      above("room.assign", "scan(guest.getPassport());"),
      "error code-changed",
      "it gained `getPassport`",
    ],
    [
      "`Desk.checkIn()` calls `assign`.",
      desk("room.assign", "room.reserve"),
      "error code-changed",
      "it lost `assign`",
    ],
    [
      "`Desk.checkIn()` ignores `passport`.",
      above("room.assign", "bell.ring();"),
      "warning code-changed",
      "gained `bell.ring();`",
    ],
    [
      "`Desk.checkIn()` is open to all.",
      desk("room == null", "room == null || isNight()"),
      "warning condition-changed",
      "gained `isNight()`",
    ],
    [
      "`Desk.checkIn()` is open to all.",
      desk("public Key", "@Locked public Key"),
      "warning signature-changed",
      "gained `@Locked`",
    ],
    [
      "Desk.java:14 always runs.",
      above("room.assign", "if (isNight()) return null;"),
      "warning guard-changed",
      "an exit on `isNight()`",
    ],
    [
      ROWS,
      above("Room room", "if (nights < 1) return null;"),
      "error guard-changed",
      "an exit on `nights < 1`",
    ],
    [
      "Desk.java:14 runs for any `nights`.",
      above("room.assign", "if (nights < 1) return null;"),
      "error guard-changed",
      "it gained `nights`",
    ],
    [
      "Desk.java:15 comes with no `receipt`.",
      above("room.assign", "print(receipt);"),
      "warning member-changed",
      "it gained `receipt`",
    ],
    [
      "Desk.java:10 refuses.",
      desk(/throw new.*/, "return null;"),
      "warning member-changed",
      "the branch of the cited condition",
    ],
    [
      ROWS,
      above("return room", "bell.ring();"),
      "error code-changed",
      "`bell.ring();` now stands between this row and the one above",
    ],
    [
      "Desk.java:9 takes any room.",
      rooms("Room::isEmpty", "Room::isClean"),
      "warning dependency-changed",
      "`Rooms.firstFree()`, which the cited code calls,",
    ],
    [
      "Desk.java:13 has old stays too.",
      desk("guest = ?", "guest = ? and open"),
      "warning dependency-changed",
      "`Desk.QUERY`, which the cited code reads,",
    ],
    [
      "`Desk.checkIn()` never asks `isClean`.",
      rooms("Room::isEmpty", "Room::isClean"),
      "warning dependency-changed",
      "it gained `isClean`",
    ],
    [
      "`Desk` is a plain object.",
      desk("public class", "@Component public class"),
      "warning dependency-changed",
      "the type `Desk` gained `@Component`",
    ],
    [
      "`Desk` is a plain object.",
      desk("<Guest> {", "<Guest> implements Closeable {"),
      "warning dependency-changed",
      "gained `Closeable`",
    ],
    [
      "`Desk` leaves `checkOut` to the staff.",
      desk("  boolean isLong", "  void checkOut() {}\n  boolean isLong"),
      "warning dependency-changed",
      "`Desk.java` gained `checkOut`",
    ],
    [
      "`Desk.NIGHTS` is two weeks.",
      rooms("WEEK = 7", "WEEK = 5"),
      "error subject-changed",
      "`Desk.NIGHTS` is made from it",
    ],
    [
      "Desk.java:19 is two weeks.",
      rooms("WEEK = 7", "WEEK = 5"),
      "error subject-changed",
      "the cited condition reads it",
    ],
    [
      "`Desk.checkIn()` keeps `stays`.",
      desk("stays =", "visits ="),
      "warning code-changed",
      "it lost `stays`",
    ],
    [
      "`Desk.checkIn()` writes no log.",
      above("room.assign", 'log.info("in {}", guest);'),
      "warning code-changed",
      "its logging changed",
    ],
    [
      "`Desk.checkIn()` says `no room is free`.",
      desk("no room is free", "we are full"),
      "warning code-changed",
      "it lost `no room is free`",
    ],
    [
      "`Desk.checkIn()`에는 트랜잭션이 없다.",
      desk("public Key", "@Transactional public Key"),
      "error signature-changed",
      "line 4 calls such a thing missing",
    ],
    [
      "`Desk.checkIn()` 没有重试。",
      above("room.assign", "retrying(guest);"),
      "error code-changed",
      "it gained `retrying`",
    ],
    [
      "`Desk.checkIn()` runs in a transaction.",
      desk("public Key", "@Transactional public Key"),
      "warning signature-changed",
      "gained `@Transactional`",
    ],
    [
      "`Desk` はタイムアウトを設定しない。",
      desk("new Rooms()", "new Rooms().withTimeout(3)"),
      "warning dependency-changed",
      "gained `withTimeout`",
    ],
    [
      "Desk.java:14 commits at once.",
      desk("public class", "@Transactional public class"),
      "warning dependency-changed",
      "the type `Desk` gained `@Transactional`",
    ],
    [
      "Desk.java:14 commits at once.",
      desk("public Key", "@Transactional public Key"),
      "warning member-changed",
      "now runs under `@Transactional`",
    ],
    [
      "Desk.java:14 races.",
      desk(/room.assign.*/, "synchronized (room) { $& }"),
      "warning member-changed",
      "now runs under `synchronized`",
    ],
    [
      "Desk.java:14 may throw.",
      desk(/room.assign.*/, "try { $& } catch (Exception e) { undo(); }"),
      "warning member-changed",
      "a `try` with a `catch`",
    ],
    [
      "Desk.java:14 blocks the caller.",
      desk(/room.assign.*/, "later(() -> { $& });"),
      "warning member-changed",
      "now runs under a lambda",
    ],
  ])("%s: %j", async (text, change, level, message) => {
    const project = hotel(text);
    project.commit(rooms("all.size()", "all.length()"));
    const commit = project.commit(change);
    project.commit(desk("package hotel;\n", "package hotel; // the desk\n"));
    const document = await project.document();
    const [severity, rule] = level.split(" ");
    expect(alarmsOf(document)).toContainEqual(
      expect.objectContaining({ severity, rule, commit, message: expect.stringContaining(message) }),
    );
    expect(document.status).toBe(severity === "error" ? "drifted" : "suspect");
  });
});

const GUESTS = {
  "src/Mood.java": "enum Mood {\n  CALM,\n  ANGRY\n}\n",
  "src/Guest.java": "class Guest {\n  String firstName;\n  String lastName;\n}\n",
  "src/Clerk.java":
    "class Clerk {\n  void serve(Mood mood) {\n    note(\n        mood);\n    if (mood == Mood.ANGRY) hide();\n  }\n\n  void note(Mood mood) {\n    paper.add(mood);\n  }\n}\n",
  "src/Bell.java": "interface Bell {\n  void ring();\n}\n",
  "src/BrassBell.java": "class BrassBell implements Bell {\n  public void ring() {\n    strike(1);\n  }\n}\n",
  "src/Porter.java":
    "class Porter {\n  void call(Bell bell) {\n    bell.ring();\n    rest();\n  }\n\n  private void rest() {\n    sit(chair);\n  }\n\n  void greet() {\n    say(hello);\n  }\n}\n",
};
const CALL = `# Calling\n\n## Evidence\n\n${fence("java", "bell.ring();", "rest();")}\n\nPorter.java:3 is all.`;

test.each([
  ["`hotel.desk.open-late`가 `true`로 켜져 있다.", ["late: true", "late: false"], "drifted"],
  ["`hotel.desk.queue` is only 5.", ["queue: 5", "queue: 50"], "drifted"],
  ["`hotel.desk.queue` is read once.", ["queue: 5", "queue: 50"], "fresh"],
])("an analysis rests on the value that it gives a key: %s", async (text, change, status) => {
  const settings = "src/main/resources/application.yml";
  const project = Project.with({
    ...GUESTS,
    [settings]: "hotel:\n  desk:\n    open-late: true\n    queue: 5\n",
  });
  project.commit({ "doc.md": pinned(project.first, text), [settings]: change });
  expect((await project.document()).status).toBe(status);
});

test.each([
  ["`Mood` is `CALM` or `ANGRY`.", { "src/Mood.java": ["CALM,", "CALM, SAD,"] }, "suspect"],
  ["`Mood` may be `CALM`.", { "src/Mood.java": ["CALM,", "CALM, SAD,"] }, "fresh"],
  [
    "`Guest` has `firstName` and `lastName`.",
    { "src/Guest.java": ["lastName;", "lastName; int age;"] },
    "suspect",
  ],
  ["`Guest` has `firstName`.", { "src/Guest.java": ["lastName;", "lastName; int age;"] }, "fresh"],
  ["Clerk.java:4 is the reason.", { "src/Clerk.java": ["paper.add", "paper.drop"] }, "suspect"],
  [
    "`Clerk` acts on `Mood.ANGRY`.",
    { "src/Clerk.java": ["== Mood.ANGRY", "== Mood.ANGRY && isLate()"] },
    "suspect",
  ],
  ["`Clerk` acts on `Mood.ANGRY`.", { "src/Clerk.java": ["hide()", "smile()"] }, "fresh"],
  [
    "`Clerk` reads `Mood`. Nothing in production references them.",
    { "src/Cook.java": "class Cook {\n  Mood mood;\n}\n" },
    "suspect",
  ],
  [CALL, { "src/BrassBell.java": ["strike(1)", "strike(2)"] }, "suspect"],
  [CALL, { "src/Porter.java": ["private void rest", "protected void rest"] }, "fresh"],
  [CALL, { "src/Porter.java": ["class Porter", "@Staff class Porter"] }, "fresh"],
  [`${CALL} Later comes \`Porter.greet()\`.`, { "src/Porter.java": ["say(hello)", "say(welcome)"] }, "fresh"],
  [
    `${CALL} Later comes \`Porter.greet()\`.`,
    { "src/Porter.java": ["say(hello);", "say(hello); bow();"] },
    "suspect",
  ],
  [`About \`Porter.greet()\`.\n\n${CALL}`, { "src/Porter.java": ["say(hello)", "say(welcome)"] }, "suspect"],
])("what lies beside the citations of %j: %j", async (text, change, status) => {
  const project = Project.with(GUESTS);
  project.commit({ "doc.md": pinned(project.first, text), ...change });
  expect((await project.document()).status).toBe(status);
});

const HARMLESS = [
  desk(/\bguest\b(?! =)/g, "visitor"),
  desk("(Guest ", "(final Guest "),
  desk("  public Key", '  @Override\n  @SuppressWarnings("unchecked")\n  public Key'),
  desk(/\{\n( +throw .*)\n {4}}/, "\n$1"),
  desk(/hotel;\n([\s\S]*)java\.util\.List/, "hotel; import java.util.List;\n$1List"),
  desk("= rooms.first", "= this.rooms.first"),
  desk("    return room.key", '    if (log.isDebugEnabled()) { log.debug("{}", room); } return room.key'),
  desk("no room is free", "we are full"),
];

test("any mix of edits that keep behaviour is quiet in a named method", async () => {
  const project = hotel("`Desk.checkIn()` asks for no deposit.");
  await fc.assert(
    fc.asyncProperty(fc.shuffledSubarray(HARMLESS, { minLength: 1 }), async (edits) => {
      project.write(HOTEL);
      for (const edit of edits) project.write(edit);
      expect(await project.document()).toMatchObject({ status: "fresh", citations: [{ status: "changed" }] });
    }),
    { seed: 7, numRuns: 15, examples: HARMLESS.map((edit) => [[edit]]) },
  );
});

test.each([
  ["a statement that is taken into a branch", desk(/ {4}}\n(.*stays.*\n)/, "$1    }\n")],
  ["another class of the same name", desk("java.util.List", "java.awt.List")],
  ["two arguments that change places", desk("assign(guest, nights)", "assign(nights, guest)")],
  ["a local that takes a field's place", desk("room.assign", "this.room.assign")],
  ["a call that only looks like logging", above("room.assign", "catalog.info(guest);")],
])("%s does not keep behaviour", async (_, change) => {
  expect((await hotel("`Desk.checkIn()` asks for no deposit.").write(change).document()).status).toBe(
    "suspect",
  );
});

test.each([
  [
    "a namesake of what shown code calls",
    "Desk.java:9",
    { "spa/src/main/java/spa/Rooms.java": ["any", "none"] },
  ],
  ["another member of the class that it calls", "Desk.java:9", rooms("all.size()", "0")],
  [
    "what a named method calls, in other words",
    "`Desk.checkIn()` never asks `isPaid`.",
    rooms("isEmpty", "isClean"),
  ],
  ["the rest of the method, in other words", "Desk.java:15", above("room.assign", "bell.ring();")],
  ["a type argument of a supertype", "`Desk`", desk("<Guest>", "<Visitor>")],
  ["an annotation that only describes", "`Desk`", desk("public class", "@Incubating public class")],
])("%s raises no alarm", async (_, text, change) => {
  expect(alarmsOf(await hotel(text).write(change).document())).toEqual([]);
});

test("code that leaves the document's module is an alarm", async () => {
  const project = hotel("`Desk` cannot be used from the core.", "module: desk\n");
  const commit = project.commit({ [DESK]: null, "core/src/main/java/hotel/Desk.java": HOTEL[DESK] });
  expect(alarmsOf(await project.document())).toMatchObject([
    { message: "`Desk.java` has left the document's module `desk` for `core`", commit },
  ]);
});

test("among many documents, --since follows one whose callee changed", async () => {
  const project = hotel("Desk.java:9 takes any room.");
  const since = project.commit(
    Object.fromEntries(Array.from({ length: 60 }, (_, i) => [`notes/${i}.md`, "A note.\n"])),
  );
  project.commit(rooms("isEmpty", "isClean"));
  expect((await project.document({ since })).status).toBe("suspect");
});

test("one commit that changes several parts of a quote is one finding", async () => {
  const project = hotel(fence("java", "boolean isLong(int nights) {", "  return nights > NIGHTS;"));
  project.commit(desk(/int nights\) \{\n {4}return nights >/, "long nights) {\n    return nights >="));
  expect(alarmsOf(await project.document())).toMatchObject([
    { rule: "condition-changed", message: expect.stringContaining("; and the signature of") },
  ]);
});

describe("the life of a defect", () => {
  const TEXT = "Desk.java:10 does not refuse a dirty room.";
  const MEND = desk("room == null", "room == null || room.isDirty()");

  test.each([
    [TEXT, "", true],
    ["Desk.java:10 is the gate.", "kind: CASE\n", true],
    ["Desk.java:10 is the gate.", "", false],
  ])("%s %s may have been mended: %s", async (text, more, isMended) => {
    const project = hotel(text, more);
    const commit = project.commit(MEND);
    expect((await project.document()).mendedBy).toBe(isMended ? commit : undefined);
  });

  test.each([
    ["the mend", 0],
    ["a later commit", 1],
  ])("resolved in %s, it is quiet until the defect returns", async (_, later) => {
    const project = hotel(TEXT);
    const commits = [project.commit(MEND), project.commit(above("room.assign", "bell.ring();"))];
    project.commit({ "doc.md": pinned(project.first, TEXT, `resolvedIn: "${commits[later]}"\n`) });
    project.commit(desk("isDirty", "needsCleaning"));
    expect(alarmsOf(await project.document())).toEqual([]);
    expect(alarmsOf(await project.document({ at: project.first }))).toEqual([]);
    const commit = project.commit(desk(" || room.needsCleaning()", ""));
    expect(alarmsOf(await project.document())).toMatchObject([
      { rule: "defect-returned", severity: "error", commit },
    ]);
  });
});

test.each([
  ["`Lobby.open()` is slow.", "it has 1 citation, and none resolves"],
  ["The lobby is slow.", "cites no code"],
])("a pinned document in which nothing resolves is named: %s", async (text, message) => {
  expect(findingsOf(await hotel(text).document())).toMatchObject([
    { rule: "nothing-checked", severity: "warning", message: expect.stringContaining(message) },
  ]);
});

test.each([
  ["Desk.java:10", "fun checkIn()", "drifted"],
  ["`Desk.java`", "fun checkIn()", "drifted"],
  ["`Desk.checkIn()`", "fun leave()", "drifted"],
  ["`Desk.checkIn()`", "fun checkIn()", "suspect"],
  ["`Desk`", "fun checkIn()", "unchecked"],
])("%s, once its file is Kotlin with %s, is %s", async (text, member, status) => {
  const project = hotel(text);
  project.commit({ [DESK]: null, [DESK.replace(/java$/, "kt")]: `class Desk { ${member} }\n` });
  expect((await project.document()).status).toBe(status);
});

test("explain lists the sections that rest on nothing, and proposes what to watch", async () => {
  const project = hotel(
    "# Desk\n\n`Desk.checkIn()` is slow.\n\n## Rooms\n\nEvery room is looked at, one after another.",
    "evidence: [search.txt]\n",
  );
  project.commit({
    "search.txt": `${ROOMS}:6:  Room firstFree() {\n${DESK}:9:    Room room = rooms.firstFree();\n`,
  });
  const { stdout } = await project.drift(["explain", "doc.md"]);
  expect(stdout).toContain("These sections rest on nothing that is checked\n  line 9: Rooms\n\n");
  expect(stdout.split("watch:\n")[1]).toBe(`    - ${ROOMS}\n`);
});
