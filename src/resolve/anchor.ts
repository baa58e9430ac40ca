import type { Baseline } from "../baseline/baseline.js";
import type { CodeFile } from "../code/codebase.js";
import type { SymbolName } from "../documents/citation.js";
import type { Snapshot } from "../git/snapshot.js";
import type { Fragment } from "../java/fragment.js";
import type { Comment } from "../java/lexer.js";
import type { Node } from "../java/node.js";
import type { Lines } from "../java/source.js";
import type { Range } from "../support/range.js";
import type { ClaimAnchor } from "./claim-anchors.js";
import type { Readings } from "./literals.js";

/** Where a citation was found at its baseline. */
interface BoundLocation {
  baseline: Baseline;
  file: CodeFile;
  lines: Lines;
  /** How it came to be bound here, for `explain`. */
  why: string;
  /** Why the binding may be wrong. A citation with a doubt is checked, and never rewritten. */
  doubt?: string;
}

export interface CitedComment {
  comment: Comment;
  /** The cited stretches of its words. */
  phrases: Range[];
  isWhole: boolean;
  /** The rows of a block quote that show it. */
  rows?: Range;
}

/** What a quote or a line number cites. */
export interface CodeAnchor extends BoundLocation {
  kind: "code";
  /** Stretches of tokens. What lies between two of them is not cited. */
  runs: Range[];
  comments: CitedComment[];
  /** For a quote that stands more than once in its file, so that any copy of it will do. */
  repeated?: Fragment;
  /** For a quote of which only most lines stood in the file, those lines. The runs are their tokens. */
  copiedPart?: Fragment;
}

/** A type, or a member with those of its overloads that the name covers. */
export interface SymbolAnchor extends BoundLocation {
  kind: "symbol";
  nodes: Node[];
  /** The name as the code explains it, if its spelling suggests another: `State.PaidInFull` is a member, not a type. */
  readAs?: SymbolName;
  /** True for a method that Lombok makes. The node is the field or type that it is made from. */
  isGenerated?: boolean;
  /** True if the text names it only in passing, so that nothing matters but whether it is renamed or gone. */
  isIncidental?: boolean;
}

/** Where a fact stands at one revision, and its value there if it has one. */
export interface FactPlace {
  file: CodeFile;
  lines: Lines;
  value?: string;
  /** True if the code no longer shows the fact, yet may well have it, as when its routes are generated now. */
  isOutOfSight?: boolean;
  /** What a change must touch to give another place or value. Without it, any line with a word of the fact may. */
  restsOn?: Readings;
}

/** Something that is not followed, but looked up again at the head: a key, a route, a region. */
export interface FactAnchor extends BoundLocation {
  kind: "fact";
  /** As a message names it: "the key `shop.till.float`". */
  title: string;
  /** Its value at the baseline, if the text gives that value. */
  value?: string;
  /** True if it can change while its own file does not, as a route does with a constant in its path. */
  restsOnOtherFiles?: boolean;
  /** A change can matter only to the fact's own file, or to one that has any of these words. */
  words: string[];
  lookUp(snapshot: Snapshot): Promise<FactPlace | undefined>;
}

/** A watched file or folder. */
export interface PathAnchor {
  kind: "path";
  baseline: Baseline;
  path: string;
  why: string;
}

/** A citation that its own baseline contradicts. */
export interface Wrong extends BoundLocation {
  kind: "wrong";
}

export interface Unresolved {
  kind: "unresolved";
  why: string;
  /** `absent` may resolve at another baseline, `ambiguous` once more is bound; `foreign` is no citation of Java. */
  cause: "absent" | "ambiguous" | "unfit" | "foreign";
  /** The code that most resembles a quote. It is looked for only on request. */
  nearest?: () => Promise<string | undefined>;
  /** A looser reading, to be tried once no baseline has given an exact one. */
  loosely?: () => Promise<Resolution>;
}

export type Anchor = CodeAnchor | SymbolAnchor | ClaimAnchor | PathAnchor | FactAnchor;

export type Resolution = Anchor | Wrong | Unresolved;

export const unresolved = (cause: Unresolved["cause"], why: string): Unresolved => ({
  kind: "unresolved",
  cause,
  why,
});

export const isAnchor = (resolution: Resolution): resolution is Anchor =>
  resolution.kind !== "unresolved" && resolution.kind !== "wrong";

export const pathOf = (anchor: Anchor): string => ("file" in anchor ? anchor.file.path : anchor.path);

/** Where following an anchor starts. */
export const startOf = (anchor: Anchor): { snapshot: Snapshot; path: string } => ({
  snapshot: anchor.baseline.snapshot,
  path: pathOf(anchor),
});
