import { codePlace } from "../../queries/code-place.js";
import { allEntries, codePath, describeEntry, worstFirst } from "../../report/entries.js";
import type { Report } from "../../report/schema.js";
import { inert } from "../../report/terminal.js";
import { coverage, headline, totalsOf } from "../../report/totals.js";
import { unique } from "../../support/collections.js";
import { clipped, describeCommit, plural } from "../../support/words.js";

/** About 2,000 tokens of English. */
const MOST_CHARACTERS = 8000;
const MOST_PER_LINE = 600;

/** As many of the lines as fit, and how to ask for the others. */
export function shortened(lines: string[], howToNarrow: string): string[] {
  let room = MOST_CHARACTERS;
  const kept = lines
    .map((line) => clipped(line, MOST_PER_LINE))
    .filter((line) => {
      room -= line.length + 1;
      return room >= 0;
    });
  const left = lines.length - kept.length;
  return left ? [...kept, `${plural(left, "more line")} left out. ${howToNarrow}`] : kept;
}

/** The verdict, then a line for each new error and warning, worst first. */
export function checkAnswer(report: Report): string[] {
  const totals = totalsOf(report);
  const entries = worstFirst(
    allEntries(report).filter(({ finding }) => finding.severity !== "notice" && !finding.preexisting),
  );
  const rows = entries.map((entry) => {
    const { document, line, finding } = entry;
    const { severity, rule, commit } = finding;
    const code = codePlace(entry);
    const notes = [
      code && `${codePath(document, code.path)}:${code.line}`,
      commit && describeCommit(commit, report.commits[commit]),
    ].filter(Boolean);
    return inert(
      `${document.path}:${line} ${severity} ${rule}${notes.length ? ` (${notes.join(", ")})` : ""}: ${describeEntry(entry)}`,
    );
  });
  const advice = unique(entries.map(({ finding }) => finding.rule)).map((rule) =>
    inert(`${rule}: ${report.rules[rule]?.help}`),
  );
  return [
    `${headline(totals)}. ${coverage(totals)}.`,
    ...shortened(rows, 'Give `paths`, or `since: "HEAD"` for the findings of your own edits.'),
    ...(advice.length ? ["What to do:", ...advice] : []),
  ];
}
