import * as z from "zod";
import { readRuleData } from "../rules/catalog.js";
import { anyOf } from "../rules/phrases.js";
import { once } from "../support/collections.js";

// The data of rules/claims/, whose format en.yml describes.

const RELATIONS = [
  "references",
  "callers",
  "creations",
  "implementations",
  "overrides",
  "beans",
  "methods",
  "fields",
  "constants",
  "mentions",
  "declarations",
] as const;

/** What a claim counts. */
export type CountedRelation = (typeof RELATIONS)[number];

/** In the sentence that a phrase is matched against, each name is this character, and then filler up to its length. */
export const NAME_MARK = "\uE000";
export const FILLER = "\uE001";

const languageSchema = z.strictObject({
  letters: z.string(),
  cues: z.array(z.string()),
  numbers: z.array(z.string()),
  terms: z.record(z.string(), z.string()),
  tests: z.string(),
  production: z.string(),
  exceptions: z.string(),
  narrowing: z.string(),
  unreal: z.string(),
  searches: z.array(z.string()),
  claims: z.partialRecord(z.enum(RELATIONS), z.array(z.string())),
});

export interface Phrase {
  relation: CountedRelation;
  /** True if it reports a search without saying how much was found. */
  isSearch: boolean;
  pattern: RegExp;
}

export interface Language {
  letters: RegExp;
  /** Every claim has a match of this. */
  cue: RegExp;
  /** Compiled only when a cue is found. */
  grammar(): Grammar;
}

export interface Grammar {
  phrases: Phrase[];
  /** The number that some words give, in digits or letters. */
  numberIn(words: string): number;
  tests: RegExp;
  production: RegExp;
  exceptions: RegExp;
  narrowing: RegExp;
  unreal: RegExp;
}

const NAME = `${NAME_MARK}${FILLER}*`;
/** Emphasis and line breaks may stand wherever a space does, and languages without spaces need none. */
const GAP = String.raw`[\s*]{0,40}(?![\s*])`;
/** The placeholders that capture what they match, and the terms that they stand for. */
const CAPTURES: Record<string, string> = {
  subject: "{list}",
  within: "{name}",
  count: "{number}",
  none: "{nothing}",
  one: "{sole}",
  names: "{list}",
};

function grammarOf(data: z.infer<typeof languageSchema>): Grammar {
  const terms: Record<string, string> = {
    name: NAME,
    number: anyOf([String.raw`\d{1,4}(?![.,]?\d)`, ...data.numbers]),
    ...data.terms,
  };
  const compile = (template: string): RegExp => {
    // A group may stand in several alternatives, so each gets a number of its own.
    let serial = 0;
    const expand = (text: string): string =>
      text.replace(/\{([a-z]+)\}/gi, (_, key: string) =>
        key in CAPTURES
          ? `(?<${key}${serial++}>${expand(CAPTURES[key] as string)})`
          : `(?:${expand(terms[key] as string)})`,
      );
    return new RegExp(expand(template).replaceAll(" ", GAP), "dgi");
  };
  const numbers = data.numbers.map((words) => new RegExp(`^(?:${words.replaceAll(" ", GAP)})$`, "i"));
  const phraseOf =
    (relation: CountedRelation, isSearch: boolean) =>
    (template: string): Phrase => ({ relation, isSearch, pattern: compile(template) });
  return {
    phrases: [
      ...Object.entries(data.claims).flatMap(([relation, templates]) =>
        templates.map(phraseOf(relation as CountedRelation, false)),
      ),
      ...data.searches.map(phraseOf("references", true)),
    ],
    numberIn: (words) =>
      /^\d/.test(words) ? Number(words) : numbers.findIndex((number) => number.test(words)),
    tests: compile(data.tests),
    production: compile(data.production),
    exceptions: compile(data.exceptions),
    narrowing: compile(data.narrowing),
    unreal: compile(data.unreal),
  };
}

export const languages: () => Language[] = once(() =>
  readRuleData("claims", languageSchema).map(([, data]) => ({
    letters: new RegExp(data.letters),
    cue: new RegExp(anyOf(data.cues), "gi"),
    grammar: once(() => grammarOf(data)),
  })),
);
