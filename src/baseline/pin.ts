import { isFullId, type Repository } from "../git/repository.js";
import { DriftError } from "../support/errors.js";
import { code } from "../support/words.js";
import { type Baseline, type DocumentContext, isInCodeRepository } from "./baseline.js";

const isHex = (text: string): boolean => /^[0-9a-f]{4,64}$/i.test(text);
const isTagName = (text: string): boolean => /^\w[\w.+/@-]*$/.test(text) && !text.includes("..");

/** A commit id or a tag. A branch moves with the code, so against it nothing would ever drift. */
export async function obtainRevision(repository: Repository, written: string): Promise<string | undefined> {
  const id = written.toLowerCase();
  if (isFullId(id)) return repository.obtain(id);
  const abbreviated = isHex(id) ? await repository.lookUp(id) : undefined;
  if (abbreviated || !isTagName(written)) return abbreviated;
  const tag = `refs/tags/${written.replace(/^refs\/tags\//, "")}`;
  return isHex(id) && /[a-f]/.test(id) ? repository.lookUp(tag) : repository.obtain(tag);
}

/** Like `obtainRevision`, but fetches nothing. */
export async function lookUpRevision(repository: Repository, written: string): Promise<string | undefined> {
  return isTagName(written) ? repository.lookUp(written) : undefined;
}

/** Like `obtainRevision`, but looks through whole history for an abbreviation, which no remote can be asked for. */
export async function findRevision(
  { codebase: { repository }, head }: DocumentContext,
  written: string,
): Promise<string | undefined> {
  const commit = await obtainRevision(repository, written);
  if (commit || !isHex(written) || !repository.remote.isShallow) return commit;
  await repository.remote.unshallow(head.commit);
  return obtainRevision(repository, written);
}

/** The commit that `sourceRevision` names or, if a squash or rebase took that away, the one that wrote it. */
export async function pinnedBaseline(context: DocumentContext, pin: string): Promise<Baseline> {
  const { repository } = context.codebase;
  const commit = await findRevision(context, pin);
  if (commit) return { origin: "pin", snapshot: await repository.snapshot(commit) };
  if (!isHex(pin)) {
    throw new DriftError(
      `sourceRevision ${code(pin)} is neither a commit id nor a tag of the code's repository. Give the id that \`git rev-parse\` prints`,
    );
  }
  if (await repository.isAmbiguous(pin)) {
    throw new DriftError(`sourceRevision ${code(pin)} is short for several objects. Give the full commit id`);
  }
  const { home } = context;
  if (home && isInCodeRepository(context) && !repository.remote.isShallow) {
    const writer = await home.history.commitThatWrote(home.path, pin);
    if (writer) return { origin: "substitute", snapshot: await repository.snapshot(writer) };
  }
  throw unknownPin(context, pin);
}

export function unknownPin({ codebase, document }: DocumentContext, pin: string): DriftError {
  const { failure, isShallow } = codebase.repository.remote;
  const project = document.frontMatter?.project;
  const mapping = project ? `, or map the project ${code(project)} in drift.config.yml` : "";
  return new DriftError(
    `sourceRevision ${code(pin)} is not in ${isShallow ? "this shallow clone" : "this repository"}${failure ? ` (${failure})` : ""}. Fetch that commit or correct the pin. If the code is in another repository, pass --repo DIR${mapping}`,
  );
}
