import type { CheckOptions } from "../check/options.js";
import { Workspace } from "../check/workspace.js";
import { EXIT } from "../report/exit-code.js";
import { inert } from "../report/terminal.js";
import { SEVERITIES } from "../rules/catalog.js";
import { print, terminalPaint } from "./io.js";

export function listRules(options: CheckOptions): number {
  const paint = terminalPaint();
  const rules = [...new Workspace(options).config.rules.values()].sort(
    (a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity),
  );
  const width = Math.max(...rules.map(({ id }) => id.length));
  print(
    rules.flatMap(({ id, severity, isOff, message, help }) => [
      `${paint.bold(id.padEnd(width))}  ${(isOff ? "off" : severity).padEnd(7)}  ${inert(message)}`,
      `${" ".repeat(width + 11)}${paint.dim(inert(help))}`,
    ]),
  );
  return EXIT.clean;
}
