import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import picomatch from "picomatch";
import * as z from "zod";
import { checkoutAround } from "../git/repository.js";
import { compileQuery } from "../java/syntax.js";
import { UNVERIFYING } from "../judge/rules/index.js";
import {
  builtInRules,
  type OwnRuleId,
  type Rule,
  type Rules,
  ruleSchema,
  SEVERITIES,
} from "../rules/catalog.js";
import { DriftError, messageOf } from "../support/errors.js";
import { foldersUpFrom, isInside, relativePath } from "../support/paths.js";
import { decode } from "../support/text.js";
import { parseYaml, validated } from "../support/yaml.js";

export const CONFIG_NAME = "drift.config.yml";

const MAX_BYTES = 2 ** 20;

const globs = z.union([z.string(), z.array(z.string())]).nullish();

export const configSchema = z.strictObject({
  documents: globs.describe(
    "The documents to check in a folder. By default, every Markdown and AsciiDoc file",
  ),
  ignore: globs.describe("Documents to leave out"),
  records: globs.describe("Documents about the past, as if they had `drift: record`"),
  living: globs.describe(
    "Documents that are never guessed to be about the past, as if they had `drift: true`",
  ),
  strict: z
    .union([z.boolean(), z.stringbool()])
    .nullish()
    .describe(
      "Without a pin too, every change to cited tokens counts, even where the text only points at them",
    ),
  projects: z
    .record(z.string(), z.string())
    .nullish()
    .describe("The folder of the code for each `project:` of front matter"),
  severities: z
    .record(
      z.string(),
      z
        .string()
        .toLowerCase()
        .pipe(z.enum([...SEVERITIES, "off"])),
    )
    .nullish(),
  rules: z
    .record(
      z.string().regex(/^[a-z][a-z\d-]*$/),
      z.unknown().meta({ anyOf: [{ type: "string" }, { $ref: "rule.json" }] }),
    )
    .nullish()
    .describe("Rules of your own, each in place or as the path of its file"),
});

export interface Config {
  /** The folder that its paths start from. */
  folder: string;
  selects(file: string): boolean;
  isRecord(file: string): boolean;
  isLiving(file: string): boolean;
  isStrict: boolean;
  projects: Map<string, string>;
  rules: Rules;
}

/** The nearest configuration at or above one of these folders, within its repository. */
export function findConfig(folders: string[]): string | undefined {
  return folders
    .flatMap((folder) =>
      foldersUpFrom(folder).filter((above) => isInside(checkoutAround(folder) ?? folder, above)),
    )
    .flatMap((folder) => [CONFIG_NAME, "drift.config.yaml"].map((name) => join(folder, name)))
    .find((file) => existsSync(file));
}

export function loadConfig(file: string | undefined, cwd: string): Config {
  const folder = file ? dirname(file) : cwd;
  const name = file ? relativePath(cwd, file) : CONFIG_NAME;
  const data = file ? validated(configSchema, readYaml(file, folder, name), name) : {};
  const matcher = (patterns: z.infer<typeof globs>): ((path: string) => boolean) => {
    const written = [patterns ?? []]
      .flat()
      .filter(Boolean)
      .map((glob) =>
        glob
          .normalize()
          .replaceAll("\\", "/")
          .replace(/^\.?\/|\/$/g, ""),
      );
    const matches = picomatch(
      written.flatMap((glob) => [glob, `${glob}/**`]),
      { dot: true, noextglob: true, nonegate: true },
    );
    return (path) => matches(relativePath(folder, path).normalize());
  };
  const [isListed, isIgnored] = [matcher(data.documents), matcher(data.ignore)];

  const rules = new Map(builtInRules());
  for (const [id, given] of Object.entries(data.rules ?? {})) {
    if (rules.has(id)) throw new DriftError(`${name}: ${id} is a built-in rule. Give yours another name`);
    rules.set(
      id,
      ownRule(
        id,
        typeof given === "string" ? readYaml(resolve(folder, given), folder, given) : given,
        `${name}: the rule ${id}`,
      ),
    );
  }
  for (const [id, severity] of Object.entries(data.severities ?? {})) {
    const rule = rules.get(id);
    if (!rule) throw new DriftError(`${name}: there is no rule ${id}. \`drift rules\` lists them`);
    if (UNVERIFYING.has(id))
      throw new DriftError(
        `${name}: ${id} means that nothing was checked, so it cannot be lowered. Use ignore for such documents`,
      );
    rules.set(
      id,
      severity === "off"
        ? { ...rule, isOff: true }
        : { ...rule, severity, otherwise: undefined, unpinned: undefined },
    );
  }
  return {
    folder,
    selects: (path) => (!data.documents?.length || isListed(path)) && !isIgnored(path),
    isRecord: matcher(data.records),
    isLiving: matcher(data.living),
    isStrict: !!data.strict,
    projects: new Map(
      Object.entries(data.projects ?? {}).map(([project, path]) => [
        project,
        resolve(folder, path.replaceAll("\\", "/")),
      ]),
    ),
    rules,
  };
}

function readYaml(file: string, folder: string, name: string): unknown {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new DriftError(`${name} does not exist`);
  if (!isInside(realpathSync(checkoutAround(folder) ?? folder), realpathSync(file)))
    throw new DriftError(`${name} leads outside the repository`);
  if (stats.size > MAX_BYTES) throw new DriftError(`${name} is larger than 1 MB`);
  return parseYaml(decode(readFileSync(file), name), name);
}

function ownRule(id: string, given: unknown, name: string): Rule {
  const rule = validated(ruleSchema, given, name);
  try {
    if (!rule.query?.includes("@"))
      throw new DriftError("it needs a query with a capture, such as (marker_annotation) @watched");
    compileQuery(rule.query);
  } catch (error) {
    throw new DriftError(`${name}: ${messageOf(error)}`);
  }
  return { id, ownId: id as OwnRuleId, ...rule };
}
