import { type Citation, fileNamesOf } from "../documents/citation.js";
import type { Repository } from "../git/repository.js";
import { fileName } from "../support/paths.js";
import { code } from "../support/words.js";
import type { Baseline, DocumentContext } from "./baseline.js";
import { obtainRevision } from "./pin.js";

const BRANCHES = /^(main|master|develop|dev|trunk|HEAD)$/;

export const isHosted = (citation: Citation): boolean => !!fileNamesOf(citation)[0]?.hosted;

/** A fork has another owner, and the same name. */
const isOurs = (repository: Repository, slug: string): boolean =>
  fileName(repository.remote.hosting?.slug ?? "").toLowerCase() === fileName(slug).toLowerCase();

/** The commit of a permalink. Only a link into this repository may cause a fetch, and only from its own remote. */
export async function permalinkCommit(
  citation: Citation,
  repository: Repository,
): Promise<string | undefined> {
  const hosted = fileNamesOf(citation)[0]?.hosted;
  if (!hosted?.revision || BRANCHES.test(hosted.revision)) return undefined;
  if (isOurs(repository, hosted.slug)) return obtainRevision(repository, hosted.revision);
  if (/^[0-9a-f]{7,64}$/.test(hosted.revision)) return repository.lookUp(hosted.revision);
  const isTag = !repository.remote.hosting && /^\w[\w.+-]*$/.test(hosted.revision);
  return isTag ? repository.lookUp(`refs/tags/${hosted.revision}`) : undefined;
}

/** A permalink's baseline; or why the link cannot be checked; or nothing, if the document's baseline applies. */
export async function linkBaseline(
  citation: Citation,
  { codebase }: DocumentContext,
): Promise<Baseline | string | undefined> {
  const { repository } = codebase;
  const hosted = fileNamesOf(citation)[0]?.hosted;
  if (!hosted) return undefined;
  const commit = await permalinkCommit(citation, repository);
  if (commit) return { origin: "permalink", snapshot: await repository.snapshot(commit) };
  const isCommit = /^[0-9a-f]{7,64}$/.test(hosted.revision);
  if (isOurs(repository, hosted.slug))
    return isCommit ? `its commit ${hosted.revision} cannot be had` : undefined;
  // Where the remote does not tell which repository this is, the link's whole path must.
  const mayBeOurs = hosted.revision && !isCommit && !repository.remote.hosting;
  return mayBeOurs ? undefined : `it leads into another repository, ${code(hosted.slug)}`;
}
