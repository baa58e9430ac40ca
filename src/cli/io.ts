import { fstatSync, writeFileSync } from "node:fs";
import type { OnProgress } from "../check/options.js";
import { type Paint, painter } from "../report/terminal.js";
import { writeWhole } from "../support/files.js";

const QUIET_MILLISECONDS = 1000;
const REDRAW_MILLISECONDS = 100;
const CLEAR_LINE = "\r\x1b[K";

export function hasColor(): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR ? FORCE_COLOR !== "0" : !!process.stdout.isTTY && TERM !== "dumb";
}

export const terminalPaint = (): Paint => painter(hasColor());

/** Draws one line on a terminal's stderr, for runs that take longer than a second. Its clock goes on while a step is stuck on one document. */
export function progressLine(): OnProgress {
  let drawnAt = 0;
  let redraw: NodeJS.Timeout | undefined;
  const draw: OnProgress = (progress) => {
    const { step, done, total } = progress;
    clearTimeout(redraw);
    if (done < total) redraw = setTimeout(draw, QUIET_MILLISECONDS, progress).unref();
    const now = performance.now();
    if (!showsProgress() || now - drawnAt < REDRAW_MILLISECONDS) return;
    drawnAt = now;
    process.stderr.write(`${CLEAR_LINE}drift: ${step} ${done}/${total}, ${Math.floor(now / 1000)} s`);
  };
  return draw;
}

const showsProgress = (): boolean => performance.now() >= QUIET_MILLISECONDS && !!process.stderr.isTTY;

export function clearProgress(): void {
  if (showsProgress()) process.stderr.write(CLEAR_LINE);
}

/** Node runs a signal's handler only between tasks, so with one, Ctrl-C cannot cut a write short. */
export function finishWritesOnSignal(): void {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"])
    process.once(signal, () => process.kill(process.pid, signal));
}

/** To a file if one is named, else to standard output. */
export function emit(text: string | Buffer, file?: string): void {
  clearProgress();
  if (file) writeWhole(file, text);
  // Node's stream takes a short write to a file, as on a full disk, for a whole one.
  else if (fstatSync(process.stdout.fd).isFile()) writeFileSync(process.stdout.fd, text);
  else process.stdout.write(text);
}

export const print = (lines: string[]): void => emit(lines.map((line) => `${line}\n`).join(""));
