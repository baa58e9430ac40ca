import type { Codebase } from "../code/codebase.js";
import type { Citation } from "../documents/citation.js";
import type { Document } from "../documents/document.js";
import type { Review } from "../documents/marks.js";
import type { Snapshot } from "../git/snapshot.js";
import type { DocumentHistory } from "./document-history.js";

export const ORIGINS = {
  permalink: "the link's own commit",
  pin: "sourceRevision",
  substitute: "the commit that wrote the lost sourceRevision",
  declared: "the commit that the document calls its base",
  reviewed: "the commit at which the document was last reviewed",
  history: "the commit in which this citation first appeared",
  parent: "the parent of the commit in which it first appeared, which it fits better",
  outdated: "the parent of the commit in which it first appeared, where its number was still right",
  later: "a later edit of the document",
  dated: "the code as it was on the day this citation was committed",
  uncommitted: "the head, because the text is not committed",
} as const;

export type Origin = keyof typeof ORIGINS;

/** A revision that a citation may have been written against. */
export interface Baseline {
  origin: Origin;
  snapshot: Snapshot;
  /** True if a line number was pointed at other code after the code that it cited here had changed. */
  isRepointed?: boolean;
}

type LazyBaseline = () => Promise<Baseline | undefined>;

/** A citation's baselines, best first. The others are read only if the first does not settle it. */
export interface Candidates {
  first: Baseline;
  parent?: LazyBaseline;
  later: LazyBaseline[];
  /** Where the text was moved or copied, in case it did not yet hold where it was first written. */
  moves?: LazyBaseline[];
}

/** A review that `accept` recorded, and the revisions that may have the code which was read. */
export interface Acceptance {
  review: Review;
  /** The commit that the mark names, if that has all of it. */
  exact: Snapshot | undefined;
  /** The code that goes with the commit that wrote the mark. */
  written: Snapshot;
}

/** One way in which a citation has been spelled, and what that may have been written against. */
export interface Era {
  citation: Citation;
  candidates: Candidates;
  /** Oldest first. */
  acceptances: Acceptance[];
}

/** A document, and the code that it is to be checked against. */
export interface DocumentContext {
  document: Document;
  /** The file on disk. */
  file: string;
  /** The folder outside which the document may lead nothing to be read. */
  root: string;
  /** If the document is in a git repository: its history, and its path there. */
  home: { history: DocumentHistory; path: string } | undefined;
  codebase: Codebase;
  head: Snapshot;
  /** Given by a cache: the head, for binding work that will read no more of it than this. */
  headFor?(reads: { paths?: string[]; holders?: string[][] }): Snapshot;
}

export const isInCodeRepository = ({ home, codebase }: DocumentContext): boolean =>
  home?.history.repository === codebase.repository;

/** The document's path among the code, if the two share a repository. */
export const pathAmongCode = (context: DocumentContext): string | undefined =>
  isInCodeRepository(context) ? context.home?.path : undefined;
