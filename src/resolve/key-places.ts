import type { CodeFile } from "../code/codebase.js";
import type { CodeAt } from "../code/lookup.js";
import { searchWords } from "../code/search.js";
import { type Setting, settingsIn } from "../documents/setting-rows.js";
import { factsOf } from "../java/declarations.js";
import { isText } from "../java/lexer.js";
import type { Node } from "../java/node.js";
import { declarationsNamed, outlineOf } from "../java/outline.js";
import type { Source } from "../java/source.js";
import { groupBy, unique } from "../support/collections.js";
import { derived } from "../support/memo.js";
import { indexesOf } from "../support/range.js";
import { matchesOf } from "../support/words.js";
import { unquoted } from "./literals.js";
import { filesWith, isYaml, searchesOf } from "./production-files.js";

/** Where production code has a key: as a string, as a field that Spring binds to it, or as an entry of a resource. */
export interface KeyPlace {
  file: CodeFile;
  line: number;
  token?: number;
  field?: Node;
  value?: string;
}

/** `"shop.till.float"`, or `${shop.till.float:2000}` in a string. */
export async function stringsOf(
  key: string,
  at: CodeAt,
  most: number,
  isOneEnough: boolean,
): Promise<KeyPlace[]> {
  const spellings = new RegExp(String.raw`"${escaped(key)}"|\$\{${escaped(key)}[:}]`, "g");
  const places: KeyPlace[] = [];
  for (const file of await filesWith(key, searchWords(key), at.codebase.java, at, most)) {
    const { source } = file;
    for (const { index } of matchesOf(source.text, spellings)) {
      const token = source.tokenFrom(index + 1) - 1;
      const isInString = isText(source.words[token] ?? "") && index < source.endOf(token);
      if (isInString) places.push({ file, token, line: source.lineAt(index) });
    }
    if (isOneEnough && places.length) break;
  }
  return places;
}

/** A key as a regular expression. */
export const escaped = (key: string): string => key.replace(/[.$]/g, "\\$&");

/** Spring takes `float-cents`, `floatCents` and `float_cents` for the same. */
const relaxed = (key: string): string => key.replace(/[-_]/g, "").toLowerCase();

export const camelCased = (part: string): string =>
  part.replace(/[-_](\w)/g, (_, letter: string) => letter.toUpperCase());

export const prefixesIn: (source: Source) => string[] = derived((source) =>
  outlineOf(source).nodes.flatMap((node) =>
    (node.kind === "type" ? factsOf(node).annotations : [])
      .filter(({ name }) => name === "ConfigurationProperties")
      .flatMap((annotation) => source.wordsIn(annotation).filter(isText).map(unquoted)),
  ),
);

/** `shop.till.float-cents` is the field `floatCents` of a class with `@ConfigurationProperties("shop.till")`. */
export async function boundFieldsOf(key: string, at: CodeAt, most: number): Promise<KeyPlace[]> {
  const [first = "", ...others] = key.split(".");
  const name = camelCased(others.at(-1) ?? "");
  const words = ["ConfigurationProperties", ...searchWords(first), name];
  const files = name ? await filesWith(`"${first}`, words, at.codebase.java, at, most) : [];
  return files.flatMap((file) => {
    const { source } = file;
    const prefix = prefixesIn(source).find((prefix) => relaxed(key).startsWith(`${relaxed(prefix)}.`));
    const fields = (prefix ? key.split(".").slice(prefix.split(".").length) : []).map((part) =>
      declarationsNamed(source, camelCased(part)).filter(
        ({ kind }) => kind === "field" || kind === "component",
      ),
    );
    if (!fields.every(({ length }) => length)) return [];
    return (fields.at(-1) ?? []).map((field) => ({ file, field, line: source.lineOf(field.nameAt) }));
  });
}

const settingsOf = (isYaml: boolean): ((source: Source) => Map<string, Setting[]>) =>
  derived((source) => {
    const rows = indexesOf({ start: 1, end: source.lineCount + 1 }).map((line) => ({
      start: source.lineStart(line),
      end: source.lineStart(line + 1) - 1,
      text: source.lineText(line),
    }));
    return groupBy(settingsIn(rows, isYaml), ({ key }) => relaxed(key));
  });
const [yamlSettingsOf, propertiesOf] = [settingsOf(true), settingsOf(false)];

/** The parts of a key that a settings file can spell in only one way. */
export const wordsOfEntry = (key: string): string[] =>
  unique(
    key
      .split(".")
      .filter((part) => /^[a-z\d]+$/.test(part) || part === key)
      .flatMap(searchWords),
  );

/** The entries of YAML and properties files that have the key, or whose value is the placeholder `${KEY}`. */
export async function settingsWith(key: string, at: CodeAt, most: number): Promise<KeyPlace[]> {
  const files = await filesWith(
    "",
    wordsOfEntry(key),
    searchesOf(at.codebase.repository).configuration,
    at,
    most,
  );
  return files.flatMap((file) => {
    const { source, path } = file;
    const entries = (isYaml(path) ? yamlSettingsOf : propertiesOf)(source).get(relaxed(key)) ?? [];
    const placeholder = Math.max(source.text.indexOf(`\${${key}}`), source.text.indexOf(`\${${key}:`));
    if (entries.length || placeholder < 0)
      return entries.map(({ start, value }) => ({ file, value, line: source.lineAt(start) }));
    const line = source.lineAt(placeholder);
    return { file, line, value: source.lineText(line).slice(placeholder - source.lineStart(line)) };
  });
}
