import { diffLines } from "diff";
import {
  type CodeAction,
  CodeActionKind,
  type OptionalVersionedTextDocumentIdentifier,
  Range,
  type TextEdit,
} from "vscode-languageserver/node";
import type { Config } from "../../check/config.js";
import type { Workspace } from "../../check/workspace.js";
import { type Entry, isMended, isMove } from "../../report/entries.js";
import type { Edit } from "../../rewrite/edits.js";
import { planAccept, planFix, planResolved } from "../../rewrite/plans.js";
import { planRewrites } from "../../rewrite/rewrite.js";
import { uniqueBy } from "../../support/collections.js";
import type { Result } from "./results.js";

interface Command {
  title: string;
  suits(entry: Entry): boolean;
  plan(result: Result, config: Config): Promise<Edit[]>;
  keepsText?: boolean;
}

const needsReview = (entry: Entry): boolean => !isMove(entry) && entry.finding.severity !== "notice";

// Each acts on the whole document, as the command of that name does.
const COMMANDS: Command[] = [
  {
    title: "drift fix: update this document's line numbers and paths",
    suits: isMove,
    plan: ({ examined }, config) => planFix(examined, config, false),
  },
  {
    title: "drift accept: I have read the changes, and this document still holds",
    suits: needsReview,
    plan: ({ examined }, config) => planAccept(examined, config, false),
  },
  {
    title: "drift accept --update-quotes: also replace stale quotes and names",
    suits: needsReview,
    plan: ({ examined }, config) => planAccept(examined, config, true),
  },
  {
    title: "drift accept --resolved: the defect that it describes has been mended",
    suits: (entry) => needsReview(entry) && isMended(entry.document),
    plan: ({ examined, document }) => planResolved(examined, document.mendedBy),
    keepsText: true,
  },
];

/** The commands that suit the findings on these lines, as edits for the editor to make. One that refuses is disabled, with its reason. */
export async function actionsFor(
  result: Result,
  { start, end }: Range,
  textDocument: OptionalVersionedTextDocumentIdentifier,
  workspace: Workspace,
): Promise<CodeAction[]> {
  const here = result.entries.filter(({ citations, line }) =>
    (citations.length ? citations : [{ line, endLine: line }]).some(
      (place) => place.line - 1 <= end.line && start.line <= place.endLine - 1,
    ),
  );
  const planned = await Promise.all(
    COMMANDS.filter(({ suits }) => here.some(suits)).map(async ({ title, plan, keepsText }) => {
      const rewrites = await planRewrites(
        [result.examined],
        workspace,
        () => plan(result, workspace.config),
        {
          keepsText,
        },
      );
      return rewrites.map((rewrite) => ({ title, rewrite }));
    }),
  );
  const distinct = uniqueBy(planned.flat(), ({ rewrite }) =>
    "refusal" in rewrite ? rewrite.refusal : rewrite.after,
  );
  return distinct.map(({ title, rewrite }) => ({
    title,
    kind: CodeActionKind.QuickFix,
    ...("refusal" in rewrite
      ? { disabled: { reason: rewrite.refusal } }
      : { edit: { documentChanges: [{ textDocument, edits: editsOf(rewrite.before, rewrite.after) }] } }),
  }));
}

/** Only the lines that differ, so that the cursor, folds and marks stay where they are. */
function editsOf(before: string, after: string): TextEdit[] {
  const edits: TextEdit[] = [];
  let line = 0;
  for (const { added, removed, count, value } of diffLines(before, after)) {
    const last = edits.at(-1);
    if (added && last?.range.end.line === line) last.newText += value;
    else if (added) edits.push({ range: Range.create(line, 0, line, 0), newText: value });
    else if (removed) edits.push({ range: Range.create(line, 0, line + count, 0), newText: "" });
    if (!added) line += count;
  }
  return edits;
}
