import { sitesOf } from "../../claims/census.js";
import { areExactly, countBy, counted, countsUses, isOpen } from "../../claims/reading.js";
import { type Question, type Site, titleOfSite } from "../../claims/sites.js";
import type { CountedRelation } from "../../documents/claim-phrases.js";
import type { Snapshot } from "../../git/snapshot.js";
import type { SearchAnchor, Tally } from "../../resolve/claim-anchors.js";
import { uniqueBy, without } from "../../support/collections.js";
import { fileName } from "../../support/paths.js";
import { isRenameOf } from "../../track/files.js";
import type { Tracker } from "../../track/tracker.js";
import { subjectPairs } from "../follow/search.js";
import type { Owned } from "../rule.js";
import type { Judged, Observation } from "../verdict.js";
import { describeChange, type SiteChange } from "./describe.js";

/** Counts again, at the head, for the claims of some relations. */
export async function brokenClaims(
  judged: readonly Judged[],
  tracker: Tracker,
  concerns: (relation: CountedRelation) => boolean,
): Promise<Owned[]> {
  const found: Owned[] = [];
  for (const owner of judged) {
    const anchor = owner.resolution;
    if (
      anchor.kind !== "search" ||
      !concerns(anchor.claim.relation) ||
      anchor.baseline.snapshot.root === tracker.head.root
    )
      continue;
    const changes = await Promise.all(anchor.tallies.map((tally) => recount(tally, anchor, tracker)));
    // A method and its class may both stand in, and gain the same caller.
    found.push(...uniqueBy(changes.flat(), ({ state }) => state).map((change) => ({ owner, ...change })));
  }
  return found;
}

async function recount(tally: Tally, anchor: SearchAnchor, tracker: Tracker): Promise<Observation[]> {
  const { reading } = tally;
  const { count } = anchor.claim;
  const question = await questionAtHead(tally, tracker);
  if (!question) return [];
  const was = counted(tally.sites, reading);
  const sites = await sitesOf(question, { codebase: tracker.codebase, snapshot: tracker.head });
  const is = counted(
    sites.map((site) => asOutsiderIfNew(site, tally.sites)),
    reading,
  );
  const broken = reading.units.filter((unit) => countBy(unit, is) !== count);
  const stillHolds = reading.names.length
    ? areExactly(is, reading.names)
    : !isOpen(reading) && !broken.length;
  // A search that gives no number is about which files there are.
  const isByFile = isOpen(reading) && countsUses(question.relation);
  const change = stillHolds ? undefined : changeOf(was, is, isByFile, anchor.baseline.snapshot, tracker.head);
  if (!change || !(change.gained.length + change.lost.length)) return [];
  // A second call in the one calling method breaks "one call", and not "one caller".
  const isSure =
    !anchor.isImplied &&
    !anchor.claim.isNarrowed &&
    broken.length === reading.units.length &&
    (change.lost.length > 0 || change.gained.some(({ traits }) => !traits.includes("uncertain")));
  return [{ ...describeChange(change, tally, question), relation: isSure ? "stated" : "nearby" }];
}

/** "Nothing uses them" excuses the files beside the subject that used it then, and no new ones. */
function asOutsiderIfNew(site: Site, known: readonly Site[]): Site {
  const isKnown = known.some(({ file }) => fileName(file.path) === fileName(site.file.path));
  return isKnown ? site : { ...site, traits: site.traits.filter((trait) => trait !== "neighbour") };
}

/** Nothing if its subject is gone, which the follower reports. */
async function questionAtHead({ anchor, question }: Tally, tracker: Tracker): Promise<Question | undefined> {
  if (!anchor) return question;
  const generated = question.subject.declarations[0]?.generated;
  const pairs = await subjectPairs(anchor, tracker);
  const declarations = pairs.map(({ after, to }) => ({ file: after, node: to, generated }));
  const name = declarations[0]?.node.name;
  return name ? { ...question, subject: { name, words: [name], declarations } } : undefined;
}

/** A site in a renamed file is the same site. */
function changeOf(was: Site[], is: Site[], isByFile: boolean, base: Snapshot, head: Snapshot): SiteChange {
  const keyOf = (site: Site): string =>
    isByFile ? site.file.path : `${fileName(site.file.path)} ${titleOfSite(site)}`;
  const [before, after] = isByFile ? [uniqueBy(was, keyOf), uniqueBy(is, keyOf)] : [was, is];
  const gained = without(after, before, keyOf);
  const lost = without(before, after, keyOf).filter(({ file }) => {
    const renamed = head.blobAt(file.path)
      ? -1
      : gained.findIndex((other) => !base.blobAt(other.file.path) && isRenameOf(file, other.file));
    return renamed < 0 || !gained.splice(renamed, 1);
  });
  return { gained, lost };
}
