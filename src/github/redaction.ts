import type { CitationReport, DocumentReport, FindingReport, Report } from "../report/schema.js";
import { totalsOf } from "../report/totals.js";
import { builtInRules } from "../rules/catalog.js";

/** Which sides of a finding may be quoted. */
interface Access {
  document: boolean;
  code: boolean;
}

interface Publicity {
  accessTo(document: DocumentReport): Access;
  isConfigPublic: boolean;
}

/** The fields that may be shown. Any other, such as one that is added later, is shown only where both sides are public. */
type AllowList<T> = Partial<Record<"always" | keyof Access, (keyof T)[]>>;

const WITHHELD = "(private)";

// Paths and positions in a private document stay, so that those who may read it can find the place.
const DOCUMENT: AllowList<DocumentReport> = {
  always: ["path", "status", "pinned"],
  document: ["title", "topic", "record", "resolvedIn"],
  code: ["mendedBy"],
};
const HOME: AllowList<NonNullable<DocumentReport["home"]>> = {
  always: ["folder", "path", "revision"],
  document: ["web"],
};
const CODE: AllowList<NonNullable<DocumentReport["code"]>> = {
  always: ["folder", "revision", "shallow"],
  code: ["web"],
};
const CITATION: AllowList<CitationReport> = {
  always: ["kind", "status", "line", "column", "endLine", "endColumn"],
  document: ["text"],
  code: ["base", "head"],
};
const FINDING: AllowList<FindingReport> = {
  always: ["rule", "severity", "fingerprint", "preexisting", "line"],
  document: ["sentence"],
  code: ["commit", "before", "after"],
};

/** These come about before any code is read, so their messages can quote the document alone. */
const ABOUT_THE_DOCUMENT = new Set(["missing-evidence", "unreadable-document", "unclosed-fence"]);

export function redacted(report: Report, { accessTo, isConfigPublic }: Publicity): Report {
  const rules = Object.fromEntries(
    Object.entries(report.rules).map(([id, rule]) => [
      id,
      isConfigPublic || builtInRules().has(id) ? rule : { message: WITHHELD, help: WITHHELD },
    ]),
  );
  const documents = report.documents.map((document) => redactedDocument(document, accessTo(document), rules));
  const named = new Set(documents.flatMap(commitsOf));
  const commits = Object.fromEntries(Object.entries(report.commits).filter(([id]) => named.has(id)));
  const { schemaVersion, shard } = report;
  return { schemaVersion, totals: totalsOf({ documents }), documents, commits, rules, shard };
}

function redactedDocument(document: DocumentReport, access: Access, rules: Report["rules"]): DocumentReport {
  if (access.document && access.code) return document;

  const allowed = <T extends object>(item: T, list: AllowList<T>): T => {
    const fields = [list.always, access.document && list.document, access.code && list.code].flat();
    return Object.fromEntries(
      Object.entries(item).filter(([field]) => fields.includes(field as keyof T)),
    ) as T;
  };
  // A message may quote both sides, so its rule's general one stands in.
  const redactedFinding = (finding: FindingReport): FindingReport => ({
    ...allowed(finding, FINDING),
    message:
      access.document && ABOUT_THE_DOCUMENT.has(finding.rule)
        ? finding.message
        : (rules[finding.rule]?.message ?? finding.rule),
  });
  const redactedCitation = (citation: CitationReport): CitationReport => {
    const { text = WITHHELD, base = null, head = null, ...rest } = allowed(citation, CITATION);
    return { ...rest, text, base, head, findings: citation.findings.map(redactedFinding) };
  };
  const { record, home, code, findings, citations } = document;
  return {
    record: record && WITHHELD,
    ...allowed(document, DOCUMENT),
    home: home && allowed(home, HOME),
    code: code && allowed(code, CODE),
    findings: findings.map(redactedFinding),
    citations: citations.map(redactedCitation),
  };
}

const commitsOf = (document: DocumentReport): (string | undefined)[] => [
  document.mendedBy,
  ...[document, ...document.citations].flatMap(({ findings }) => findings.map(({ commit }) => commit)),
];
