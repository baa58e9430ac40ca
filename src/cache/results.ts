import type { DocumentFile } from "../check/discover.js";
import { findingsIn } from "../check/present.js";
import { canBeSpared } from "../check/since.js";
import type { BoundDocument, Examined, FollowedDocument } from "../check/stages.js";
import { documentLinksOf } from "../documents/document-links.js";
import { formatOf } from "../documents/format.js";
import { dependenciesOf, guessesOf } from "../judge/dependencies.js";
import { UNVERIFYING } from "../judge/rules/index.js";
import type { DocumentReport, Report } from "../report/schema.js";
import { isAnchor, pathOf } from "../resolve/anchor.js";
import { groupBy, isDefined } from "../support/collections.js";
import { fileName } from "../support/paths.js";
import type { Cache, Current } from "./cache.js";
import { changeSince, touchedBy } from "./changes.js";
import { type Comparison, recalledUnder } from "./comparison.js";
import type { Repositories } from "./place.js";
import { type Remainder, remainderOf } from "./remainder.js";
import type { StoredGroup, StoredResult } from "./schema.js";

// A document's part of the report, which is used again for as long as no change touches what it depends on.

type Basis = NonNullable<StoredResult["basis"]>;

/** What this run would report of a document, if that is known without checking it. If a part is, the cache is left to know so. */
export async function knownResult(
  item: DocumentFile,
  cache: Cache,
  comparison: Comparison | undefined,
): Promise<StoredResult | undefined> {
  const current = await cache.currentOf(item);
  if (!current?.entry.result) return undefined;
  const { entry, where } = current;
  const result = atPresentCommits(current.entry.result, current);
  const stale = await staleGroups(current.entry.result.basis, where);
  if (!stale) return undefined;
  if (!stale.size && result !== entry.result) current.entry = { ...entry, result };
  const recalled = comparison
    ? await recalledUnder(comparison, result, stale, item, where)
    : recalledPlainly(result, stale);
  if (!recalled || "report" in recalled) return recalled;
  // In a pinned document, what one citation comes to depends on the others.
  if (entry.bindings && !result.report.pinned) current.remainder = recalled;
  return undefined;
}

function recalledPlainly(
  result: StoredResult,
  stale: Set<StoredGroup>,
): StoredResult | Remainder | undefined {
  const { report, commits, basis } = result;
  if (report.status === "unaffected") return undefined;
  return basis && stale.size ? remainderOf(report.citations, commits, basis.groups, stale) : result;
}

function atPresentCommits(result: StoredResult, { entry: { place }, where }: Current): StoredResult {
  const { report, basis } = result;
  if (!basis || !where) return result;
  const { commit } = where.head;
  if (basis.commit === commit && report.home?.revision === place?.tip) return result;
  return {
    ...result,
    report: {
      ...report,
      home: report.home && { ...report.home, revision: place?.tip },
      code: report.code && { ...report.code, revision: commit },
    },
    basis: { ...basis, commit, linksAt: basis.linksAt && place?.tip },
  };
}

/** The groups that a change has touched since. Nothing if no part of the result can be trusted. */
export async function staleGroups(
  basis: Basis | undefined,
  where: Repositories | undefined,
): Promise<Set<StoredGroup> | undefined> {
  if (!basis || !where) return new Set();
  const { codebase, head, home } = where;
  if (basis.isOfOneCommit && basis.commit !== head.commit) return undefined;
  if (basis.linksAt && home) {
    const edits = await changeSince(basis.linksAt, await home.repository.workingTree(), home);
    if (!edits || edits.differences.some(({ path }) => formatOf(path))) return undefined;
  }
  const change = await changeSince(basis.commit, head, codebase);
  return change && new Set(await touchedBy(change, basis.groups, "dependencies"));
}

/** Keeps what was reported of a document, if that is true of its commits whatever the options and the uncommitted changes. */
export async function keepResult(
  item: Examined,
  report: DocumentReport,
  commits: Report["commits"],
  cache: Cache,
): Promise<void> {
  // In a record, what could not be checked is only a notice, so the status does not tell.
  if (findingsIn(report).some(({ rule, preexisting }) => preexisting || UNVERIFYING.has(rule))) return;
  if (!item.context) await cache.noteUnplaced(item);
  const current = await cache.currentOf(item);
  if (!current || !item.context !== !current.where) return;
  const { entry, where, remainder } = current;
  if (!item.context) current.entry = { ...entry, result: { report, commits } };
  if (!item.bindings || !item.context.head.commit || (remainder && !item.judged)) return;
  const { context, document } = item;
  const basis: Basis = {
    commit: context.head.commit,
    // Whether a defect has returned depends on whether the mend is among the head's ancestors.
    isOfOneCommit: !!document.frontMatter?.resolvedIn,
    linksAt: documentLinksOf(document).length ? context.home?.history.tip : undefined,
    canBeSpared: canBeSpared(item) || (!!remainder?.groups.length && !item.findings.length),
    groups: [...(remainder?.groups ?? []), ...(await groupsOf(item, remainder?.open))],
  };
  if ((await staleGroups(basis, where))?.size === 0)
    current.entry = { ...entry, result: { report, commits, basis } };
}

/** Without a pin, rules compare only the citations of one file. `indexes` are theirs in the report, if they are not all. */
async function groupsOf(item: BoundDocument | FollowedDocument, indexes?: number[]): Promise<StoredGroup[]> {
  const { context, document } = item;
  const anchored = (item.judged ?? item.bindings).flatMap((cited, i) =>
    isAnchor(cited.resolution) ? { cited, index: indexes?.[i] ?? i, path: pathOf(cited.resolution) } : [],
  );
  const groups: StoredGroup[] = [];
  for (const group of groupBy(
    anchored,
    ({ path }) => !document.frontMatter?.pin && fileName(path),
  ).values()) {
    const citations = group.map(({ cited }) => cited);
    groups.push({
      citations: group.map(({ index }) => index),
      dependencies: await dependenciesOf(citations, context),
      guesses: await guessesOf(citations, context),
    });
  }
  // A word that is cut from a file would keep all of that file in memory. Its copy does not.
  return JSON.parse(JSON.stringify(groups));
}

/** Those of some commits that a document's report names. */
export function commitsNamedIn(report: DocumentReport, ...tables: Report["commits"][]): Report["commits"] {
  const ids = findingsIn(report)
    .map(({ commit }) => commit)
    .filter(isDefined);
  return Object.fromEntries(
    ids.flatMap((id) => tables.flatMap((table) => (table[id] ? [[id, table[id]]] : []))),
  );
}
