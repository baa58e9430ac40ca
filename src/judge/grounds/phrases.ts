import * as z from "zod";
import type { Document } from "../../documents/document.js";
import { sentenceAround } from "../../documents/text.js";
import { readRuleData } from "../../rules/catalog.js";
import { once } from "../../support/collections.js";
import { holds, type Range } from "../../support/range.js";
import { matchesOf } from "../../support/words.js";

const patterns = z.array(z.string());

const languageSchema = z.strictObject({
  defects: patterns,
  defectKinds: patterns,
  logging: patterns,
  absence: patterns,
  safeguards: z.record(z.string(), z.string()),
});

/** The words of `rules/grounds/`, of all languages together. */
const phrases = once(() => {
  const languages = readRuleData("grounds", languageSchema).map(([, language]) => language);
  const anyOf = (key: Exclude<keyof z.infer<typeof languageSchema>, "safeguards">): string =>
    languages.flatMap((language) => language[key]).join("|");
  return {
    defects: new RegExp(anyOf("defects"), "i"),
    defectKinds: new RegExp(`^(?:${anyOf("defectKinds")})$`, "i"),
    logging: new RegExp(anyOf("logging"), "gi"),
    absence: new RegExp(anyOf("absence"), "i"),
    wordsFor: (safeguard: string): RegExp =>
      new RegExp(languages.flatMap(({ safeguards }) => safeguards[safeguard] ?? []).join("|"), "gi"),
  };
});

/** Whether a document is an analysis of something that is wrong. Only one with a pin or a `kind` is taken for an analysis. */
export function describesDefect({ frontMatter, prose }: Document): boolean {
  const { defects, defectKinds } = phrases();
  return defectKinds.test(frontMatter?.kind ?? "") || (!!frontMatter?.pin && defects.test(prose));
}

/** Where one of these passages first speaks of logging. */
export const loggingAt = ({ prose }: Document, passages: readonly Range[]): number | undefined =>
  matchesOf(prose, phrases().logging).find(({ index }) => passages.some((passage) => holds(passage, index)))
    ?.index;

/** Where a sentence of one of these passages says that a safeguard is missing. */
export function calledMissingAt(
  { prose }: Document,
  passages: readonly Range[],
  safeguard: string,
): number | undefined {
  const { wordsFor, absence } = phrases();
  return matchesOf(prose, wordsFor(safeguard)).find(({ index }) => {
    if (!passages.some((passage) => holds(passage, index))) return false;
    const { start, end } = sentenceAround(prose, { start: index, end: index + 1 });
    return absence.test(prose.slice(start, end));
  })?.index;
}
