import { rangeAt } from "../support/range.js";
import { captured, type Document } from "./document.js";
import type { Written } from "./front-matter.js";

const REVIEW_MARK = /<!--\s*drift-reviewed:\s*([0-9a-f]{7,64})\s*-->/dgi;

/** The commit of `<!-- drift-reviewed: … -->`. */
export const reviewMarkOf = ({ text, blocks }: Document): Written | undefined =>
  captured(text.content, REVIEW_MARK).findLast(({ start }) => rangeAt(blocks.comments, start));
