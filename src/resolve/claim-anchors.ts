import type { Baseline } from "../baseline/baseline.js";
import type { WayToCount } from "../claims/reading.js";
import type { Question, Site } from "../claims/sites.js";
import type { CodeFile } from "../code/codebase.js";
import type { SearchClaim } from "../documents/claim-sentences.js";
import type { Lines } from "../java/source.js";
import type { Recording } from "../searches/recorded.js";
import type { OutputRow } from "../searches/rows.js";
import type { SymbolAnchor } from "./anchor.js";

/** What a claim counts of one subject, at its baseline. */
export interface Tally {
  /** Absent for a library's name. */
  anchor: SymbolAnchor | undefined;
  question: Question;
  reading: WayToCount;
  sites: Site[];
}

/** A claim that was true at its baseline. It is placed at its first subject; with a library's, `path` is empty. */
export type SearchAnchor = ({ file: CodeFile; lines: Lines } | { path: string }) & {
  kind: "search";
  baseline: Baseline;
  why: string;
  doubt?: undefined;
  claim: SearchClaim;
  tallies: Tally[];
  /** The anchors of the tallies. */
  subjects: SymbolAnchor[];
  /** True if the claim does not say what it is about, so that the document's cited code stands in. */
  isImplied: boolean;
};

/** A search that is known to be read rightly, because it gives its recorded hits. */
export interface ProvenSearch extends Recording {
  rows: OutputRow[];
  /** True if it was captured again, so that it is the head where it gives `rows`, and not the baseline. */
  isOfHead: boolean;
}

/** The commands of an evidence file, or one of a console fence. */
export interface RecordedAnchor {
  kind: "recorded";
  baseline: Baseline;
  /** The file of the first hit. Empty if there is no hit. */
  path: string;
  why: string;
  searches: ProvenSearch[];
  /** The commands of an evidence file whose output, with its line numbers, is of neither the baseline nor the head. */
  stale: string[];
}

export type ClaimAnchor = SearchAnchor | RecordedAnchor;
