import { type Arguments, readArguments } from "./arguments.js";
import { type Dialect, type FileSet, type Grep, Unsupported } from "./pipeline.js";

// The arguments of `grep`, `git grep` and `rg`.

export interface GrepCommand {
  grep: Grep;
  /** Its operands are as written. There are none if it reads its input, or the folder that it runs in. */
  files: FileSet;
}

const SHARED = {
  regexp: "e:",
  "fixed-strings": "F",
  "perl-regexp": "P",
  "ignore-case": "i",
  "word-regexp": "w",
  "line-regexp": "x",
  "invert-match": "v",
  "only-matching": "o",
  count: "c",
  "files-with-matches": "l",
  "line-number": "n",
  "with-filename": "H",
  "after-context": "A:",
  "before-context": "B:",
  context: "C:",
  "max-count": "m:",
  text: "a",
};

const GREP = {
  ...SHARED,
  "extended-regexp": "E",
  "basic-regexp": "G",
  "files-without-match": "L",
  "no-filename": "h",
  "no-binary": "I",
  "no-messages": "s",
  recursive: "r",
  "dereference-recursive": "R",
  untracked: "",
  include: ":",
  exclude: ":",
  "exclude-dir": ":",
};

const RIPGREP = {
  ...SHARED,
  "files-without-match": "",
  "no-filename": "I",
  "no-line-number": "N",
  "smart-case": "S",
  "case-sensitive": "s",
  "no-heading": "",
  heading: "",
  "no-messages": "",
  hidden: "",
  pcre2: "",
  sort: ":",
  glob: "g:",
  type: "t:",
};

/** The types of `rg -t` that are not named after their one extension. */
const FILE_TYPES: Record<string, string> = {
  java: "{java,jsp,jspx,properties}",
  yaml: "{yaml,yml}",
  kotlin: "{kt,kts}",
  markdown: "md",
};

const EXCLUDING_PATHSPEC = /^:(?:[!^]|\(exclude\))/;

type SharedArguments = Arguments<keyof typeof SHARED | "files-without-match" | "no-filename">;

function grepOf(given: SharedArguments, dialect: Dialect, showsZeros: boolean): [Grep, string[]] {
  const { has, all, number, operands } = given;
  const sources = has("regexp") ? all("regexp") : operands.slice(0, 1);
  if (!sources.length) throw new Unsupported("it has no pattern");
  const prints = (): Grep["prints"] => {
    if (has("files-with-matches")) return "files";
    if (has("files-without-match")) return "other files";
    if (has("count")) return "counts";
    return has("only-matching") ? "matches" : "lines";
  };
  const grep: Grep = {
    kind: "grep",
    pattern: {
      sources,
      dialect: has("fixed-strings") ? "fixed" : has("perl-regexp") ? "perl" : dialect,
      ignoresCase: has("ignore-case"),
      whole: has("line-regexp") ? "line" : has("word-regexp") ? "word" : undefined,
    },
    isInverted: has("invert-match"),
    prints: prints(),
    isNumbered: has("line-number"),
    showsPath: has("no-filename") ? false : has("with-filename") || undefined,
    showsZeros,
    before: number("before-context") ?? number("context") ?? 0,
    after: number("after-context") ?? number("context") ?? 0,
    most: number("max-count") ?? Number.POSITIVE_INFINITY,
  };
  return [grep, operands.slice(has("regexp") ? 0 : 1)];
}

export function readGrep(args: string[]): GrepCommand {
  const given = readArguments(args, GREP);
  const { has, all } = given;
  const [grep, operands] = grepOf(given, has("extended-regexp") ? "extended" : "basic", true);
  const files: FileSet = {
    operands,
    depth: has("recursive") || has("dereference-recursive") ? Number.POSITIVE_INFINITY : 0,
    required: has("include") ? [all("include")] : [],
    excluded: [...all("exclude"), ...all("exclude-dir").map((folder) => `**/${folder}/**`)],
  };
  return { grep, files };
}

export function readGitGrep(args: string[]): GrepCommand {
  const { grep, files } = readGrep(args);
  const isExcluding = (pathspec: string): boolean => EXCLUDING_PATHSPEC.test(pathspec);
  return {
    grep: { ...grep, showsPath: grep.showsPath ?? true, showsZeros: false },
    files: {
      operands: files.operands.filter((pathspec) => !isExcluding(pathspec)),
      depth: Number.POSITIVE_INFINITY,
      isPathspec: true,
      required: [],
      excluded: files.operands
        .filter(isExcluding)
        .map((pathspec) => pathspec.replace(EXCLUDING_PATHSPEC, "")),
    },
  };
}

export function readRipgrep(args: string[]): GrepCommand {
  const given = readArguments(args, RIPGREP);
  const { has, all } = given;
  const [grep, operands] = grepOf(given, "perl", false);
  if (has("smart-case") && !/(?<!\\)[A-Z]/.test(grep.pattern.sources.join())) grep.pattern.ignoresCase = true;
  const wanted = all("glob").filter((glob) => !glob.startsWith("!"));
  const unwanted = all("glob").flatMap((glob) =>
    glob.startsWith("!") ? glob.slice(1).replace(/\/$/, "") : [],
  );
  const types = all("type").map((type) => `*.${Object.hasOwn(FILE_TYPES, type) ? FILE_TYPES[type] : type}`);
  const files: FileSet = {
    operands,
    depth: Number.POSITIVE_INFINITY,
    skipsHidden: !has("hidden"),
    required: [wanted, types].filter((globs) => globs.length),
    // As in `.gitignore`, a glob may name a folder.
    excluded: unwanted.flatMap((glob) => [glob, `**/${glob}/**`]),
  };
  return { grep, files };
}
