import { anyOf, patternsIn } from "../rules/phrases.js";
import { once } from "../support/collections.js";

/** Matches a key that a common library defines. */
export const libraryKeys: () => RegExp = once(
  () => new RegExp(`^${anyOf(patternsIn("names/libraries", ["keys"]).keys)}`),
);
