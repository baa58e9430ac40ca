import type { Range } from "../support/range.js";
import type { Written } from "./front-matter.js";
import { findKeys } from "./keys.js";
import type { DocumentParts } from "./parts.js";
import type { Region } from "./regions.js";
import { findRoutes } from "./routes.js";

// A fact is no piece of code to follow. It is looked up by its name, at the baseline and again at the head.

/** A configuration key, an option, a column or a JSON key. */
export interface KeyCitation extends Range {
  kind: "fact";
  form: "key";
  key: string;
  /** What the text gives as its default. */
  givenDefault?: Written;
  /** True if it is not in backticks. Such a key counts only if the Java has it. */
  isIncidental?: boolean;
}

/** `GET /api/tills/{id}` */
export interface RouteCitation extends Range {
  kind: "fact";
  form: "route";
  method: string | undefined;
  path: string;
}

export interface RegionCitation extends Range {
  kind: "fact";
  form: "region";
  region: Region;
}

export type FactCitation = KeyCitation | RouteCitation | RegionCitation;

export const findFacts = (parts: DocumentParts): FactCitation[] => [
  ...findKeys(parts),
  ...findRoutes(parts),
  ...parts.regions.map(
    (region): RegionCitation => ({
      kind: "fact",
      form: "region",
      start: region.start,
      end: region.end,
      region,
    }),
  ),
];
