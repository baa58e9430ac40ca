import { execFile, execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { check } from "../../src/index.ts";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BIN = join(ROOT, "dist/drift.js");

export function scratch() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "drift-test-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const run = (command, args, options) =>
  new Promise((done) => {
    const env = { ...process.env, ...options.env };
    execFile(command, args, { ...options, env, maxBuffer: 2 ** 28 }, (error, stdout, stderr) =>
      done({ code: error?.code ?? 0, stdout, stderr }),
    );
  });

/** A real git repository in a folder that goes when the test ends. */
export class Project {
  constructor(folder = scratch()) {
    this.folder = folder;
    mkdirSync(folder, { recursive: true });
  }

  static with(files, { folder, init = [] } = {}) {
    const project = new Project(folder);
    project.git("init", "--initial-branch=main", ...init);
    project.first = project.commit(files, "Start");
    return project;
  }

  git(...args) {
    const identity = [
      "-c",
      "user.name=Tester",
      "-c",
      "user.email=tester@example.com",
      "-c",
      "protocol.file.allow=always",
    ];
    return execFileSync("git", [...identity, ...args], {
      cwd: this.folder,
      encoding: "utf8",
      stdio: "pipe",
    }).trim();
  }

  path(file) {
    return join(this.folder, file);
  }

  read(file) {
    return readFileSync(this.path(file), "utf8");
  }

  /** A text or bytes to write, `null` to delete, or `[from, to]` to replace. */
  write(files) {
    for (const [file, content] of Object.entries(files)) {
      mkdirSync(dirname(this.path(file)), { recursive: true });
      if (content === null) rmSync(this.path(file));
      else
        writeFileSync(
          this.path(file),
          Array.isArray(content) ? replaced(this.read(file), ...content) : content,
        );
    }
    return this;
  }

  commit(files = {}, subject = "Change") {
    this.write(files).git("add", "--all");
    this.git("commit", "--allow-empty", "--message", subject);
    return this.git("rev-parse", "HEAD");
  }

  clone(...options) {
    const folder = join(scratch(), "clone");
    this.git("clone", ...options, `file://${this.folder}`, folder);
    return new Project(folder);
  }

  check(options = {}) {
    return check({ cwd: this.folder, ...options });
  }

  /** The report of the first document. */
  async document(options) {
    return (await this.check(options)).documents[0];
  }

  drift(args, env = {}) {
    return run(process.execPath, [BIN, ...args], { cwd: this.folder, env });
  }
}

export function replaced(text, from, to) {
  const result = text.replace(from, to);
  if (result === text) throw new Error(`nothing matches ${from}`);
  return result;
}

export const pinned = (commit, body, more = "") => `---\nsourceRevision: ${commit}\n${more}---\n${body}\n`;

export const fence = (language, ...lines) => `\n\`\`\`${language}\n${lines.join("\n")}\n\`\`\`\n`;

export const findingsOf = (document) => [document, ...document.citations].flatMap(({ findings }) => findings);

/** The distinct rules of one severity, sorted. */
export const rulesOf = (document, severity = "error") =>
  [
    ...new Set(
      findingsOf(document)
        .filter((finding) => finding.severity === severity)
        .map(({ rule }) => rule),
    ),
  ].sort();

export const placeOf = (place) => place && `${place.path.split("/").at(-1)}:${place.line}`;
