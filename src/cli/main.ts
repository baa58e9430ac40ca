import { CommanderError } from "commander";
import { EXIT } from "../report/exit-code.js";
import { inert } from "../report/terminal.js";
import { isExpected } from "../support/errors.js";
import { tuneEngine } from "./engine.js";
import { clearProgress } from "./io.js";
import { program } from "./program.js";

// Node would exit in silence, and with 0, if the run came to wait for something that never happens.
process.exitCode = EXIT.trouble;

tuneEngine();

// A reader such as `head` may close the pipe early. The verdict still stands.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

/** Node would exit with 1, which here means drift. */
function fail(error: unknown): void {
  clearProgress();
  const text = isExpected(error)
    ? inert(error.message)
    : `this is a bug, please report it\n${error instanceof Error ? error.stack : error}`;
  process.stderr.write(`drift: ${text}\n`);
  process.exitCode = EXIT.trouble;
}

process.on("uncaughtException", (error) => {
  fail(error);
  process.exit();
});

program()
  .parseAsync()
  .catch((error: unknown) => {
    if (error instanceof CommanderError) process.exitCode = error.exitCode ? EXIT.trouble : EXIT.clean;
    else fail(error);
  });
