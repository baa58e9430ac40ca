import { pathAmongCode } from "../../baseline/baseline.js";
import { isTestPath } from "../../code/codebase.js";
import { searchWords } from "../../code/search.js";
import { type FileName, fileNamesOf, type SymbolCitation } from "../../documents/citation.js";
import { recordWords } from "../../documents/record-words.js";
import { packageOf } from "../../java/declarations.js";
import type { SymbolAnchor } from "../../resolve/anchor.js";
import { filesWith, hasModuleLeft } from "../../resolve/production-files.js";
import { fileName, moduleOf, stem } from "../../support/paths.js";
import type { Judging } from "../rule.js";
import type { Judged } from "../verdict.js";
import { hasSetter } from "./given-value.js";

type Anchor = Extract<Judged["resolution"], { file: unknown }>;

const MOST_USERS = 20;

/** Why a text without a pin may still be true of code that has left the repository. */
export async function reasonToStand(
  { citation, resolution }: Judged,
  judging: Judging,
): Promise<string | undefined> {
  if (!("file" in resolution)) return undefined;
  const isName = citation.kind === "symbol" && resolution.kind === "symbol";
  if (isName && (await isStillInUse(citation, judging))) return "other code still uses that name";
  if (isName && (await keepsSetter(citation, resolution, judging))) return "its setter is still there";
  const path = fileNamesOf(citation).find(({ path }) => path.includes("/"));
  if (path)
    return (await leadsElsewhere(path, resolution, judging))
      ? "this link was written after that, so it leads into another repository"
      : undefined;
  if (await isStillImported(resolution, judging))
    return "other code still imports its class, from a library now";
  const isInPassing = isName && resolution.isIncidental && !citation.symbol.packageName;
  if (isInPassing && hasModuleLeft(resolution.file.path, judging.context.head))
    return "its whole module has left, perhaps for a repository of its own";
  return reasonFromModule(resolution, judging);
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
  return (await codebase.filesAt(head, paths.slice(0, MOST_USERS))).some(
    ({ source: { words } }) => words.includes(name) || words.includes(`"${name}"`),
  );
}

async function keepsSetter(
  { symbol }: SymbolCitation,
  { file, nodes: [node] }: SymbolAnchor,
  { context: { codebase, head } }: Judging,
): Promise<boolean> {
  const now = symbol.types.length ? undefined : await codebase.fileAt(head, file.path);
  return !!node && !!now && hasSetter(node, now.source.words);
}

async function isStillImported({ file }: Anchor, { context: { codebase, head } }: Judging): Promise<boolean> {
  if (!file.source.isJava || head.named(fileName(file.path)).length) return false;
  const name = `${packageOf(file.source)}.${stem(file.path)}`;
  const at = { codebase, snapshot: head };
  const users = await filesWith(`\nimport ${name};`, searchWords(name), codebase.java, at);
  return users.length > 0;
}

/** Without a hosted remote, nothing else tells a link into this repository from one into the code's new home. */
async function leadsElsewhere(name: FileName, { file }: Anchor, { context }: Judging): Promise<boolean> {
  const { codebase, home } = context;
  if (!name.hosted || !home || !pathAmongCode(context) || codebase.repository.remote.hosting) return false;
  const link = `/${fileName(name.hosted.slug)}/blob/${name.hosted.revision}/${name.path}`;
  const commit = await home.history.commitThatWrote(home.path, link);
  return !!commit && !(await codebase.repository.snapshot(commit)).blobAt(file.path);
}

/** The commit that took a whole module away may say where to, or may have edited this page and so known of it. */
async function reasonFromModule(
  { file, baseline }: Anchor,
  { context, tracker }: Judging,
): Promise<string | undefined> {
  const module = moduleOf(file.path);
  const page = pathAmongCode(context);
  const sources = `${module}/src`;
  if (!module || !page || context.head.hasPath(sources) || !baseline.snapshot.hasPath(sources))
    return undefined;
  const id = await tracker.lastToTurn(file.path, () => true, false, baseline.snapshot);
  const { repository } = context.codebase;
  const commit = id ? await repository.commit(id) : undefined;
  // Before the commit is made, the change is that of the working tree.
  const [before, after] = await Promise.all([
    repository.snapshot(commit?.parents[0] ?? context.head.commit),
    id ? repository.snapshot(id) : context.head,
  ]);
  if (!before.hasPath(sources) || after.hasPath(sources)) return undefined;
  if (recordWords().movedOut.test(commit?.subject ?? "")) return "its module was moved to another repository";
  const isEdited = (path: string): boolean =>
    !!before.blobAt(path) && before.blobAt(path) !== after.blobAt(path);
  const namesakes = /^(readme|index)\b/i.test(fileName(page)) ? [page] : after.named(fileName(page));
  return namesakes.some(isEdited)
    ? "this page was kept when its module left, so it describes a library now"
    : undefined;
}
