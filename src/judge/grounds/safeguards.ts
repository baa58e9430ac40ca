import * as z from "zod";
import type { Document } from "../../documents/document.js";
import { isText } from "../../java/lexer.js";
import { readRuleData } from "../../rules/catalog.js";
import { once } from "../../support/collections.js";
import type { Range } from "../../support/range.js";
import { calledMissingAt } from "./phrases.js";

// "The order is saved without a transaction" has no word of the code, and still turns false with a new `@Transactional`.

const namesOfSafeguards = once(() =>
  readRuleData("safeguards", z.record(z.string(), z.string())).flatMap(([, patterns]) =>
    Object.entries(patterns).map(([safeguard, pattern]) => ({ safeguard, names: new RegExp(pattern) })),
  ),
);

/** The safeguard, such as `transaction` or `lock`, that a token is a sign of. */
export const safeguardOf = (token: string): string | undefined =>
  isText(token) ? undefined : namesOfSafeguards().find(({ names }) => names.test(token))?.safeguard;

/** A new token that is the code's first sign of a safeguard, and where one of the passages calls that safeguard missing. */
export function suppliedSafeguard(
  document: Document,
  passages: readonly Range[],
  gained: readonly string[],
  had: readonly string[],
): { word: string; at: number } | undefined {
  for (const word of new Set(gained)) {
    const safeguard = safeguardOf(word);
    const at = safeguard && calledMissingAt(document, passages, safeguard);
    if (typeof at === "number" && !had.some((token) => safeguardOf(token) === safeguard)) return { word, at };
  }
  return undefined;
}
