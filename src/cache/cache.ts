import { lstatSync } from "node:fs";
import type { DocumentFile } from "../check/discover.js";
import type { Binder, StateReader } from "../check/examine.js";
import type { Bound, Examined, PlacedDocument } from "../check/stages.js";
import type { Workspace } from "../check/workspace.js";
import type { Codebase } from "../code/codebase.js";
import { parseDocument } from "../documents/document.js";
import type { Repository } from "../git/repository.js";
import type { Snapshot } from "../git/snapshot.js";
import type { Binding } from "../resolve/bind.js";
import { cached, isDefined } from "../support/collections.js";
import { isExpected } from "../support/errors.js";
import { relativePath } from "../support/paths.js";
import { decode } from "../support/text.js";
import { restoredBindings, storedBindings } from "./bindings.js";
import { changeSince } from "./changes.js";
import { evidenceDigest } from "./evidence.js";
import { digestOf } from "./folder.js";
import { answersAlike, HeadWatch } from "./head-watch.js";
import { keyOf } from "./key.js";
import type { Entry, Place } from "./schema.js";
import { Store, unlessRefused } from "./store.js";

/** The repositories of a document that cites something, as they are in this run. */
export interface Whereabouts {
  codebase: Codebase;
  head: Snapshot;
  home: Codebase | undefined;
}

/** An entry that holds for a document as it is now. Its result may still be out of date. */
export interface Current {
  entry: Entry;
  where: Whereabouts | undefined;
}

/** A failure makes a document a miss, and shows again when that is checked. */
export const orMiss = <T>(work: Promise<T>): Promise<T | undefined> =>
  work.catch((error: unknown) => {
    if (isExpected(error)) return undefined;
    throw error;
  });

/** What earlier runs know of each document, and what this one adds. It gives a run the bindings that still hold. */
export class Cache {
  /** The run's own state, with each document read only once, and bound only if need be. */
  readonly state: StateReader;
  readonly #texts = new Map<string, Promise<Buffer>>();
  readonly #current = new Map<string, Promise<Current | undefined>>();

  private constructor(
    readonly workspace: Workspace,
    readonly store: Store,
    state: StateReader,
  ) {
    this.state = {
      ...state,
      read: (item) => cached(this.#texts, item.file, async () => state.read(item)),
      bind: (item, bindAnew) => this.#bind(item, bindAnew),
    };
  }

  static open(workspace: Workspace, state: StateReader): Cache | undefined {
    if (workspace.options.cache === false) return undefined;
    return unlessRefused(() => new Cache(workspace, new Store(keyOf(workspace)), state));
  }

  currentOf(item: DocumentFile): Promise<Current | undefined> {
    return cached(this.#current, item.file, () => orMiss(this.#verified(item)));
  }

  /** For a document that was read and cites nothing, there is no more to know than its text. */
  async noteUnplaced(item: Examined): Promise<void> {
    if (!item.document || (await this.currentOf(item))) return;
    const entry = { text: await this.#digestOf(item), evidence: evidenceDigest(item.document, item) };
    this.#current.set(item.file, Promise.resolve({ entry, where: undefined }));
  }

  async save(): Promise<void> {
    const all = await Promise.all([...this.#current].map(async ([file, one]) => [file, await one] as const));
    const codebases = all.flatMap(([, one]) => [one?.where?.codebase, one?.where?.home]).filter(isDefined);
    const repositories = [...new Set(codebases.map(({ repository }) => repository))];
    // A cause or a search may have been passed over in silence.
    if (repositories.some(({ failedReads, lostReads }) => failedReads || lostReads)) return;
    await orMiss(this.store.save(new Map(all.map(([file, one]) => [file, one?.entry])), repositories));
  }

  async #digestOf(item: DocumentFile): Promise<string> {
    return digestOf(await this.state.read(item), JSON.stringify([item.checkout, item.root]));
  }

  async #verified(item: DocumentFile): Promise<Current | undefined> {
    const entry = this.store.get(item.file);
    if (!entry || entry.text !== (await this.#digestOf(item))) return undefined;
    if (entry.evidence) {
      const document = parseDocument(decode(await this.state.read(item), "it"), item.file);
      if (entry.evidence !== evidenceDigest(document, item)) return undefined;
    }
    if (!entry.place) return { entry, where: undefined };
    const where = await this.#whereaboutsOf(item, entry.place.project);
    if (!where || !(await this.#holds(entry.place, item, where))) return undefined;
    const tip = (await where.home?.repository.head())?.commit;
    return { entry: { ...entry, place: { ...entry.place, tip } }, where };
  }

  async #holds(place: Place, item: DocumentFile, { codebase, head, home }: Whereabouts): Promise<boolean> {
    const { repository } = codebase;
    if (place.codeRoot !== repository.root || !answersAlike(head, place.probes)) return false;
    if (!(await this.store.isAsItWas(repository))) return false;
    if ((await Promise.all(place.unobtained.map((revision) => repository.obtain(revision)))).some(isDefined))
      return false;
    if (!home) return true;
    if (!place.tip || !(await this.store.isAsItWas(home.repository))) return false;
    const change = await changeSince(place.tip, await home.repository.head(), home);
    return !!change && !change.hasPath(relativePath(item.root, item.file));
  }

  /** Nothing if the document is of a kind that is never cached. */
  async #whereaboutsOf(item: DocumentFile, project: string | undefined): Promise<Whereabouts | undefined> {
    const { workspace } = this;
    const codebase = await workspace.codebaseFor(item, project);
    const home = item.checkout ? await workspace.codebaseAt(item.checkout) : undefined;
    // What a shallow clone tells depends on how deep it happens to be. A link has the history of another file.
    const isShallow = [codebase, home].some((one) => one && wasShallow(one.repository));
    if (isShallow || lstatSync(item.file).isSymbolicLink()) return undefined;
    return { codebase, head: await this.state.headOf(codebase.repository), home };
  }

  async #bind(item: PlacedDocument, bindAnew: Binder): Promise<Bound> {
    const { context, document } = item;
    const stored = (await this.currentOf(item))?.entry.bindings;
    const restored = stored && (await orMiss(restoredBindings(stored, context)));
    if (restored) return restored;

    const project = document.frontMatter?.project;
    const where = await this.#whereaboutsOf(item, project);
    if (!where || !(await isCommitted(item))) return bindAnew(item);
    const evidence = evidenceDigest(document, item);
    const watch = new HeadWatch(context.head);
    const bound = await bindAnew({ ...item, context: { ...context, head: watch.snapshot } });
    const { probes } = watch;
    const isAtHead = ({ resolution }: Binding): boolean =>
      "baseline" in resolution && resolution.baseline.snapshot === watch.snapshot;
    // The stand-in must not get into the anchors.
    if (bound.bindings.some(isAtHead)) return bindAnew(item);
    if (!probes) return bound;

    const { repository } = context.codebase;
    const place = {
      tip: context.home?.history.tip,
      project,
      codeRoot: repository.root,
      probes,
      unobtained: unobtainedIn(document.text.content, repository),
    };
    const entry = {
      text: await this.#digestOf(item),
      evidence,
      place,
      bindings: structuredClone(storedBindings(bound)),
    };
    this.#current.set(item.file, Promise.resolve({ entry, where }));
    return bound;
  }
}

const wasShallow = ({ remote }: Repository): boolean => remote.isShallow || remote.deepenings > 0;

/** Text that is not committed takes its baseline from the head. Outside a repository, only a pin gives it another. */
async function isCommitted({ context: { home, document } }: PlacedDocument): Promise<boolean> {
  if (!home) return !!document.frontMatter?.pin;
  const blob = await home.history.committedBlob(home.path);
  return !!blob && blob === (await home.history.repository.workingTree()).blobAt(home.path);
}

const unobtainedIn = (text: string, { unobtained }: Repository): string[] =>
  [...unobtained].filter((revision) =>
    text.toLowerCase().includes(revision.replace(/^refs\/tags\//, "").toLowerCase()),
  );
