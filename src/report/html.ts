import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { PACKAGE_ROOT } from "../package-root.js";
import { groupBy, unique } from "../support/collections.js";
import { fileName } from "../support/paths.js";
import { describeCommit, plural, shortId } from "../support/words.js";
import { coverage, headline, totalsOf } from "./entries.js";
import { escaped } from "./markup.js";
import type { CitationReport, DocumentReport, FindingReport, Report, Snippet } from "./schema.js";
import { marginOf, partsOf } from "./terminal.js";

const STATUSES = [
  "unverified",
  "drifted",
  "suspect",
  "moved",
  "fresh",
  "resolved",
  "unchecked",
  "unaffected",
] as const;
const MOST_BARS = 14;
const MOST_OPEN = 10;

const statusOf = (document: DocumentReport): (typeof STATUSES)[number] =>
  document.resolvedIn ? "resolved" : document.status;

const tag = (name: string, className: string, content: string): string =>
  `<${name} class="${className}">${content}</${name}>`;

const badge = (status: string): string => tag("span", `badge ${escaped(status)}`, escaped(status));

const prose = (message: string): string => escaped(message).replace(/`([^`]+)`/g, "<code>$1</code>");

/** One page that needs no network: its policy lets nothing load, and only its own script run. */
export function renderHtml(report: Report): string {
  const [style, script] = ["style.css", "script.js"].map((name) =>
    readFileSync(join(PACKAGE_ROOT, "page", name), "utf8"),
  ) as [string, string];
  const totals = totalsOf(report);
  const documents = report.documents.toSorted(
    (a, b) => STATUSES.indexOf(statusOf(a)) - STATUSES.indexOf(statusOf(b)),
  );
  const byStatus = groupBy(documents, statusOf);
  const tiles = STATUSES.filter((status) => byStatus.has(status)).map(
    (status) =>
      `<button type="button" class="tile ${status}" data-status="${status}" aria-pressed="false"><b>${byStatus.get(status)?.length}</b> ${status}</button>`,
  );
  const rules = Object.keys(report.rules).map((rule) => `<option>${escaped(rule)}</option>`);
  const groupOf = grouping(documents);
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${createHash("sha256").update(script).digest("base64")}'">
<title>drift: ${headline(totals)}</title>
<style>${style}</style>
<header><h1>drift: ${headline(totals)}</h1><p>${coverage(totals)}.</p></header>
<nav aria-label="Documents by status">${tiles.join("")}</nav>
${chart(documents, groupOf)}
<search><input type="search" placeholder="Search documents, code and commits" aria-label="Search"><select aria-label="Rule"><option value="">All rules</option>${rules.join("")}</select><label><input type="checkbox"> Notices, and citations that hold</label><output></output></search>
<main>${documents.map((document, i) => documentSection(document, groupOf(document), report, i < MOST_OPEN)).join("\n")}</main>
<script>${script}</script>
</html>
`;
}

/** By topic, else by folder, as deep as leaves few enough bars. */
function grouping(documents: DocumentReport[]): (document: DocumentReport) => string {
  const atDepth =
    (depth: number) =>
    (document: DocumentReport): string =>
      document.topic ?? posix.dirname(document.path).split("/").slice(0, depth).join("/");
  return (
    [4, 3, 2].map(atDepth).find((groupOf) => unique(documents.map(groupOf)).length <= 3 * MOST_BARS) ??
    atDepth(1)
  );
}

function chart(documents: DocumentReport[], groupOf: (document: DocumentReport) => string): string {
  const drifted = (group: DocumentReport[]): number =>
    group.filter(({ status }) => status === "drifted" || status === "unverified").length;
  const groups = [...groupBy(documents, groupOf)].sort(
    ([, a], [, b]) => drifted(b) - drifted(a) || b.length - a.length,
  );
  const shown = groups.slice(0, MOST_BARS);
  const widest = Math.max(...shown.map(([, { length }]) => length));
  const rows = shown.map(([name, group]) => {
    const bars = [...groupBy(group, statusOf)].map(
      ([status, { length }]) =>
        `<i class="${status}" style="width:${((100 * length) / widest).toFixed(1)}%" title="${length} ${status}"></i>`,
    );
    return `<button type="button" data-group="${escaped(name)}" aria-pressed="false"><span>${escaped(name)}</span>${tag("span", "bar", bars.join(""))}<span>${drifted(group)} of ${group.length}</span></button>`;
  });
  const rest = groups.length > shown.length ? `, the ${shown.length} worst of ${groups.length}` : "";
  return `<figure><figcaption>Drifted or unverified documents by ${documents.some(({ topic }) => topic) ? "topic" : "folder"}${rest}</figcaption>${rows.join("")}</figure>`;
}

const isLoud = ({ severity }: FindingReport): boolean => severity !== "notice";

function documentSection(document: DocumentReport, group: string, report: Report, mayOpen: boolean): string {
  const { path, title, citations } = document;
  const findings = [document, ...citations].flatMap((owner) => owner.findings);
  const checked = citations.filter(({ status }) => status !== "unresolved").length;
  const rules = unique(findings.map(({ rule }) => rule)).join(" ");
  const summary = `${badge(statusOf(document))}<b>${escaped(title ?? fileName(path))}</b><small>${escaped(path)} · ${plural(checked, "citation")} checked, ${citations.length - checked} unresolved</small>`;
  const body = [
    ...document.findings.map((finding) => tag("article", "loud", findingBlock(finding, undefined, report))),
    ...citations.map((citation) => citationBlock(citation, report)),
  ];
  // A template is not laid out until its document is opened, which keeps a long report quick.
  return `<details data-status="${statusOf(document)}" data-group="${escaped(group)}" data-rules="${escaped(rules)}"${mayOpen && findings.some(isLoud) ? " open" : ""}><summary>${summary}</summary><template>${body.join("")}</template></details>`;
}

function citationBlock(citation: CitationReport, report: Report): string {
  const { status, line, text, base, head, reason, findings } = citation;
  const title = `<h3>${badge(status)}<span>line ${line}</span><code>${escaped(text)}</code></h3>`;
  const lines = (path: string, first: number): Snippet => ({
    path,
    column: 1,
    lines: (base?.code ?? "").split("\n").map((code, i) => ({ number: first + i, text: code, marks: [] })),
  });
  const isSame =
    base?.code &&
    head &&
    (status === "fresh" || status === "moved") &&
    !findings.some(({ before }) => before);
  const rest = reason
    ? `<p>${prose(reason)}</p>`
    : isSame
      ? sides(lines(base.path, base.line), lines(head.path, head.line), base.revision)
      : "";
  return tag(
    "article",
    findings.some(isLoud) ? "loud" : "quiet",
    title +
      findings
        .toSorted((a, b) => Number(isLoud(b)) - Number(isLoud(a)))
        .map((finding) => findingBlock(finding, citation, report))
        .join("") +
      rest,
  );
}

function findingBlock(finding: FindingReport, citation: CitationReport | undefined, report: Report): string {
  const { severity, rule, message, commit, preexisting, before, after } = finding;
  const notes = [
    escaped(rule),
    preexisting && "from before this change",
    commit && `caused by ${escaped(describeCommit(commit, report.commits[commit]))}`,
  ];
  const help = isLoud(finding) ? `<br>${prose(report.rules[rule]?.help ?? "")}` : "";
  return tag(
    "section",
    isLoud(finding) ? "loud" : "quiet",
    `<p>${badge(severity)} ${prose(message)}</p>${before || after ? sides(before, after, citation?.base?.revision ?? "") : ""}<small>${notes.filter(Boolean).join(" · ")}${help}</small>`,
  );
}

function sides(before: Snippet | undefined, after: Snippet | undefined, revision: string): string {
  const margin = marginOf([before, after]);
  const side = (label: string, snippet: Snippet | undefined, mark: string): string => {
    const rows = (snippet?.lines ?? []).map((line) => {
      const parts = partsOf(line, margin).map((part, i) =>
        i % 2 ? `<${mark}>${escaped(part)}</${mark}>` : escaped(part),
      );
      return `<i>${line.number}</i><span>${parts.join("")}</span>`;
    });
    const place = snippet
      ? `<span title="${escaped(snippet.path)}">${escaped(fileName(snippet.path))}</span>`
      : "nothing";
    return `<div><h4>${label} · ${place}</h4><pre>${rows.join("")}</pre></div>`;
  };
  return tag(
    "div",
    "sides",
    side(`Then, ${escaped(shortId(revision))}`, before, "del") + side("Now", after, "ins"),
  );
}
