import { resolve } from "node:path";
import { createInterface } from "node:readline";
import type { Assessed } from "../check/assess.js";
import { checkIn } from "../check/check.js";
import type { CheckOptions } from "../check/options.js";
import { isAlarm } from "../check/severity.js";
import { Workspace } from "../check/workspace.js";
import { EXIT } from "../report/exit-code.js";
import type { Report } from "../report/schema.js";
import { inert } from "../report/terminal.js";
import { renderText } from "../report/text.js";
import { planAccept, planResolved } from "../rewrite/plans.js";
import { planRewrites, type Rewrite } from "../rewrite/rewrite.js";
import { identityOf } from "../support/files.js";
import { onDisk } from "../support/paths.js";
import { emit, hasColor, print, terminalPaint } from "./io.js";
import { Outcomes } from "./outcomes.js";

interface Flags extends CheckOptions {
  dryRun?: boolean;
  updateQuotes?: boolean;
  resolved?: boolean;
}

type Decision = Pick<Flags, "updateQuotes" | "resolved">;

const UNREAD = "a folder is not accepted unread: run this in a terminal, or name the document";
const QUESTION = "[a]ccept, [u]pdate quotes and accept, [r]esolved, [s]kip, [q]uit? ";

/** Accepts the documents that are named. Those of a folder are shown one at a time, and each is asked about. */
export function accept(flags: Flags): Promise<number> {
  return new Workspace(flags).use(async (workspace) => {
    const { report, assessed } = await checkIn(workspace);
    const given = new Set(
      flags.paths?.map((path) => identityOf(onDisk(resolve(workspace.cwd, path)) ?? path)),
    );
    const isNamed = ({ examined, status }: Assessed): boolean =>
      !!flags.dryRun || status === "unverified" || given.has(identityOf(examined.file));
    const named = assessed.filter(isNamed);
    const unread = assessed.filter((one) => !isNamed(one) && one.findings.some(isAlarm));
    const canAsk = !!process.stdin.isTTY && !!process.stdout.isTTY;

    const outcomes = new Outcomes(flags.resolved ? "resolved" : "accepted", !!flags.dryRun);
    const shown = canAsk ? named : [...named, ...unread];
    if (shown.length) show(shown, report);
    await outcomes.carryOut(await plan(named, flags, workspace));
    if (canAsk && unread.length) await goThrough(unread, report, workspace, outcomes);
    else
      await outcomes.carryOut(
        unread.map(({ examined }) => ({ examined, refusal: UNREAD, exitCode: EXIT.drift })),
      );
    return outcomes.conclude();
  });
}

function show(some: Assessed[], report: Report): void {
  const paths = new Set(some.map(({ examined }) => examined.path));
  const documents = report.documents.filter(({ path }) => paths.has(path));
  emit(`${renderText({ ...report, documents }, { color: hasColor(), verbose: true })}\n`);
}

async function plan(
  some: Assessed[],
  { resolved, updateQuotes }: Decision,
  workspace: Workspace,
): Promise<Rewrite[]> {
  const causes = new Map(some.map(({ examined, mainCause }) => [examined, mainCause]));
  const rewrites = await planRewrites(
    [...causes.keys()],
    workspace,
    (one) =>
      resolved ? planResolved(one, causes.get(one)) : planAccept(one, workspace.config, !!updateQuotes),
    { keepsText: resolved },
  );
  for (const { examined } of resolved ? rewrites.filter((rewrite) => "after" in rewrite) : []) {
    if (examined.judged?.some(({ verdict }) => verdict.findings.some(({ rule }) => rule !== "line-moved")))
      continue;
    const warning = `nothing that ${inert(examined.path)} cites has changed, so make sure that its defect is mended`;
    print([`${terminalPaint().yellow("warning")} ${warning}`]);
  }
  // A review that was asked for and not recorded is a failure, even where there is no error.
  return rewrites.map((rewrite) =>
    "refusal" in rewrite ? { ...rewrite, exitCode: rewrite.exitCode || EXIT.drift } : rewrite,
  );
}

async function goThrough(
  unread: Assessed[],
  report: Report,
  workspace: Workspace,
  outcomes: Outcomes,
): Promise<void> {
  // The terminal does the line editing, so that Ctrl-C ends the command as it does any other.
  const input = createInterface({ input: process.stdin, terminal: false });
  const answers = input[Symbol.asyncIterator]();
  const ask = async (): Promise<string> => {
    emit(QUESTION);
    const { done, value } = await answers.next();
    const letter = done
      ? "q"
      : String(value)
          .trim()
          .toLowerCase()
          .match(/^(a(ccept)?|u(pdate)?|r(esolved)?|s(kip)?|q(uit)?)$/)?.[0][0];
    return letter ?? ask();
  };
  let hasQuit = false;
  for (const [i, one] of unread.entries()) {
    if (!hasQuit) {
      print(["", terminalPaint().bold(`Document ${i + 1} of ${unread.length}`)]);
      show([one], report);
    }
    let rewrites: Rewrite[] = [{ examined: one.examined, refusal: "it was skipped", exitCode: EXIT.drift }];
    let answer: string = hasQuit ? "q" : await ask();
    // After a refusal, another answer may still fit.
    for (; "aur".includes(answer); answer = await ask()) {
      const planned = await plan(
        [one],
        { resolved: answer === "r", updateQuotes: answer === "u" },
        workspace,
      );
      const refusal = planned.find((rewrite) => "refusal" in rewrite);
      if (!refusal) {
        rewrites = planned;
        break;
      }
      print([inert(refusal.refusal)]);
    }
    hasQuit = answer === "q";
    await outcomes.carryOut(rewrites, answer === "r" ? "resolved" : "accepted");
  }
  input.close();
}
