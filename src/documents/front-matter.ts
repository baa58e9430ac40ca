import { LRUCache } from "lru-cache";
import * as z from "zod";
import { cached } from "../support/collections.js";
import { DriftError } from "../support/errors.js";
import type { Range } from "../support/range.js";
import { parseYaml, validated } from "../support/yaml.js";

/** A value, and where it is written. */
export interface Written extends Range {
  value: string;
}

export interface FrontMatter extends Range {
  /** Where its closing `---` starts. */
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

/** `source_revision` and `SourceRevision` are `sourceRevision`: a pin that went unread would pass in silence. */
const folded = (key: string): string => key.toLowerCase().replace(/[-_ ]/g, "");
const KEYS = new Map(Object.keys(schema.shape).map((key) => [folded(key), key]));

const MAX_LENGTH = 256 * 1024;
const OPENING = /^\s*---[ \t]*\n(?=(?:[ \t]*(?:#.*)?\n){0,50}[ \t]*(?:["']?[\p{L}_$][^\n:]{0,60}:|\{))/u;
const CLOSING = /^(?:---|\.\.\.)[ \t]*$/m;

const OWN_KEYS = /source[-_ ]?revision|resolved[-_ ]?in|^\W*(drift|watch|project|evidence|assets)\W*:/im;
/** A colon in a plain value, or a quoted value that wraps without indentation. */
const LOOSE = /^[\w-]+: +(?:[^"'[{>|&!\s].*: |"[^"\n]*\n\S|\[[^\]\n]*\] +\S)/m;

/** Site generators and editors accept more than YAML does. Where none of it is for drift, that is not drift's to refuse. */
const isAnothersLooseYaml = (yaml: string): boolean => LOOSE.test(yaml) && !OWN_KEYS.test(yaml);

export function readFrontMatter(text: string): FrontMatter | undefined {
  const start = text.match(OPENING)?.[0].length;
  if (start === undefined) return undefined;
  const closing = text.slice(start).match(CLOSING);
  if (!closing) throw new DriftError("its front matter is not closed: end it with a line of ---");
  const closeAt = start + (closing.index ?? 0);
  if (closeAt > MAX_LENGTH) throw new DriftError(`its front matter is longer than ${MAX_LENGTH / 1024} KB`);
  const head = text.slice(0, closeAt + closing[0].length);
  return cached<string, FrontMatter>(recent, head, () => parseFrontMatter(head, start, closeAt));
}

/** Documents that have only a pin share their front matter, once `fix` has brought them to one commit. */
const recent = new LRUCache<string, FrontMatter>({ max: 128 });

function parseFrontMatter(text: string, start: number, closeAt: number): FrontMatter {
  const yaml = text.slice(start, closeAt);
  const blocks = keyBlocks(yaml, start);
  const data = isAnothersLooseYaml(yaml)
    ? {}
    : parseYaml(yaml, "its front matter", text.slice(0, start).split("\n").length - 1);
  const entries = Object.entries(data ?? {}).map(([key, value]) => [KEYS.get(folded(key)) ?? key, value]);
  const fields = validated(schema, Object.fromEntries(entries), "its front matter");
  if (fields.sourceRevision === null)
    throw new DriftError("its sourceRevision is empty: give a commit id, or remove the key");

  const written = (key: string, value: string): Written => {
    const block = blocks.get(key) ?? { start, end: closeAt };
    const at = text.slice(block.start, block.end).indexOf(value);
    return at < 0
      ? { start: block.start, end: block.start, value }
      : { start: block.start + at, end: block.start + at + value.length, value };
  };
  const files = (key: "evidence" | "assets"): FrontMatter["assets"] =>
    (fields[key] ?? []).flatMap((item) => {
      const { key: name, file } = typeof item === "string" ? { key: undefined, file: item } : (item ?? {});
      return file ? { key: name, file: written(key, file) } : [];
    });
  const comments = Array.from(yaml.matchAll(/^[ \t]*#.*/gm), ({ index, 0: line }) => ({
    start: start + index,
    end: start + index + line.length,
  }));
  return {
    start: 0,
    end: text.length,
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
    notProse: [
      ...comments,
      ...["sourceRevision", "resolvedIn", "evidence", "assets", "watch"].flatMap(
        (key) => blocks.get(key) ?? [],
      ),
    ],
  };
}

/** The line that adds a key at `closeAt`, if a line can. */
export const frontMatterEntry = (_frontMatter: FrontMatter, key: string, value: string): string | undefined =>
  `${key}: "${value}"\n`;

export function frontMatterIfValid(text: string, _path = ""): FrontMatter | undefined {
  try {
    return readFrontMatter(text);
  } catch (error) {
    if (error instanceof DriftError) return undefined;
    throw error;
  }
}

/** The text of each top-level key's value. */
function keyBlocks(yaml: string, offset: number): Map<string, Range> {
  const keys = [...yaml.matchAll(/^["']?([^\s#"'-][^\n:"']{0,60})["']?[ \t]*:/gm)];
  return new Map(
    keys.map(({ index, 0: written, 1: key = "" }, i) => [
      KEYS.get(folded(key)) ?? key,
      { start: offset + index + written.length, end: offset + (keys[i + 1]?.index ?? yaml.length) },
    ]),
  );
}
