import { posix } from "node:path";
import { type ParseEntry, parse } from "shell-quote";
import { type GrepCommand, readGitGrep, readGrep, readRipgrep } from "./greps.js";
import { type FileSet, type Pipeline, type PipeStep, Unsupported } from "./pipeline.js";
import { readFilter, readFind, readList } from "./programs.js";

const MAX_COMMAND_LENGTH = 4000;
/** What changes neither the hits nor their text. */
const WITHOUT_EFFECT = /\s(?:2> ?\/dev\/null|2>&1|--(?:no-)?colou?r(?:=\w+)?|--no-pager)(?=[\s|;]|$)/g;
/** `|| true` and `; echo "exit $?"` at the end. */
const EPILOGUE = /(?:\|\||;)\s*(?:true|echo (?:"[^"]*"|'[^']*'|[^|;&"'])*)$/;

const GREPS: Record<string, (args: string[]) => GrepCommand> = {
  grep: readGrep,
  egrep: (args) => readGrep(["-E", ...args]),
  fgrep: (args) => readGrep(["-F", ...args]),
  rg: readRipgrep,
  git([subcommand, ...args]) {
    if (subcommand !== "grep") throw new Unsupported(`git ${subcommand} is not read`);
    return readGitGrep(args);
  },
};

const grepCommandOf = ([program = "", ...args]: string[]): GrepCommand | undefined =>
  Object.hasOwn(GREPS, program) ? GREPS[program]?.(args) : undefined;

/** Reads a command that was run in a folder of the repository. Fails with `Unsupported` unless all of it is plain. */
export function readCommand(command: string, folder = ""): Pipeline {
  const entries = entriesOf(command);
  const [program, target, then] = entries;
  const changesFolder = program === "cd" && typeof target === "string" && isOperator(then, "&&");
  const directory = changesFolder ? pathFrom(folder, target) : folder;
  const [first = [], ...others] = commandsOf(entries.slice(changesFolder ? 3 : 0)).flatMap(withoutExec);

  const start = startOf(first);
  // `find … | xargs grep …` is one search.
  const handedOn =
    start.source === "paths" && others[0]?.[0] === "xargs" && grepCommandOf(others[0].slice(1));
  const written = start.files.operands;
  if (!written.length && !start.files.depth) throw new Unsupported("it reads no file");
  return {
    directory,
    isDotted: !start.files.isPathspec && written.some((operand) => /^\.(\/|$)/.test(operand)),
    files: {
      ...start.files,
      operands: (written.length ? written : ["."]).map((path) => pathFrom(directory, path)),
    },
    source: handedOn ? handedOn.grep : start.source,
    steps: [...start.steps, ...others.slice(handedOn ? 1 : 0).flatMap(stepsOf)],
  };
}

function entriesOf(command: string): ParseEntry[] {
  if (command.length > MAX_COMMAND_LENGTH || command.includes("`"))
    throw new Unsupported("it is no plain command");
  const refuseVariable = (name: string): undefined => {
    if (name) throw new Unsupported(`it depends on $${name}`);
  };
  try {
    return parse(command.replace(WITHOUT_EFFECT, "").replace(EPILOGUE, ""), refuseVariable);
  } catch (error) {
    throw error instanceof Unsupported ? error : new Unsupported("it is no valid command");
  }
}

const isOperator = (entry: ParseEntry | undefined, operator: string): boolean =>
  typeof entry === "object" && "op" in entry && entry.op === operator;

/** The words of each command of a pipe. */
function commandsOf(entries: ParseEntry[]): string[][] {
  const commands: string[][] = [[]];
  for (const entry of entries) {
    if (typeof entry === "string") commands.at(-1)?.push(entry);
    else if ("pattern" in entry) commands.at(-1)?.push(entry.pattern);
    else if (isOperator(entry, "|")) commands.push([]);
    else if ("op" in entry) throw new Unsupported(`it has ${entry.op}`);
  }
  return commands;
}

/** `find … -exec grep … {} +` does what `find … | xargs grep …` does. */
function withoutExec(words: string[]): string[][] {
  const at = words[0] === "find" && words.slice(-2).join(" ") === "{} +" ? words.indexOf("-exec") : -1;
  return at < 0 ? [words] : [words.slice(0, at), ["xargs", ...words.slice(at + 1, -2)]];
}

function pathFrom(directory: string, written: string): string {
  const path = posix.join(directory, written).replace(/\/$/, "");
  if (/^[/~]/.test(written) || /^\.\.(\/|$)/.test(path))
    throw new Unsupported("it reads outside the repository");
  return path === "." ? "" : path;
}

function startOf(words: string[]): Pick<Pipeline, "files" | "source" | "steps"> {
  const [program = "", ...args] = words;
  const search = grepCommandOf(words);
  if (search) return { files: search.files, source: search.grep, steps: [] };
  if (program === "find") return { files: readFind(args), source: "paths", steps: [] };
  if (program === "ls") return { files: readList(args), source: "names", steps: [] };
  const { step, operands } = readFilter(program, args);
  const files: FileSet = { operands, depth: 0, required: [], excluded: [] };
  return { files, source: "text", steps: step ? [step] : [] };
}

function stepsOf(words: string[]): PipeStep[] {
  const [program = "", ...args] = words;
  const search = program === "git" ? undefined : grepCommandOf(words);
  const { step, operands } = search ? { step: search.grep, ...search.files } : readFilter(program, args);
  if (operands.length) throw new Unsupported(`${program} does not read its input`);
  return step ? [step] : [];
}
