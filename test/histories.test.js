import fc from "fast-check";
import { expect, test } from "vitest";
import { fix } from "./support/editing.js";
import { fence, findingsOf, Project } from "./support/project.js";

// Random histories of everyday work on one class and the passages that cite it.

const METHODS = ["weigh", "label", "wrap", "ship"];
const WORDS = { weigh: "heavy", label: "unmarked", wrap: "fragile", ship: "urgent" };
const FOLDERS = ["post", "post/sorting", "depot"];

const conditionOf = (method, limit) => `if (parcel.${WORDS[method]}Score() > ${limit}) {`;

const FORMS = [
  (method, line) => `What is ${WORDS[method]} gets held back at Parcels.java:${line}, 3 times a day.`,
  (method, line, path) => `Read [how it treats ${WORDS[method]} ones](${path}#L${line}) first.`,
  (method, line) =>
    `These ${WORDS[method]} rows decide:\n${fence("text", `${line}: ${conditionOf(method, 10)}`)}`,
];

/** The state of a repository, from which its files are written. */
class World {
  path = "post/Parcels.java";
  notes = [0, 0, 0, 0];
  limits = [10, 10, 10, 10];
  documents = ["a.md"];
  written = 0;

  constructor(forms) {
    const passages = METHODS.map((method, i) => FORMS[forms[i]](method, this.lineOf(i), this.path));
    this.project = Project.with({
      [this.path]: this.source,
      "a.md": passages.map((text) => `## Part\n\n${text}\n\n`).join(""),
    });
  }

  get source() {
    const methods = METHODS.map((method, i) => {
      const notes = Array.from({ length: this.notes[i] }, (_, k) => `  // Note ${k} on ${method}.\n`).join(
        "",
      );
      return `${notes}  void ${method}(Parcel parcel) {\n    ${conditionOf(method, this.limits[i])}\n      ${method}Desk.hold(parcel);\n    }\n  }\n`;
    });
    return `class Parcels {\n${methods.join("")}}\n`;
  }

  lineOf(i) {
    return (
      this.source.split("\n").findIndex((line) => line.includes(conditionOf(METHODS[i], this.limits[i]))) + 1
    );
  }

  get text() {
    return this.documents.map((path) => this.project.read(path)).join("");
  }

  shift(i) {
    this.notes[i] += 2;
    this.project.write({ [this.path]: this.source });
  }

  change(i) {
    this.limits[i]++;
    this.project.write({ [this.path]: this.source });
  }

  moveCode(i) {
    const path = `${FOLDERS[i % FOLDERS.length]}/Parcels.java`;
    if (
      FOLDERS.indexOf(path.replace(/\/\w+\.java/, "")) <=
      FOLDERS.indexOf(this.path.replace(/\/\w+\.java/, ""))
    )
      return;
    this.project.write({ [this.path]: null, [path]: this.source });
    this.path = path;
  }

  /** Moves one passage into a new document. If it was the only one, that is a rename. */
  moveText(i) {
    const from = this.documents.find((path) => this.project.read(path).includes(` ${WORDS[METHODS[i]]} `));
    const parts = this.project.read(from).split(/(?=## Part)/);
    const passage = parts.find((part) => part.includes(` ${WORDS[METHODS[i]]} `));
    const [rest, to] = [parts.filter((part) => part !== passage).join(""), `part-${this.written++}.md`];
    this.project.write({ [from]: rest || null, [to]: passage });
    this.documents = [...this.documents.filter((path) => rest || path !== from), to];
  }

  async fix() {
    const masked = () => this.text.replace(/(?<=:|#L)\d+|^\d+(?=: )|(?<=\]\()[\w/]+(?=\/Parcels)/gm, "");
    const before = masked();
    await fix(this.project);
    expect(masked()).toBe(before);
  }

  commit() {
    this.project.commit();
  }

  squash() {
    this.project.git("reset", "--soft", this.project.first);
    this.project.commit();
  }

  /** Each passage still leads to its own condition, and has an error exactly if that has changed. */
  async verify() {
    const citations = (await this.project.check()).documents.flatMap((document) => document.citations);
    const found = citations
      .map((citation) => [
        citation.head?.line,
        findingsOf({ findings: [], citations: [citation] }).some(({ severity }) => severity === "error"),
      ])
      .sort(([a], [b]) => a - b);
    expect(found).toEqual(METHODS.map((_, i) => [this.lineOf(i), this.limits[i] !== 10]));
    return citations;
  }
}

const steps = (...names) =>
  fc.array(fc.tuple(fc.constantFrom(...names), fc.nat(METHODS.length - 1)), { minLength: 4, maxLength: 10 });
const forms = fc.array(fc.nat(FORMS.length - 1), { minLength: METHODS.length, maxLength: METHODS.length });
const RUNS = { seed: 20_270_102, numRuns: Number(process.env.DRIFT_TEST_RUNS ?? 20) };
const EVERYDAY = ["shift", "shift", "fix", "fix", "moveText", "moveCode", "commit", "squash"];

test("fix, moving text and squashing neither end an alarm nor raise one", { timeout: 600_000 }, async () => {
  await fc.assert(
    fc.asyncProperty(forms, steps(...EVERYDAY, "change"), async (chosen, history) => {
      const world = new World(chosen);
      for (const [step, i] of history) await world[step](i);
      await world.verify();
      world.change(0);
      world.squash();
      await world.verify();
    }),
    RUNS,
  );
});

test("fix changes only numbers and paths, which then lead to the same code", {
  timeout: 600_000,
}, async () => {
  await fc.assert(
    fc.asyncProperty(forms, steps(...EVERYDAY), async (chosen, history) => {
      const world = new World(chosen);
      for (const [step, i] of [...history, ["fix"]]) await world[step](i);
      expect((await world.verify()).flatMap(({ findings }) => findings)).toEqual([]);
      const numbers = world.text.match(/(?<=java:|#L)\d+|^\d+(?=: )/gm).map(Number);
      expect(numbers.sort((a, b) => a - b)).toEqual(METHODS.map((_, i) => world.lineOf(i)));
    }),
    RUNS,
  );
});
