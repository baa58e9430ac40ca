import { checkIn } from "../../src/check/check.ts";
import { Workspace } from "../../src/check/workspace.ts";
import { planAccept, planFix } from "../../src/rewrite/plans.ts";
import { planRewrites, save } from "../../src/rewrite/rewrite.ts";

// `fix` and `accept` without a process of their own. Each gives what became of the documents.

const rewrite = (options, plan) =>
  new Workspace(options).use(async (workspace) => {
    const { examined } = await checkIn(workspace);
    return (await planRewrites(examined, workspace, (one) => plan(one, workspace.config, false))).map(save);
  });

export const fix = (project, options) => rewrite({ cwd: project.folder, ...options }, planFix);

export const accept = (project, path = "doc.md", options = {}) =>
  rewrite({ cwd: project.folder, paths: [path], ...options }, planAccept);
