import type { Baseline } from "../baseline/baseline.js";
import type { CodeFile } from "../code/codebase.js";
import type { Lines } from "../java/source.js";
import type { SymbolAnchor } from "./anchor.js";

export interface SearchAnchor {
  kind: "search";
  baseline: Baseline;
  file: CodeFile;
  lines: Lines;
  why: string;
  doubt?: string;
  subjects: SymbolAnchor[];
  /** True if the claim names nothing, and the document's cited types stand in. */
  isImplied: boolean;
}

export type ClaimAnchor = SearchAnchor;
