import { resolve } from "node:path";
import type { CodeFile } from "../code/codebase.js";
import { parseSymbol } from "../documents/symbols.js";
import type { Node } from "../java/node.js";
import { declarationsNamed } from "../java/outline.js";
import type { Lines } from "../java/source.js";
import { DriftError } from "../support/errors.js";
import { fileName, isAtOrBelow, relativePath } from "../support/paths.js";

/** Some code as a user names it: a line, a range, a file, a folder or a Java name. */
export interface CodeQuery {
  /** False if a file has nothing that was asked about. This needs no parsing, so it holds for a half-typed file too. */
  mayBeIn(file: CodeFile, root: string): boolean;
  linesIn(file: CodeFile): Lines[];
}

export const EVERY_LINE: Lines = { line: 1, endLine: Number.POSITIVE_INFINITY };

export function parseCodeQuery(target: string, cwd: string): CodeQuery {
  const [, written = target, first, last = first] =
    target.match(/^(.+?)(?::|#L)(\d+)(?:-L?(\d+))?(?::\d+)?$/) ?? [];
  const symbol =
    first || /[\\/]|\.(java|md|ya?ml|xml|sql|properties|gradle|txt)$/.test(written)
      ? undefined
      : parseSymbol(written);
  if (symbol) {
    const [name = "", owner] = [...symbol.types, ...(symbol.member ? [symbol.member] : [])].reverse();
    const fits = (node: Node): boolean => !owner || node.parent?.name === owner;
    return {
      mayBeIn: ({ source }) => source.isJava && source.text.includes(name),
      linesIn: ({ source }) =>
        declarationsNamed(source, name)
          .filter(fits)
          .map((node) => ({
            ...source.linesOf(node),
            line: source.lineAt(source.endOf(node.start - 1)) + 1,
          })),
    };
  }
  const path = written
    .replaceAll("\\", "/")
    .replace(/^\.\/|\/$/g, "")
    .replace(/^[A-Z]\w*$/, "$&.java");
  if (!path || /[\s(]/.test(fileName(path)))
    throw new DriftError(`${target} is neither a file nor a Java name`);
  const lines = first ? { line: Number(first), endLine: Number(last) } : EVERY_LINE;
  return {
    mayBeIn: (file, root) =>
      `/${file.path}/`.includes(`/${path}/`) ||
      isAtOrBelow(relativePath(root, resolve(cwd, path)), file.path),
    linesIn: () => [lines],
  };
}
