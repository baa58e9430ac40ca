import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Command, Option } from "commander";
import { check } from "../cache/run.js";
import type { CheckOptions } from "../check/options.js";
import { formatOf } from "../documents/format.js";
import { PACKAGE_ROOT } from "../package-root.js";
import { exitCodeOf, FAIL_LEVELS, type FailLevel } from "../report/exit-code.js";
import { FORMATS, type Format, jsonBytes, type RenderOptions, render } from "../report/formats.js";
import { mergeReports, readReport } from "../report/merge.js";
import type { Report } from "../report/schema.js";
import { DriftError } from "../support/errors.js";
import { identityOf } from "../support/files.js";
import { emit, hasColor, progressLine } from "./io.js";

interface OutputFlags extends RenderOptions {
  format: Format;
  output?: string;
  failOn: FailLevel;
}

/** The readers of these formats take a finding that a report lacks for fixed. */
const LISTS_ALL: readonly string[] = ["sarif", "gitlab"];

const NO_CACHE = "neither use nor keep what other runs have worked out";

const choice = (flags: string, description: string, choices: readonly string[]): Option =>
  new Option(flags, description).choices(choices).default(choices[0]);

const withRepositories = (command: Command): Command =>
  command
    .option("--repo <dir>", "the code's repository, if it is not the one around the documents")
    .option("--config <file>", "the configuration, instead of the nearest drift.config.yml");

const withCode = (command: Command): Command =>
  withRepositories(command)
    .option("--no-fetch", "never fetch a missing commit")
    .option("--at <rev>", "take this revision as the head, instead of the working tree");

const withOutput = (command: Command): Command =>
  command
    .addOption(choice("--format <format>", "the kind of report", FORMATS))
    .option("--output <file>", "write the report to a file")
    .addOption(choice("--fail-on <level>", "the least severity that gives exit code 1", FAIL_LEVELS))
    .addOption(choice("--group-by <what>", "how text, Markdown and HTML are ordered", ["document", "commit"]))
    .option("--category <name>", "in SARIF, the name that keeps these results apart from another run's")
    .option("--verbose", "show notices, and every finding in full");

function refuseDocument(output: string, { documents }: Report): void {
  const identity = identityOf(output);
  const checked = identity && documents.find(({ path }) => identityOf(path) === identity);
  // A document that other paths or another shard would check is no safer to overwrite.
  const isDocument = checked || (identity && formatOf(output));
  // An empty file, or a report of an earlier run, may be replaced.
  if (!isDocument || /^(?:## drift: |\s*$)/.test(readFileSync(output, "utf8"))) return;
  throw new DriftError(
    checked
      ? `--output would overwrite ${checked.path}, which is one of the documents that were checked. Name another file`
      : `--output would overwrite the document ${output}. Name another file, or delete this one first`,
  );
}

function finish(report: Report, flags: OutputFlags): number {
  if (flags.output) refuseDocument(flags.output, report);
  const color = !flags.output && hasColor();
  emit(
    flags.format === "json" ? jsonBytes(report) : render(report, flags.format, { ...flags, color }),
    flags.output,
  );
  return exitCodeOf(report, flags.failOn);
}

/** Each command returns its exit code. All but `check` and `report` load when they are called. */
const exiting =
  <Arguments extends unknown[]>(run: (...args: Arguments) => Promise<number> | number) =>
  async (...args: Arguments): Promise<void> => {
    process.exitCode = await run(...args);
  };

const options = <Flags>(paths: string[], flags: Flags): Flags & CheckOptions => ({
  ...flags,
  paths,
  onProgress: progressLine(),
});

export function program(): Command {
  const { version, description } = JSON.parse(readFileSync(join(PACKAGE_ROOT, "package.json"), "utf8"));
  const drift = new Command("drift").description(description).version(version).exitOverride();
  const command = (usage: string, summary: string): Command => drift.command(usage).description(summary);

  withOutput(withCode(command("check [paths...]", "say what became of the code that the documents cite")))
    .option("--since <rev>", "fail only on findings that were not there at this revision of the code")
    .option("--documents-since <rev>", "the same, for a revision of the documents' own repository")
    .option("--all", "with --since, also list the older findings of documents that the change cannot affect")
    .option("--no-cache", NO_CACHE)
    .option("--shard <i/n>", "check one of n parts of the documents")
    .action(
      exiting(async (paths: string[], flags: OutputFlags) =>
        finish(await check({ all: LISTS_ALL.includes(flags.format), ...options(paths, flags) }), flags),
      ),
    );

  withOutput(withRepositories(command("hook [paths...]", "check, as a git hook, what is being committed")))
    .option("--no-cache", NO_CACHE)
    .action(
      exiting(async (paths: string[], flags: OutputFlags) =>
        finish(await (await import("./hook.js")).checkAsHook(options(paths, flags), process.env), flags),
      ),
    );

  withCode(
    command(
      "explain <document[:line]>",
      "show how each citation was bound, its code then and now, and the commits between",
    ),
  ).action(
    exiting(async (target: string, flags: CheckOptions) =>
      (await import("./explain.js")).explain(target, options([], flags)),
    ),
  );

  withCode(command("cited <file[:line]|name> [paths...]", "list the document lines that rest on this code"))
    .addOption(choice("--format <format>", "the kind of list", ["text", "json"]))
    .option("--no-cache", NO_CACHE)
    .action(
      exiting(async (target: string, paths: string[], flags: { format: string }) =>
        (await import("./cited.js")).cited(target, options(paths, flags)),
      ),
    );

  withCode(command("fix [paths...]", "rewrite stale line numbers, paths and pins"))
    .option("--force", "also rewrite documents that have captured evidence")
    .option("--no-cache", NO_CACHE)
    .option("--dry-run", "print the diff, and write nothing")
    .action(
      exiting(async (paths: string[], flags: object) =>
        (await import("./fix.js")).fix(options(paths, flags)),
      ),
    );

  withCode(
    command(
      "accept <documents...>",
      "record that a person has read the changes; a folder is gone through one by one",
    ),
  )
    .option("--update-quotes", "replace stale quotes and names with the code as it is")
    .addOption(
      new Option("--resolved", "end a document whose defect has been mended").conflicts("updateQuotes"),
    )
    .option("--dry-run", "print the diff, and write nothing")
    .action(
      exiting(async (paths: string[], flags: object) =>
        (await import("./accept.js")).accept(options(paths, flags)),
      ),
    );

  withOutput(command("report <results...>", "merge JSON reports, and convert them")).action(
    exiting((files: string[], flags: OutputFlags) => finish(mergeReports(files.map(readReport)), flags)),
  );

  command("github", "do the Action's work, from the GITHUB_* environment").action(
    exiting(async () => (await import("../github/action.js")).runAction(process.env)),
  );

  withRepositories(command("lsp [paths...]", "serve an editor, by the Language Server Protocol"))
    .option("--no-fetch", "never fetch a missing commit")
    .option("--stdio", "talk on standard input and output, which is the only way")
    // Some editors add this by themselves. The protocol's library reads it.
    .addOption(new Option("--clientProcessId <id>").hideHelp())
    .action(async (paths: string[], flags: CheckOptions) =>
      (await import("../servers/lsp/server.js")).serveLsp({ ...flags, paths }, version),
    );

  withRepositories(command("mcp [paths...]", "serve a coding agent, by the Model Context Protocol")).action(
    exiting(async (paths: string[], flags: CheckOptions) =>
      (await import("../servers/mcp/server.js")).serveMcp({ ...flags, paths }, version),
    ),
  );

  command("init", "write a workflow, and a configuration if one is needed")
    .option("--action <uses>", "where the workflow takes the Action from, as OWNER/REPOSITORY@REF")
    .option("--documents <owner/name>", "the documents' repository on GitHub, if this one has only code")
    .option("--code <owner/name>", "the code's repository on GitHub, if this one has only documents")
    .action(exiting(async (flags: object) => (await import("./init.js")).init(flags)));

  command("rules", "list the rules")
    .option("--config <file>", "the configuration, instead of the nearest drift.config.yml")
    .action(exiting(async (flags: CheckOptions) => (await import("./rules.js")).listRules(flags)));

  return drift;
}
