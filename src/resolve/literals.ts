import type { CodeFile } from "../code/codebase.js";
import { declarationsOf } from "../code/declarations.js";
import type { CodeAt } from "../code/lookup.js";
import { initializerOf, isConstant } from "../java/declarations.js";
import { isIdentifier, isText } from "../java/lexer.js";
import { usesIn } from "../java/uses.js";
import { indexesOf, type Range } from "../support/range.js";

/** How many constants may be made from one another. */
const MOST_STEPS = 4;
const UNITS = Object.entries({ ofMillis: "ms", ofSeconds: "s", ofMinutes: "m", ofHours: "h", ofDays: "d" });

/** The files, names and searches that some values came from. */
export interface Readings {
  paths: string[];
  declared: string[];
  holders: string[][];
}

/** If it has `readings`, what is read is noted there. */
export type NotingCode = CodeAt & { readings?: Readings };

export const unquoted = (word: string): string => word.replace(/^(["'])(.*)\1$/, "$2");

const integerOf = (word = ""): number => (/^[\d_]+L?$/i.test(word) ? Number(word.replace(/\D/g, "")) : 0);

const isLiteral = (word: string): boolean => isText(word) || /^(?:\d|true$|false$)/.test(word);

/**
 * The literals of some code in order, with each constant of the repository replaced by its own. `undefined` stands
 * for a name whose value is not known: `BASE + "/tills" + suffix` gives `"/api"`, `"/tills"` and `undefined`.
 */
export async function literalsIn(
  range: Range,
  file: CodeFile,
  at: NotingCode,
  steps = MOST_STEPS,
): Promise<(string | undefined)[]> {
  const { source } = file;
  // Most values are plain literals, for which nothing need be parsed.
  const uses = source.wordsIn(range).some(isIdentifier) ? usesIn(source, range) : [];
  const receivers = new Set(uses.map(({ receiver }) => receiver?.kind === "use" && receiver.use));
  const reads = new Map(
    uses.filter((use) => use.kind === "read" && !receivers.has(use)).map((use) => [use.token, use]),
  );
  const literals: (string | undefined)[] = [];
  for (const token of indexesOf(range)) {
    const word = source.words[token] as string;
    // A text may give `Duration.ofSeconds(30)` as `30s` or as `30`.
    const [, unit] = UNITS.find(([factory]) => factory === source.words[token - 2]) ?? [];
    if (unit && integerOf(word) && source.words[token + 1] === ")")
      literals.push(`${integerOf(word)}${unit}`);
    // `8 * 1024` is one value.
    const product =
      source.words[token - 1] === "*" ? integerOf(source.words[token - 2]) * integerOf(word) : 0;
    if (product) literals.push(String(integerOf(literals.pop()) * integerOf(word)));
    else if (isLiteral(word)) literals.push(unquoted(word));
    const use = reads.get(token);
    if (!use) continue;
    const [declared] = steps ? (await declarationsOf(use, file, at)).declarations : [];
    if (!use.local) at.readings?.declared.push(use.name);
    if (declared) at.readings?.paths.push(declared.file.path);
    const value = declared && isConstant(declared.node) ? initializerOf(declared.node) : undefined;
    if (declared && value) literals.push(...(await literalsIn(value, declared.file, at, steps - 1)));
    else literals.push(declared?.node.kind === "constant" ? use.name : undefined);
  }
  return literals;
}
