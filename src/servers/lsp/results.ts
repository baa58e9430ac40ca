import { assess } from "../../check/assess.js";
import type { DocumentFile } from "../../check/discover.js";
import { bindDocuments, followDocuments, type StateReader } from "../../check/examine.js";
import { present } from "../../check/present.js";
import { type BoundDocument, type Examined, type FollowedDocument, isBound } from "../../check/stages.js";
import type { Workspace } from "../../check/workspace.js";
import { type Dependencies, dependenciesOf } from "../../judge/dependencies.js";
import { type Entry, entriesOf } from "../../report/entries.js";
import type { DocumentReport, Report } from "../../report/schema.js";
import type { Binding } from "../../resolve/bind.js";
import { once } from "../../support/collections.js";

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
  return resultsOf([...bound.filter((item) => !isBound(item)), ...followed], workspace);
}

/** Follows the citations to the new head as they were bound, which spares reading each document's history again. */
export async function followAgain(
  items: FollowedDocument[],
  workspace: Workspace,
  state: StateReader,
): Promise<Result[]> {
  const bound = await Promise.all(
    items.map(async (item): Promise<BoundDocument> => {
      const head = await state.headOf(item.context.codebase.repository);
      return { ...item, context: { ...item.context, head }, tracker: undefined, judged: undefined };
    }),
  );
  return resultsOf(await followDocuments(bound, workspace), workspace);
}

async function resultsOf(all: Examined[], workspace: Workspace): Promise<Result[]> {
  const { documents, commits } = await present(await assess(all, workspace, new Set()), workspace);
  return all.map((examined, i) => {
    const document = documents[i] as DocumentReport;
    const dependencies = once(async () =>
      hasLastingBindings(examined)
        ? dependenciesOf(examined.judged, examined.context).catch(() => undefined)
        : undefined,
    );
    return { examined, document, entries: entriesOf(document), commits, dependencies };
  });
}

/** False if it failed, or if it is bound at the head, as uncommitted text is: that may bind otherwise after any edit. */
export function hasLastingBindings(item: Examined): item is FollowedDocument {
  const isAtHead = ({ resolution }: Binding): boolean =>
    "baseline" in resolution && resolution.baseline.origin === "uncommitted";
  return !!item.judged && !item.bindings.some(isAtHead);
}
