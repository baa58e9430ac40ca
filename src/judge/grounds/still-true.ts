import { pathAmongCode } from "../../baseline/baseline.js";
import { isTestPath } from "../../code/codebase.js";
import type { SymbolCitation } from "../../documents/citation.js";
import { fileName, moduleOf } from "../../support/paths.js";
import type { Judging } from "../rule.js";
import type { Judged } from "../verdict.js";

const MOST_USERS = 20;

/** Why a text without a pin may still be true of code that has left the repository. */
export async function reasonToStand(
  { citation, resolution }: Judged,
  judging: Judging,
): Promise<string | undefined> {
  if (citation.kind === "symbol" && resolution.kind === "symbol" && (await isStillInUse(citation, judging)))
    return "other code still uses that name";
  const hasPath = "names" in citation && citation.names.some(({ path }) => path.includes("/"));
  if ("file" in resolution && !hasPath && (await wentWithItsModule(resolution, judging)))
    return "this page was kept when its module left, so it describes a library now";
  return undefined;
}

/** A name with no path or owner says only that the code has such a thing, be it from a library now. */
async function isStillInUse(
  { symbol, names }: SymbolCitation,
  { context: { codebase, head } }: Judging,
): Promise<boolean> {
  const { types, member, packageName } = symbol;
  if (packageName || names.length || (member && types.length)) return false;
  const name = member ?? types.at(-1) ?? "";
  const paths = (await codebase.java.holding(head, [name])).filter((path) => !isTestPath(path));
  return (await codebase.filesAt(head, paths.slice(0, MOST_USERS))).some(({ source }) =>
    source.words.includes(name),
  );
}

/** Whether the commit that took a whole module away also edited this page, or a page of the same name, and so knew of it. */
async function wentWithItsModule(
  { file, baseline }: Extract<Judged["resolution"], { file: unknown }>,
  { context, tracker }: Judging,
): Promise<boolean> {
  const module = moduleOf(file.path);
  const page = pathAmongCode(context);
  if (
    !module ||
    !page ||
    context.head.hasPath(`${module}/src`) ||
    !baseline.snapshot.hasPath(`${module}/src`)
  )
    return false;
  const id = await tracker.lastToTurn(file.path, () => true, false, baseline.snapshot);
  const { repository } = context.codebase;
  const [parent] = id ? (await repository.commit(id)).parents : [];
  // Before the commit is made, the change is that of the working tree.
  const [before, after] = await Promise.all([
    repository.snapshot(parent ?? context.head.commit),
    id ? repository.snapshot(id) : context.head,
  ]);
  const isEdited = (path: string): boolean =>
    !!before.blobAt(path) && before.blobAt(path) !== after.blobAt(path);
  const namesakes = /^(readme|index)\b/i.test(fileName(page)) ? [page] : after.named(fileName(page));
  return before.hasPath(`${module}/src`) && !after.hasPath(`${module}/src`) && namesakes.some(isEdited);
}
