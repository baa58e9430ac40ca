import { anyOf, patternsIn } from "../rules/phrases.js";
import { once } from "../support/collections.js";

/** Patterns for the keys and the packages of common libraries. That for packages captures the library's own part. */
export const libraryNames: () => { keys: RegExp; packages: RegExp } = once(() => {
  const { keys, packages } = patternsIn("names/libraries", ["keys", "packages"]);
  return { keys: new RegExp(`^${anyOf(keys)}`), packages: new RegExp(`^(${anyOf(packages)})(?:\\.|$)`) };
});
