import type { DocumentFile } from "../check/discover.js";
import { findingsIn } from "../check/present.js";
import { canBeSpared } from "../check/since.js";
import type { Examined } from "../check/stages.js";
import { documentLinksOf } from "../documents/document-links.js";
import { formatOf } from "../documents/format.js";
import { dependenciesOf, guessesOf } from "../judge/dependencies.js";
import { UNVERIFYING } from "../judge/rules/index.js";
import type { DocumentReport, Report } from "../report/schema.js";
import { isDefined } from "../support/collections.js";
import type { Cache, Current } from "./cache.js";
import { changeSince } from "./changes.js";
import { type Comparison, resultUnder } from "./comparison.js";
import type { Repositories } from "./place.js";
import type { StoredResult } from "./schema.js";

// A document's part of the report, which is used again for as long as no change touches what it depends on.

type Basis = NonNullable<StoredResult["basis"]>;

/** What this run would report of a document, if that is known without checking it. */
export async function knownResult(
  item: DocumentFile,
  cache: Cache,
  comparison: Comparison | undefined,
): Promise<StoredResult | undefined> {
  const current = await cache.currentOf(item);
  const result = current && (await broughtUpToDate(current));
  if (!result) return undefined;
  current.entry.result = result;
  if (comparison) return resultUnder(comparison, result, item, current.where);
  return result.report.status === "unaffected" ? undefined : result;
}

async function broughtUpToDate({
  entry: { result, place },
  where,
}: Current): Promise<StoredResult | undefined> {
  if (!result?.basis || !where) return result;
  const { report, basis } = result;
  if (!(await stillHolds(basis, where))) return undefined;
  const { commit } = where.head;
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

async function stillHolds(basis: Basis, { codebase, head, home }: Repositories): Promise<boolean> {
  if (basis.isOfOneCommit && basis.commit !== head.commit) return false;
  const change = await changeSince(basis.commit, head, codebase);
  if (!change || (await change.touches(basis.dependencies))) return false;
  if (!basis.linksAt || !home) return true;
  const edits = await changeSince(basis.linksAt, await home.repository.workingTree(), home);
  return !!edits && !edits.differences.some(({ path }) => formatOf(path));
}

/** Keeps what was reported of a document, if that is true of its commits whatever the options and the uncommitted changes. */
export async function keepResult(
  item: Examined,
  report: DocumentReport,
  { commits: all }: Report,
  cache: Cache,
): Promise<void> {
  const findings = findingsIn(report);
  // In a record, what could not be checked is only a notice, so the status does not tell.
  if (findings.some(({ rule, preexisting }) => preexisting || UNVERIFYING.has(rule))) return;
  if (!item.context) await cache.noteUnplaced(item);
  const current = await cache.currentOf(item);
  if (!current || !item.context !== !current.where) return;
  const ids = [report.mendedBy, ...findings.map(({ commit }) => commit)].filter(isDefined);
  const commits = Object.fromEntries(ids.map((id) => [id, all[id] as Report["commits"][string]]));
  if (!item.context || !current.where) {
    current.entry.result = { report, commits };
    return;
  }
  const { context, document, bindings, judged } = item;
  if (!bindings || !context.head.commit) return;
  const basis: Basis = {
    commit: context.head.commit,
    // Whether a defect has returned depends on whether the mend is among the head's ancestors.
    isOfOneCommit: !!document.frontMatter?.resolvedIn,
    linksAt: documentLinksOf(document).length ? context.home?.history.tip : undefined,
    canBeSpared: canBeSpared(item),
    dependencies: await dependenciesOf(judged ?? bindings, context),
    guesses: await guessesOf(bindings, context),
  };
  // A word that is cut from a file would keep all of that file in memory. Its copy does not.
  if (await stillHolds(basis, current.where))
    current.entry.result = { report, commits, basis: structuredClone(basis) };
}
