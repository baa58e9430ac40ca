import type { CheckOptions } from "../check/options.js";
import { Workspace } from "../check/workspace.js";
import { citedIn, renderCited } from "../queries/cited.js";
import { EXIT } from "../report/exit-code.js";
import { emit, print } from "./io.js";

export async function cited(target: string, options: CheckOptions & { format: string }): Promise<number> {
  const answer = await new Workspace(options).use((workspace) => citedIn(workspace, target));
  const { citations, unverified } = answer;
  if (options.format === "json") emit(`${JSON.stringify({ schemaVersion: 1, citations, unverified })}\n`);
  else print(renderCited(answer, target));
  return unverified.length ? EXIT.trouble : EXIT.clean;
}
