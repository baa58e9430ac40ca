import type { Citation } from "../documents/citation.js";
import type { Document } from "../documents/document.js";
import type { Review } from "../documents/marks.js";
import type { Change } from "../git/history.js";
import { cached, groupBy } from "../support/collections.js";
import { derived, derivedPair } from "../support/memo.js";
import type { DocumentHistory } from "./document-history.js";
import { type Holder, keysOf } from "./passage-index.js";
import { Predecessors } from "./predecessors.js";
import { type Probe, probeFor } from "./probes.js";
import { Version } from "./version.js";
import { passageProbe, spellingOf, wordingOf } from "./wording.js";

/** A review mark, and the commit that wrote it, which is absent while it is uncommitted. */
export interface Marking {
  review: Review;
  commit: string | undefined;
}

/** The time during which a citation was spelled in one way. */
export interface Spelling {
  citation: Citation;
  /** The commit that wrote it so. Absent while it is uncommitted. */
  commit: string | undefined;
  /** The commits that have edited its document since, oldest first. */
  laterEdits: string[];
  /** The reviews that it has been through, oldest first. */
  markings: Marking[];
  /** True if the first of those is all that counts of its past. */
  startsAtReview: boolean;
}

/** A citation on its way back through history. */
interface Thread {
  /** Newest first. The last is the one being followed. */
  spellings: Spelling[];
  /** The text in which that one was found. */
  document: Document;
  probe: Probe;
  keys: number[];
}

/** A version of a document, and the citations that have been followed back to it. */
interface Step {
  /** Absent for the text on disk. */
  change: Change | undefined;
  version: Version;
  threads: Thread[];
}

const spelledAs = (citation: Citation): Spelling => ({
  citation,
  commit: undefined,
  laterEdits: [],
  markings: [],
  startsAtReview: false,
});

const followed = ({ spellings }: Thread): Spelling => spellings.at(-1) as Spelling;

/** Follows citations back through edits, renumberings and moves between documents. */
export class Lineages {
  constructor(
    readonly history: DocumentHistory,
    /** Whether a review names a commit that has all the code which was read. */
    readonly isComplete: (review: Review) => Promise<boolean>,
  ) {}

  /** For each citation, its spellings, newest first. */
  trace(path: string, document: Document, citations: Citation[]): Promise<Spelling[][]> {
    const walk = async (): Promise<Spelling[][]> => {
      const threads = citations.map((citation) => ({
        spellings: [spelledAs(citation)],
        document,
        probe: probeFor(citation, document.text),
        keys: keysOf(citation, document),
      }));
      const version = new Version(document.text.content, path, document);
      const pending: Step[] = [{ change: undefined, version, threads }];
      for (let step = pending.pop(); step; step = pending.pop())
        pending.push(...(await this.#stepBack(step)));
      return threads.map(({ spellings }) => spellings);
    };
    return this.history.deepening(walk, (all) => all.map((spellings) => spellings.at(-1)?.commit));
  }

  async #stepBack(step: Step): Promise<Step[]> {
    const { change, version, threads } = step;
    const ancestors = await Promise.all(
      (await this.history.predecessorsOf(version.path, change)).map((earlier) =>
        this.#open(earlier, version),
      ),
    );
    const origins = new Map<Thread, Origin>();
    for (const thread of threads) {
      followed(thread).commit = change?.commit;
      const origin = originAmong(ancestors, thread, version);
      if (origin) origins.set(thread, origin);
    }
    const strangers = threads.filter((thread) => !origins.has(thread));
    if (strangers.length) await this.#findSources({ ...step, threads: strangers }, ancestors, origins);

    const review = newReview(version, ancestors);
    const isFinal = !!review && (!review.seal || (await this.isComplete(review)));
    for (const thread of threads) {
      const [spelling, origin] = [followed(thread), origins.get(thread)];
      // A mark that moved along with the text is no new review.
      if (review && !origin?.step.version.text.includes(review.written)) {
        spelling.markings.unshift({ review, commit: change?.commit });
        spelling.startsAtReview = isFinal && !!origin && !origin.replaced;
        if (spelling.startsAtReview || !review.seal) continue;
      }
      if (origin) advance(thread, origin, change);
    }
    return [...new Set([...origins.values()].map((origin) => origin.step))].filter(
      ({ threads }) => threads.length,
    );
  }

  /** Looks in other documents, and in older versions of this one, for text that is new to it. */
  async #findSources(
    { change, version, threads }: Step,
    ancestors: Step[],
    origins: Map<Thread, Origin>,
  ): Promise<void> {
    const { history } = this;
    const holdersOf = await history.sources.before(
      change?.commit,
      await history.changesBefore(version.path, change),
    );
    const texts = new Map<string, Promise<Version>>();
    const steps = new Map<Version, Step | undefined>();
    const sourceOf = async (thread: Thread): Promise<Origin | undefined> => {
      const hasPassage = passageProbe(followed(thread).citation, thread.document);
      for (const holder of holdersOf(thread.keys)) {
        if (ancestors.some((ancestor) => ancestor.change?.blob === holder.blob)) continue;
        const source = await cached(texts, holder.blob, () => history.read(holder));
        const found =
          hasPassage(source) && originAmong([{ change, version: source, threads: [] }], thread, version);
        if (!found) continue;
        if (!steps.has(source)) {
          const maker = await history.makerOf(holder, change);
          steps.set(source, maker && { change: maker, version: source, threads: [] });
        }
        const step = steps.get(source);
        if (step) return { ...found, step };
      }
      return undefined;
    };
    for (const thread of threads) {
      const origin = await sourceOf(thread);
      if (origin) origins.set(thread, origin);
    }
  }

  async #open(change: Change, later: Version): Promise<Step> {
    const version = await this.history.read(change as Holder);
    const isSame = version.text === later.text && version.path === later.path;
    return { change, version: isSame ? later : version, threads: [] };
  }
}

/** The earlier version that had a citation, and how it was spelled there if that was otherwise. */
interface Origin {
  step: Step;
  replaced?: Citation;
}

const predecessorsIn = derivedPair(({ document: later }: Version, { document: earlier }: Version) =>
  later && earlier ? new Predecessors(later, earlier) : undefined,
);

const bySpelling = derived(({ document }: Version) =>
  groupBy(document?.citations ?? [], (citation) => spellingOf(citation, document as Document)),
);

function originAmong(earlier: Step[], thread: Thread, version: Version): Origin | undefined {
  const unchanged = earlier.find((step) => thread.probe(step.version));
  if (unchanged) return { step: unchanged };
  const { citation } = followed(thread);
  if (!earlier.length || (citation.kind !== "line" && citation.kind !== "quote")) return undefined;
  const own = counterpartIn(version, citation, thread.document);
  for (const step of own ? earlier : []) {
    const replaced = predecessorsIn(version, step.version)?.of(own as Citation);
    if (!replaced) continue;
    const isSame =
      spellingOf(replaced, step.version.document as Document) === spellingOf(citation, thread.document);
    return isSame ? { step } : { step, replaced };
  }
  return undefined;
}

/** A citation as a version has it that is known to have it. Its sentence may have been edited since. */
function counterpartIn(version: Version, citation: Citation, document: Document): Citation | undefined {
  if (version.document === document) return citation;
  const alike = bySpelling(version).get(spellingOf(citation, document)) ?? [];
  const wording = wordingOf(citation, document);
  return alike.find((other) => wordingOf(other, version.document as Document) === wording) ?? alike[0];
}

function newReview({ mark, text }: Version, ancestors: Step[]): (Review & { written: string }) | undefined {
  if (!mark) return undefined;
  const written = text.slice(mark.start, mark.end);
  return ancestors.some(({ version }) => version.text.includes(written)) ? undefined : { ...mark, written };
}

function advance(thread: Thread, { step, replaced }: Origin, change: Change | undefined): void {
  if (replaced) {
    thread.document = step.version.document as Document;
    thread.probe = probeFor(replaced, thread.document.text);
    thread.spellings.push(spelledAs(replaced));
  } else if (change) followed(thread).laterEdits.unshift(change.commit);
  step.threads.push(thread);
}
