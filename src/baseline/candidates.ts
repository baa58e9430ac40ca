import type { Citation } from "../documents/citation.js";
import type { Document } from "../documents/document.js";
import { reviewMarkOf } from "../documents/marks.js";
import type { Repository } from "../git/repository.js";
import { cached } from "../support/collections.js";
import { derived } from "../support/memo.js";
import {
  type Baseline,
  type Candidates,
  type DocumentContext,
  isInCodeRepository,
  type Origin,
} from "./baseline.js";
import type { Appearance } from "./document-history.js";
import { isHosted, linkBaseline, permalinkCommit } from "./permalinks.js";
import { findRevision, obtainRevision, pinnedBaseline } from "./pin.js";
import { holding, probeFor } from "./probes.js";

export interface Baselines {
  /** The one baseline of a document that has `sourceRevision` or names its base. */
  stated: Baseline | undefined;
  /** A text says why the citation has no baseline here. */
  candidates: Map<Citation, Candidates | string>;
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
    mark && obtainRevision(repository, mark.value),
    ...document.citations.filter(isHosted).map((citation) => permalinkCommit(citation, repository)),
  ]);
}

/** Fails with a `DriftError` if the document cannot be verified. */
export async function findBaselines(context: DocumentContext): Promise<Baselines> {
  const stated = await statedBaseline(context);
  const candidates = new Map<Citation, Candidates | string>();
  const fromHistory: Citation[] = [];
  for (const citation of context.document.citations) {
    const baseline = (isHosted(citation) ? await linkBaseline(citation, context) : undefined) ?? stated;
    if (baseline)
      candidates.set(citation, typeof baseline === "string" ? baseline : { first: baseline, later: [] });
    else fromHistory.push(citation);
  }
  if (fromHistory.length)
    for (const [citation, found] of await historyCandidates(context, fromHistory))
      candidates.set(citation, found);
  return { stated, candidates };
}

async function statedBaseline(context: DocumentContext): Promise<Baseline | undefined> {
  const { frontMatter, declaredBase } = context.document;
  if (frontMatter?.pin) return pinnedBaseline(context, frontMatter.pin.value);
  // Prose may name a commit of some other repository, so one that is not here is passed over.
  const commit = declaredBase && (await findRevision(context, declaredBase.value));
  return commit
    ? { origin: "declared", snapshot: await context.codebase.repository.snapshot(commit) }
    : undefined;
}

async function historyCandidates(
  context: DocumentContext,
  citations: Citation[],
): Promise<Map<Citation, Candidates>> {
  const { document, home, codebase } = context;
  const probes = new Map(citations.map((citation) => [citation, probeFor(citation, document.text)]));
  const mark = reviewMarkOf(document);
  const reviewProbe = mark && holding(mark.value);
  const appearances = await home?.history.firstAppearances(home.path, [
    ...probes.values(),
    ...(reviewProbe ? [reviewProbe] : []),
  ]);
  const review = reviewProbe && appearances?.get(reviewProbe);
  const reviewed = mark && (await obtainRevision(codebase.repository, mark.value));

  const result = new Map<Citation, Candidates>();
  for (const [citation, probe] of probes) {
    const appearance = appearances?.get(probe) ?? { commit: undefined, laterEdits: [] };
    const isOlderThanReview =
      review && appearance.commit && (!review.commit || appearance.laterEdits.includes(review.commit));
    const cameWithReview = review?.commit && appearance.commit === review.commit;
    if (reviewed && (isOlderThanReview || !home)) {
      result.set(citation, {
        first: { origin: "reviewed", snapshot: await codebase.repository.snapshot(reviewed) },
        later: [],
      });
    } else if (review && (isOlderThanReview || cameWithReview)) {
      // If a squash took the reviewed commit away, the one that wrote the mark stands in.
      result.set(citation, { first: await baselineAt(context, review.commit, "reviewed"), later: [] });
    } else result.set(citation, await candidatesFrom(context, appearance));
  }
  return result;
}

async function candidatesFrom(
  context: DocumentContext,
  { commit, laterEdits }: Appearance,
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
    later: laterEdits
      .filter((_, i) => (laterEdits.length - 1 - i) % step === 0)
      .map((edit) => () => baselineAt(context, edit, "later")),
  };
}

const commitsByTime = derived((_repository: Repository) => new Map<string, Promise<string | undefined>>());

/** The code that goes with a commit of the document. Another repository shares only the clock with it. */
async function baselineAt(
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
