import { parse as parseToml, TomlError } from "smol-toml";
import { DriftError } from "../support/errors.js";
import type { Range } from "../support/range.js";
import { matchesOf } from "../support/words.js";
import { parseYaml } from "../support/yaml.js";

export type FrontMatterSyntax = "yaml" | "toml" | "json" | "asciidoc";

/** The keys and values at the top of a document, before it is known what they mean. Its range includes the delimiters. */
export interface KeyBlock extends Range {
  syntax: FrontMatterSyntax;
  /** Where a line with a further key can go. */
  closeAt: number;
  /** Every scalar is text. */
  data: Record<string, unknown>;
  /** Where the value of each top-level key is written. */
  values: [key: string, range: Range][];
  comments: Range[];
}

const MAX_LENGTH = 256 * 1024;
const WHAT = "its front matter";
/** A licence often stands above the front matter. */
const LEADING = /^(?:\s*(?:<!--(?:(?!-->)[\s\S]){0,4000}-->|\{\/\*(?:(?!\*\/)[\s\S]){0,4000}\*\/\})){0,8}\s*/;
const OPENING = /(?:(---)[ \t]?(yaml|toml|json)?|(\+\+\+)|(;;;))[ \t]*\n|(?=\{\s*")/y;
const CLOSINGS = {
  "---": /^[ \t]{0,3}---[ \t]*$|^\.\.\.[ \t]*$/m,
  "+++": /^[ \t]{0,3}\+\+\+[ \t]*$/m,
  ";;;": /^;;;[ \t]*$/m,
  "{": /(?<=^\}|^\{.{0,4000}\})[ \t]*$/m,
};

/** Keys that nobody else uses, so that a block with one must be read or refused. */
const OWN_KEYS = /(?:^|[{,])[ \t]*["']?(?:source[-_ ]?revision|resolved[-_ ]?in|drift)["']?[ \t]*[:=]/im;
/** These may also be words of the prose below a rule. With a placeholder for its value, the key is a template's. */
const COMMON_KEYS = /^["']?(?:watch|project|evidence|assets)["']?[ \t]*[:=](?![ \t]*["']?(?:\{[{%]|<%))/im;

/**
 * Front matter in YAML, TOML or JSON. Site generators accept more than these do, and `---` is also a rule:
 * what cannot be read and has no key of ours is ordinary text.
 */
export function delimitedBlock(text: string): KeyBlock | undefined {
  const start = text.match(LEADING)?.[0].length ?? 0;
  OPENING.lastIndex = start;
  const [opening, dashes, named, pluses, semicolons] = OPENING.exec(text) ?? [];
  if (opening === undefined) return undefined;
  const delimiter = (dashes ?? pluses ?? semicolons ?? "{") as keyof typeof CLOSINGS;
  const from = start + opening.length;
  const closing = text.slice(from).match(CLOSINGS[delimiter]);
  const body = text.slice(from, from + (closing?.index ?? text.slice(from).search(/\n\n|$/)));
  const mayBeRule = !closing || /^[ \t]*\n/.test(body);
  const isOurs = OWN_KEYS.test(body) || (!mayBeRule && COMMON_KEYS.test(body));
  if (!closing && isOurs)
    throw new DriftError(
      `${WHAT} is not closed: end it with a line of ${dashes ?? pluses ?? semicolons ?? "}"}`,
    );
  if (!closing || (!isOurs && /^[ \t]*\n(?![a-z][\w-]*[ \t]*[:=])/.test(body))) return undefined;

  const syntax = pluses || named === "toml" ? "toml" : !dashes || /^\s*\{/.test(body) ? "json" : "yaml";
  try {
    if (body.length > MAX_LENGTH) throw new DriftError(`${WHAT} is longer than ${MAX_LENGTH / 1024} KB`);
    const linesAbove = text.slice(0, from).split("\n").length - 1;
    const data = (syntax === "toml" ? tomlData : yamlData)(body, linesAbove);
    if (typeof data !== "object" || Array.isArray(data))
      throw new DriftError(
        `${WHAT} is no list of keys: write each as \`key: value\`, with a space after the colon`,
      );
    const closeAt = from + body.length;
    return {
      syntax,
      start,
      end: closeAt + closing[0].length,
      // In TOML, a key below a table's header would belong to that table.
      closeAt: syntax === "toml" ? from : closeAt,
      data: { ...data },
      values: valueRanges(body, from, syntax),
      comments: matchesOf(body, /^[ \t]*#.*/gm).map(({ index, 0: line }) => ({
        start: from + index,
        end: from + index + line.length,
      })),
    };
  } catch (error) {
    if (error instanceof DriftError && !isOurs) return undefined;
    throw error;
  }
}

/** Many documents have only a pin, and starting the YAML parser for it would be a third of the time of reading them. */
const LONE_PIN = /^sourceRevision: ("?)(\w+)\1\n$/;

function yamlData(body: string, linesAbove: number): unknown {
  const sourceRevision = body.match(LONE_PIN)?.[2];
  if (sourceRevision) return { sourceRevision };
  return parseYaml(body.replace(new RegExp(`^${indentOf(body)}`, "gm"), ""), WHAT, linesAbove);
}

function tomlData(body: string, linesAbove: number): unknown {
  try {
    const json = JSON.stringify(parseToml(body));
    return JSON.parse(json, (_, value) => (typeof value === "object" ? value : String(value)));
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const reason = error.message.replace(/^Invalid TOML document: |\n[\s\S]*/g, "");
    throw new DriftError(`${WHAT} is not valid TOML at line ${error.line + linesAbove}: ${reason}`);
  }
}

const indentOf = (body: string): string => body.match(/^([ \t]*)[^\s#]/m)?.[1] ?? "";

function valueRanges(body: string, offset: number, syntax: FrontMatterSyntax): KeyBlock["values"] {
  const keys = matchesOf(
    body,
    syntax === "json"
      ? /[{,]\s*["']?([\w -]{1,60})["']?[ \t]*:/g
      : new RegExp(String.raw`^${indentOf(body)}["']?([^\s#"'-][^\n:="']{0,60})["']?[ \t]*[:=]`, "gm"),
  );
  return keys.map(({ index, 0: written, 1: key = "" }, i) => [
    key,
    { start: offset + index + written.length, end: offset + (keys[i + 1]?.index ?? body.length) },
  ]);
}

/** The attribute entries, anchors and comments above an AsciiDoc title, the title, and the lines up to the next blank one. */
const ASCIIDOC_HEADER =
  /^(?:(?:\/{4,}\n[\s\S]{0,4000}?\n\/{4,}|\/\/.*|:[\w!-]+:.*|\[.*\]|[ \t]*)\n){0,200}(?:=+ .*\n?(?:.+\n?){0,200})?/;
/** Antora keeps only attributes that start with `page-`. */
const ATTRIBUTE = /^:(?:page-)?(drift-)?([\w-]+):(?:[ \t]+(\S(?:.*\S)?))?[ \t]*$/dgm;
const LIST_KEYS = /^(?:watch|evidence|assets|source)$/i;

/** Manuals define `:project:` and `:source:` for their own use, so the header counts only if it also has a key of ours. */
export function headerAttributes(text: string): KeyBlock | undefined {
  const header = `${text.slice(0, MAX_LENGTH)}\n`.match(ASCIIDOC_HEADER)?.[0].slice(0, text.length) ?? "";
  const entries = matchesOf(header, ATTRIBUTE);
  const isOurs = entries.some(({ 2: key }) => OWN_KEYS.test(`${key}:`));
  const ours = entries.filter(({ 1: prefix }) => isOurs || prefix);
  const last = ours.at(-1);
  if (!last) return undefined;
  const parsed = (key: string, value: string): string | string[] =>
    LIST_KEYS.test(key)
      ? value.split(/,(?![^()]*\))/).map((item) => item.trim())
      : value.replace(/^"(.*)"$/, "$1");
  return {
    syntax: "asciidoc",
    start: 0,
    end: last.index + last[0].length,
    closeAt: last.index,
    data: Object.fromEntries(ours.map(({ 2: key = "", 3: value = "" }) => [key, parsed(key, value)])),
    values: ours.map(({ index, indices, 0: line, 2: key = "" }) => [
      key,
      { start: indices?.[3]?.[0] ?? index, end: index + line.length },
    ]),
    comments: [],
  };
}
