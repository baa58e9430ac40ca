import * as z from "zod";
import { once } from "../support/collections.js";
import { readRuleData } from "./catalog.js";

/** The patterns of a folder of `rules/` that has a file for each language. They are used together: one document often mixes two. */
export function patternsIn<K extends string>(folder: string, keys: readonly K[]): Record<K, string[]> {
  const schema = z.partialRecord(z.enum(keys), z.array(z.string()));
  const languages = readRuleData(folder, schema).map(
    ([, language]) => language as Partial<Record<K, string[]>>,
  );
  const entries = keys.map((key) => [key, languages.flatMap((language) => language[key] ?? [])]);
  return Object.fromEntries(entries) as Record<K, string[]>;
}

const KEYS = [
  "lines",
  "ranges",
  "lists",
  "notBefore",
  "notAfter",
  "units",
  "afterLists",
  "plurals",
  "otherTexts",
  "shownTexts",
  "ownedBefore",
  "ownedAfter",
  "unsureAfter",
  "unsureBefore",
  "unsureAround",
  "dataWords",
  "toolOutput",
  "files",
  "baseline",
] as const;

export type Phrases = Record<(typeof KEYS)[number], string[]>;

export const phrases: () => Phrases = once(() => patternsIn("phrases", KEYS));

export const anyOf = (alternatives: readonly string[]): string => `(?:${alternatives.join("|")})`;
