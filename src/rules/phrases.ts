import * as z from "zod";
import { once } from "../support/collections.js";
import { readRuleData } from "./catalog.js";

const patterns = z.array(z.string());

const languageSchema = z.strictObject({
  lines: patterns,
  ranges: patterns,
  lists: patterns,
  notBefore: patterns,
  notAfter: patterns,
  claims: patterns,
  baseline: patterns,
});

export type Phrases = z.infer<typeof languageSchema>;

/** The phrases of all languages together: one document often mixes two. */
export const phrases: () => Phrases = once(() => {
  const languages = readRuleData("phrases", languageSchema).map(([, language]) => language);
  const keys = languageSchema.keyof().options;
  return Object.fromEntries(
    keys.map((key) => [key, languages.flatMap((language) => language[key])]),
  ) as Phrases;
});

export const anyOf = (alternatives: readonly string[]): string => `(?:${alternatives.join("|")})`;
