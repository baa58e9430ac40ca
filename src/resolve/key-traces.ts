import { type CodeFile, isTestPath } from "../code/codebase.js";
import { type CodeAt, firstAnswer } from "../code/lookup.js";
import { searchWords } from "../code/search.js";
import { factsOf } from "../java/declarations.js";
import { declarationsNamed } from "../java/outline.js";
import { matchesOf } from "../support/words.js";
import { camelCased, escaped, type KeyPlace, prefixesIn } from "./key-places.js";
import { filesWith, searchesOf } from "./production-files.js";

// A key that is no whole string any more may still be read. It is gone only when none of these traces is left.

type Trace = (key: string, at: CodeAt) => Promise<KeyPlace | undefined>;

export const traceOf: Trace = (key, at) =>
  firstAnswer(
    [inCode, inTwoStrings, inBoundType, inOtherFiles, inNestedResource, inKotlinProperties],
    (trace) => trace(key, at),
  );

/** A word that opens a table or an object, or is given a value. */
const NESTED_PART = /(?<![\w-])[\w-]+(?="?[ \t]*[.:={\]])/g;

const wholeKey = (key: string): RegExp =>
  new RegExp(String.raw`(?<![\w.-])(?:-D|--)?${escaped(key)}(?![\w-]|\.\w)`);

function firstToken(files: CodeFile[], passes: (word: string) => boolean): KeyPlace | undefined {
  for (const file of files) {
    const token = file.source.words.findIndex(passes);
    if (token >= 0) return { file, line: file.source.lineOf(token) };
  }
  return undefined;
}

/** As a name, or in a longer string. Comments do not count. */
async function inCode(key: string, at: CodeAt): Promise<KeyPlace | undefined> {
  const whole = wholeKey(key);
  return firstToken(await filesWith(key, searchWords(key), at.codebase.java, at), (word) => whole.test(word));
}

/**
 * `PREFIX + ".float.cents"`, or `@Prefix("till")` with `setFloat()`. A rest of one part is a common word,
 * and counts only in the file of its prefix.
 */
function inTwoStrings(key: string, at: CodeAt): Promise<KeyPlace | undefined> {
  const { java } = at.codebase;
  return firstAnswer(key.matchAll(/\./g), async ({ index }) => {
    const [prefix, rest] = [key.slice(0, index), key.slice(index + 1)];
    const isPrefix = (word: string): boolean => word === `"${prefix}"` || word === `"${prefix}."`;
    const isRest = (word: string): boolean => word === `"${rest}"` || word === `".${rest}"`;
    if (!rest.includes(".")) {
      const property = new RegExp(`^(?:[gs]et|is)?${escaped(camelCased(rest))}$`, "i");
      const files = await filesWith(`"${prefix}`, searchWords(prefix), java, at);
      const prefixed = files.filter(({ source }) => source.words.some(isPrefix));
      return firstToken(prefixed, (word) => isRest(word) || property.test(word));
    }
    const place = firstToken(await filesWith(`${rest}"`, searchWords(rest), java, at), isRest);
    return (
      place && firstToken(await filesWith(`"${prefix}`, searchWords(prefix), java, at), isPrefix) && place
    );
  });
}

/** Spring binds the rest of the key to a map, or to a type in another file. */
async function inBoundType(key: string, at: CodeAt): Promise<KeyPlace | undefined> {
  const { codebase, snapshot } = at;
  const parts = key.split(".").map(camelCased);
  const [first = ""] = key.split(".");
  const files = await filesWith(
    `"${first}`,
    ["ConfigurationProperties", ...searchWords(first)],
    codebase.java,
    at,
  );
  return firstAnswer(files, async (file) => {
    const prefix = prefixesIn(file.source).find((prefix) => key.startsWith(`${prefix}.`));
    const [next = "", ...others] = prefix ? parts.slice(prefix.split(".").length) : [];
    const [field] = others.length ? declarationsNamed(file.source, next) : [];
    const type = field && factsOf(field).type?.name;
    if (!field || !type) return undefined;
    if (/Map$|^Properties$/.test(type)) return { file, line: file.source.lineOf(field.nameAt) };
    return firstToken(
      await codebase.filesAt(snapshot, snapshot.named(`${type}.java`)),
      (word) => word === others[0],
    );
  });
}

/** In a resource, or in Kotlin, Groovy or Scala. */
function inOtherFiles(key: string, at: CodeAt): Promise<KeyPlace | undefined> {
  const whole = wholeKey(key);
  const { configuration, otherResources, otherLanguages } = searchesOf(at.codebase.repository);
  return firstAnswer([configuration, otherResources, otherLanguages], async (search) => {
    for (const file of await filesWith(key, searchWords(key), search, at)) {
      const row = file.source.text
        .split("\n")
        .findIndex((text) => !/^\s*(?:#|\/?\*|\/\/)/.test(text) && whole.test(text));
      if (row >= 0) return { file, line: row + 1 };
    }
    return undefined;
  });
}

/** HOCON, TOML and JSON nest a key's parts: `shop { till { float = 1 } }`. */
async function inNestedResource(key: string, at: CodeAt): Promise<KeyPlace | undefined> {
  const parts = key.split(".");
  if (parts.length < 2) return undefined;
  const { otherResources } = searchesOf(at.codebase.repository);
  const files = await filesWith("", searchWords(key), otherResources, at);
  return firstAnswer(files, async (file) => {
    const keys = /\.(?:conf|toml|json)$/.test(file.path) ? matchesOf(file.source.text, NESTED_PART) : [];
    let found = 0;
    const last = keys.find(([part]) => part === parts[found] && ++found === parts.length);
    return last && { file, line: file.source.lineAt(last.index) };
  });
}

async function inKotlinProperties(key: string, at: CodeAt): Promise<KeyPlace | undefined> {
  const parts = key.split(".");
  const words = ["ConfigurationProperties", camelCased(parts.at(-1) ?? "")];
  const files = await filesWith(`"${parts[0]}`, words, searchesOf(at.codebase.repository).otherLanguages, at);
  const file = files.find(({ source }) =>
    parts.some((_, i) => source.text.includes(`"${parts.slice(0, i + 1).join(".")}"`)),
  );
  return file && { file, line: 1 };
}

/** Whether a test still uses the key, and production code has its start or its end, as in `NAME + "_width"`. */
export async function mayBeAssembled(key: string, at: CodeAt): Promise<boolean> {
  const { codebase, snapshot } = at;
  const tests = (await codebase.java.holding(snapshot, searchWords(key))).filter(isTestPath);
  if (!firstToken(await codebase.filesAt(snapshot, tests), (word) => word === `"${key}"`)) return false;
  const parts = [...key.matchAll(/(?<=\w)[._]/g)].flatMap(({ index }) => [
    `"${key.slice(0, index)}"`,
    `"${key.slice(0, index + 1)}"`,
    `"${key.slice(index)}"`,
  ]);
  const found = await firstAnswer(parts, async (part) =>
    firstToken(await filesWith(part, searchWords(part), codebase.java, at), (word) => word === part),
  );
  return !!found;
}
