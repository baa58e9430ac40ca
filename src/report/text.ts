import { posix } from "node:path";
import { best, groupBy, unique } from "../support/collections.js";
import { describeCommit, listed, plural, shortId } from "../support/words.js";
import {
  allEntries,
  codePath,
  coverage,
  type Entry,
  headline,
  headPlace,
  isMove,
  totalsOf,
  worstFirst,
} from "./entries.js";
import type { Report } from "./schema.js";
import { inert, type Paint, painter, renderSnippets } from "./terminal.js";

export interface TextOptions {
  color?: boolean;
  /** Shows notices, and every finding of a long report in full. */
  verbose?: boolean;
  groupBy?: "document" | "commit";
}

/** Past these, a report gives one line for each finding, and then one for each document. */
const MOST_IN_FULL = 25;
const MOST_LINES = 150;
const MOST_DOCUMENTS = 20;
const MOST_MOVES = 4;

export function renderText(
  report: Report,
  { color = false, verbose = false, groupBy: grouping = "document" }: TextOptions = {},
): string {
  const paint = painter(color);
  const entries = allEntries(report);
  const totals = totalsOf(report, entries);
  const visible = entries.filter(({ finding }) => verbose || finding.severity !== "notice");
  const current = visible.filter(({ finding }) => !finding.preexisting);
  const older = visible.filter(({ finding }) => finding.preexisting);
  const serious = current.filter((entry) => !isMove(entry));
  const isBrief = !verbose && serious.length > MOST_IN_FULL;

  const keyOf = ({ document, finding }: Entry): string =>
    grouping === "document"
      ? document.path
      : finding.commit
        ? describeCommit(finding.commit, report.commits[finding.commit])
        : "No commit named";
  const groups = [...groupBy(current, keyOf)];
  if (isBrief || grouping === "commit") groups.sort(([, a], [, b]) => weightOf(b) - weightOf(a));
  const blocks: string[][] = [];
  let budget = verbose ? Number.POSITIVE_INFINITY : MOST_LINES;
  const left: [string, Entry[]][] = [];
  for (const [title, group] of groups) {
    if (budget <= 0 && !group.some(({ document }) => document.status === "unverified")) {
      left.push([title, group]);
      continue;
    }
    const shown = worstFirst(group.filter((entry) => !isMove(entry)));
    const most = isBrief ? MOST_DOCUMENTS / 2 : shown.length;
    const rows = shown
      .slice(0, most)
      .flatMap((entry) => (isBrief ? [heading(entry, paint)] : detailed(entry, report, paint)));
    if (shown.length > most) rows.push(paint.dim(`and ${shown.length - most} more`));
    const block = [
      paint.bold(inert(title)),
      ...[...rows, ...moves(group.filter(isMove), verbose, paint)].map((row) => row && `  ${row}`),
    ];
    blocks.push(block);
    budget -= isBrief || !shown.length ? block.length + 1 : 0;
  }
  if (left.length) blocks.push(tally(`${plural(left.length, grouping)} more`, left, paint));
  if (older.length)
    blocks.push(
      tally("Already there before this change", [...groupBy(older, ({ document }) => document.path)], paint),
    );
  const resolved = report.documents.filter(({ resolvedIn }) => resolvedIn);
  if (resolved.length && (blocks.length || verbose)) {
    blocks.push([
      paint.bold("Resolved"),
      ...capped(resolved.map(({ path, resolvedIn }) => inert(`  ${path}  in ${shortId(resolvedIn ?? "")}`))),
    ]);
  }
  if (current.length) blocks.push(nextSteps(report, current, isBrief, paint));

  const sign = totals.error
    ? paint.red("✖")
    : totals.warning || !(totals.checked || totals.unaffected)
      ? paint.yellow("!")
      : paint.green("✔");
  const summary = `${sign} ${paint.bold(headline(totals))}: ${coverage(totals)}${resolved.length ? `, ${plural(resolved.length, "resolved document")}` : ""}`;
  return `${[...blocks.map((block) => block.join("\n").trimEnd()), summary].join("\n\n")}\n`;
}

const errorsIn = (entries: Entry[]): number =>
  entries.filter(({ finding }) => finding.severity === "error").length;

const weightOf = (entries: Entry[]): number => errorsIn(entries) * 1000 + entries.length;

const capped = (rows: string[]): string[] =>
  rows.length > MOST_DOCUMENTS
    ? [...rows.slice(0, MOST_DOCUMENTS), `  and ${rows.length - MOST_DOCUMENTS} more`]
    : rows;

function heading(
  { document, finding: { severity, rule, message }, line, column }: Entry,
  paint: Paint,
): string {
  const color = { error: paint.red, warning: paint.yellow, notice: paint.cyan }[severity];
  return `${inert(document.path)}:${line}:${column}  ${color(severity)}  ${inert(message)}  ${paint.dim(inert(rule))}`;
}

function detailed(entry: Entry, report: Report, paint: Paint): string[] {
  const { document, finding, citations } = entry;
  const [first] = citations;
  const note = (label: string, text: string): string => `${paint.dim(label.padEnd(6))}${inert(text)}`;
  const head = headPlace(entry);
  const base = first?.base;
  const others = unique(citations.map(({ line }) => line)).slice(1);
  const isCutOff =
    finding.severity === "error" && document.code?.shallow && finding.rule !== "wrong-at-baseline" && first;
  const rows = [
    first &&
      note(
        "cited",
        `${first.text}${others.length ? `  (also on ${others.length > 1 ? "lines" : "line"} ${listed(others.map(String), 8)})` : ""}`,
      ),
    head
      ? note("code", `${codePath(document, head.path)}:${head.line}:${head.column}`)
      : base && note("was", `${codePath(document, base.path)}:${base.line} at ${shortId(base.revision)}`),
    ...renderSnippets(finding.before, finding.after, paint),
    finding.commit
      ? note("cause", describeCommit(finding.commit, report.commits[finding.commit]))
      : isCutOff && note("cause", "unknown: the history is shallow, so only its two ends were compared"),
  ];
  return [heading(entry, paint), ...rows.flatMap((row) => (row ? `  ${row}` : [])), ...(first ? [""] : [])];
}

function moves(entries: Entry[], verbose: boolean, paint: Paint): string[] {
  const shown = verbose || entries.length <= MOST_MOVES ? entries : entries.slice(0, MOST_MOVES - 1);
  const rest = entries.length - shown.length;
  return [
    ...shown.map((entry) => heading(entry, paint)),
    ...(rest ? [paint.dim(`and ${rest} more that only moved`)] : []),
  ];
}

function tally(title: string, groups: [string, Entry[]][], paint: Paint): string[] {
  const rows = groups.map(([name, entries]) => {
    const counts = [...groupBy(worstFirst(entries), ({ finding }) => finding.severity)].map(
      ([severity, { length }]) => plural(length, severity),
    );
    return `  ${inert(name)}  ${paint.dim(counts.join(", "))}`;
  });
  return [paint.bold(title), ...capped(rows)];
}

function nextSteps(report: Report, entries: Entry[], isBrief: boolean, paint: Paint): string[] {
  const byRule = [...groupBy(worstFirst(entries), ({ finding }) => finding.rule)];
  const width = Math.max(...byRule.map(([rule]) => rule.length));
  const rows = byRule.map(
    ([rule]) => `  ${paint.dim(inert(rule).padEnd(width))}  ${inert(report.rules[rule]?.help ?? "")}`,
  );
  if (!isBrief) return [paint.bold("What to do"), ...rows];
  const errors = entries.filter(({ finding }) => finding.severity === "error");
  const [[folder, inFolder] = []] = best(
    [...groupBy(errors, ({ document }) => posix.dirname(document.path))],
    ([, { length }]) => length,
  );
  const example =
    folder && folder !== "." ? ` ${inert(folder)} alone has ${plural(inFolder?.length ?? 0, "error")}.` : "";
  return [
    paint.bold("The way to a green build"),
    "  1. Fail only on new drift: `drift check --since origin/main`. `drift init` sets that up for pull requests.",
    `  2. List folders of finished plans and reports under \`records:\` in drift.config.yml.${example}`,
    "  3. `drift fix` mends numbers and paths; `drift accept DOC` records that you have read the rest.",
    "  For the code then and now: `drift check DOC`, `--verbose`, or `--format html --output drift.html`.",
  ];
}
