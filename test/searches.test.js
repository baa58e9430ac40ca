import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readCommand } from "../src/searches/command.ts";
import { globMatcher } from "../src/searches/globs.ts";
import { compile } from "../src/searches/matcher.ts";
import { Unsupported } from "../src/searches/pipeline.ts";
import { mayHoldAny, trigramSetOf } from "../src/searches/trigrams.ts";
import { fence, findingsOf, Project, pinned } from "./support/project.js";

const MAIN = "app/src/main/java/post";
const [COURIER, DEPOT, VAN] = ["Courier", "Depot", "Van"].map((name) => `${MAIN}/${name}.java`);
const SETTINGS = "app/src/main/resources/post.yml";
const FILES = {
  [COURIER]: `package post;

class Courier {
  void deliver(Parcel parcel) {
    int weight = scale.weigh(parcel);
    ledger.stamp(parcel, weight); // for billing
  }

  void giveBack(Parcel parcel) {
    depot.store(parcel);
  }
}
`,
  [DEPOT]:
    "package post;\n\nclass Depot {\n  void store(Parcel parcel) {\n    ledger.stamp(parcel, 0);\n  }\n}\n",
  "app/src/test/java/post/DepotTest.java":
    "class DepotTest {\n  void stores() { ledger.stamp(null, 1); }\n}\n",
  [SETTINGS]: "post:\n  max-weight: 30\n",
};
const TEXT = "`Courier` writes through `stamp`, and nothing calls `refundPostage`.";
const STAMPS = "grep -rn 'ledger.stamp(' app/src/main";
const van = (body) => ({ [VAN]: `package post;\n\nclass Van {\n  void load() {\n    ${body}\n  }\n}\n` });

/** The real programs say what a command prints. */
const captured = (project, command, folder = "") =>
  `$ ${command}\n${execSync(`${command} || true`, { cwd: project.path(folder), encoding: "utf8" })}`;

function withEvidence(transcript) {
  const project = Project.with(FILES);
  project.commit({
    "notes/found.txt": typeof transcript === "string" ? transcript : transcript(project),
    "notes/post.md": pinned(project.first, TEXT, "evidence:\n  - found.txt\n"),
  });
  return project;
}

const recording = (command) => withEvidence((project) => captured(project, command));
const claimOf = async (project) =>
  (await project.document()).citations.find(({ text }) => text === "found.txt");
const verdictsOf = async (project) =>
  (await claimOf(project)).findings.map(({ severity, rule }) => `${severity} ${rule}`);

describe("a recorded command", () => {
  test("gives what the real programs print", async () => {
    const commands = [
      STAMPS,
      "grep -rnw parcel ./app --include='*.java' --exclude-dir=test",
      "grep -R -i -l LEDGER app | sort",
      "grep -rL ledger app",
      "grep -rc stamp app/src",
      "grep -rhoE 'ledger\\.[a-z]+' app | sort | uniq -c",
      `grep -n -B1 -A2 'weigh(\\|store(' ${COURIER}`,
      `grep -vn '^\\s*$' ${DEPOT}`,
      `grep -n -m1 -e Parcel -e nothing ${MAIN}/*.java`,
      "grep -rnF 'stamp(parcel,' app 2>/dev/null | cut -d: -f1,2",
      "grep -rn '[[:space:]]\\{4\\}ledger' app | grep -v /test/ | wc -l",
      "egrep -rn '\\<max-(weight|size)\\>' app | cut -c1-50",
      "git grep -n stamp -- '*.java' ':!*/test/*'",
      "git grep -c stamp",
      "git grep -n weigh HEAD -- app",
      `git show HEAD:${DEPOT} | grep -n stamp`,
      "cd app && grep -rn weigh src",
      `sed -n '4,7p' ${COURIER} | grep -c parcel`,
      `sed -n '/giveBack/,/^  }/p' ${COURIER} | grep store`,
      `nl -ba ${COURIER} | sed -n '4,6p;9p' | grep -w parcel`,
      `cat -n ${DEPOT} | head -5 | grep stamp`,
      "find app -name '*.java' -not -path '*/test/*'",
      "find app -type f -name '*.yml' | xargs grep -Hn weight",
      "find app -name '*.java' -exec grep -n store {} +",
      "grep -rn stamp app | awk -F: '{print $1}' | sort -u",
      "grep -rn stamp app | sed 's#.*/java/##' | sed -E 's/ +/ /g'",
      "grep -rl stamp app | xargs -n1 basename",
      `ls ${MAIN}`,
    ];
    const project = Project.with(FILES);
    const body = commands.map((command) => fence("console", captured(project, command).trimEnd())).join("");
    project.commit({ "post.md": pinned(project.first, body) });
    const claims = (await project.document()).citations.filter(({ kind }) => kind === "claim");
    expect(claims.map(({ status }, i) => [commands[i], status])).toEqual(
      commands.map((command) => [command, "fresh"]),
    );
  });

  test.each([
    [
      "rg",
      `$ rg -n 'stamp\\(' -t java -g '!test' app\n${COURIER}:6:    ledger.stamp(parcel, weight); // for billing\n${DEPOT}:5:    ledger.stamp(parcel, 0);\n`,
    ],
    ["rg on a terminal", `❯ rg 'stamp\\(parcel, 0'\n${DEPOT}\n5:    ledger.stamp(parcel, 0);\n`],
    [
      "colours, CRLF and an exit code",
      `\uFEFFme@box:~/post$ grep -rn 'l, 0)' app\r\n\x1b[35m${DEPOT}\x1b[m:5:\tledger.stamp(parcel, 0);\r\nexit 0\r\n`,
    ],
    [
      "absolute paths",
      `$ grep -rn 'l, 0)' /home/me/post/app/src\n/home/me/post/${DEPOT}:5:    ledger.stamp(parcel, 0);\n`,
    ],
    ["a module's folder", `$ grep -rn 'l, 0)' src\n${DEPOT.slice(4)}:5:    ledger.stamp(parcel, 0);\n`],
    [
      "a wrapped command",
      `$ grep -rn 'l, 0)' app \\\n    | sort\n${DEPOT}:5:    ledger.stamp(parcel, 0);\n\n== next ==\n$ make test\nok\n`,
    ],
    [
      "what a build left",
      `$ grep -rn 'l, 0)' app\napp/build/gen/Depot.java:5:    ledger.stamp(parcel, 0);\n${DEPOT}:5:    ledger.stamp(parcel, 0);\n`,
    ],
  ])("is read with %s", async (_, transcript) => {
    const project = withEvidence(transcript);
    expect(await verdictsOf(project)).toEqual([]);
    project.commit(van("ledger.stamp(parcel, 0);"));
    expect(await verdictsOf(project)).toEqual(["error search-changed"]);
  });

  test.each([
    "grep -rn stamp $(touch made)",
    "grep -rn stamp `touch made`",
    "grep -rn stamp app; touch made",
    "grep -rn stamp app > made",
    "grep -rn $NAME app",
    "grep -rn stamp ../other",
    "grep -rn stamp /etc",
    "grep -f patterns -r app",
    "rg --pre ./made stamp",
    "sed -n '1w made' a.txt",
    "find app -name x -exec touch made ;",
    "git -c core.pager=made grep stamp",
    "constructor app",
  ])("is refused: %s", (command) => {
    expect(() => readCommand(command)).toThrow(Unsupported);
  });

  test("that is not plain is passed over, and never run", async () => {
    const project = withEvidence("$ grep -rn stamp app && touch made\n$ grep -rnE '(a)\\1' app\n");
    expect(await claimOf(project)).toBeUndefined();
    expect(existsSync(project.path("made"))).toBe(false);
  });
});

describe("a recorded search", () => {
  const movedTo = (folder) => ({
    [COURIER]: null,
    [DEPOT]: null,
    [SETTINGS]: null,
    [`${folder}/Courier.java`]: FILES[COURIER],
    [`${folder}/Depot.java`]: FILES[DEPOT],
  });
  const WINDOW = `sed -n '9,11p' ${COURIER} | grep -c ledger`;
  const SHIFT = { [COURIER]: ["post;\n", "post;\n\n\n\n\n"] };

  test.each([
    ["lines move", STAMPS, SHIFT, []],
    ["a line is wrapped", STAMPS, { [COURIER]: ["stamp(parcel, ", "stamp(\n        parcel, "] }, []],
    ["a remark goes", STAMPS, { [COURIER]: [" // for billing", ""] }, []],
    ["its folder moves", STAMPS, movedTo("core/src/main/java/post"), []],
    [
      "a class is renamed",
      STAMPS,
      { [DEPOT]: null, [`${MAIN}/Hub.java`]: FILES[DEPOT].replace("Depot", "Hub") },
      [],
    ],
    ["a stretch moves", WINDOW, SHIFT, []],
    ["a counted line is edited", `grep -c stamp ${DEPOT}`, { [DEPOT]: [", 0", ", 1"] }, []],
    ["a document has the word", "grep -rn 'ledger.stamp(' .", { "guide.txt": "ledger.stamp(x)" }, []],
    ["`head` hid the rest", `${STAMPS} | head -1`, van("ledger.stamp(null, 2);"), []],
    ["a line of context changes", `grep -n -B1 stamp ${COURIER}`, { [COURIER]: ["scale.", "balance."] }, []],
    ["a comment has the word", STAMPS, van("// as ledger.stamp(x) does"), ["notice"]],
    ["a hit is edited", STAMPS, { [DEPOT]: [", 0", ", 1"] }, ["warning"]],
    [
      "a hit that the text does not name is gained",
      "grep -rn 'scale\\.' app",
      van("scale.reset();"),
      ["warning"],
    ],
    [
      "one more test has a hit",
      "grep -rn 'stamp(' app",
      { "app/src/test/java/VanTest.java": "class VanTest { { ledger.stamp(null, 2); } }" },
      ["warning"],
    ],
    ["a local is renamed", STAMPS, { [COURIER]: [/\bweight\b/g, "grams"] }, ["notice"]],
    ["a hit is gained", STAMPS, van("ledger.stamp(null, 2);"), ["error"]],
    ["a hit is lost", STAMPS, { [DEPOT]: ["ledger.stamp(parcel, 0);", ""] }, ["error"]],
    [
      "a hit is gained in a stretch",
      WINDOW,
      { [COURIER]: ["store(parcel);", "store(parcel);\n    ledger.undo();"] },
      ["error"],
    ],
    ["part of a word is found", "grep -rni postag app", van("refundPostage();"), ["error"]],
    [
      "a setting is found",
      "grep -rn min-weight app",
      { [SETTINGS]: ["30", "30\n  min-weight: 1"] },
      ["error"],
    ],
    [
      "a hit is gained where its folder went",
      STAMPS,
      {
        ...movedTo("core/src/main/java/post"),
        "core/src/main/java/Van.java": "class Van { { ledger.stamp(null, 3); } }",
      },
      ["error"],
    ],
  ])("when %s", async (_, command, change, severities) => {
    const project = recording(command);
    project.commit(change);
    expect(await verdictsOf(project)).toEqual(severities.map((severity) => `${severity} search-changed`));
  });

  test("says what was gained, why it matters, and by which commit, also with --since", async () => {
    const project = recording(STAMPS);
    const commit = project.commit(van("ledger.stamp(null, 2);"));
    const expected = {
      message: `\`${STAMPS}\` gained 1 hit in \`Van.java\`, with \`stamp\`, which line 6 names`,
      commit,
    };
    expect(findingsOf(await project.document({ since: "HEAD~" }))).toMatchObject([expected]);
    project.commit({ [VAN]: ["load", "fill"] });
    expect(findingsOf(await project.document())).toMatchObject([expected]);
  });

  test("keeps its alarm when it is captured again, and when the code then changes further", async () => {
    const project = recording(STAMPS);
    project.commit(van("ledger.stamp(null, 2);"));
    project.commit({ "notes/found.txt": captured(project, STAMPS) });
    expect(await verdictsOf(project)).toEqual(["error search-changed"]);
    project.commit({ [COURIER]: ["depot.store(parcel);", "ledger.stamp(parcel, -1);"] });
    expect(await verdictsOf(project)).toEqual(["error search-changed", "warning stale-evidence"]);
  });

  test("with old line numbers is stale, and still checked", async () => {
    const project = withEvidence((captor) => captured(captor, STAMPS).replace(":5:", ":50:"));
    expect(await verdictsOf(project)).toEqual(["warning stale-evidence"]);
    project.commit(van("ledger.stamp(null, 2);"));
    expect(await verdictsOf(project)).toEqual(["error search-changed", "warning stale-evidence"]);
  });

  test.each([
    ["lists folders", "$ ls app/src\nmain\ntest\n"],
    ["counts what a build left", "$ grep -r stamp app | wc -l\n9\n"],
    ["is followed by a remark", `$ grep -rl weight app/src/main/resources\n${SETTINGS}\n\nOnly one.\n`],
    ["is a listing before a remark", `$ sed -n '1p' ${DEPOT}\npackage post;\nThe same in Courier.\n`],
  ])("is not called stale if it %s", async (_, transcript) => {
    expect(findingsOf(await withEvidence(transcript).document())).toEqual([]);
  });

  test("that never gave its hits raises no alarm", async () => {
    const project = withEvidence(`$ ${STAMPS}\n${DEPOT}:5:    ledger.stamp(other);\n`);
    project.commit(van("ledger.stamp(null, 2);"));
    expect(await verdictsOf(project)).toEqual(["warning stale-evidence"]);
  });

  test("in an unpinned document is only a notice", async () => {
    const project = Project.with(FILES);
    project.commit({ "post.md": fence("sh", "$ grep -rn refundPostage app") });
    project.commit(van("refundPostage();"));
    expect(findingsOf(await project.document())).toMatchObject([
      { rule: "search-changed", severity: "notice" },
    ]);
  });
});

describe("patterns", () => {
  test.each([
    ["basic", "a+b(c)|d{2}", "a+b(c)|d{2}", "aab"],
    ["basic", "^*x\\(y\\|z\\)\\+$", "*xyz", "xy"],
    ["basic", "a^b$c", "a^b$c", "abc"],
    ["basic", "[\\d]x", "\\x", "1x"],
    ["extended", "(get|set)?Id{1,2}\\(", "Idd(", "getI("],
    ["extended", "if .* {", "if (a) {", "if (a)"],
    ["perl", "(?i)retry\\d", "RETRY3", "retryd"],
    ["fixed", "a.b[0]", "a.b[0]", "axb0"],
  ])("%s %s", async (dialect, source, match, other) => {
    const matcher = await compile({ sources: [source], dialect });
    expect([matcher.test(match), matcher.test(other)]).toEqual([true, false]);
  });

  test("that would backtrack for ever are answered", async () => {
    expect(
      (await compile({ sources: ["(a*)*(a+)+$"], dialect: "extended" })).test(`${"a".repeat(5000)}!`),
    ).toBe(false);
    expect(globMatcher([`${"*a".repeat(40)}b`], true)("a".repeat(200))).toBe(false);
  });

  test("match as a regular expression does, and no file with a match is left unread", async () => {
    const piece = fc.constantFrom(
      "ab",
      "abc",
      "B",
      "c?",
      "b*",
      ".",
      "|",
      "(ab|ca)",
      "(bca)?",
      "(abc|c)+",
      "[ab]",
    );
    const pieces = fc.array(piece, { minLength: 1, maxLength: 5 });
    const line = fc.string({ unit: fc.constantFrom("a", "b", "c", "B", "abc"), maxLength: 8 });
    await fc.assert(
      fc.asyncProperty(pieces, line, fc.boolean(), async (parts, text, ignoresCase) => {
        const matcher = await compile({ sources: [parts.join("")], dialect: "extended", ignoresCase });
        const matches = new RegExp(parts.join(""), ignoresCase ? "i" : "").test(text);
        expect(matcher.test(text)).toBe(matches);
        if (matches) expect(mayHoldAny(matcher.needles)(trigramSetOf(Buffer.from(text)))).toBe(true);
      }),
      { seed: 13, numRuns: 500 },
    );
  });
});
