import type { Range } from "../support/range.js";
import { madeOnce } from "./node.js";
import { afterAnnotationsAt } from "./repairs.js";
import type { Source } from "./source.js";

export interface Import extends Range {
  /** Without the `*` of a wildcard. */
  parts: string[];
  isStatic: boolean;
  isWildcard: boolean;
  isModule: boolean;
}

/** What stands before a file's declarations. */
interface Preamble {
  packageName: string;
  imports: Import[];
  /** The package statement and each import. */
  statements: Range[];
}

/** Read without the parser: the grammar rejects `import module`, and many files are opened only for their package. */
export const preambleOf: (source: Source) => Preamble = madeOnce((source) => {
  const { words } = source;
  const preamble: Preamble = { packageName: "", imports: [], statements: [] };
  for (let start = 0; source.isJava; ) {
    const keyword = afterAnnotationsAt(source, start);
    if (!["package", "import", ";"].includes(words[keyword] ?? "")) break;
    const end = words.indexOf(";", keyword) + 1 || words.length;
    const parts = words.slice(keyword + 1, end - 1).filter((word) => word !== ".");
    if (words[keyword] === "package") preamble.packageName = parts.join(".");
    if (words[keyword] === "import") {
      const isStatic = parts[0] === "static";
      const isModule = parts[0] === "module" && words[keyword + 2] !== ".";
      const isWildcard = parts.at(-1) === "*";
      const named = parts.slice(isStatic || isModule ? 1 : 0, isWildcard ? -1 : undefined);
      preamble.imports.push({ start, end, parts: named, isStatic, isWildcard, isModule });
    }
    if (parts.length) preamble.statements.push({ start, end });
    start = end;
  }
  return preamble;
});

export const importsIn = (source: Source): Import[] => preambleOf(source).imports;

/** The qualified names of the types from which static imports may bring a member. Those that name it come first. */
export function staticallyImported(source: Source, member: string): string[][] {
  const imports = importsIn(source).filter(({ isStatic }) => isStatic);
  const single = imports.filter(({ parts, isWildcard }) => !isWildcard && parts.at(-1) === member);
  const wildcards = imports.filter(({ isWildcard }) => isWildcard);
  return [...single.map(({ parts }) => parts.slice(0, -1)), ...wildcards.map(({ parts }) => parts)];
}

/** What a `module-info.java` declares. */
export function moduleInfoOf(source: Source): { name: string; exports: string[] } {
  const { words } = source;
  const nameAfter = (keyword: number): string => {
    let end = keyword + 2;
    while (words[end] === ".") end += 2;
    return words.slice(keyword + 1, end).join("");
  };
  const keyword = words.indexOf("module", preambleOf(source).statements.at(-1)?.end);
  return { name: nameAfter(keyword), exports: source.find(["exports"]).map(nameAfter) };
}
