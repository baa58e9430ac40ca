import * as z from "zod";
import { DriftError } from "../support/errors.js";
import type { Range } from "../support/range.js";
import { validated } from "../support/yaml.js";
import { type DocumentFormat, formatOf } from "./format.js";
import {
  delimitedBlock,
  type FrontMatterSyntax,
  headerAttributes,
  type KeyBlock,
} from "./front-matter-syntax.js";

/** A value, and where it is written. */
export interface Written extends Range {
  value: string;
}

export interface FrontMatter extends Range {
  syntax: FrontMatterSyntax;
  /** Where a line with a further key can go. */
  closeAt: number;
  pin?: Written;
  title?: string;
  topic?: string;
  /** The author's own word for the sort of document, such as `CASE`. */
  kind?: string;
  project?: string;
  module?: string;
  mode?: "check" | "record" | "skip";
  resolvedIn?: string;
  evidence: Written[];
  assets: { key: string | undefined; file: Written }[];
  source: Written[];
  watch: Written[];
  /** The parts that are not prose: YAML comments, revisions, and the lists of files. */
  notProse: Range[];
}

const listOf = <T>(item: z.ZodType<T>): z.ZodType<T[]> =>
  z.preprocess((value) => (Array.isArray(value) ? value : [value]).filter(Boolean), z.array(item));

// Other tools use these keys too, with other shapes; such a value is not ours to refuse.
const link = z.union([z.string(), z.looseObject({ key: z.string().optional(), file: z.string() })]);
const shared = <T>(schema: z.ZodType<T>): z.ZodType<T | undefined> => schema.optional().catch(undefined);

const MODES = {
  true: "check",
  yes: "check",
  on: "check",
  record: "record",
  false: "skip",
  no: "skip",
  off: "skip",
} as const;

const schema = z.looseObject({
  sourceRevision: z
    .string()
    .trim()
    .min(1, "is empty: give a commit id, or remove the key")
    .nullable()
    .optional(),
  resolvedIn: z.string().trim().nullish(),
  drift: z
    .union(
      [
        z
          .string()
          .toLowerCase()
          .pipe(z.enum(Object.keys(MODES) as (keyof typeof MODES)[])),
        z.looseObject({}),
      ],
      {
        error: "must be true, false or record",
      },
    )
    .optional(),
  watch: listOf(z.string()).optional(),
  title: shared(z.string()),
  topic: shared(z.string()),
  kind: shared(z.string()),
  project: shared(z.string()),
  module: shared(z.string()),
  evidence: listOf(shared(link)).optional(),
  assets: listOf(shared(link)).optional(),
  source: listOf(shared(z.string())).optional(),
});

/** `source_revision` and `SourceRevision` are `sourceRevision`. */
export const foldedKey = (key: string): string => key.toLowerCase().replace(/[-_ ]/g, "");

const KEYS = new Map(Object.keys(schema.shape).map((key) => [foldedKey(key), key]));
const NOT_PROSE = ["sourceRevision", "resolvedIn", "evidence", "assets", "watch"];

const withOurSpelling = <V>([key, value]: [string, V]): [string, V] => [
  KEYS.get(foldedKey(key)) ?? key,
  value,
];

export function readFrontMatter(text: string, format: DocumentFormat): FrontMatter | undefined {
  const block = delimitedBlock(text) ?? (format === "asciidoc" ? headerAttributes(text) : undefined);
  return block && frontMatterOf(block, text);
}

export function frontMatterIfValid(text: string, path = ""): FrontMatter | undefined {
  try {
    return readFrontMatter(text, formatOf(path) ?? "markdown");
  } catch (error) {
    if (error instanceof DriftError) return undefined;
    throw error;
  }
}

/** The line that adds a key at `closeAt`. In JSON, no one line does. */
export function frontMatterEntry({ syntax }: FrontMatter, key: string, value: string): string | undefined {
  const attribute = key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  return {
    yaml: `${key}: "${value}"\n`,
    toml: `${key} = "${value}"\n`,
    asciidoc: `:${attribute}: ${value}\n`,
    json: undefined,
  }[syntax];
}

function frontMatterOf(
  { syntax, start, end, closeAt, data, values, comments }: KeyBlock,
  text: string,
): FrontMatter {
  const entries = Object.entries(data).map(withOurSpelling);
  if (entries.filter(([key]) => key === "sourceRevision").length > 1)
    throw new DriftError("its front matter spells sourceRevision in two ways: keep one");
  const fields = validated(schema, Object.fromEntries(entries), "its front matter");
  if (fields.sourceRevision === null)
    throw new DriftError("its sourceRevision is empty: give a commit id, or remove the key");

  const ranges = new Map(values.map(withOurSpelling));
  const written = (key: string, value: string): Written => {
    const range = ranges.get(key) ?? { start, end };
    const at = text.slice(range.start, range.end).indexOf(value);
    return at < 0
      ? { start: range.start, end: range.start, value }
      : { start: range.start + at, end: range.start + at + value.length, value };
  };
  const files = (key: "evidence" | "assets"): FrontMatter["assets"] =>
    (fields[key] ?? []).flatMap((item) => {
      const { key: name, file } = typeof item === "string" ? { key: undefined, file: item } : (item ?? {});
      return file ? { key: name, file: written(key, file) } : [];
    });
  return {
    syntax,
    start,
    end,
    closeAt,
    pin: fields.sourceRevision ? written("sourceRevision", fields.sourceRevision) : undefined,
    title: fields.title,
    topic: fields.topic,
    kind: fields.kind,
    project: fields.project,
    module: fields.module,
    mode: typeof fields.drift === "string" ? MODES[fields.drift] : undefined,
    resolvedIn: fields.resolvedIn || undefined,
    evidence: files("evidence").map(({ file }) => file),
    assets: files("assets"),
    source: (fields.source ?? []).flatMap((value) => (value ? written("source", value) : [])),
    watch: (fields.watch ?? []).map((value) => written("watch", value)),
    notProse: [...comments, ...NOT_PROSE.flatMap((key) => ranges.get(key) ?? [])],
  };
}
