import type { SymbolName } from "../documents/citation.js";
import type { CountedRelation } from "../documents/claim-phrases.js";
import type { SearchClaim } from "../documents/claim-sentences.js";
import { ancestorsOf } from "../java/node.js";
import { unique } from "../support/collections.js";
import type { CountedThing, Site, Trait } from "./sites.js";

// "Two callers" may be two calls, two methods or two classes, with or without those in the subject's own class.
// The author meant a way of counting that gives two at the baseline.

type Unit = "site" | "member" | "file";

/** A way to count that makes a claim true. */
export interface WayToCount {
  /** Sites with any of these traits are left out. */
  skipped: Trait[];
  /** Each of these gives the claimed number. There is none if the claim gives no number, or is judged by its names. */
  units: Unit[];
  names: SymbolName[];
}

const OF_USES: Trait[][] = [[], ["uncertain"], ["own"], ["own", "uncertain"], ["subtype"]];
const OF_MEMBERS: Trait[][] = [["private"], [], ["private", "static"]];

/** What may be left out, the likeliest first. */
const SKIPPED: Record<CountedRelation, Trait[][]> = {
  references: OF_USES,
  callers: OF_USES,
  creations: OF_USES,
  implementations: [
    ["abstract"],
    ["abstract", "anonymous"],
    [],
    ["anonymous"],
    ["indirect"],
    ["indirect", "anonymous"],
  ],
  overrides: [[]],
  beans: [[]],
  methods: OF_MEMBERS,
  fields: [["static"], []],
  constants: [[]],
  mentions: [[]],
  declarations: [[]],
};

/** Whether it leaves the number open, so that any other set of sites is a change. */
export const isOpen = ({ units, names }: WayToCount): boolean => !units.length && !names.length;

export const countsUses = (relation: CountedRelation): boolean => SKIPPED[relation] === OF_USES;

export const counted = (sites: Site[], { skipped }: Pick<WayToCount, "skipped">): Site[] =>
  sites.filter(({ traits }) => !traits.some((trait) => skipped.includes(trait)));

export const countBy = (unit: Unit, sites: Site[]): number =>
  unit === "site"
    ? sites.length
    : unique(sites.map(({ file, node }) => (unit === "file" ? file.path : `${node.start} ${file.path}`)))
        .length;

/** Whether a site is, or stands in, what the text names. */
function isNamedBy({ node }: Site, { types, member }: SymbolName): boolean {
  const around = [node, ...ancestorsOf(node)].map(({ name }) => name);
  return [types.at(-1), member].every((name) => !name || around.includes(name));
}

export const areExactly = (sites: Site[], names: SymbolName[]): boolean =>
  sites.every((site) => names.some((name) => isNamedBy(site, name))) &&
  names.every((name) => sites.some((site) => isNamedBy(site, name)));

/** How the claim is true of these sites, if it is. A stand-in may be one of a group whose members use each other. */
export function wayToCount(
  claim: SearchClaim,
  subject: CountedThing,
  sites: Site[],
  isStandIn: boolean,
): WayToCount | undefined {
  const { relation, count, listed: names } = claim;
  const options = [
    ...SKIPPED[relation],
    ...(isStandIn && !count ? [["neighbour", "uncertain"] as Trait[]] : []),
  ];
  const open: WayToCount = { skipped: [], units: [], names: [] };
  if (count === undefined) return { ...open, skipped: options[0] as Trait[] };
  const byNames =
    names.length === count && options.find((skipped) => areExactly(counted(sites, { skipped }), names));
  if (names.length && byNames) return { skipped: byNames, units: [], names };
  if (names.length && isStandIn) return undefined;

  const isType = subject.declarations[0]?.node.kind === "type";
  const tiers: Unit[][] = !countsUses(relation)
    ? [["site"]]
    : isType && relation !== "creations"
      ? [["file"], ["site", "member"]]
      : [["site", "member"], ["file"]];
  for (const skipped of options) {
    const fitting = tiers.map((units) =>
      units.filter((unit) => countBy(unit, counted(sites, { skipped })) === count),
    );
    const units = fitting.find(({ length }) => length);
    if (units) return { skipped, units, names: [] };
  }
  // To hold a type or read its constants may or may not be to call it, so here the truth cannot be told.
  return isType && relation === "callers" && !isStandIn ? open : undefined;
}
