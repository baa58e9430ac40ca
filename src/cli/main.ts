import { setFlagsFromString } from "node:v8";
import { CommanderError } from "commander";
import { EXIT } from "../report/exit-code.js";
import { inert } from "../report/terminal.js";
import { isExpected } from "../support/errors.js";
import { clearProgress } from "./io.js";
import { program } from "./program.js";

// Node would exit in silence, and with 0, if the run came to wait for something that never happens.
process.exitCode = EXIT.trouble;

// A run is over before the optimiser's inlining pays for its time on the other core.
setFlagsFromString("--no-turbo-inlining");
// V8 would compile each pattern twice: first to bytecode, which for a long one is the slower.
setFlagsFromString("--regexp-tier-up-ticks=0");
// V8 would let the heap grow to several times what is alive.
setFlagsFromString("--heap-growing-percent=30");
// Marking in small steps keeps a page responsive. Here it only costs more than marking at once.
setFlagsFromString("--no-incremental-marking");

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
