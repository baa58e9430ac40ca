import { type CodeFile, isTestPath } from "../code/codebase.js";
import { initializerOf, isConstant } from "../java/declarations.js";
import { ownPart, signatureOf } from "../java/node.js";
import { nodeAt } from "../java/statements.js";
import { isDefined, unique } from "../support/collections.js";
import { holds, type Range } from "../support/range.js";
import type { KeyPlace } from "./key-places.js";
import { literalsIn, type NotingCode, unquoted } from "./literals.js";

const MOST_PLACES = 8;
const MOST_USERS = 8;
const MILLISECONDS = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

/** `2_000L`, `"2000"` and `2000` are one value, and so are `FAST` and `fast`, and `60s` and `1m`. */
export const normalValue = (value: string): string =>
  unquoted(value)
    .toLowerCase()
    .replace(
      /^(\d+)([smhd])$/,
      (_, count, unit: keyof typeof MILLISECONDS) => `${count * MILLISECONDS[unit]}ms`,
    )
    .replace(/^[\d_.,]+[lfd]?$/, (number) =>
      String(Number(number.replace(/[_lfd]|,(?=\d{3})/g, "")) || number.replace(/[lfd]$/, "")),
    );

/** `2000` for `${FLOAT:2000}`. */
const withoutPlaceholder = (value: string): string => value.match(/\$\{[^:}]+:([^{}]*)\}/)?.[1] ?? value;

/**
 * The values that stand with a key, one of which is its default: `config.getInt(FLOAT_KEY, 2000)` has `2000`.
 * Libraries take defaults in too many ways for the very one to be told.
 */
export async function valuesWith(key: string, places: KeyPlace[], at: NotingCode): Promise<string[]> {
  const values: (string | undefined)[] = [];
  for (const { file, token, field, value } of places.slice(0, MOST_PLACES)) {
    const initializer = field && initializerOf(field);
    if (initializer) values.push(...(await literalsIn(initializer, file, at)));
    for (const use of token === undefined ? [] : await usesOfString(file, token, at))
      values.push(...(await literalsIn(use.range, use.file, at)));
    values.push(value);
  }
  const plain = values.filter(isDefined).map((value) => withoutPlaceholder(unquoted(value)));
  return unique(plain.filter((value) => value && value !== key && !/\s|\$\{/.test(value)));
}

/** The statement that has a string and, if it gives the string a name, those that use the name. */
async function usesOfString(
  file: CodeFile,
  token: number,
  { codebase, snapshot, readings }: NotingCode,
): Promise<{ file: CodeFile; range: Range }[]> {
  const node = nodeAt(file.source, token);
  const own = { file, range: statementAround(file, token) };
  if (!isConstant(node) || node.kind !== "field") return [own];
  const words = [node.name, node.parent?.name ?? ""];
  readings?.holders.push(words);
  const paths = await codebase.java.holding(snapshot, words);
  const users = await codebase.filesAt(
    snapshot,
    unique([file.path, ...paths.filter((path) => !isTestPath(path))]).slice(0, MOST_USERS),
  );
  return users.flatMap((user) =>
    user.source.find([node.name]).map((use) => ({ file: user, range: statementAround(user, use) })),
  );
}

/** Of a method or a block, only what stands before its body. */
function statementAround({ source }: CodeFile, token: number): Range {
  const node = nodeAt(source, token);
  if (node.kind === "method" || node.kind === "constructor") return signatureOf(node);
  const header = { start: node.start, end: node.children[0]?.start ?? node.end };
  return node.kind === "type"
    ? ownPart(node)
    : holds(header, token)
      ? header
      : { start: token, end: token + 1 };
}
