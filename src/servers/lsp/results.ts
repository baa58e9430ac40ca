import { assess } from "../../check/assess.js";
import type { DocumentFile } from "../../check/discover.js";
import { bindDocuments, followDocuments, type StateReader } from "../../check/examine.js";
import { present } from "../../check/present.js";
import { type Examined, isBound } from "../../check/stages.js";
import type { Workspace } from "../../check/workspace.js";
import { isJavaPath } from "../../code/codebase.js";
import type { Repository } from "../../git/repository.js";
import type { FileDifference } from "../../git/snapshot.js";
import { CodeChange } from "../../judge/code-change.js";
import { type Dependencies, dependenciesOf } from "../../judge/dependencies.js";
import { type Entry, entriesOf } from "../../report/entries.js";
import type { DocumentReport, Report } from "../../report/schema.js";
import { cached, once } from "../../support/collections.js";
import { fileName } from "../../support/paths.js";

/** What the last check of one document found. */
export interface Result {
  examined: Examined;
  document: DocumentReport;
  entries: Entry[];
  /** The commits that its findings name. */
  commits: Report["commits"];
  /** Absent if any change to the code may matter. */
  dependencies: () => Promise<Dependencies | undefined>;
}

/** The stages of `drift check`, for some documents. One that asks to be skipped has no result. */
export async function checkFiles(
  files: DocumentFile[],
  workspace: Workspace,
  state: StateReader,
): Promise<Result[]> {
  const bound = await bindDocuments(files, workspace, state);
  const followed = await followDocuments(bound.filter(isBound), workspace);
  const all = [...bound.filter((item) => !isBound(item)), ...followed];
  const { documents, commits } = await present(await assess(all, workspace, new Set()), workspace);
  return all.map((examined, i) => {
    const document = documents[i] as DocumentReport;
    const dependencies = once(async () =>
      examined.judged && !isBoundAtHead(examined)
        ? dependenciesOf(examined.judged, examined.context).catch(() => undefined)
        : undefined,
    );
    return { examined, document, entries: entriesOf(document), commits, dependencies };
  });
}

/** Text that is not committed is bound at the head, so what it names can come into being with any edit. */
function isBoundAtHead({ context, document, bindings = [] }: Examined): boolean {
  if (document?.frontMatter?.pin) return false;
  return (
    !context?.home ||
    bindings.some(
      ({ resolution }) => "baseline" in resolution && resolution.baseline.origin === "uncommitted",
    )
  );
}

/** Given what has changed in each working tree, tells of a result whether it must be worked out again. */
export function outdatedBy(changes: Map<Repository, FileDifference[]>): (result: Result) => Promise<boolean> {
  const codeChanges = new Map<Repository, CodeChange>();
  const otherFiles = new Map(
    [...changes].map(([{ root }, all]) => [root, all.filter(({ path }) => !isJavaPath(path))]),
  );
  return async ({ examined: { context, document, checkout = "" }, dependencies }) => {
    // Evidence lies beside the document, which names it.
    if (otherFiles.get(checkout)?.some(({ path }) => document?.text.content.includes(fileName(path))))
      return true;
    const differences = context && changes.get(context.codebase.repository);
    if (!differences?.length) return false;
    const { codebase } = context as NonNullable<typeof context>;
    const change = cached(codeChanges, codebase.repository, () => new CodeChange(codebase, differences));
    const known = await dependencies();
    return !known || change.touches(known).catch(() => true);
  };
}
