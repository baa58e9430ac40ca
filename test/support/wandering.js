import { existsSync } from "node:fs";
import { fence, Project } from "./project.js";

/** The same numbers for the same seed. */
export function randomFrom(seed) {
  let state = Math.imul(seed, 0x9e3779b1) >>> 0;
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  return { below, pick: (items) => items[below(items.length)] };
}

const NAMES = ["Harbour", "Pilot", "Berth", "Crane", "Tide", "Cargo"];
const pathOf = (name, folder = "port") => `src/main/java/${folder}/${name}.java`;

const method = (name) => `  int weigh${name}(int tonnes) {
    if (tonnes > Limits.MOST_${name.toUpperCase()}) {
      return refuse${name}("too heavy for the ${name}");
    }
    return tonnes * ${name.length};
  }
`;

const classOf = (name) => `package port;

class ${name} {
${method(name)}
  int refuse${name}(String reason) {
    return System.getProperty("port.${name.toLowerCase()}.fallback").length() + reason.length();
  }
}
`;

const LIMITS = `package port;

class Limits {
${NAMES.map((name) => `  static final int MOST_${name.toUpperCase()} = 40;\n`).join("")}}
`;

const guide = (name, other) => `# ${name}

\`${name}.weigh${name}\` turns away heavy loads, at \`${name}.java:5\`. It reads \`port.${name.toLowerCase()}.fallback\`.
${fence("java", `if (tonnes > Limits.MOST_${name.toUpperCase()}) {`, `  return refuse${name}("too heavy for the ${name}");`, "}")}
One day it will move to \`dock/${name}.java\`, and use \`Tug${other}\`.
`;

const SETTINGS = `package port;

class Settings {
  static final String LOAD = "port.load.most";

  int most() {
    return Integer.getInteger(LOAD, Limits.MOST_HARBOUR);
  }
}
`;

/** It cites many files, so that a change leaves most of it standing. */
const TOUR = `${NAMES.slice(0, 4)
  .map((name) => guide(name, "Cargo"))
  .join("\n")}
\`port.load.most\` defaults to \`40\`. See also \`Tide.refuseTide\` and \`Cargo\`.
`;

const SEARCH = "grep -rn refuseHarbour src";

function documentsFor(pin, code) {
  const front = (...lines) => `---\n${lines.map((line) => `${line}\n`).join("")}---\n`;
  return {
    "docs/harbour.md": guide("Harbour", "Pilot"),
    "docs/pilot.md": guide("Pilot", "Tide"),
    "docs/berth.md": front(`sourceRevision: ${pin}`) + guide("Berth", "Crane"),
    "docs/crane.md": front("sourceRevision: v1") + guide("Crane", "Cargo"),
    "docs/tide.md": `${front(`sourceRevision: ${pin}`)}${guide("Tide", "Berth")}\nOnly one caller uses \`Tide.refuseTide\`.\n`,
    "docs/proof.md": `${front(`sourceRevision: ${pin}`, "evidence:", "  - proof.txt")}# Proof\n\nSee \`Harbour.refuseHarbour\`.\n`,
    "docs/proof.txt": `$ ${SEARCH}\n${code.git("grep", "-n", "refuseHarbour", "src")}\n`,
    "docs/index.md": "# Index\n\nThe rule is in [the guide](harbour.md#L3), on `Cargo.weighCargo`.\n",
    "docs/names.md": "# Names\n\nEach load goes through `weighCargo()`, and then to `Pilot`.\n",
    "docs/tour.md": TOUR,
    "docs/archive/tour.md": TOUR.replaceAll("turns away", "turned away"),
    "docs/plain.md": "# Nothing\n\nThis cites no code.\n",
  };
}

/** Code and documents, in one repository or two, that change at random in the ways that real ones do. */
export class Wandering {
  #serial = 0;

  /** `padding` adds so many small documents that `--since` leaves some out. */
  constructor(seed, { isSplit = false, padding = 0 } = {}) {
    this.random = randomFrom(seed);
    const classes = Object.fromEntries(NAMES.map((name) => [pathOf(name), classOf(name)]));
    this.code = Project.with({ ...classes, [pathOf("Limits")]: LIMITS, [pathOf("Settings")]: SETTINGS });
    this.code.git("tag", "v1");
    const notes = Array.from({ length: padding }, (_, i) => {
      const name = NAMES[i % NAMES.length];
      return [`notes/${i}.md`, `# Note ${i}\n\nNumber ${i} is about \`${name}.weigh${name}\`.\n`];
    });
    const documents = { ...documentsFor(this.code.first, this.code), ...Object.fromEntries(notes) };
    this.documents = isSplit ? Project.with(documents) : this.code;
    if (!isSplit) this.code.commit(documents);
    this.options = isSplit ? { repo: this.code.folder } : {};
  }

  /** Makes one change, and returns its name. */
  async step() {
    const [name, change] = this.random.pick(Object.entries(this.#changes));
    await change();
    return name;
  }

  #files(project, pattern) {
    const paths = project.git("ls-files", "--cached", "--others", pattern).split("\n");
    return paths.filter((path) => path && existsSync(project.path(path)));
  }

  #edit(project, pattern, edits) {
    const path = this.random.pick(this.#files(project, pattern));
    if (path) project.write(this.random.pick(edits)(path, project.read(path)));
  }

  #editCode() {
    const n = ++this.#serial;
    const other = this.random.pick(NAMES);
    const replacing = (from, to) => (path, text) => ({ [path]: text.replace(from, to) });
    this.#edit(this.code, "*.java", [
      replacing(/^/, `// Line ${n}.\n`),
      replacing(/tonnes [<>]=?/, `tonnes ${["<", ">=", "<=", ">"][n % 4]}`),
      replacing(/= 40/, `= ${n}`),
      replacing(/int weigh\w+/, `int measure${n}`),
      replacing(/\.fallback/, ".default"),
      replacing(/reason\.length\(\)/, `reason.length() + ${n}`),
      replacing(/ {2}int weigh[\s\S]*?\n {2}}\n/, ""),
      replacing(/}\n$/, `${method(other)}}\n`),
      replacing(/}\n$/, `  int call${n}() {\n    return new ${other}().refuse${other}("again");\n  }\n}\n`),
      replacing(/(?<=^class \w+)( extends \w+)? {/m, ` extends ${other} {`),
      replacing(/^(?=class )/m, `import port.${other};\n\n`),
      (path) => ({ [path]: null }),
      (path, text) => ({ [path]: null, [path.replace(/\w+(?=\/\w+\.java)/, `moved${n}`)]: text }),
      (path, text) => ({ [path]: null, [path.replace("/port/", "/dock/")]: text }),
      () => ({ [pathOf(other, "dock")]: classOf(other) }),
      () => ({ [pathOf(`Tug${other}`)]: `package port;\n\nclass Tug${other} {\n${method(other)}}\n` }),
      () => ({ [pathOf(`Idle${n}`)]: `package port;\n\nclass Idle${n} {}\n` }),
    ]);
  }

  #editDocument() {
    const n = ++this.#serial;
    this.#edit(this.documents, "docs/*.md", [
      (path, text) => ({ [path]: text.replace(/^# .*\n/m, `$&\nParagraph ${n}.\n`) }),
      (path, text) => ({ [path]: text.replace(/\.java:\d+/, `.java:${5 + (n % 3)}`) }),
      (path, text) => ({ [path]: text.replace("tonnes >", "tonnes >=") }),
      (path, text) => ({ [path]: null, [`docs/moved-${n}.md`]: text }),
      (path, text) => ({ [path]: text.replace("tonnes > Limits", "load > Limits") }),
      (_, text) => ({ [`docs/copy-${n}.md`]: text }),
    ]);
  }

  #commitAll() {
    for (const project of new Set([this.code, this.documents]))
      project.commit({}, `Change ${++this.#serial}`);
  }

  #commitCode() {
    this.#editCode();
    this.#commitAll();
  }

  /** A change on a branch from the commit before, and one on the main line, joined in one of git's ways. */
  #join(how) {
    const { code } = this;
    this.#commitCode();
    const branch = `side-${++this.#serial}`;
    code.git("checkout", "-b", branch, "HEAD~1");
    this.#editCode();
    code.commit({}, `On ${branch}`);
    code.git("checkout", "main");
    try {
      code.git(how, "--strategy-option=theirs", branch);
    } catch {
      // One side has deleted what the other edited.
      code.git(how, "--abort");
    }
  }

  #changes = {
    "commit code": () => this.#commitCode(),
    "commit more code": () => {
      this.#editCode();
      this.#commitCode();
    },
    "commit a document": () => {
      this.#editDocument();
      this.#commitAll();
    },
    "edit code": () => this.#editCode(),
    "edit a document": () => this.#editDocument(),
    "discard edits": () => this.code.git("stash", "--include-untracked"),
    "commit and revert": () => {
      this.#commitCode();
      this.code.git("read-tree", "--reset", "-u", "HEAD~1");
      this.code.commit({}, "Revert");
    },
    "edit a document on two branches": () => {
      const { documents } = this;
      this.#commitAll();
      const [fork, branch] = [documents.git("rev-parse", "HEAD"), `twin-${++this.#serial}`];
      this.#editDocument();
      const edit = documents.commit({}, "On main");
      documents.git("checkout", "-b", branch, fork);
      documents.git("read-tree", "--reset", "-u", edit);
      documents.commit({}, `On ${branch}`);
      documents.git("checkout", "main");
      documents.git("merge", "--no-edit", branch);
    },
    "revert a document": () => {
      this.#commitAll();
      this.#editDocument();
      this.#commitAll();
      this.documents.git("read-tree", "--reset", "-u", "HEAD~1");
      this.documents.commit({}, "Revert");
    },
    "undo and redo": () => {
      this.#commitAll();
      for (const revision of ["HEAD~2", "HEAD~1"]) {
        if (this.code.git("rev-list", "--count", "--first-parent", "HEAD") < 4) return;
        this.code.git("read-tree", "--reset", "-u", revision);
        this.code.commit({}, "Back");
      }
    },
    amend: () => this.code.git("commit", "--amend", "--allow-empty", "--message", `Amend ${++this.#serial}`),
    merge: () => this.#join("merge"),
    rebase: () => this.#join("rebase"),
    "move the tag": () => this.code.git("tag", "--force", "v1"),
    "capture evidence": () => {
      const hits = this.#files(this.code, "*.java").flatMap((path) =>
        this.code
          .read(path)
          .split("\n")
          .flatMap((line, i) => (line.includes("refuseHarbour") ? `${path}:${i + 1}:${line}\n` : [])),
      );
      this.documents.write({ "docs/proof.txt": `$ ${SEARCH}\n${hits.join("")}` });
    },
    "delete evidence": () => this.#edit(this.documents, "*.txt", [(path) => ({ [path]: null })]),
    "fix or accept": async () => {
      const repo = this.options.repo ? ["--repo", this.options.repo] : [];
      const path = this.random.pick(this.#files(this.documents, "docs/*.md")) ?? ".";
      await this.documents.drift([...this.random.pick([["fix"], ["accept", path]]), ...repo]);
      this.#commitAll();
    },
  };
}
