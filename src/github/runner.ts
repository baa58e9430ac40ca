import { randomUUID } from "node:crypto";
import { appendFileSync } from "node:fs";
import { inert } from "../report/terminal.js";
import type { Severity } from "../rules/catalog.js";
import { clipped } from "../support/words.js";
import type { Environment } from "./environment.js";

// What goes through the runner, and so needs no token.

export interface RunnerAnnotation {
  level: Severity;
  message: string;
  title?: string;
  file?: string;
  line?: number;
  col?: number;
}

const MAX_MESSAGE = 4000;

const escapedData = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
const escapedProperty = (text: string): string => escapedData(text).replace(/[:,]/g, encodeURIComponent);

export function annotate({ level, message, ...properties }: RunnerAnnotation): void {
  const given = Object.entries(properties).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${escapedProperty(inert(String(value)))}`,
  );
  const text = clipped(message.split("\n").map(inert).join("\n"), MAX_MESSAGE);
  process.stdout.write(`::${level} ${given.join(",")}::${escapedData(text)}\n`);
}

/** Says that something beside the verdict was skipped or refused. */
export const remark = (message: string, level: Severity = "notice"): void =>
  annotate({ level, title: "drift", message });

/** The runner obeys commands that it finds in the log, so quoted text goes where they are switched off. */
export function logQuoted(text: string): void {
  const token = randomUUID();
  process.stdout.write(`::stop-commands::${token}\n${text}::${token}::\n`);
}

export function setOutputs({ GITHUB_OUTPUT }: Environment, outputs: Record<string, string | number>): void {
  const delimiter = randomUUID();
  const text = Object.entries(outputs).map(
    ([name, value]) => `${name}<<${delimiter}\n${value}\n${delimiter}\n`,
  );
  if (GITHUB_OUTPUT) appendFileSync(GITHUB_OUTPUT, text.join(""));
}

export function addSummary({ GITHUB_STEP_SUMMARY }: Environment, markdown: string): void {
  if (GITHUB_STEP_SUMMARY) appendFileSync(GITHUB_STEP_SUMMARY, markdown);
}
