import { type Citation, isSettingBlock } from "../documents/citation.js";
import type { Document } from "../documents/document.js";
import type { Review } from "../documents/marks.js";
import type { Change } from "../git/history.js";
import { cached } from "../support/collections.js";
import type { DocumentHistory } from "./document-history.js";
import { type Holder, keysOf } from "./passage-index.js";
import { type Sought, sought, type TextTrace, traceInOther, traceOfEdit } from "./traces.js";
import { Version } from "./version.js";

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
  /** The commits that brought it from one document into another, oldest first. */
  moves: string[];
  /** The reviews that it has been through, oldest first. */
  markings: Marking[];
  /** True if the first of those is all that counts of its past. */
  startsAtReview: boolean;
}

/** A citation on its way back through history. */
interface Thread extends Sought {
  /** Newest first. The last is the one being sought. */
  spellings: Spelling[];
  keys: () => number[];
}

/** A version of a document, and the citations that have been followed back to it. */
interface Step {
  /** Absent for the text on disk. */
  change: Change | undefined;
  version: Version;
  threads: Thread[];
  /** True if it was reached by following text that was moved or copied. */
  isForeign?: boolean;
}

/** The earlier version that had a citation. */
interface Origin extends TextTrace {
  step: Step;
  /** True if the text was moved, copied or restored from there. */
  isElsewhere?: boolean;
}

/** A manual that was split into hundreds of pages may have had thousands of versions. This much of them is read for one page. */
const MOST_FOREIGN_CHARACTERS = 8 * 2 ** 20;

export const spelledAs = (citation: Citation): Spelling => ({
  citation,
  commit: undefined,
  laterEdits: [],
  moves: [],
  markings: [],
  startsAtReview: false,
});

const followed = ({ spellings }: Thread): Spelling => spellings.at(-1) as Spelling;

const withoutVersions = (code: string): string => code.replace(/\d+\.\d+\.\d+[\w.-]*/g, "");

/** A snippet for the reader's build gets a new version with each release, and its older spellings would be bound for nothing. */
const isNewRelease = (now: Citation, before: Citation | undefined): boolean =>
  isSettingBlock(now) &&
  before?.kind === "quote" &&
  withoutVersions(now.code) === withoutVersions(before.code);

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
        ...sought(citation, document),
        spellings: [spelledAs(citation)],
        keys: () => keysOf(document, citation),
      }));
      const version = new Version(document.text.content, path, document);
      const pending: Step[] = [{ change: undefined, version, threads }];
      let foreignCharacters = 0;
      for (let step = pending.shift(); step; step = pending.shift()) {
        for (const thread of step.threads) followed(thread).commit = step.change?.commit;
        if (step.isForeign) foreignCharacters += step.version.text.length;
        if (step.isForeign && foreignCharacters > MOST_FOREIGN_CHARACTERS) continue;
        pending.push(...(await this.#stepBack(step, this.history.sources.documents.has(document))));
      }
      return threads.map(({ spellings }) => spellings);
    };
    return this.history.deepening(walk, (all) => all.map((spellings) => spellings.at(-1)?.commit));
  }

  async #stepBack(step: Step, looksElsewhere: boolean): Promise<Step[]> {
    const { change, version, threads } = step;
    const ancestors = await Promise.all(
      (await this.history.predecessorsOf(version.path, change)).map((earlier) => this.#open(earlier, step)),
    );
    const origins = new Map<Thread, Origin>();
    for (const thread of threads) {
      const origin = originAmong(ancestors, thread, version);
      if (origin) origins.set(thread, origin);
    }
    const strangers = threads.filter((thread) => !origins.has(thread));
    if (looksElsewhere && strangers.length)
      await this.#findSources({ ...step, threads: strangers }, ancestors, origins);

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
      if (origin && !isNewRelease(thread.citation, origin.replaced?.citation))
        advance(thread, origin, change);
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
      for (const holder of holdersOf(thread.keys())) {
        if (ancestors.some((ancestor) => ancestor.change?.blob === holder.blob)) continue;
        const source = await cached(texts, holder.blob, () => history.read(holder));
        const found = traceInOther(thread, version, source);
        if (!found) continue;
        if (!steps.has(source)) {
          const maker = await history.makerOf(holder, change);
          steps.set(source, maker && { change: maker, version: source, threads: [], isForeign: true });
        }
        const step = steps.get(source);
        if (step) return { ...found, step, isElsewhere: true };
      }
      return undefined;
    };
    for (const thread of threads) {
      const origin = await sourceOf(thread);
      if (origin) origins.set(thread, origin);
    }
  }

  async #open(change: Change, { version: later, isForeign }: Step): Promise<Step> {
    const version = await this.history.read(change as Holder);
    const isSame = version.text === later.text && version.path === later.path;
    return { change, version: isSame ? later : version, threads: [], isForeign };
  }
}

function newReview({ mark, text }: Version, ancestors: Step[]): (Review & { written: string }) | undefined {
  if (!mark) return undefined;
  const written = text.slice(mark.start, mark.end);
  return ancestors.some(({ version }) => version.text.includes(written)) ? undefined : { ...mark, written };
}

/** Of a merge's parents, one that has the citation as it is comes first. */
function originAmong(ancestors: Step[], thread: Thread, version: Version): Origin | undefined {
  const unchanged = ancestors.find((step) => thread.probe(step.version));
  if (unchanged) return { step: unchanged };
  return ancestors.flatMap((step) => {
    const trace = traceOfEdit(thread, version, step.version);
    return trace ? { ...trace, step } : [];
  })[0];
}

function advance(thread: Thread, { step, replaced, isElsewhere }: Origin, change: Change | undefined): void {
  if (replaced) {
    Object.assign(thread, replaced);
    thread.spellings.push(spelledAs(replaced.citation));
  } else if (change) followed(thread)[isElsewhere ? "moves" : "laterEdits"].unshift(change.commit);
  step.threads.push(thread);
}
