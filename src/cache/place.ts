import { lstatSync } from "node:fs";
import type { DocumentContext } from "../baseline/baseline.js";
import type { DocumentFile } from "../check/discover.js";
import type { StateReader } from "../check/examine.js";
import type { Workspace } from "../check/workspace.js";
import type { Codebase } from "../code/codebase.js";
import { History } from "../git/history.js";
import type { Repository } from "../git/repository.js";
import type { Snapshot } from "../git/snapshot.js";
import { type Dependencies, merged } from "../judge/dependencies.js";
import { isDefined, sameItems } from "../support/collections.js";
import { relativePath } from "../support/paths.js";
import { changeSince } from "./changes.js";
import { answersAlike } from "./head-watch.js";
import type { CacheProbe, Place } from "./schema.js";
import type { Store } from "./store.js";

// What a document's bindings assume of its repositories, and whether that is still so.

/** The repositories of a document that cites something, as they are in this run. */
export interface Repositories {
  codebase: Codebase;
  head: Snapshot;
  home: Codebase | undefined;
}

/** Nothing if the document is of a kind that is never cached. */
export async function repositoriesOf(
  item: DocumentFile,
  project: string | undefined,
  workspace: Workspace,
  state: StateReader,
): Promise<Repositories | undefined> {
  const codebase = await workspace.codebaseFor(item, project);
  const home = item.checkout ? await workspace.codebaseAt(item.checkout) : undefined;
  // What a shallow clone tells depends on how deep it happens to be. A link has the history of another file.
  if (wasShallow(codebase) || (home && wasShallow(home)) || lstatSync(item.file).isSymbolicLink())
    return undefined;
  return { codebase, head: await state.headOf(codebase.repository), home };
}

const wasShallow = ({ repository: { remote } }: Codebase): boolean =>
  remote.isShallow || remote.deepenings > 0;

/** Text that is not committed takes its baseline from the head. Outside a repository, only a pin gives it another. */
export async function isCommitted({ home, document }: DocumentContext): Promise<boolean> {
  if (!home) return !!document.frontMatter?.pin;
  const blob = await home.history.committedBlob(home.path);
  return !!blob && blob === (await home.history.repository.workingTree()).blobAt(home.path);
}

export function placeOf(
  { home, document, head, codebase: { repository } }: DocumentContext,
  probes: CacheProbe[],
  reads: Dependencies[],
): Place {
  const isNamed = (revision: string): boolean =>
    document.text.content.toLowerCase().includes(revision.replace(/^refs\/tags\//, "").toLowerCase());
  return {
    tip: home?.history.tip,
    project: document.frontMatter?.project,
    isPinned: !!document.frontMatter?.pin,
    codeRoot: repository.root,
    probes,
    searched: reads.length ? { commit: head.commit, dependencies: merged(reads) } : undefined,
    unobtained: [...repository.unobtained].filter(isNamed),
  };
}

export async function placeHolds(
  place: Place,
  item: DocumentFile,
  where: Repositories,
  store: Store,
): Promise<boolean> {
  const {
    codebase: { repository },
    head,
    home,
  } = where;
  if (place.codeRoot !== repository.root || !answersAlike(head, place.probes)) return false;
  if (!(await store.isAsItWas(repository)) || !(await searchesHold(place, where))) return false;
  // A run without the cache would try to fetch these again.
  const fetched = await Promise.all(place.unobtained.map((revision) => repository.obtain(revision)));
  if (fetched.some(isDefined)) return false;
  if (!home) return true;
  if (!place.tip || !(await store.isAsItWas(home.repository))) return false;
  const change = await changeSince(place.tip, await home.repository.head(), home);
  const path = relativePath(item.root, item.file);
  if (!change?.hasPath(path)) return !!change;
  return !place.isPinned && keepsItsPast(path, place.tip, home.repository);
}

/**
 * A merge or a revert may give a document a text that it had already. Without a pin, all that counts of its history is
 * the first commit that gave it that text, and those before.
 */
async function keepsItsPast(path: string, then: string, repository: Repository): Promise<boolean> {
  const [earlier, now] = await Promise.all([repository.snapshot(then), repository.head()]);
  const blob = now.blobAt(path);
  if (blob !== earlier.blobAt(path)) return false;
  const pastAt = async (tip: string): Promise<string[]> => {
    const changes = await new History(repository, async () => [tip], []).changesOf(path);
    return changes.slice(changes.findLastIndex((change) => change.blob === blob)).map(({ commit }) => commit);
  };
  return sameItems(await pastAt(now.commit), await pastAt(then));
}

/** Whether what the binding searched the head for is as it was at that commit, uncommitted changes included. */
export async function searchesHold({ searched }: Place, { codebase, head }: Repositories): Promise<boolean> {
  if (!searched) return true;
  const change = await changeSince(searched.commit, head, codebase);
  return !!change && !(await change.touches(searched.dependencies));
}
