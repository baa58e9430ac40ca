import type { Sieve } from "../cache/recall.js";
import { eachBoundRound } from "../cache/run.js";
import type { CheckOptions } from "../check/options.js";
import { findingsIn } from "../check/present.js";
import { followAmong } from "../check/rounds.js";
import { Workspace } from "../check/workspace.js";
import { EXIT } from "../report/exit-code.js";
import { HAS_ERRORS, isMendable, needsJudging, planFix } from "../rewrite/plans.js";
import { oneForEachFile, planRewrites, type Rewrite } from "../rewrite/rewrite.js";
import { compareText } from "../support/collections.js";
import { Outcomes } from "./outcomes.js";

interface Flags extends CheckOptions {
  dryRun?: boolean;
  force?: boolean;
}

export function fix(flags: Flags): Promise<number> {
  return new Workspace(flags).use(async (workspace) => {
    const rewrites: Rewrite[] = [];
    const sieve: Sieve = ({ file, report, outdated }) => {
      if (report.record && !report.pinned) return [];
      if (outdated.size) return undefined;
      const findings = findingsIn(report).map((finding) => ({ ...finding, finding }));
      if (!findings.some(needsJudging)) return findings.some(isMendable) ? undefined : [];
      rewrites.push({ examined: { ...file, findings: [] }, refusal: HAS_ERRORS, exitCode: EXIT.drift });
      return [];
    };
    await eachBoundRound(
      workspace,
      sieve,
      async ({ examined, onProgress }) => {
        const followed = await followAmong(examined, workspace, onProgress);
        rewrites.push(
          ...(await planRewrites(followed, workspace, (one) =>
            planFix(one, workspace.config, !!flags.force),
          )),
        );
      },
      // A record is never edited.
      { isWanted: ({ document }) => !document.isRecord },
    );
    const outcomes = new Outcomes("fixed", !!flags.dryRun);
    await outcomes.carryOut(
      oneForEachFile(
        rewrites.sort((a, b) => compareText(a.examined.path, b.examined.path)),
        ({ examined }) => examined,
      ),
    );
    return outcomes.conclude();
  });
}
