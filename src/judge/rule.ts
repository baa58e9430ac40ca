import type { Baseline, DocumentContext } from "../baseline/baseline.js";
import type { Citation } from "../documents/citation.js";
import type { Document } from "../documents/document.js";
import type { Node } from "../java/node.js";
import type { Anchor, SymbolAnchor } from "../resolve/anchor.js";
import type { Binding } from "../resolve/bind.js";
import type { Rules } from "../rules/catalog.js";
import type { Tracker } from "../track/tracker.js";
import type { CodeComparison } from "./compare/code.js";
import type { NameComparison } from "./compare/name.js";
import type { Dependencies } from "./dependencies.js";
import type { FactComparison } from "./follow/fact.js";
import type { PathComparison } from "./follow/path.js";
import type { Finding, Judged, NodePair, Observation, View } from "./verdict.js";

/** One anchor, beside what it is at the head or at a commit on the way. */
export interface Comparisons {
  /** Nothing corresponds to it. */
  gone: {
    title: string;
    view: View;
    /** A file in another language that has replaced its own. */
    portedTo?: string;
    /** The new types among which its code was split. */
    successors?: string[];
  };
  /** A name that a file in another language has now. */
  ported: { node: Node; path: string };
  /** A fact that may now be stated where it cannot be read, as in generated code. */
  outOfSight: { title: string };
  /** A name under `watch:`. */
  watched: { anchor: SymbolAnchor; pairs: NodePair[] };
  code: CodeComparison;
  name: NameComparison;
  fact: FactComparison;
  path: PathComparison;
}

export interface ReadText {
  document: Document;
  file: string;
  root: string;
  checkout: string | undefined;
}

export interface BoundText {
  context: DocumentContext;
  stated: Baseline | undefined;
  bindings: Binding[];
}

/** All that judging one document needs. */
export interface Judging {
  context: DocumentContext;
  tracker: Tracker;
  rules: Rules;
}

/** An observation, and the citation that answers for it. */
export type Owned = Observation & { owner: Judged };

/** An observation about a whole document, at an offset of its text. */
export type Placed = Observation & { at: number };

/**
 * A rule's check for each kind of comparison. These know nothing of the document, so documents that cite the
 * same code share them. `earlier` has the findings of the rules above this one in `rules/index.ts`.
 */
export type ComparisonChecks = {
  [Kind in keyof Comparisons]?: (comparison: Comparisons[Kind], earlier: readonly Finding[]) => Observation[];
};

/** The code of a rule. Its severities and wording are in the YAML file of the same id. */
export interface RuleModule {
  /** A check of a document as it was read. It may fail with a `DriftError`, which leaves the document unverified. */
  onText?(read: ReadText): Placed[];
  /** The same, once its citations are bound. */
  onBindings?(bound: BoundText): Placed[];
  on?: ComparisonChecks;
  /** A check that needs the text, several citations, or other files. It runs once all citations are followed. */
  onCitations?(judged: readonly Judged[], judging: Judging): Owned[] | Promise<Owned[]>;
  /** What can alter this rule's findings for an anchor, besides the anchor's own file. */
  dependsOn?(
    anchor: Anchor,
    context: DocumentContext,
    citation: Citation,
  ): Dependencies | Promise<Dependencies>;
  /** It looks at code around what is cited. That is costly, and says nothing of a record. */
  looksAround?: boolean;
  /** It means that the document could not be checked. No configuration can lower it. */
  leavesUnverified?: boolean;
}
