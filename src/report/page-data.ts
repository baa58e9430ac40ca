import { cached, groupBy, isDefined, uniqueBy } from "../support/collections.js";
import { shortId } from "../support/words.js";
import { commandFor, helpFor } from "./advice.js";
import { type Entry, entriesOf, isMended, isMove } from "./entries.js";
import { commitAddress, HOSTED_LINKS } from "./links.js";
import { splitAtCode } from "./markup.js";
import type { Grouping } from "./outline.js";
import type { CitationReport, DocumentReport, Report, Snippet } from "./schema.js";
import { cutAtMarks, marginOf, withGaps } from "./terminal.js";

// What the page's script shows. All that needs judging is done here, so that the script only filters and draws.

/** An address to which a line number can be added. */
const withoutLine = (address: string | undefined): string | undefined => address?.replace(/\d+$/, "");

/** "there is no `Till` in Shop.java" and its like are one reason. */
const generalReason = (reason: string): string =>
  splitAtCode(reason)
    .map((part, i) => (i % 2 ? "…" : part))
    .join("")
    .replace(/\S*(?:[\d/]|\.[a-z])[^\s,]*/g, "…")
    .replace(/…(?:(?:,| and) …(?: more)?)+/g, "…");

export function pageData(report: Report, grouping: Grouping): object {
  const panels = new Panels();
  const commits = report.documents.flatMap(({ code, mendedBy, findings, citations }) =>
    [mendedBy, ...[...findings, ...citations.flatMap((one) => one.findings)].map(({ commit }) => commit)]
      .filter(isDefined)
      .map((id) => [id, { ...report.commits[id], short: shortId(id), href: commitAddress(code?.web, id) }]),
  );
  const documents = report.documents.map((document) => {
    const entries = entriesOf(document).filter(
      ({ finding }) => !(finding.preexisting && finding.severity === "notice"),
    );
    const byKind = groupBy(document.citations, ({ status }) =>
      status === "fresh" || status === "moved" ? "holding" : status,
    );
    const isQuiet = ({ findings }: CitationReport): boolean =>
      findings.every(({ severity }) => severity === "notice");
    return {
      ...documentFacts(document, entries),
      findings: entries.map((entry) => findingFacts(entry, report, panels)),
      holding: (byKind.get("holding") ?? []).filter(isQuiet).map((citation) => ({
        line: citation.line,
        text: citation.text,
        panels: panels.of(document, citation),
      })),
      unresolved: (byKind.get("unresolved") ?? []).map(
        ({ line, text, reason = "the reason is not in the report" }) => {
          const general = generalReason(reason);
          return {
            line,
            text,
            reason: general,
            message: general === reason ? undefined : splitAtCode(reason),
          };
        },
      ),
    };
  });
  return { view: `${grouping}s`, documents, commits: Object.fromEntries(commits), files: panels.files };
}

function documentFacts(document: DocumentReport, entries: Entry[]): object {
  const { path, title, topic, status, pinned, record, resolvedIn, mendedBy } = document;
  const loud = entries.filter(({ finding }) => finding.severity !== "notice");
  const pastState = resolvedIn ? "resolved" : record && "record";
  const mayAccept = status === "drifted" || status === "suspect";
  return {
    path,
    title,
    topic,
    pinned,
    states: [
      // Green means "still true", which nobody has asked of a text about the past.
      !(pastState && status === "fresh") && status,
      isMended(document) && "mended",
      pastState,
    ].filter(Boolean),
    record: record && !resolvedIn ? splitAtCode(record) : undefined,
    resolvedIn: resolvedIn && shortId(resolvedIn),
    mendedBy: isMended(document) ? mendedBy : undefined,
    href: withoutLine(HOSTED_LINKS.document(document, 1)),
    commands: [
      isMended(document) && "accept --resolved",
      mayAccept && "accept",
      status === "moved" && loud.some(isMove) && "fix",
      "explain",
    ].flatMap((name) => (name ? { label: `drift ${name}`, command: commandFor(name, document) } : [])),
  };
}

function findingFacts(entry: Entry, report: Report, panels: Panels): object {
  const { document, finding, citations, sentences, line } = entry;
  const { severity, preexisting, rule, message, commit, before, after } = finding;
  return {
    level: preexisting ? "older" : severity,
    rule,
    isMove: isMove(entry) || undefined,
    message: splitAtCode(message),
    line,
    sentences: sentences.map(({ line, text }) => ({ line, parts: splitAtCode(text) })),
    cited: uniqueBy(citations, ({ line }) => line).map(({ line, text }) => ({ line, text })),
    commit,
    help: severity === "notice" ? undefined : splitAtCode(helpFor(entry, report)),
    panels: panels.of(document, citations[0], before, after),
  };
}

/** The first lines of some cited code. */
const openingOf = (place: { path: string; line: number; endLine: number }, code: string): Snippet => ({
  ...place,
  column: 1,
  lines: code.split("\n").map((text, i) => ({ number: place.line + i, text, marks: [] })),
});

/** Makes the panels of code. Thousands of them show a few hundred files, so each file and its address is kept once. */
class Panels {
  readonly files: { path: string; href: string | undefined }[] = [];
  readonly #indexes = new Map<string, number>();

  /** A finding's own snippets, or else the code of its citation. "Now" is only ever what was read from the head. */
  of(
    document: DocumentReport,
    citation: CitationReport | undefined,
    before?: Snippet,
    after?: Snippet,
  ): object[] {
    const { base, head, status } = citation ?? {};
    const headCode = head?.sameCode ? base?.code : head?.code;
    const [then, now] =
      before || after
        ? [before, after]
        : [
            base?.code && !head?.sameCode ? openingOf(base, base.code) : undefined,
            head && headCode ? openingOf(head, headCode) : undefined,
          ];
    const panel = (side: string, snippet: Snippet, revision: string | undefined): object => ({
      side,
      revision: revision && shortId(revision),
      file: this.#indexOf(document, revision, snippet.path),
      rows: withGaps(snippet).map((line) =>
        line ? [line.number, ...cutAtMarks(line, marginOf([snippet]))] : null,
      ),
    });
    return [
      then && panel("before", then, base?.revision),
      now && panel("after", now, head?.uncommitted ? undefined : document.code?.revision),
      then && !now && status === "removed" ? { side: "gone" } : undefined,
    ].filter(isDefined);
  }

  #indexOf(document: DocumentReport, revision: string | undefined, path: string): number {
    return cached(this.#indexes, `${document.code?.web} ${revision} ${path}`, () => {
      const href = revision && withoutLine(HOSTED_LINKS.code(document, revision, path, 1));
      return this.files.push({ path, href }) - 1;
    });
  }
}
