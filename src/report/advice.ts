import { quote } from "shell-quote";
import { groupBy } from "../support/collections.js";
import { type Entry, isMended, worstFirst } from "./entries.js";
import type { DocumentReport, Report } from "./schema.js";

/** New quotes would put the mended code above the sentence that calls it broken. */
const MENDED_HELP =
  "Read the change. If it mends the defect, keep the text and its quotes, and run `drift accept --resolved`. If not, update the text, and run `drift accept`.";

/** A command that can be pasted into a shell, whatever the document is called. */
export function commandFor(command: string, { path }: DocumentReport): string {
  const argument = path.startsWith("-") ? `./${path}` : path;
  return `drift ${command} ${quote([argument])}`;
}

export const resolveCommand = (document: DocumentReport): string => commandFor("accept --resolved", document);

export const helpFor = ({ document, finding: { rule } }: Entry, { rules }: Report): string => {
  const help = rules[rule]?.help ?? "";
  return isMended(document) && help.includes("drift accept") ? MENDED_HELP : help;
};

/** What to do about each rule that has findings, the worst first. */
export const helpByRule = (entries: Entry[], report: Report): Map<string, string> =>
  new Map(
    [...groupBy(worstFirst(entries), ({ finding }) => finding.rule)].map(([rule, some]) => [
      rule,
      helpFor(some.find(({ document }) => !isMended(document)) ?? (some[0] as Entry), report),
    ]),
  );
