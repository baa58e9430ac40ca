import { type Entry, headPlace } from "../report/entries.js";

/** The line of today's code to mark for a finding. Code that is gone is marked where it was. */
export function codePlace(entry: Entry): { path: string; line: number; column: number } | undefined {
  const base = entry.finding.rule === "code-removed" ? entry.citations[0]?.base : undefined;
  return headPlace(entry) ?? (base ? { path: base.path, line: base.line, column: 1 } : undefined);
}
