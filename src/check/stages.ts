import type { Baseline, DocumentContext } from "../baseline/baseline.js";
import type { Document } from "../documents/document.js";
import type { DocumentFinding, Judged } from "../judge/verdict.js";
import type { FollowedLink } from "../links/follow.js";
import { type Anchor, isAnchor } from "../resolve/anchor.js";
import type { Binding } from "../resolve/bind.js";
import type { Scope } from "../resolve/scope.js";
import type { Tracker } from "../track/tracker.js";
import type { DocumentFile } from "./discover.js";

// A document on its way through the pipeline. Each stage takes one of these types, and returns the next.

interface Results {
  document: Document;
  context: DocumentContext;
  /** Its pin, or the base that it names. */
  stated: Baseline | undefined;
  bindings: Binding[];
  tracker: Tracker;
  judged: Judged[];
}

/** A document that has these results, and none of the later ones. */
type Having<Key extends keyof Results> = Readonly<
  DocumentFile & { findings: readonly DocumentFinding[]; links?: readonly FollowedLink[] } & Pick<
      Results,
      Key
    > & {
      [Later in Exclude<keyof Results, Key>]?: undefined;
    }
>;

export type FoundDocument = Having<never>;
export type ReadDocument = Having<"document">;
export type PlacedDocument = Having<"document" | "context">;
export type BoundDocument = Having<"document" | "context" | "stated" | "bindings">;
export type FollowedDocument = Having<keyof Results>;

/** A document at the last stage that it reached. If it stopped early because it failed, a finding says why. */
export type Examined = FoundDocument | ReadDocument | PlacedDocument | BoundDocument | FollowedDocument;

/** What binding gives. The scope has what was learned on the way. */
export type Bound = Pick<Results, "stated" | "bindings"> & { scope: Scope };

export const isBound = (item: Examined): item is BoundDocument => !!item.bindings && !item.judged;

export const anchorsOf = ({ bindings = [] }: Examined): Anchor[] =>
  bindings.map(({ resolution }) => resolution).filter(isAnchor);

export const withFindings = <Item extends Examined>(item: Item, findings: DocumentFinding[]): Item => ({
  ...item,
  findings: [...item.findings, ...findings],
});
