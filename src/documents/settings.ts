import { type Range, rangesIn } from "../support/range.js";
import { matchesOf } from "../support/words.js";
import type { BlockQuote } from "./citation.js";
import type { DocumentParts } from "./parts.js";
import { blockQuoteOf, isPlainFence, looksLikeSetting, SETTINGS_EXTENSION } from "./quotes.js";
import { introductionOf } from "./surroundings.js";

const SETTINGS_LANGUAGE = new RegExp(`^(?:${SETTINGS_EXTENSION}|groovy|kotlin|ini|hocon)$`);
const SETTINGS_PATH = new RegExp(
  String.raw`(?<![\w./-])[\w./-]{1,300}\.(?:${SETTINGS_EXTENSION})(?![\w.-]?\w)`,
  "g",
);

/** The paths of settings files that the text gives just above a place, in its own comments, or in its heading. */
export function settingsFilesNamedAt(parts: DocumentParts, place: Range): string[] {
  return introductionOf(parts, place).flatMap((range) =>
    matchesOf(parts.text.slice(range), SETTINGS_PATH).map(([path]) => path),
  );
}

/** The blocks that may quote a settings file. Without a pin, one that names no file is an example. */
export function settingQuotes(parts: DocumentParts): BlockQuote[] {
  return parts.fences.flatMap((fence) => {
    const isSetting =
      SETTINGS_LANGUAGE.test(fence.language) ||
      (isPlainFence(fence) && fence.rows.every(({ text }) => !text.trim() || looksLikeSetting(text)));
    if (!isSetting || rangesIn(parts.quotes, fence).length) return [];
    const quote = blockQuoteOf(fence);
    // A plain block may as well be a program's output.
    const needsName = !parts.frontMatter?.pin || isPlainFence(fence);
    return quote && (!needsName || settingsFilesNamedAt(parts, quote).length)
      ? { ...quote, isSetting: true }
      : [];
  });
}
