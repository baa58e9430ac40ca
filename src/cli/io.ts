import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Progress } from "../check/options.js";
import { type Paint, painter } from "../report/terminal.js";

const QUIET_MILLISECONDS = 1000;
const REDRAW_MILLISECONDS = 100;

export function hasColor(): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR ? FORCE_COLOR !== "0" : !!process.stdout.isTTY && TERM !== "dumb";
}

export const terminalPaint = (): Paint => painter(hasColor());

let drawnAt = 0;

/** One line on a terminal's stderr, for runs that take longer than a second. */
export function showProgress({ step, done, total }: Progress): void {
  const now = performance.now();
  if (!process.stderr.isTTY || now < QUIET_MILLISECONDS || now - drawnAt < REDRAW_MILLISECONDS) return;
  drawnAt = now;
  process.stderr.write(`\r\x1b[Kdrift: ${step} ${done}/${total}`);
}

export function clearProgress(): void {
  if (drawnAt) process.stderr.write("\r\x1b[K");
  drawnAt = 0;
}

/** To a file if one is named, else to standard output. */
export function emit(text: string, file?: string): void {
  clearProgress();
  if (!file) {
    process.stdout.write(text);
    return;
  }
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

export const print = (lines: string[]): void => emit(lines.map((line) => `${line}\n`).join(""));
