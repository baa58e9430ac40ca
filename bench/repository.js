// A made-up Java history and documents about it, the same for each seed.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const NOUNS = "order stock price route batch ticket ledger parcel quota tenant window signal".split(" ");
const VERBS = "load check merge count renew close split audit price queue".split(" ");
const METHODS = 14;
const COMMITS = 200;

const capital = (word) => word[0].toUpperCase() + word.slice(1);

function method(random, name) {
  const [a, b, c] = [random(NOUNS), random(NOUNS), random(NOUNS)];
  return [
    "  /**",
    `   * Works out the ${a} of each ${b}, and leaves the ${c} as it is.`,
    "   *",
    "   * @param request what the caller asked for",
    "   */",
    `  public int ${name}(Request request, int limit) {`,
    `    if (request.${a}() == null || request.${b}Count() > limit) {`,
    `      throw new IllegalArgumentException("cannot ${name} without a ${a}");`,
    "    }",
    `    int ${name}Total = ${c}Store.sum(request.${b}s());`,
    `    for (${capital(a)} item : request.${a}().children()) {`,
    `      ${name}Total += item.${random(VERBS)}(${c}Policy);`,
    "    }",
    `    return ${name}Total;`,
    "  }",
    "",
  ];
}

/** Builds the history in `folder`. Returns the revisions, and each file as it was in the first `pins` of them. */
export function buildRepository(folder, { files: count, pins, seed }) {
  let state = seed;
  const random = (items) => {
    state = (state * 48271) % 2147483647;
    return items[state % items.length];
  };
  const files = Array.from({ length: count }, (_, i) => {
    const type = `${capital(random(NOUNS))}${capital(random(VERBS))}er${i}`;
    const names = Array.from(
      { length: METHODS },
      (_, k) => `${random(VERBS)}${capital(random(NOUNS))}${i}x${k}`,
    );
    const lines = [
      `package app.part${i % 20};`,
      "",
      `public class ${type} {`,
      ...names.flatMap((name) => method(random, name)),
      "}",
      "",
    ];
    return { type, names, lines, path: `src/main/java/app/part${i % 20}/${type}.java` };
  });

  const stream = [];
  const versions = [];
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  for (let n = 0; n <= COMMITS; n++) {
    const edited = n ? [random(files), random(files), random(files)] : files;
    for (const file of n ? edited : []) {
      const at = random([...file.lines.keys()].filter((i) => file.lines[i].startsWith("    if (")));
      const edits = [
        ["    // Checked first.", file.lines[at]],
        ["    metrics.count();", file.lines[at]],
        [file.lines[at].replace("if (", `if (isClosed${n} || `)],
      ];
      file.lines = file.lines.toSpliced(at, 1, ...random(edits));
    }
    stream.push(
      `commit refs/heads/main\ncommitter Bench <bench@example.com> ${1_700_000_000 + n} +0000\n${data(`Change ${n}`)}`,
    );
    for (const { path, lines } of edited) stream.push(`M 100644 inline ${path}\n${data(lines.join("\n"))}`);
    if (n < pins) versions.push(files.map((file) => ({ ...file })));
  }
  mkdirSync(folder, { recursive: true });
  const git = (args, input) => execFileSync("git", args, { cwd: folder, input, encoding: "utf8" });
  git(["init", "--quiet", "--initial-branch=main"]);
  git(["fast-import", "--quiet"], stream.join(""));
  git(["reset", "--quiet", "--hard"]);
  return { revisions: git(["rev-list", "--reverse", "main"]).trim().split("\n"), versions, random };
}

/** Each document has a numbered excerpt, a line number in prose, a quote and two names. Returns the cited `revision:path`s. */
export function writeDocuments(folder, count, { revisions, versions, random }) {
  mkdirSync(folder, { recursive: true });
  return Array.from({ length: count }, (_, n) => {
    const pin = n % versions.length;
    const [{ type, names, lines, path }, other] = [random(versions[pin]), random(versions[pin])];
    const starts = [...lines.keys()].filter((i) => lines[i].startsWith("    if ("));
    const [numbered, quoted] = [random(starts), random(starts) + 3];
    const text = [
      `---\ntitle: Record ${n}\nsourceRevision: "${revisions[pin]}"\n---`,
      `\`${type}.${random(names)}()\` calls \`${other.type}.${random(other.names)}()\`.`,
      `\`\`\`text\n${[0, 1].map((k) => `${numbered + k + 1}:${lines[numbered + k]}`).join("\n")}\n\`\`\``,
      `${numbered + 1}행이 먼저 실행된다.`,
      `\`\`\`java\n${lines.slice(quoted, quoted + 3).join("\n")}\n\`\`\`\n`,
    ];
    writeFileSync(join(folder, `${n}.md`), text.join("\n\n"));
    return [path, other.path].flatMap((cited) => [`${revisions[pin]}:${cited}`, `HEAD:${cited}`]);
  }).flat();
}
