import type { DocumentFile } from "../check/discover.js";
import { laterEditionOf } from "../check/editions.js";
import type { Binder, StateReader } from "../check/examine.js";
import type { Bound, Examined, PlacedDocument } from "../check/stages.js";
import type { Workspace } from "../check/workspace.js";
import { parseDocument } from "../documents/document.js";
import type { Binding } from "../resolve/bind.js";
import { cached, isDefined, unique } from "../support/collections.js";
import { isExpected } from "../support/errors.js";
import { decode } from "../support/text.js";
import { restoredBindings, storedBindings } from "./bindings.js";
import { evidenceDigest } from "./evidence.js";
import { CacheFolder, cacheLocation, hashOfAll } from "./folder.js";
import { HeadWatch } from "./head-watch.js";
import { cacheKeyOf } from "./key.js";
import {
  isCommitted,
  placeHolds,
  placeOf,
  type Repositories,
  repositoriesOf,
  searchesHold,
} from "./place.js";
import type { Remainder } from "./remainder.js";
import type { CacheEntry } from "./schema.js";
import { Shelves } from "./shelves.js";
import { Store, unlessRefused } from "./store.js";

/** An entry that holds for a document as it is now. Its result may still be out of date. */
export interface Current {
  entry: CacheEntry;
  where: Repositories | undefined;
  /** Set if only some of its citations are to be checked again. */
  remainder?: Remainder;
  /** The indexes of the citations that `fix` or `cited` needs, if not all. */
  wanted?: number[];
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
  readonly #shelves: Shelves;
  readonly #texts = new Map<string, Promise<Buffer>>();
  readonly #current = new Map<string, Promise<Current | undefined>>();

  private constructor(
    readonly workspace: Workspace,
    readonly store: Store,
    state: StateReader,
  ) {
    this.#shelves = new Shelves(store.folder);
    this.state = {
      ...state,
      headOf: (repository) => {
        this.#shelves.offerTo(repository);
        return state.headOf(repository);
      },
      homeOf: (item, repository) => {
        this.#shelves.offerTo(repository);
        return state.homeOf(item, repository);
      },
      read: (item) => cached(this.#texts, item.file, async () => state.read(item)),
      bind: (item, bindAnew) => this.#bind(item, bindAnew),
    };
  }

  static open(workspace: Workspace, state: StateReader): Cache | undefined {
    if (workspace.options.cache === false) return undefined;
    return unlessRefused(() => {
      const folder = new CacheFolder(cacheLocation(process.env, process.platform));
      return new Cache(workspace, new Store(folder, cacheKeyOf(workspace)), state);
    });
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
    const repositories = unique(codebases.map(({ repository }) => repository));
    // A cause or a search may have been passed over in silence.
    if (repositories.some(({ failedReads, lostReads }) => failedReads || lostReads)) return;
    this.#shelves.save();
    await orMiss(this.store.save(new Map(all.map(([file, one]) => [file, one?.entry])), repositories));
  }

  async #digestOf(item: DocumentFile): Promise<string> {
    return hashOfAll(
      await this.state.read(item),
      JSON.stringify([item.checkout, item.root, laterEditionOf(item)]),
    );
  }

  async #verified(item: DocumentFile): Promise<Current | undefined> {
    const entry = this.store.get(item.file);
    if (!entry || entry.text !== (await this.#digestOf(item))) return undefined;
    if (entry.evidence) {
      const document = parseDocument(decode(await this.state.read(item), "it"), item.file);
      if (entry.evidence !== evidenceDigest(document, item)) return undefined;
    }
    if (!entry.place) return { entry, where: undefined };
    const where = await repositoriesOf(item, entry.place.project, this.workspace, this.state);
    if (!where || !(await placeHolds(entry.place, item, where, this.store))) return undefined;
    const tip = (await where.home?.repository.head())?.commit;
    if (tip === entry.place.tip && !entry.place.searched) return { entry, where };
    const searched = entry.place.searched && { ...entry.place.searched, commit: where.head.commit };
    return { entry: { ...entry, place: { ...entry.place, tip, searched } }, where };
  }

  async #bind(item: PlacedDocument, bindAnew: Binder): Promise<Bound> {
    const { context, document } = item;
    const current = await this.currentOf(item);
    const stored = current?.entry.bindings;
    const wanted = current?.wanted ?? current?.remainder?.open;
    const restored = stored && (await orMiss(restoredBindings(stored, context, wanted)));
    if (restored) return restored;
    if (current) current.remainder = undefined;

    const where = await repositoriesOf(item, document.frontMatter?.project, this.workspace, this.state);
    if (!where || !(await isCommitted(context))) return bindAnew(item);
    const evidence = evidenceDigest(document, item);
    const watch = new HeadWatch(context.head);
    const bound = await bindAnew({
      ...item,
      context: { ...context, head: watch.snapshot, headFor: watch.headFor },
    });
    const { probes } = watch;
    const isAtHead = ({ resolution }: Binding): boolean =>
      "baseline" in resolution && watch.isStandIn(resolution.baseline.snapshot);
    // The stand-in must not get into the anchors.
    if (bound.bindings.some(isAtHead)) return bindAnew(item);
    if (!probes) return bound;

    const place = placeOf(context, probes, watch.reads);
    if (!(await searchesHold(place, where))) return bound;
    const entry = {
      text: await this.#digestOf(item),
      evidence,
      place,
      bindings: storedBindings(bound),
    };
    this.#current.set(item.file, Promise.resolve({ entry, where }));
    return bound;
  }
}
