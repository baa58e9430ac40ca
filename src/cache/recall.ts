import type { DocumentFile } from "../check/discover.js";
import type { DocumentReport } from "../report/schema.js";
import { filterInTurns } from "../support/batch.js";
import { groupBy } from "../support/collections.js";
import { identityOf } from "../support/files.js";
import { type Cache, orMiss } from "./cache.js";
import type { Repositories } from "./place.js";
import { staleGroups } from "./results.js";

// `fix` and `cited` need more of a document than its report. But the report of the last check tells them where to look.

export interface Recalled {
  file: DocumentFile;
  report: DocumentReport;
  /** The indexes of the citations that a change has touched since. */
  outdated: ReadonlySet<number>;
  /** Absent for a document that cites nothing. */
  where: Repositories | undefined;
}

/** The indexes of the citations that are still to be worked on, or nothing for the whole document. */
export type Sieve = (recalled: Recalled) => Promise<number[] | undefined> | number[] | undefined;

/** The documents that are left to read. The cache will give only the bindings that the sieve has let through. */
export function sifted(files: DocumentFile[], sieve: Sieve, cache: Cache): Promise<DocumentFile[]> {
  // A link and its target are one document, and must be taken together.
  const namesOf = groupBy(files, ({ file }) => identityOf(file));
  const alone = new Set([...namesOf.values()].filter(({ length }) => length === 1).flat());
  return filterInTurns(files, async (file) => {
    const current = alone.has(file) ? await cache.currentOf(file) : undefined;
    const { report, basis } = current?.entry.result ?? {};
    if (!current || !report || report.status === "unaffected") return true;
    const stale = await orMiss(staleGroups(basis, current.where));
    if (!stale) return true;
    const outdated = new Set([...stale].flatMap(({ citations }) => citations));
    current.wanted = await sieve({ file, report, outdated, where: current.where });
    return current.wanted?.length !== 0;
  });
}
