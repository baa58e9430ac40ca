import { isNumbered } from "../documents/citation.js";
import { isIdentifier } from "../java/lexer.js";
import { memberOf, type Node, titleOf } from "../java/node.js";
import { declarationAt, declarationsNamed } from "../java/outline.js";
import type { Source } from "../java/source.js";
import type { CodeAnchor } from "../resolve/anchor.js";
import { groupBy, isDefined, unique, uniqueBy, without } from "../support/collections.js";
import { holds, hull, indexesOf, type Range } from "../support/range.js";
import { code, listed, plural } from "../support/words.js";
import type { Counterpart } from "../track/counterpart.js";
import { imageOf } from "../track/images.js";
import type { Tracker } from "../track/tracker.js";
import { haveSameCode } from "./intact.js";
import { selectionOf } from "./selection.js";
import type { Judged } from "./verdict.js";
import { type Finding, type Pair, viewsOf } from "./verdict.js";

// What several citations say together: that one line comes before another, or that a list is complete.

type CitedCode = Judged & { resolution: CodeAnchor };

const MOST_PLACES = 200;

/** Adds the findings to the citations that they concern. */
export async function addLayoutFindings(judged: Judged[], tracker: Tracker): Promise<void> {
  const inChangedFiles = judged.filter((item): item is CitedCode => {
    const { resolution } = item;
    return (
      resolution.kind === "code" &&
      resolution.file.source.isJava &&
      resolution.runs.length > 0 &&
      tracker.head.blobAt(resolution.file.path) !== resolution.file.blob
    );
  });
  const readable = inChangedFiles.filter(
    ({ resolution, verdict: { status, images } }) =>
      status !== "unresolved" && !(images && haveSameCode(resolution.file.source, images.file.source)),
  );
  const memberAt = ({ resolution: { file, runs } }: CitedCode): Node =>
    declarationAt(file.source, runs[0]?.start ?? 0);
  for (const [member, items] of groupBy(readable, memberAt))
    if (member.kind !== "type" && member.kind !== "file") addOrderFindings(items, tracker);
  const quotes = readable.filter(
    ({ citation, verdict }) =>
      isNumbered(citation) ||
      (citation.kind === "quote" &&
        citation.form === "block" &&
        verdict.status !== "changed" &&
        verdict.status !== "removed"),
  );
  for (const rows of groupBy(quotes, ({ citation }) =>
    isNumbered(citation) ? citation.excerpt : citation,
  ).values()) {
    for (const inOneFile of groupBy(rows, ({ resolution }) => resolution.file.source).values())
      await addListingFinding(inOneFile, tracker);
  }
}

function addOrderFindings(items: CitedCode[], tracker: Tracker): void {
  const runOf = ({ resolution }: CitedCode): Range => resolution.runs[0] as Range;
  const imageAt = ({ verdict }: CitedCode): Range | undefined => verdict.images?.runs[0];
  const placed = items.filter(imageAt);
  const places = uniqueBy(placed, (item) => runOf(item).start).slice(0, MOST_PLACES);
  const haveSwapped = (source: Source, first: Range | undefined, second: Range | undefined): boolean =>
    !!first &&
    !!second &&
    second.end <= first.start &&
    declarationAt(source, first.start) === declarationAt(source, second.start);
  for (const item of placed) {
    const { file, baseline } = item.resolution;
    const after = item.verdict.images?.file as Pair["after"];
    const inOrder = (other: CitedCode): [CitedCode, CitedCode] =>
      runOf(other).start < runOf(item).start ? [other, item] : [item, other];
    const other = places.find((candidate) => {
      const [first, second] = inOrder(candidate);
      return (
        candidate.verdict.images?.file.path === after.path &&
        runOf(first).end <= runOf(second).start &&
        haveSwapped(after.source, imageAt(first), imageAt(second))
      );
    });
    if (!other) continue;
    const [first, second] = inOrder(other);
    const nodes = unique([first, second].flatMap(({ resolution }) => selectionOf(resolution).nodes));
    const applies = (counterpart: Counterpart | undefined): boolean =>
      !!counterpart &&
      haveSwapped(
        counterpart.file.source,
        imageOf(file.source, runOf(first), counterpart),
        imageOf(file.source, runOf(second), counterpart),
      );
    item.verdict.findings.push({
      rule: "order-changed",
      message: `${code(file.source.render(runOf(second)))} now comes before ${code(file.source.render(runOf(first)))}`,
      ...viewsOf(
        { before: file, after },
        hull([runOf(first), runOf(second)]) as Range,
        hull([first, second].map(imageAt).filter(isDefined)) as Range,
      ),
      state: "",
      findCause: () => tracker.track(baseline.snapshot, file, nodes).causeOf(applies),
    });
  }
}

async function addListingFinding(rows: CitedCode[], tracker: Tracker): Promise<void> {
  const [first] = rows as [CitedCode];
  const { file, baseline } = first.resolution;
  const runs = rows.flatMap(({ resolution }) => resolution.runs);
  const listing =
    memberListing(file.source, runs) ?? (rows.length > 1 ? callListing(file.source, runs) : undefined);
  if (!listing) return;
  const trail = tracker.track(baseline.snapshot, file, [listing.type]);
  const changeAt = (counterpart: Counterpart | undefined): Finding | undefined => {
    const type = counterpart?.nodes.get(listing.type);
    const change = type && listing.changeIn(type);
    return (
      counterpart &&
      change && {
        rule: "listing-changed",
        ...change,
        ...viewsOf({ before: file, after: counterpart.file }, listing.type, type),
      }
    );
  };
  const finding = changeAt(await trail.counterpart());
  if (finding)
    first.verdict.findings.push({
      ...finding,
      findCause: () => trail.causeOf((counterpart) => !!changeAt(counterpart)),
    });
}

interface Listing {
  type: Node;
  changeIn(type: Node): { message: string; state: string } | undefined;
}

/** The runs name every member of one type, and nothing else. */
function memberListing(source: Source, runs: Range[]): Listing | undefined {
  const type = declarationAt(source, runs[0]?.start ?? 0).parent;
  if (type?.kind !== "type" || type.children.length < 2 || !runs.every((run) => holds(type, run.start)))
    return undefined;
  if (!type.children.every(({ nameAt }) => runs.some((run) => holds(run, nameAt)))) return undefined;
  const changeIn: Listing["changeIn"] = ({ children }) => {
    const titles = (nodes: Node[], others: Node[]): string[] =>
      without(nodes, others, ({ kind, name }) => (kind === "constructor" ? kind : name)).map((node) =>
        code(titleOf(node)),
      );
    const [gained, lost] = [titles(children, type.children), titles(type.children, children)];
    const parts = [gained.length && `gained ${listed(gained)}`, lost.length && `lost ${listed(lost)}`].filter(
      Boolean,
    );
    return parts.length
      ? {
          message: `the excerpt listed every member of ${code(type.name)}, which ${parts.join(", and ")}`,
          state: [...gained, ...lost].join(),
        }
      : undefined;
  };
  return { type, changeIn };
}

/** Each run has one and the same call, which stands nowhere else in the file. */
function callListing(source: Source, runs: Range[]): Listing | undefined {
  const { words } = source;
  const usesOf = (call: string[], within: Source): number[] => {
    const declared = declarationsNamed(within, call.at(-2) ?? "").map(({ nameAt }) => nameAt);
    return within.find(call).filter((token) => !declared.includes(token));
  };
  const calls = indexesOf(runs[0] as Range)
    .filter((token) => isIdentifier(words[token]) && words[token + 1] === "(")
    .flatMap((token) => [
      words.slice(token, token + 2),
      ...(words[token - 1] === "." ? [words.slice(token - 2, token + 2)] : []),
    ]);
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
        };
  };
  return { type, changeIn };
}
