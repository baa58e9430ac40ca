import { withKeptBindings } from "../cache/run.js";
import { checkIn } from "../check/check.js";
import type { CheckOptions } from "../check/options.js";
import { Workspace } from "../check/workspace.js";
import { totalsOf } from "../report/totals.js";
import { planFix } from "../rewrite/plans.js";
import { planRewrites } from "../rewrite/rewrite.js";
import { Outcomes } from "./outcomes.js";

interface Flags extends CheckOptions {
  dryRun?: boolean;
  force?: boolean;
}

export function fix(flags: Flags): Promise<number> {
  return new Workspace(flags).use(async (workspace) => {
    const { report, examined } = await withKeptBindings(workspace, (state) =>
      checkIn(workspace, undefined, state),
    );
    const errors = new Map(
      report.documents.map((document) => [
        document.path,
        totalsOf({ ...report, documents: [document] }).error,
      ]),
    );
    const rewrites = await planRewrites(examined, workspace, (one) =>
      planFix(one, workspace.config, !!flags.force, errors.get(one.path)),
    );
    const outcomes = new Outcomes("fixed", !!flags.dryRun);
    await outcomes.carryOut(rewrites);
    return outcomes.conclude();
  });
}
