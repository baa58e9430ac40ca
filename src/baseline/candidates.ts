import type { Citation } from "../documents/citation.js";
import type { Document } from "../documents/document.js";
import { type Review, reviewMarkOf } from "../documents/marks.js";
import type { Repository } from "../git/repository.js";
import type { Snapshot } from "../git/snapshot.js";
import { cached } from "../support/collections.js";
import { derived } from "../support/memo.js";
import {
  type Baseline,
  type Candidates,
  type DocumentContext,
  type Era,
  isInCodeRepository,
  type Origin,
} from "./baseline.js";
import { Lineages, type Spelling, spelledAs } from "./lineage.js";
import { isHosted, linkBaseline, permalinkCommit } from "./permalinks.js";
import { findRevision, obtainRevision, pinnedBaseline } from "./pin.js";

export interface Baselines {
  /** The one baseline of a document that has `sourceRevision` or names its base. */
  stated: Baseline | undefined;
  /** Each citation's eras, oldest first. A text says why it has no baseline here. */
  eras: Map<Citation, Era[] | string>;
}

const MOST_LATER_EDITS = 3;

/**
 * Fetches the commits that a document names, and reads the trees of its stated baseline. This comes first,
 * since a fetch at depth 1 would cut a deepened history.
 */
export async function fetchNamedCommits(document: Document, repository: Repository): Promise<void> {
  const stated = document.frontMatter?.pin ?? document.declaredBase;
  const mark = reviewMarkOf(document);
  await Promise.all([
    stated &&
      obtainRevision(repository, stated.value).then((id) => (id ? repository.snapshot(id) : undefined)),
    mark && obtainRevision(repository, mark.commit),
    ...document.citations.filter(isHosted).map((citation) => permalinkCommit(citation, repository)),
  ]);
}

/** Fails with a `DriftError` if the document cannot be verified. */
export async function findBaselines(context: DocumentContext): Promise<Baselines> {
  const stated = await statedBaseline(context);
  const eras: Baselines["eras"] = new Map();
  const fromHistory: Citation[] = [];
  for (const citation of context.document.citations) {
    const baseline = (isHosted(citation) ? await linkBaseline(citation, context) : undefined) ?? stated;
    if (baseline) eras.set(citation, typeof baseline === "string" ? baseline : [eraAt(baseline, citation)]);
    else fromHistory.push(citation);
  }
  const lineages = fromHistory.length ? await lineagesOf(context, fromHistory) : [];
  const found = await Promise.all(
    lineages.map((spellings) => Promise.all(spellings.map((spelling) => eraOf(spelling, context)))),
  );
  for (const [i, ofCitation] of found.entries()) eras.set(fromHistory[i] as Citation, ofCitation.reverse());
  return { stated, eras };
}

const eraAt = (baseline: Baseline, citation: Citation): Era => ({
  citation,
  candidates: { first: baseline, later: [] },
  acceptances: [],
});

async function statedBaseline(context: DocumentContext): Promise<Baseline | undefined> {
  const { frontMatter, declaredBase } = context.document;
  if (frontMatter?.pin) return pinnedBaseline(context, frontMatter.pin.value);
  // Prose may name a commit of some other repository, so one that is not here is passed over.
  const commit = declaredBase && (await findRevision(context, declaredBase.value));
  return commit
    ? { origin: "declared", snapshot: await context.codebase.repository.snapshot(commit) }
    : undefined;
}

async function lineagesOf(context: DocumentContext, citations: Citation[]): Promise<Spelling[][]> {
  const { document, home } = context;
  const isComplete = async (review: Review): Promise<boolean> => !!(await reviewedCode(review, context));
  if (home) return new Lineages(home.history, isComplete).trace(home.path, document, citations);
  // Outside a repository, a mark is all the past that a text has.
  const review = reviewMarkOf(document);
  const markings = review ? [{ review, commit: undefined }] : [];
  return citations.map((citation) => [{ ...spelledAs(citation), markings, startsAtReview: !!review }]);
}

async function reviewedCode(review: Review, { codebase }: DocumentContext): Promise<Snapshot | undefined> {
  const commit = !review.hasUncommitted && (await obtainRevision(codebase.repository, review.commit));
  return commit ? codebase.repository.snapshot(commit) : undefined;
}

async function eraOf(spelling: Spelling, context: DocumentContext): Promise<Era> {
  const { citation, markings, startsAtReview } = spelling;
  const acceptances = await Promise.all(
    markings.map(async ({ review, commit }) => ({
      review,
      exact: await reviewedCode(review, context),
      written: (await baselineAt(context, commit, "reviewed")).snapshot,
    })),
  );
  const [first, ...others] = acceptances;
  const cameWithPlainMark = first && !first.review.seal && markings[0]?.commit === spelling.commit;
  if (!first || !(startsAtReview || cameWithPlainMark))
    return { citation, candidates: await candidatesFrom(context, spelling), acceptances };
  // If a squash took the reviewed commit away, the one that wrote the mark stands in.
  const snapshot = (startsAtReview && first.exact) || first.written;
  return { ...eraAt({ origin: "reviewed", snapshot }, citation), acceptances: others };
}

async function candidatesFrom(
  context: DocumentContext,
  { commit, laterEdits, moves }: Spelling,
): Promise<Candidates> {
  const { repository } = context.codebase;
  const parent = async (): Promise<Baseline | undefined> => {
    const [id] = (await repository.commit(commit as string)).parents;
    return id ? { origin: "parent", snapshot: await repository.snapshot(id) } : undefined;
  };
  const step = Math.ceil(laterEdits.length / MOST_LATER_EDITS);
  return {
    first: await baselineAt(context, commit, "history"),
    parent: commit && isInCodeRepository(context) ? parent : undefined,
    moves: moves.map((move) => () => baselineAt(context, move, "later")),
    later: laterEdits
      .filter((_, i) => (laterEdits.length - 1 - i) % step === 0)
      .map((edit) => () => baselineAt(context, edit, "later")),
  };
}

const commitsByTime = derived((_repository: Repository) => new Map<string, Promise<string | undefined>>());

/** The code that goes with a commit of the document. Another repository shares only the clock with it. */
export async function baselineAt(
  context: DocumentContext,
  commit: string | undefined,
  origin: Origin,
): Promise<Baseline> {
  const { home, head, codebase } = context;
  const { repository } = codebase;
  if (!commit || !home) return { origin: "uncommitted", snapshot: head };
  if (isInCodeRepository(context)) return { origin, snapshot: await repository.snapshot(commit) };
  const { time } = await home.history.repository.commit(commit);
  const dated = await cached(commitsByTime(repository), `${head.commit} ${time}`, () =>
    repository.commitBefore(head.commit, time),
  );
  return { origin: "dated", snapshot: await repository.snapshot(dated ?? head.commit) };
}
