import { allEntries, type Entry, isMove } from "../report/entries.js";
import { type FailLevel, fails } from "../report/exit-code.js";
import type { Links } from "../report/links.js";
import { renderMarkdown } from "../report/markdown.js";
import { span } from "../report/markup.js";
import type { Report } from "../report/schema.js";
import { headline, totalsOf } from "../report/totals.js";
import { unique } from "../support/collections.js";
import { listed, shortId } from "../support/words.js";
import { type Client, MAX_BODY_BYTES, ONCE, upsert } from "./client.js";
import { type Environment, pointerToRun } from "./environment.js";

// The issue remembers its findings in a hidden comment, so that the next run can tell which are new.
const PRINT_LENGTH = 8;
const MOST_PRINTS = 2500;
const REMEMBERED = /<!-- drift-seen: ([0-9a-f]*) -->\s*$/;

const printOf = ({ finding }: Entry): string => finding.fingerprint.slice(0, PRINT_LENGTH);

function newSince(body: string | null | undefined): ((entry: Entry) => boolean) | undefined {
  const remembered = body?.match(REMEMBERED)?.[1];
  if (remembered === undefined) return undefined;
  const prints = remembered.match(new RegExp(`.{${PRINT_LENGTH}}`, "g")) ?? [];
  const seen = new Set(prints);
  // The prints are sorted, so if some did not fit, it is known which cannot be told.
  const lastKnown = prints.length < MOST_PRINTS ? "g" : (prints.at(-1) as string);
  return (entry) => !seen.has(printOf(entry)) && printOf(entry) < lastKnown;
}

/** Keeps one issue: open while there is drift, closed while there is none. */
export async function updateIssue(
  report: Report,
  client: Client,
  environment: Environment,
  links: Links,
  level: FailLevel,
): Promise<void> {
  const { rest, repo } = client;
  const marker = `<!-- drift-issue: ${environment.DRIFT_KEY} -->\n`;
  const drift = allEntries(report).filter((entry) =>
    isMove(entry) ? fails(entry.finding, level) : entry.finding.severity !== "notice",
  );
  const memory = `\n<!-- drift-seen: ${unique(drift.map(printOf)).sort().slice(0, MOST_PRINTS).join("")} -->`;
  const checked = unique(report.documents.flatMap(({ code }) => (code ? span(shortId(code.revision)) : [])));
  const footer = `Checked at ${listed(checked) || "the default branch"}. ${pointerToRun(environment)}`;
  const contentAfter = (previous?: string | null): { title: string; body: string } => {
    const maxBytes = MAX_BODY_BYTES - marker.length - memory.length;
    const markdown = renderMarkdown(report, {
      links,
      footer,
      maxBytes,
      groupBy: "commit",
      isNew: newSince(previous),
    });
    return {
      title: `Documents against the code: ${headline(totalsOf(report))}`,
      body: marker + markdown + memory,
    };
  };

  await upsert(
    async () => {
      const issues = await client.paginate(rest.issues.listForRepo, {
        ...repo,
        state: "all",
        creator: await client.login(),
        per_page: 100,
      });
      const openFirst = issues
        .filter((issue) => !issue.pull_request)
        .sort((a, b) => Number(b.state === "open") - Number(a.state === "open"));
      return client.ownAmong(openFirst, marker.trim());
    },
    async (issue) => {
      const [content, state] = [
        contentAfter(issue.body),
        drift.length ? ("open" as const) : ("closed" as const),
      ];
      const isCurrent = issue.state === state && (state === "closed" || issue.body === content.body);
      return isCurrent || rest.issues.update({ ...repo, issue_number: issue.number, ...content, state });
    },
    drift.length ? () => rest.issues.create({ ...repo, ...contentAfter(), ...ONCE }) : undefined,
  );
}
