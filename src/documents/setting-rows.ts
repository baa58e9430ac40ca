import type { Range } from "../support/range.js";
import type { Row } from "./citation.js";

/** One entry of YAML or properties. Its range is its own part of the key. */
export interface Setting extends Range {
  /** With the keys above it, joined by dots. */
  key: string;
  /** Empty for an entry that only holds others. */
  value: string;
}

const YAML_ENTRY = /^([ \t]*(?:- )?["']?)([\w.-]+)["']?:(?:[ \t]+(.*))?$/;
const PROPERTY = /^([ \t]*)([\w.-]+)[ \t]*[=:][ \t]*(.*)$/;
const LONGEST_ROW = 2000;

/** Read row by row, since a listing is seldom whole, and a resource often has placeholders that no parser accepts. */
export function settingsIn(rows: readonly Row[], isYaml: boolean): Setting[] {
  const settings: Setting[] = [];
  const open: { indent: number; key: string }[] = [];
  for (const { text, start } of rows) {
    const [, margin = "", name, written = ""] =
      text.slice(0, LONGEST_ROW).match(isYaml ? YAML_ENTRY : PROPERTY) ?? [];
    if (!name) continue;
    const indent = margin.replace(/["']$/, "").length;
    while ((open.at(-1)?.indent ?? -1) >= indent) open.pop();
    const parent = open.at(-1)?.key;
    const key = parent ? `${parent}.${name}` : name;
    if (isYaml && key.length < LONGEST_ROW) open.push({ indent, key });
    const value = written.replace(/(?:^|\s)#.*/, "").trim();
    settings.push({ start: start + margin.length, end: start + margin.length + name.length, key, value });
  }
  return settings;
}
