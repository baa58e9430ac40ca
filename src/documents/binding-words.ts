import { anyOf, patternsIn } from "../rules/phrases.js";
import { once } from "../support/collections.js";

interface BindingWords {
  /** Matches a whole text, without its spaces, that only says where something is. */
  places: RegExp;
  listings: RegExp;
  defaults: RegExp;
  defaultsAfter: RegExp;
  moves: RegExp;
  /** Matches what follows the line number in a compiler's message. */
  diagnostics: RegExp;
}

/** The data of `rules/binding/`, with each list as one pattern. */
export const bindingWords: () => BindingWords = once(() => {
  const { places, listings, defaults, defaultsAfter, moves, diagnostics } = patternsIn("binding", [
    "places",
    "listings",
    "defaults",
    "defaultsAfter",
    "moves",
    "diagnostics",
  ]);
  return {
    places: new RegExp(`^${anyOf(places)}{0,4}$`, "i"),
    listings: new RegExp(anyOf(listings), "i"),
    defaults: new RegExp(anyOf([...defaultsAfter, ...defaults]), "i"),
    defaultsAfter: new RegExp(anyOf(defaultsAfter), "i"),
    moves: new RegExp(anyOf(moves), "i"),
    diagnostics: new RegExp(String.raw`^(?:\d|\s*${anyOf(diagnostics)}\s*[:：])`),
  };
});
