import type { Text } from "../documents/text.js";
import type { Repository } from "../git/repository.js";
import type { DocumentFinding, Judged } from "../judge/verdict.js";
import {
  type CitationReport,
  type DocumentReport,
  type FindingReport,
  type Report,
  WEB_ADDRESS,
} from "../report/schema.js";
import { affectedSentence } from "../report/sentence.js";
import { totalsOf } from "../report/totals.js";
import { mapInTurns } from "../support/batch.js";
import { cached, groupBy, isDefined, sortedRecord, unique } from "../support/collections.js";
import { relativePath } from "../support/paths.js";
import { type Range, rangeAt } from "../support/range.js";
import { clipped } from "../support/words.js";
import type { Assessed, AssessedFinding } from "./assess.js";
import { citedPlaces } from "./cited-places.js";
import { parseShard } from "./discover.js";
import { fingerprintOf } from "./fingerprint.js";
import { snippetsOf } from "./snippets.js";
import type { Examined, FollowedDocument } from "./stages.js";
import type { Workspace } from "./workspace.js";

const TITLE_CHARACTERS = 200;

/** Turns assessed documents into the report. */
export async function present(all: Assessed[], workspace: Workspace): Promise<Report> {
  const { cwd } = workspace;
  const commits = new Map<string, Report["commits"][string]>();
  const known = new Map<Repository, { folder: string; shallow: boolean; web: string | undefined }>();
  const factsOf = (repository: Repository) =>
    cached(known, repository, () => ({
      folder: relativePath(cwd, repository.root) || ".",
      shallow: repository.remote.isShallow,
      web: webAddressOf(repository),
    }));

  const homeOf = async ({ checkout, file, context, findings }: Examined): Promise<DocumentReport["home"]> => {
    if (!checkout || !(context || findings.length)) return undefined;
    const place = { folder: relativePath(cwd, checkout) || ".", path: relativePath(checkout, file) };
    // A document that failed early may have failed because git cannot open its repository.
    if (!context) return place;
    const repository = await workspace.repository(checkout);
    return { ...place, revision: (await repository.head()).commit, web: factsOf(repository).web };
  };

  const reportDocument = async (assessed: Assessed): Promise<DocumentReport> => {
    const { examined: item, status, recordReason, mendedBy } = assessed;
    const { document, context } = item;
    const findings = assessed.findings.map((one) => reportFinding(item, one));
    const byOwner = groupBy(findings, (_, i) => assessed.findings[i]?.owner);
    if (context) {
      for (const id of unique([mendedBy, ...findings.map(({ commit }) => commit)]).filter(isDefined)) {
        const { author, date, subject } = await context.codebase.repository.commit(id);
        commits.set(id, { author, date, subject: clipped(subject, TITLE_CHARACTERS) });
      }
    }
    return {
      path: item.path,
      status,
      title: titleOf(item),
      topic: document?.frontMatter?.topic,
      pinned: !!document?.frontMatter?.pin,
      resolvedIn: document?.frontMatter?.resolvedIn,
      record: recordReason,
      mendedBy,
      home: await homeOf(item),
      code: context && { ...factsOf(context.codebase.repository), revision: context.head.commit },
      findings: byOwner.get(undefined) ?? [],
      citations: await Promise.all(
        item.judged?.map((judged) => reportCitation(item, judged, byOwner.get(judged) ?? [])) ?? [],
      ),
    };
  };

  return assembled(await mapInTurns(all, reportDocument), commits, workspace);
}

/** The report that has these documents, and the commits that they name. */
export function assembled(
  documents: DocumentReport[],
  commits: Iterable<[string, Report["commits"][string]]>,
  { config, options }: Workspace,
): Report {
  const rules = unique(documents.flatMap(findingsIn).map(({ rule }) => rule)).map(
    (id): [string, Report["rules"][string]] => {
      const { message = "", help = "" } = config.rules.get(id) ?? {};
      return [id, { message, help }];
    },
  );
  return {
    schemaVersion: 1,
    totals: totalsOf({ documents }),
    documents,
    commits: sortedRecord(commits),
    rules: sortedRecord(rules),
    ...(options.shard && { shard: parseShard(options.shard) }),
  };
}

export const findingsIn = (document: DocumentReport): FindingReport[] =>
  [document, ...document.citations].flatMap(({ findings }) => findings);

function webAddressOf({ remote: { hosting } }: Repository): string | undefined {
  const address = hosting && `https://${hosting.host}/${hosting.slug}`;
  return address && WEB_ADDRESS.test(address) ? address : undefined;
}

function titleOf({ document }: Examined): string | undefined {
  const title = document?.frontMatter?.title ?? document?.blocks.headings[0]?.title;
  return title && clipped(title, TITLE_CHARACTERS);
}

function reportFinding(item: Examined, assessed: AssessedFinding): FindingReport {
  const { finding, severity, owner, commit, isPreexisting } = assessed;
  const { rule, message, sentenceAt } = finding;
  const { document } = item;
  const snippets = snippetsOf(finding.before, finding.after);
  // A number that only moved leaves its sentence true.
  const citation = rule === "line-moved" ? undefined : owner?.citation;
  // The change may bear on a word of another quote, which is in no sentence.
  const isElsewhere =
    sentenceAt !== undefined && !(citation && rangeAt(document?.blocks.fences ?? [], sentenceAt));
  const subject = isElsewhere ? { start: sentenceAt, end: sentenceAt } : citation;
  return {
    rule,
    severity,
    message,
    fingerprint: fingerprintOf(item, assessed),
    commit,
    preexisting: isPreexisting || undefined,
    line: owner ? undefined : (document?.text.lineAt((finding as DocumentFinding).at) ?? 1),
    sentence: document && subject && affectedSentence(document, subject, snippets.before),
    ...snippets,
  };
}

async function reportCitation(
  item: FollowedDocument,
  judged: Judged,
  findings: FindingReport[],
): Promise<CitationReport> {
  const { citation, verdict } = judged;
  const { text } = item.document;
  const [start, end] = [text.positionOf(citation.start), text.positionOf(citation.end)];
  return {
    kind: citation.kind,
    status: verdict.status,
    line: start.line,
    column: start.column,
    endLine: end.line,
    endColumn: end.column,
    text: writtenAs(citation, text),
    reason: reasonOf(judged),
    ...(await citedPlaces(item, judged)),
    findings,
  };
}

/** The first line of a citation; of a link, its text. */
export function writtenAs({ start, end }: Range, text: Text): string {
  const written = text.slice({ start, end: Math.min(end, start + 400) });
  return clipped(
    written
      .trim()
      .replace(/\n[\s\S]*/, " …")
      .replace(/^\[(.+)\]\(.*/, "$1"),
    120,
  );
}

function reasonOf({ resolution, verdict }: Judged): string | undefined {
  if (resolution.kind === "unresolved") return resolution.why;
  return verdict.status === "unresolved" ? "the code that it cites cannot be read at the head" : undefined;
}
