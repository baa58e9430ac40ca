import type { CitationReport, DocumentReport, FindingReport, Report } from "../report/schema.js";
import type { Checkout, Checkouts } from "./checkouts.js";
import type { Client } from "./client.js";
import type { Environment } from "./environment.js";

const WITHHELD = "(private)";

/** These messages repeat what the document says. */
const QUOTING_THE_DOCUMENT = new Set(["missing-evidence", "unreadable-document", "unknown-revision"]);

/** The report without text from a private repository, if this one is public. What is not known to be public counts as private. */
export async function withoutPrivateText(
  report: Report,
  checkouts: Checkouts,
  client: Client,
  { event }: Environment,
): Promise<Report> {
  if (event.repository?.private) return report;
  const open = new Set<Checkout | undefined>([checkouts.own]);
  for (const checkout of checkouts.all) {
    const [owner, repo] = checkout === checkouts.own ? [] : (checkout.slug?.split("/") ?? []);
    const answer =
      owner && repo ? await client.rest.repos.get({ owner, repo }).catch(() => undefined) : undefined;
    if (answer?.data.private === false) open.add(checkout);
  }
  const documents = report.documents.map((document) => {
    const withText = open.has(checkouts.ofDocument(document).checkout)
      ? document
      : withoutDocumentText(document, report);
    return !document.code || open.has(checkouts.ofCode(document)) ? withText : withoutCode(withText, report);
  });
  const named = new Set(
    documents.flatMap(({ citations }) =>
      citations.flatMap(({ findings }) => findings.map(({ commit }) => commit)),
    ),
  );
  return {
    ...report,
    documents,
    commits: Object.fromEntries(Object.entries(report.commits).filter(([id]) => named.has(id))),
  };
}

const generally = (finding: FindingReport, { rules }: Report): FindingReport => ({
  ...finding,
  message: rules[finding.rule]?.message ?? finding.rule,
});

/** Its path and line numbers stay, so that those who may read it can find the place. */
function withoutDocumentText(document: DocumentReport, report: Report): DocumentReport {
  const cleaned = (findings: FindingReport[]): FindingReport[] =>
    findings.map((finding) =>
      QUOTING_THE_DOCUMENT.has(finding.rule) ? generally(finding, report) : finding,
    );
  const citations = document.citations.map(
    (citation): CitationReport => ({
      ...citation,
      text: WITHHELD,
      reason: undefined,
      findings: cleaned(citation.findings),
    }),
  );
  return { ...document, title: undefined, topic: undefined, findings: cleaned(document.findings), citations };
}

function withoutCode(document: DocumentReport, report: Report): DocumentReport {
  const cleaned = (findings: FindingReport[]): FindingReport[] =>
    findings.map((finding) => ({
      ...generally(finding, report),
      commit: undefined,
      before: undefined,
      after: undefined,
    }));
  const citations = document.citations.map(
    (citation): CitationReport => ({
      ...citation,
      reason: undefined,
      base: null,
      head: null,
      findings: cleaned(citation.findings),
    }),
  );
  return {
    ...document,
    citations,
    findings: document.findings.map((finding) =>
      finding.rule === "unreadable-code" ? generally(finding, report) : finding,
    ),
  };
}
