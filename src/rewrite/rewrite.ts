import { readFileSync } from "node:fs";
import { grade, leavesUnverified } from "../check/severity.js";
import type { Examined } from "../check/stages.js";
import type { Workspace } from "../check/workspace.js";
import { EXIT } from "../report/exit-code.js";
import { uniqueBy } from "../support/collections.js";
import { messageOf } from "../support/errors.js";
import { identityOf, writeWhole } from "../support/files.js";
import { applyEdits, type Edit, Refusal } from "./edits.js";
import { verifyRewrite } from "./verify.js";

/** What happens to one document: it gets a new text, or there is a reason why not. */
export type Rewrite = { examined: Examined } & (
  | { before: string; after: string }
  | { refusal: string; exitCode: number }
);

/** A link and its target are one document. */
export const oneForEachFile = <T>(items: T[], documentOf: (item: T) => Examined): T[] =>
  uniqueBy(items, (item) => {
    const { file, document } = documentOf(item);
    return (document && identityOf(file)) ?? file;
  });

/** Plans each document whole. Those that need nothing are left out. If the plan `keepsText`, its citations are not bound again. */
export async function planRewrites(
  all: Examined[],
  workspace: Workspace,
  plan: (examined: Examined) => Promise<Edit[]>,
  { keepsText = false } = {},
): Promise<Rewrite[]> {
  const rewrites = await Promise.all(
    oneForEachFile(all, (examined) => examined).map(async (examined): Promise<Rewrite[]> => {
      const errors = grade(examined, workspace.config).filter(({ severity }) => severity === "error");
      const unverified = errors.find(leavesUnverified);
      if (unverified || !examined.document)
        return [{ examined, refusal: unverified?.finding.message ?? "", exitCode: EXIT.trouble }];
      const { text } = examined.document;
      try {
        const edits = await plan(examined);
        const after = applyEdits(text, edits);
        if (after === text.saved) return [];
        if (examined.judged && !keepsText) await verifyRewrite(edits, examined, workspace.config);
        return [{ examined, before: text.saved, after }];
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        return [{ examined, refusal: error.message, exitCode: errors.length ? EXIT.drift : EXIT.clean }];
      }
    }),
  );
  return rewrites.flat();
}

/** Writes a new file and renames it over the old, with its mode, so that an interruption leaves one or the other. */
export function save(rewrite: Rewrite): Rewrite {
  if ("refusal" in rewrite) return rewrite;
  const { examined, before, after } = rewrite;
  try {
    if (readFileSync(examined.file, "utf8") !== before)
      throw new Refusal("it changed while it was being checked: run the command again");
    writeWhole(examined.file, after);
    return rewrite;
  } catch (error) {
    return { examined, refusal: messageOf(error), exitCode: EXIT.trouble };
  }
}
