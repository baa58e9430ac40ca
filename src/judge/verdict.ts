import type { CodeFile } from "../code/codebase.js";
import type { Node } from "../java/node.js";
import type { Lines } from "../java/source.js";
import type { Binding } from "../resolve/bind.js";
import type { Severity } from "../rules/catalog.js";
import type { Range } from "../support/range.js";

export const CITATION_STATUSES = ["fresh", "moved", "changed", "removed", "wrong", "unresolved"] as const;

export type CitationStatus = (typeof CITATION_STATUSES)[number];

/** Characters of a file, to be shown. */
export interface View extends Range {
  file: CodeFile;
}

export interface Finding {
  rule: string;
  message: string;
  before?: View;
  after?: View;
  /** The most that its severity can be. */
  atMost?: Severity;
  /** True if it is about more than the text shows, as with a method that is only named. */
  isBeyondText?: boolean;
  /** What the head looks like, for telling findings apart, if `after` does not show it. */
  state?: string;
  /** An offset in the sentence that it bears on, if that is not the citation's own. */
  sentenceAt?: number;
  /** Finds the commit that caused it. That is costly, so it waits until asked. */
  findCause?: () => Promise<string | undefined>;
}

export interface Verdict {
  status: CitationStatus;
  head?: Lines & { path: string };
  findings: Finding[];
  /** For a quote, where each of its runs and comments stands at the head. */
  images?: { file: CodeFile; runs: (Range | undefined)[]; comments: (Range | undefined)[] };
  /** For a renamed symbol, what the text should say now. */
  newName?: string;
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
