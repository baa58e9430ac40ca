import { isAboutMembers } from "../../claims/census.js";
import { isNumbered } from "../../documents/citation.js";
import { memberOf, type Node, titleOf } from "../../java/node.js";
import { declarationAt } from "../../java/outline.js";
import type { Source } from "../../java/source.js";
import { useAt, usesIn } from "../../java/uses.js";
import { groupBy, without } from "../../support/collections.js";
import { holds, type Range } from "../../support/range.js";
import { code, listed, plural } from "../../support/words.js";
import type { Tracker } from "../../track/tracker.js";
import { brokenClaims } from "../claims/recount.js";
import { type CitedCode, inChangedFiles } from "../compare/cited-code.js";
import type { Owned, RuleModule } from "../rule.js";
import { viewsOf } from "../verdict.js";

/** An excerpt that shows every member of a type, or every use of a call in a file, says that there is no other. So does a claim about a type's members. */
export const listingChanged: RuleModule = {
  looksAround: true,
  async onCitations(judged, { tracker }) {
    const quotes = inChangedFiles(judged, tracker.head).filter(
      ({ citation, verdict: { status } }) =>
        isNumbered(citation) ||
        (citation.kind === "quote" &&
          citation.form === "block" &&
          status !== "changed" &&
          status !== "removed"),
    );
    const excerpts = groupBy(quotes, ({ citation }) => (isNumbered(citation) ? citation.excerpt : citation));
    const lists = [...excerpts.values()].flatMap((rows) => [
      ...groupBy(rows, ({ resolution }) => resolution.file.source).values(),
    ]);
    const changes = lists.map((rows) => listingChange(rows, tracker));
    return (await Promise.all([...changes, brokenClaims(judged, tracker, isAboutMembers)])).flat();
  },
};

async function listingChange(rows: CitedCode[], tracker: Tracker): Promise<Owned[]> {
  const [owner] = rows as [CitedCode];
  const { file, baseline } = owner.resolution;
  const runs = rows.flatMap(({ resolution }) => resolution.runs);
  const listing =
    memberListing(file.source, runs) ?? (rows.length > 1 ? callListing(file.source, runs) : undefined);
  if (!listing) return [];
  const counterpart = await tracker.track(baseline.snapshot, file, [listing.type]).counterpart();
  const type = counterpart?.nodes.get(listing.type);
  const change = type && listing.changeIn(type);
  if (!counterpart || !change) return [];
  const { words, ...told } = change;
  const pair = { before: file, after: counterpart.file, from: listing.type, to: type };
  return [
    {
      owner,
      ...told,
      ...viewsOf(pair, pair.from, pair.to),
      trace: { kind: "words", base: baseline.snapshot, pair, words },
    },
  ];
}

interface Listing {
  type: Node;
  changeIn(type: Node): { message: string; state: string; words: string[] } | undefined;
}

/** The runs name every member of one type, and nothing else. */
function memberListing(source: Source, runs: Range[]): Listing | undefined {
  const type = declarationAt(source, runs[0]?.start ?? 0).parent;
  if (type?.kind !== "type" || type.children.length < 2 || !runs.every((run) => holds(type, run.start)))
    return undefined;
  if (!type.children.every(({ nameAt }) => runs.some((run) => holds(run, nameAt)))) return undefined;
  const changeIn: Listing["changeIn"] = ({ children }) => {
    const onlyIn = (nodes: Node[], others: Node[]): Node[] =>
      without(nodes, others, ({ kind, name }) => (kind === "constructor" ? kind : name));
    const [gainedNodes, lostNodes] = [onlyIn(children, type.children), onlyIn(type.children, children)];
    const titles = (nodes: Node[]): string[] => nodes.map((node) => code(titleOf(node)));
    const [gained, lost] = [titles(gainedNodes), titles(lostNodes)];
    const parts = [gained.length && `gained ${listed(gained)}`, lost.length && `lost ${listed(lost)}`].filter(
      Boolean,
    );
    return parts.length
      ? {
          message: `the excerpt listed every member of ${code(type.name)}, which ${parts.join(", and ")}`,
          state: [...gained, ...lost].join(),
          words: [...gainedNodes, ...lostNodes].map(({ name }) => name),
        }
      : undefined;
  };
  return { type, changeIn };
}

/** Each run has one and the same call, which stands nowhere else in the file. */
function callListing(source: Source, runs: Range[]): Listing | undefined {
  const { words } = source;
  const usesOf = (call: string[], within: Source): number[] =>
    within.find(call).filter((token) => useAt(within, token + call.length - 2));
  // A call is known by its name, or else by its name and a receiver of one word.
  const calls = usesIn(source, runs[0] as Range)
    .filter(({ kind }) => kind === "call" || kind === "new")
    .flatMap(({ token, receiver }) =>
      [token, ...(receiver ? [token - 2] : [])].map((start) => words.slice(start, token + 2)),
    );
  const call = calls.find((candidate) => {
    const uses = usesOf(candidate, source);
    return (
      runs.every((run) => uses.some((use) => holds(run, use))) &&
      uses.every((use) => runs.some((run) => holds(run, use)))
    );
  });
  let type: Node | undefined = memberOf(declarationAt(source, runs[0]?.start ?? 0));
  while (type?.parent && type.parent.kind !== "file") type = type.parent;
  if (!call || type?.kind !== "type") return undefined;
  const count = usesOf(call, source).length;
  const changeIn: Listing["changeIn"] = ({ source: after }) => {
    const uses = usesOf(call, after);
    const lines = listed(
      uses.map((use) => String(after.lineOf(use))),
      6,
    );
    const now = uses.length ? `${uses.length}, on ${uses.length > 1 ? "lines" : "line"} ${lines}` : "none";
    return uses.length === count
      ? undefined
      : {
          message: `the excerpt listed all ${plural(count, "use")} of ${code(`${call.join("")})`)}; the file now has ${now}`,
          state: String(uses.length),
          words: call.slice(-2, -1),
        };
  };
  return { type, changeIn };
}
