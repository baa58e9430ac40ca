import { createTwoFilesPatch } from "diff";
import { EXIT } from "../report/exit-code.js";
import { inert } from "../report/terminal.js";
import { evidenceToCaptureAgain } from "../rewrite/evidence.js";
import { type Rewrite, save } from "../rewrite/rewrite.js";
import { plural } from "../support/words.js";
import { finishWritesOnSignal, print, terminalPaint } from "./io.js";

export type Verb = "fixed" | "accepted" | "resolved";

/** Saves rewrites, says what became of each document, and sums up. */
export class Outcomes {
  readonly #paint = terminalPaint();
  readonly #done = new Map<Verb, number>();
  /** An exit code for each document that was left alone. */
  readonly #refusals: number[] = [];

  constructor(
    readonly mainVerb: Verb,
    readonly isDryRun: boolean,
  ) {
    finishWritesOnSignal();
  }

  async carryOut(planned: Rewrite[], verb = this.mainVerb): Promise<void> {
    for (const plan of planned) {
      const { path, context } = plan.examined;
      const rewrite = this.isDryRun ? plan : save(plan);
      if ("refusal" in rewrite) {
        this.#refusals.push(rewrite.exitCode);
        print([`${this.#paint.yellow("left alone")} ${inert(path)}: ${inert(rewrite.refusal)}`]);
        continue;
      }
      this.#done.set(verb, (this.#done.get(verb) ?? 0) + 1);
      print(
        this.isDryRun
          ? this.#diff(path, rewrite.before, rewrite.after)
          : [`${this.#paint.green(verb)} ${inert(path)}`],
      );
      const evidence = context && verb !== "resolved" ? await evidenceToCaptureAgain(context) : [];
      print(evidence.map((file) => `  capture again: ${inert(file)}`));
    }
  }

  /** Prints the totals, and returns the exit code. */
  conclude(): number {
    const { length: left } = this.#refusals;
    const counts = this.#done.size ? [...this.#done] : [[this.mainVerb, 0] as const];
    const done = counts.map(
      ([verb, count]) => `${plural(count, "document")} ${this.isDryRun ? "would be " : ""}${verb}`,
    );
    print([
      this.#done.size || left
        ? [...done, ...(left ? [`${left} left alone`] : [])].join(", ")
        : "Nothing to change",
    ]);
    return this.#refusals.reduce((worst, code) => Math.max(worst, code), EXIT.clean as number);
  }

  #diff(path: string, before: string, after: string): string[] {
    const { green, red } = this.#paint;
    return createTwoFilesPatch(`a/${path}`, `b/${path}`, before, after, undefined, undefined, { context: 1 })
      .trimEnd()
      .split(/\r?\n/)
      .filter((line) => !/^={20}/.test(line))
      .map(inert)
      .map((line) => (line.startsWith("+") ? green(line) : line.startsWith("-") ? red(line) : line));
  }
}
