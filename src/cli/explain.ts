import { checkIn } from "../check/check.js";
import type { CheckOptions } from "../check/options.js";
import { Workspace } from "../check/workspace.js";
import { explainDocument, parseDocumentTarget } from "../queries/explain.js";
import { EXIT } from "../report/exit-code.js";
import { print, terminalPaint } from "./io.js";

export function explain(target: string, options: CheckOptions): Promise<number> {
  const place = parseDocumentTarget(target);
  return new Workspace({ ...options, paths: [place.path] }).use(async (workspace) => {
    const checked = await checkIn(workspace);
    print(await explainDocument(checked, place, workspace.config, terminalPaint()));
    return checked.report.documents[0]?.status === "unverified" ? EXIT.trouble : EXIT.clean;
  });
}
