import type { Baseline } from "../baseline/baseline.js";
import type { CodeAt } from "../code/lookup.js";
import { searchWords } from "../code/search.js";
import type { KeyCitation } from "../documents/facts.js";
import { isCompound } from "../documents/symbols.js";
import type { Snapshot } from "../git/snapshot.js";
import { code } from "../support/words.js";
import { type FactAnchor, type FactPlace, type Unresolved, unresolved } from "./anchor.js";
import { normalValue, valuesWith } from "./key-defaults.js";
import { boundFieldsOf, type KeyPlace, settingsWith, stringsOf, wordsOfEntry } from "./key-places.js";
import { mayBeAssembled, traceOf } from "./key-traces.js";
import { libraryKeys } from "./library-keys.js";
import type { Readings } from "./literals.js";
import { hasModuleLeft } from "./production-files.js";
import type { Scope } from "./scope.js";

/** If more files than this have the words of a key, they are too common to be one. */
const MOST_HOLDERS = 40;
const ALL = Number.POSITIVE_INFINITY;
/** `shop.till.float` or `TILL_FLOAT`, as settings files write their keys and variables. */
const SETTING = /\.|^[A-Z\d]+_[A-Z\d_]+$/;
const NO_KEY = unresolved("foreign", "no production code has it as a key");

type Key = Pick<KeyCitation, "key" | "givenDefault" | "isIncidental">;

export async function resolveKey(
  { key, givenDefault, isIncidental }: Key,
  baseline: Baseline,
  scope: Scope,
): Promise<FactAnchor | Unresolved> {
  const { codebase } = scope;
  const at = { codebase, snapshot: baseline.snapshot };
  // A library's key stays valid when the project stops setting it.
  if (!scope.isPinned && libraryKeys().test(key)) return NO_KEY;
  const isFolder = baseline.snapshot.named(`${key}/`).length > 0;
  // A plain word such as `size` is a key of many things, so only a cited file's counts.
  const isPlain = !/[.-]/.test(key) && !isCompound(key);
  if (isFolder || (isPlain && !scope.cited.length)) return NO_KEY;
  const inJava = (await placesInJava(key, at, MOST_HOLDERS, !givenDefault)).filter(
    ({ file }) => !isPlain || scope.cites(file.path),
  );
  const needsEntries = inJava.length ? !!givenDefault : !isIncidental && SETTING.test(key);
  const places = [...inJava, ...(needsEntries ? await settingsWith(key, at, MOST_HOLDERS) : [])];
  const [place] = places;
  if (!place) return NO_KEY;

  const before = givenDefault ? await valuesWith(key, places, at) : [];
  const value = before.find((found) => normalValue(found) === normalValue(givenDefault?.value ?? ""));
  const lookUp = async (snapshot: Snapshot): Promise<FactPlace | undefined> => {
    const head = { codebase, snapshot };
    const found = await placesInJava(key, head, ALL, value === undefined);
    if (!found.length || value !== undefined) found.push(...(await settingsWith(key, head, ALL)));
    const now =
      found.find(({ file }) => file.path === place.file.path) ?? found[0] ?? (await traceOf(key, head));
    if (!now) {
      const isOutOfSight =
        (!scope.isPinned && hasModuleLeft(place.file.path, snapshot)) || (await mayBeAssembled(key, head));
      return isOutOfSight ? { ...factPlace(place), isOutOfSight } : undefined;
    }
    const readings: Readings = { paths: [], declared: [], holders: [searchWords(key)] };
    // A key that is no string is looked for in too many ways to list.
    const restsOn = found[0]?.token === undefined ? undefined : readings;
    if (value === undefined) return { ...factPlace(now), restsOn };
    readings.holders.push(wordsOfEntry(key));
    const after = await valuesWith(key, found, { ...head, readings });
    return { ...factPlace(now), restsOn, value: valueNow(value, before, after) };
  };
  return {
    kind: "fact",
    baseline,
    ...factPlace(place),
    why:
      value === undefined
        ? "production code has this key"
        : `production code has this key, with the default ${code(value)}`,
    title: `the key ${code(key)}`,
    value,
    restsOnOtherFiles: value !== undefined,
    words: searchWords(key),
    lookUp,
  };
}

async function placesInJava(
  key: string,
  at: CodeAt,
  most: number,
  isOneEnough: boolean,
): Promise<KeyPlace[]> {
  const strings = await stringsOf(key, at, most, isOneEnough);
  return strings.length ? strings : boundFieldsOf(key, at, most);
}

const factPlace = ({ file, line }: KeyPlace): FactPlace => ({ file, lines: { line, endLine: line } });

/** A default has changed only if it has gone and another value has come: it may as well have moved out of sight. */
function valueNow(value: string, before: string[], after: string[]): string {
  const was = before.map(normalValue);
  if (after.map(normalValue).includes(normalValue(value))) return value;
  return after.find((other) => !was.includes(normalValue(other)) && sortOf(other) === sortOf(value)) ?? value;
}

const sortOf = (value: string): string =>
  /^-?\d/.test(value) ? "number" : /^(?:true|false)$/i.test(value) ? "flag" : "text";
