import { readArguments, wholeNumber } from "./arguments.js";
import { type FileSet, type PipeStep, type SedRange, type Span, Unsupported } from "./pipeline.js";

// The arguments of the programs that list files, or that filter lines.

export interface FilterCommand {
  /** None for a plain `cat`. */
  step: PipeStep | undefined;
  operands: string[];
}

const LAST = Number.POSITIVE_INFINITY;
const ADDRESS = String.raw`\d+|\$|/(?:\\.|[^\\/])+/`;
const SED_RANGE = new RegExp(String.raw`\s*(${ADDRESS})(?:,(${ADDRESS}))?\s*p\s*(?:;|$)`, "gy");

/** `s#src/main/java/##`, which shortens paths. Its replacement is plain text. */
const SED_REPLACEMENT = /^s([/|#@,:])((?:\\.|(?!\1)[^\\])+)\1((?:(?!\1)[^\\&]){0,100})\1(g?)$/;

function readSed(args: string[]): FilterCommand {
  const { has, all, operands } = readArguments(args, {
    quiet: "n",
    expression: "e:",
    "regexp-extended": "E",
  });
  const script = has("expression") ? all("expression").join(";") : (operands[0] ?? "");
  const files = operands.slice(has("expression") ? 0 : 1);
  const dialect = has("regexp-extended") ? "extended" : "basic";
  const [, , source, replacement = "", flag] = (!has("quiet") && SED_REPLACEMENT.exec(script)) || [];
  if (source)
    return {
      step: { kind: "replace", pattern: { sources: [source], dialect }, replacement, isGlobal: !!flag },
      operands: files,
    };
  if (!has("quiet") || script.replace(SED_RANGE, "")) throw new Unsupported("sed does more than print");
  const addressOf = (text: string): SedRange["from"] => {
    if (!text.startsWith("/")) return text === "$" ? LAST : wholeNumber(text);
    return { sources: [text.slice(1, -1)], dialect };
  };
  const ranges = Array.from(script.matchAll(SED_RANGE), ([, from = "", to]) => ({
    from: addressOf(from),
    to: to ? addressOf(to) : undefined,
  }));
  return { step: { kind: "sed", ranges }, operands: files };
}

/** `1,3-5,7-` */
const spansOf = (list: string): Span[] =>
  list.split(",").map((span) => {
    const [first = "", last = first] = span.split("-");
    return { first: first ? wholeNumber(first) : 1, last: last ? wholeNumber(last) : LAST };
  });

const FILTERS: Record<string, (args: string[]) => FilterCommand> = {
  sed: readSed,
  cat(args) {
    const { has, operands } = readArguments(args, { number: "n" });
    return { step: has("number") ? { kind: "number", numbersBlanks: true } : undefined, operands };
  },
  nl(args) {
    const { all, operands } = readArguments(args, { "body-numbering": "b:" });
    return { step: { kind: "number", numbersBlanks: all("body-numbering").includes("a") }, operands };
  },
  head(args) {
    const spelledOut = args.map((arg) => arg.replace(/^-(?=\d)/, "-n"));
    const { number, operands } = readArguments(spelledOut, { lines: "n:" });
    return { step: { kind: "head", count: number("lines") ?? 10 }, operands };
  },
  wc(args) {
    const { has, operands } = readArguments(args, { lines: "l" });
    if (!has("lines") || operands.length)
      throw new Unsupported("wc counts something other than its input's lines");
    return { step: { kind: "count" }, operands };
  },
  sort(args) {
    // Outputs are compared in any order, so the key and the direction do not matter.
    const table = { unique: "u", numeric: "n", reverse: "r", version: "V", key: "k:", separator: "t:" };
    const { has, operands } = readArguments(args, table);
    return { step: { kind: "sort", isUnique: has("unique") }, operands };
  },
  uniq(args) {
    const { has, operands } = readArguments(args, { count: "c" });
    return { step: { kind: "uniq", showsCounts: has("count") }, operands };
  },
  xargs(args) {
    if (!/^-n ?1 basename$/.test(args.join(" "))) throw new Unsupported("xargs does more than shorten paths");
    return readSed(["s|.*/||"]);
  },
  awk(args) {
    const { all, operands } = readArguments(args, { separator: "F:" });
    const [[delimiter], field] = [
      all("separator"),
      /^\{\s*print \$([1-9])\s*\}$/.exec(operands[0] ?? "")?.[1],
    ];
    if (delimiter?.length !== 1 || !field) throw new Unsupported("awk does more than print a field");
    return { step: { kind: "cut", delimiter, spans: spansOf(field) }, operands: operands.slice(1) };
  },
  cut(args) {
    const { has, all, operands } = readArguments(args, { delimiter: "d:", fields: "f:", characters: "c:" });
    const delimiter = has("fields") ? (all("delimiter")[0] ?? "\t") : undefined;
    return {
      step: { kind: "cut", delimiter, spans: spansOf([...all("fields"), ...all("characters")].join()) },
      operands,
    };
  },
};

export function readFilter(program: string, args: string[]): FilterCommand {
  const read = Object.hasOwn(FILTERS, program) ? FILTERS[program] : undefined;
  if (!read) throw new Unsupported(`${program} is not read`);
  return read(args);
}

/** `find src -type f -name '*.java' -not -path '*test*'`: tests that must all pass, and that only files can. */
export function readFind(args: string[]): FileSet {
  const firstTest = args.findIndex((arg) => /^[-!]/.test(arg));
  if (firstTest < 0) throw new Unsupported("find lists folders too");
  const files: FileSet = { operands: args.slice(0, firstTest), depth: LAST, required: [], excluded: [] };
  for (let at = firstTest; at < args.length; at += 2) {
    const isNegated = args[at] === "!" || args[at] === "-not";
    if (isNegated) at++;
    const [test, value = ""] = args.slice(at, at + 2);
    if (test === "-name" || test === "-path") {
      // In a path, `*` matches "/" too.
      const glob = test === "-name" ? value : value.replace(/^\.\//, "").replace(/\*+/g, "**");
      if (isNegated) files.excluded.push(glob);
      else files.required.push([glob]);
    } else if (test === "-maxdepth") files.depth = wholeNumber(value);
    else if (test !== "-type" || value !== "f" || isNegated)
      throw new Unsupported(`find ${test} is not read`);
  }
  return files;
}

export function readList(args: string[]): FileSet {
  return {
    operands: readArguments(args, { "one-a-line": "1" }).operands,
    depth: 1,
    skipsHidden: true,
    required: [],
    excluded: [],
  };
}
