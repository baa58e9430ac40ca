import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { PACKAGE_ROOT } from "../package-root.js";
import { once } from "../support/collections.js";
import { stem } from "../support/paths.js";
import { parseYaml, validated } from "../support/yaml.js";
import { PREPARSED } from "./preparsed.js";

export const SEVERITIES = ["error", "warning", "notice"] as const;

export type Severity = (typeof SEVERITIES)[number];

export const isAtLeast = (severity: Severity, level: Severity): boolean =>
  SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(level);

/** A rule as YAML gives it, built in or a user's own. */
export const ruleSchema = z.strictObject({
  severity: z.enum(SEVERITIES).default("error"),
  unpinned: z
    .enum(SEVERITIES)
    .optional()
    .describe("The most that it is in a document without sourceRevision"),
  message: z.string().min(1).max(1000),
  when: z.string().max(1000).optional(),
  help: z.string().min(1).default("Check whether the text still holds, then run `drift accept`."),
  query: z
    .string()
    .optional()
    .describe("A tree-sitter query. The rule applies when what it captures differs"),
  scope: z
    .enum(["cited", "member"])
    .default("member")
    .describe("Captures in the cited code, or in the member around it"),
});

const builtInSchema = ruleSchema.extend({
  /** The severity of a change that the text reasons from, where nothing tells that it bears on the text. */
  otherwise: z.enum(SEVERITIES).optional(),
});

/** The id of a rule from the configuration. Those of the built-in rules are the type `RuleId`. */
export type OwnRuleId = string & { readonly isOwn: true };

export type Rule = z.infer<typeof builtInSchema> & { id: string; ownId?: OwnRuleId; isOff?: boolean };

export type Rules = ReadonlyMap<string, Rule>;

/** The YAML files of a folder of `rules/`, by name. */
export function readRuleData<T>(folder: string, schema: z.ZodType<T>): [string, T][] {
  const path = join(PACKAGE_ROOT, "rules", folder);
  return readdirSync(path)
    .filter((name) => name.endsWith(".yml"))
    .sort()
    .map((name) => {
      const text = readFileSync(join(path, name), "utf8");
      const json = PREPARSED.get(text);
      return [stem(name), validated(schema, json ? JSON.parse(json) : parseYaml(text, name), name)];
    });
}

export const builtInRules: () => Rules = once(
  () => new Map(readRuleData(".", builtInSchema).map(([id, rule]) => [id, { id, ...rule }])),
);

/** The words of the lists in a folder of `rules/`. */
const wordsIn = (folder: string): (() => ReadonlySet<string>) =>
  once(
    () =>
      new Set(readRuleData(folder, z.array(z.string())).flatMap(([, lists]) => lists.join(" ").split(/\s+/))),
  );

export const platformNames: () => ReadonlySet<string> = wordsIn("names");

export const descriptiveAnnotations: () => ReadonlySet<string> = wordsIn("annotations");
