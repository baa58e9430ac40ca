import { createTwoFilesPatch } from "diff";
import { checkIn, examineAll } from "../check/check.js";
import type { CheckOptions } from "../check/options.js";
import { Workspace } from "../check/workspace.js";
import { EXIT } from "../report/entries.js";
import { inert } from "../report/terminal.js";
import { renderText } from "../report/text.js";
import { capturedEvidence, planAccept, planFix, planResolved } from "../rewrite/plans.js";
import { planRewrites, type Rewrite, save } from "../rewrite/rewrite.js";
import { plural } from "../support/words.js";
import { emit, finishWritesOnSignal, hasColor, print, terminalPaint } from "./io.js";

interface Flags extends CheckOptions {
  dryRun?: boolean;
  force?: boolean;
  updateQuotes?: boolean;
  resolved?: boolean;
}

export function fix(flags: Flags): Promise<number> {
  return new Workspace(flags).use(async (workspace) => {
    const rewrites = await planRewrites(await examineAll(workspace), workspace, (examined) =>
      planFix(examined, workspace.config, !!flags.force),
    );
    return carryOut(rewrites, "fixed", flags);
  });
}

export function accept(flags: Flags): Promise<number> {
  return new Workspace(flags).use(async (workspace) => {
    const { report, examined } = await checkIn(workspace);
    emit(`${renderText(report, { color: hasColor(), verbose: true })}\n`);
    const rewrites = await planRewrites(
      examined,
      workspace,
      (one) => (flags.resolved ? planResolved(one) : planAccept(one, workspace.config, !!flags.updateQuotes)),
      { keepsText: flags.resolved },
    );
    // A review that was asked for and not recorded is a failure, even where there is no error.
    return carryOut(
      rewrites.map((rewrite) =>
        "refusal" in rewrite ? { ...rewrite, exitCode: rewrite.exitCode || EXIT.drift } : rewrite,
      ),
      flags.resolved ? "resolved" : "accepted",
      flags,
    );
  });
}

function carryOut(planned: Rewrite[], verb: string, { dryRun, resolved }: Flags): number {
  const paint = terminalPaint();
  finishWritesOnSignal();
  const rewrites = dryRun ? planned : planned.map(save);
  const lines = rewrites.flatMap((rewrite) => {
    const { path, document } = rewrite.examined;
    if ("refusal" in rewrite)
      return `${paint.yellow("left alone")} ${inert(path)}: ${inert(rewrite.refusal)}`;
    const evidence =
      document && !resolved
        ? capturedEvidence(document).map((file) => `  capture again: ${inert(file)}`)
        : [];
    return [
      ...(dryRun ? diffOf(path, rewrite.before, rewrite.after) : [`${paint.green(verb)} ${inert(path)}`]),
      ...evidence,
    ];
  });
  const refusals = rewrites.flatMap((rewrite) => ("refusal" in rewrite ? rewrite.exitCode : []));
  const done = `${plural(rewrites.length - refusals.length, "document")} ${dryRun ? "would be " : ""}${verb}`;
  print([
    ...lines,
    rewrites.length
      ? `${done}${refusals.length ? `, ${refusals.length} left alone` : ""}`
      : "Nothing to change",
  ]);
  return refusals.reduce((worst, code) => Math.max(worst, code), EXIT.clean as number);
}

function diffOf(path: string, before: string, after: string): string[] {
  const paint = terminalPaint();
  const patch = createTwoFilesPatch(`a/${path}`, `b/${path}`, before, after, undefined, undefined, {
    context: 1,
  });
  return patch
    .trimEnd()
    .split(/\r?\n/)
    .filter((line) => !/^={20}/.test(line))
    .map(inert)
    .map((line) =>
      line.startsWith("+") ? paint.green(line) : line.startsWith("-") ? paint.red(line) : line,
    );
}
