import { groupBy } from "../support/collections.js";
import { describeCommit, plural, shortId } from "../support/words.js";
import { helpByRule, resolveCommand } from "./advice.js";
import { allEntries, type Entry, isMended, isMove } from "./entries.js";
import { countsOf, type Group, type Grouping, type Item, outline } from "./outline.js";
import type { Report } from "./schema.js";
import { inert, type Paint, painter } from "./terminal.js";
import { briefItem, detailedItem, heading } from "./text-items.js";
import { coverage, headline, type Totals, totalsOf } from "./totals.js";

export interface TextOptions {
  color?: boolean;
  /** Shows notices, and every finding of a long report in full. */
  verbose?: boolean;
  groupBy?: Grouping;
}

/** With more findings than this, a report is brief: it gives each one's message and sentence, and no code. */
const MOST_IN_FULL = 25;
/** After this many lines, the remaining groups get one line each. */
const MOST_LINES = 130;
const ALL = Number.POSITIVE_INFINITY;

/** How much is listed: findings in a group, findings said once, their documents, moved lines, and rows of a list. */
const LIMITS = {
  brief: { items: 5, repeated: 5, places: 4, moves: 0, rows: 20 },
  full: { items: ALL, repeated: ALL, places: 20, moves: 4, rows: 20 },
  verbose: { items: ALL, repeated: ALL, places: ALL, moves: ALL, rows: ALL },
};

interface Page {
  report: Report;
  paint: Paint;
  isBrief: boolean;
  most: (typeof LIMITS)["brief"];
}

export function renderText(report: Report, options: TextOptions = {}): string {
  const { color = false, verbose = false, groupBy: grouping = "document" } = options;
  const entries = allEntries(report);
  const visible = entries.filter(({ finding }) => verbose || finding.severity !== "notice");
  const current = visible.filter(({ finding }) => !finding.preexisting);
  const older = visible.filter(({ finding }) => finding.preexisting);
  const isBrief = !verbose && current.filter((entry) => !isMove(entry)).length > MOST_IN_FULL;
  const most = LIMITS[verbose ? "verbose" : isBrief ? "brief" : "full"];
  const page: Page = { report, paint: painter(color), isBrief, most };

  const blocks: string[][] = [];
  const left: string[] = [];
  let room = verbose ? ALL : MOST_LINES;
  for (const group of outline(current, grouping, most.repeated)) {
    const isOnlyMoves = group.items.flat().every(isMove);
    if (room > 0 || group.by === "repeated") blocks.push(groupBlock(group, page));
    else left.push(tally(titleOf(group, report), group.items.flat(), page));
    if (isBrief || isOnlyMoves) room -= (blocks.at(-1)?.length ?? 0) + 1;
  }
  const olderRows = [...groupBy(older, ({ document }) => document.path)].map(([path, some]) =>
    tally(path, some, page),
  );
  blocks.push(
    list(`${plural(left.length, grouping)} more`, left, page),
    list("Already there before this change", olderRows, page),
    ...documentLists(page, verbose || visible.length > 0),
    current.length ? nextSteps(current, page) : [],
    [summary(totalsOf(report, entries), page)],
  );
  return `${blocks.flatMap((block) => block.join("\n").trimEnd() || []).join("\n\n")}\n`;
}

function titleOf({ by, items }: Group, { commits }: Report): string {
  const [{ document, finding }] = items[0] as Item;
  if (by === "repeated") return "In several documents";
  if (by === "document") return document.record ? `${document.path}  (a record)` : document.path;
  return finding.commit ? describeCommit(finding.commit, commits[finding.commit]) : "No commit named";
}

function groupBlock(group: Group, { report, paint, isBrief, most }: Page): string[] {
  const findings = group.items.filter(([entry]) => !isMove(entry));
  const moves = group.items.filter(([entry]) => isMove(entry));
  const [rest, restOfMoves] = [findings.slice(most.items).flat(), moves.slice(most.moves)];
  const rows = [
    ...findings
      .slice(0, most.items)
      .flatMap((item) =>
        isBrief ? briefItem(item, most.places, paint) : detailedItem(item, most.places, report, paint),
      ),
    ...moves.slice(0, most.moves).flatMap((item) => heading(item, paint)),
  ];
  const unlisted = [
    rest.length && countsOf(rest).replace(/\d+/g, "$& more"),
    restOfMoves.length && `${plural(restOfMoves.length, "citation")} that only moved`,
  ].filter(Boolean);
  if (unlisted.length) rows.push(paint.dim(`${rows.length ? "and " : ""}${unlisted.join(", and ")}`));
  return [paint.bold(inert(titleOf(group, report))), ...rows.map((row) => row && `  ${row}`)];
}

const tally = (name: string, entries: Entry[], { paint }: Page): string =>
  `${inert(name)}  ${paint.dim(countsOf(entries))}`;

function list(title: string, rows: string[], { paint, most }: Page): string[] {
  const shown =
    rows.length > most.rows ? [...rows.slice(0, most.rows), `and ${rows.length - most.rows} more`] : rows;
  return rows.length ? [paint.bold(title), ...shown.map((row) => `  ${row}`)] : [];
}

/** The documents whose state asks for more than their findings do. */
function documentLists(page: Page, withResolved: boolean): string[][] {
  const { documents, commits } = page.report;
  const suspect = documents.filter(({ status }) => status === "suspect").map(({ path }) => inert(path));
  const mended = documents.filter(isMended).map((document) => {
    const { path, mendedBy = "" } = document;
    const news = `${path} may have been mended by ${describeCommit(mendedBy, commits[mendedBy])}`;
    return `${inert(news)}\n    If so, keep its text and quotes, and run: ${inert(resolveCommand(document))}`;
  });
  const resolved = documents.flatMap(({ path, resolvedIn }) =>
    resolvedIn && withResolved ? inert(`${path}  in ${shortId(resolvedIn)}`) : [],
  );
  return [
    list("Suspect: no error, but what the text reasons from has changed", suspect, page),
    list("May have been mended", mended, page),
    list("Resolved", resolved, page),
  ];
}

function nextSteps(entries: Entry[], { report, paint, isBrief }: Page): string[] {
  const isDrift = ({ document }: Entry): boolean => document.status !== "unverified";
  if (!isBrief || !entries.some(isDrift)) {
    const help = [...helpByRule(entries, report)];
    const width = Math.max(...help.map(([rule]) => rule.length));
    return [
      paint.bold("What to do"),
      ...help.map(
        ([rule, text], i) =>
          `  ${paint.dim(inert(rule).padEnd(width))}  ${text === help[i - 1]?.[1] ? "The same." : inert(text)}`,
      ),
    ];
  }
  // No folder is named: what looks like a record has been taken for one already, so any other may be a living guide.
  const mayHaveRecords = entries.some(({ document }) => document.status === "drifted" && !document.pinned);
  const steps = [
    "Fail only on new drift: `drift check --since origin/main`. `drift init` sets that up for pull requests.",
    mayHaveRecords &&
      "If a finished plan or report is among these, give it `drift: record`, or list it under `records:` in drift.config.yml.",
    "`drift fix` mends numbers and paths; `drift accept DOC` records that you have read the rest.",
  ].filter(Boolean);
  return [
    paint.bold("The way to a green build"),
    ...steps.map((step, i) => `  ${i + 1}. ${step}`),
    "  For the code then and now: `drift check DOC`, `--verbose`, or `--format html --output drift.html`.",
  ];
}

function summary(totals: Totals, { paint }: Page): string {
  const isUnsettled = totals.warning || !(totals.checked || totals.unaffected);
  const sign = totals.error ? paint.red("✖") : isUnsettled ? paint.yellow("!") : paint.green("✔");
  return `${sign} ${paint.bold(headline(totals))}: ${coverage(totals)}`;
}
