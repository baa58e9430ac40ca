import type { CodeFile } from "../code/codebase.js";
import type { Node } from "../java/node.js";
import type { Lines } from "../java/source.js";
import type { Binding } from "../resolve/bind.js";
import type { OwnRuleId } from "../rules/catalog.js";
import type { Range } from "../support/range.js";
import type { Trace } from "./causes.js";
import type { Dependencies } from "./dependencies.js";
import type { RuleId } from "./rules/index.js";

export const CITATION_STATUSES = ["fresh", "moved", "changed", "removed", "wrong", "unresolved"] as const;

export type CitationStatus = (typeof CITATION_STATUSES)[number];

/** Characters of a file, to be shown. */
export interface View extends Range {
  file: CodeFile;
}

/**
 * How a change stands to the text. Rules say only this, and `check/severity.ts` makes a severity of it.
 *
 * - `stated`: the text shows or says what changed.
 * - `tolerated`: cited tokens changed, but the text only points at them, or leaves out what changed.
 * - `bearing`: the text does not show it, but has words that the change added or removed.
 * - `nearby`: the text reasons from this code, and nothing tells that the change bears on it.
 * - `harmless`: the text does not depend on it.
 */
export type Relation = "stated" | "tolerated" | "bearing" | "nearby" | "harmless";

/** What a rule has seen. */
export interface Observation {
  message: string;
  /** `stated` if absent. */
  relation?: Relation;
  before?: View;
  after?: View;
  /** A member that changed where the text does not show it. Each document decides by that edit whether it bears on its text. */
  edited?: NodePair;
  /** Of changed guards, the tokens of the new ones and of the old. They decide in place of the whole edit. */
  operands?: { gained: string[]; lost: string[] };
  /** The words by which it bears on the text. */
  words?: string[];
  /** What the head looks like, for telling findings apart, if `after` does not show it. */
  state?: string;
  /** An offset in the sentence that it bears on, if that is not the citation's own. */
  sentenceAt?: number;
  /** Where to look for the commit that caused it. */
  trace?: Trace;
}

export interface Finding extends Observation {
  rule: RuleId | OwnRuleId;
}

/** A finding of a document as a whole, at an offset of its text. */
export type DocumentFinding = Finding & { at: number };

export interface Verdict {
  status: CitationStatus;
  head?: Lines & { path: string };
  findings: Finding[];
  /** For a quote, where each of its runs and comments stands at the head. */
  images?: { file: CodeFile; runs: (Range | undefined)[]; comments: (Range | undefined)[] };
  /** For a symbol that has surely been renamed, what the text should say now. */
  newName?: string;
  /** For a fact, all that was read to find it, if that is known. */
  restsOn?: Dependencies;
}

export interface Judged extends Binding {
  verdict: Verdict;
}

export const viewOf = (file: CodeFile, tokens: Range): View => ({
  file,
  ...file.source.charactersOf(tokens),
});

/** The two versions of something that was followed. */
export interface Pair {
  before: CodeFile;
  after: CodeFile;
}

export interface NodePair extends Pair {
  from: Node;
  to: Node;
}

export const viewsOf = (
  { before, after }: Pair,
  from: Range,
  to: Range,
): Pick<Finding, "before" | "after"> => ({
  before: viewOf(before, from),
  after: viewOf(after, to),
});
