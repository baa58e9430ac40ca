import { createHash } from "node:crypto";
import { type Range, rangeAt } from "../support/range.js";
import { matchesOf } from "../support/words.js";
import type { Document } from "./document.js";

/** What `accept` records in a document without a pin. */
export interface Review {
  commit: string;
  /** True if the code that was read had changes which that commit lacks. */
  hasUncommitted: boolean;
  /** A digest of each piece of changed code that was read. A mark of the first release has none. */
  seal?: string[];
}

export interface ReviewMark extends Review, Range {}

export const REVIEW_KEY = "drift-reviewed:";

const REVIEW_MARK = /drift-reviewed:\s*([0-9a-f]{7,64})(\+?)(?:\s+read:([0-9a-f,]*))?(?!\w)/gi;

const DIGEST_LENGTH = 8;

/** An entry of a seal. */
export const digest = (text: string): string =>
  createHash("sha1").update(text).digest("hex").slice(0, DIGEST_LENGTH);

/** `drift-reviewed: 1a2b3c4+ read:5d6e7f80,91a2b3c4`, which goes inside a comment. */
export const spellReview = ({ commit, hasUncommitted, seal }: Review): string =>
  `${REVIEW_KEY} ${commit}${hasUncommitted ? "+" : ""}${seal ? ` read:${seal.join(",")}` : ""}`;

/** The last mark that stands in a comment. */
export function reviewMarkOf({ text, blocks }: Document): ReviewMark | undefined {
  const mark = matchesOf(text.content, REVIEW_MARK).findLast(({ index }) => rangeAt(blocks.comments, index));
  if (!mark) return undefined;
  const { index, 0: written, 1: commit = "", 2: plus, 3: seal } = mark;
  return {
    start: index,
    end: index + written.length,
    commit,
    hasUncommitted: !!plus,
    seal: seal?.split(",").filter(Boolean),
  };
}
