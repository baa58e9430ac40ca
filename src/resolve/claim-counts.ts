import type { Baseline } from "../baseline/baseline.js";
import { isOfOneType, sitesOf } from "../claims/census.js";
import { wayToCount } from "../claims/reading.js";
import type { Question } from "../claims/sites.js";
import { isTestPath } from "../code/codebase.js";
import type { SymbolName } from "../documents/citation.js";
import type { CountedRelation } from "../documents/claim-phrases.js";
import type { SearchClaim } from "../documents/claim-sentences.js";
import { sentenceAround } from "../documents/text.js";
import type { NodeKind } from "../java/node.js";
import { filterInTurns } from "../support/batch.js";
import { unique } from "../support/collections.js";
import { rangesIn } from "../support/range.js";
import { code } from "../support/words.js";
import { type Unresolved, unresolved } from "./anchor.js";
import type { SearchAnchor, Tally } from "./claim-anchors.js";
import {
  type Candidate,
  declaredCandidate,
  libraryCandidate,
  nameOf,
  standInsFor,
} from "./claim-subjects.js";
import type { Scope } from "./scope.js";
import { resolveSymbol } from "./symbols.js";

/** A name in more files than this is not counted. A notice, in an unpinned document, is worth less reading. */
const [MOST_FILES, MOST_FILES_UNPINNED] = [400, 25];
/** A number, or a lack, fits some far-off type by chance too easily. */
const MOST_STAND_INS = 3;

/** One claim, where it is being bound. */
interface Counting {
  claim: SearchClaim;
  baseline: Baseline;
  scope: Scope;
}

/** Binds a claim of "only", "none" or "exactly N" to what it counts, if it was true at the baseline. */
export async function resolveCount(
  claim: SearchClaim,
  baseline: Baseline,
  scope: Scope,
): Promise<SearchAnchor | Unresolved> {
  const counting = { claim, baseline, scope };
  if (claim.relation === "mentions" || claim.relation === "declarations") return resolveLack(counting);
  const { symbol, isGuess } = claim;
  const named = symbol && (await resolveSymbol(symbol, claim, baseline, scope));
  if (symbol && named && (named.kind === "symbol" || isWrittenAsCode(symbol, scope))) {
    if (named.kind === "unresolved" && !(await isOfLibrary(symbol, counting))) return named;
    const tally = await tallyOf(
      named.kind === "symbol" ? declaredCandidate(named, nameOf(symbol)) : libraryCandidate(symbol, scope),
      counting,
      false,
    );
    if (typeof tally !== "string") return anchorOf([tally], counting, isGuess);
    if (!isGuess) return unresolved("unfit", tally);
  }

  const standIns = await standInsFor(claim, baseline, scope);
  const tallies: Tally[] = [];
  for (const standIn of standIns.slice(0, claim.count && !claim.listed.length ? MOST_STAND_INS : undefined)) {
    const tally = await tallyOf(standIn, counting, true);
    if (typeof tally === "string") continue;
    // If the things that it names are just those of this type, there is no doubt what it is about.
    if (claim.count) return anchorOf([tally], counting, !tally.reading.names.length);
    tallies.push(tally);
  }
  if (tallies.length) return anchorOf(tallies, counting, true);
  return unresolved(
    "unfit",
    `it names nothing, and ${standIns.length ? "is true of none of the cited code" : "the document cites no type"}`,
  );
}

/** "There" in "There are no callers" is spelled like a type too. */
function isWrittenAsCode(symbol: SymbolName, { document }: Scope): boolean {
  const name = nameOf(symbol);
  return (
    !!symbol.member || /[a-z\d][A-Z]/.test(name) || document.spans.some((span) => span.code.endsWith(name))
  );
}

/** A name that did not resolve is a library's only if the repository does not declare it at all. */
async function isOfLibrary(symbol: SymbolName, { baseline, scope }: Counting): Promise<boolean> {
  const [type] = symbol.types;
  if (type) return !(await scope.codebase.java.declaring(baseline.snapshot, type)).length;
  // A bare member is counted by its name, as a search would, unless that may be a plain word.
  return /[a-z\d][A-Z]|_/.test(nameOf(symbol));
}

/** A library's name has no kind. */
function canHave(kind: NodeKind | undefined, relation: CountedRelation): boolean {
  if (!kind) return !isOfOneType(relation);
  if (kind === "method" && (relation === "overrides" || relation === "implementations")) return true;
  return relation === "references" || relation === "callers" || (kind === "type" && relation !== "overrides");
}

/** The tally, or why there is none. */
async function tallyOf(
  { anchor, subject }: Candidate,
  { claim, baseline, scope }: Counting,
  isStandIn: boolean,
): Promise<Tally | string> {
  const { relation, among } = claim;
  const { codebase } = scope;
  const kind = anchor?.nodes[0]?.kind;
  if (!canHave(kind, relation)) return `${code(subject.name)} can have no ${relation} here`;

  // "Two callers" may count those in tests, but "no callers" never means that tests have none.
  const scopes =
    among === "tests"
      ? [isTestPath]
      : [(path: string) => !isTestPath(path), ...(claim.count && !isStandIn ? [() => true] : [])];
  const holders = isOfOneType(relation) ? [] : await codebase.java.holding(baseline.snapshot, subject.words);
  for (const accepts of scopes) {
    if (holders.filter(accepts).length > (scope.isPinned ? MOST_FILES : MOST_FILES_UNPINNED))
      return `too many files have ${code(subject.name)} for it to be counted`;
    const question: Question = { relation, subject, lacking: [], accepts };
    const sites = await sitesOf(question, { codebase, snapshot: baseline.snapshot });
    const reading = wayToCount(claim, subject, sites, isStandIn);
    if (reading) return { anchor, question, reading, sites };
  }
  return `the ${relation} of ${code(subject.name)} are not as it says at its baseline`;
}

/** "`Till` never calls `audit`", "the class overrides none of them" */
async function resolveLack(counting: Counting): Promise<SearchAnchor | Unresolved> {
  const { claim, baseline, scope } = counting;
  const named = claim.within && (await resolveSymbol(claim.within, claim, baseline, scope));
  // What a named method lacks is judged with the method itself.
  if (named && (named.kind !== "symbol" || named.nodes[0]?.kind !== "type"))
    return unresolved("foreign", "it is about no type of the repository");
  const inSection = rangesIn(scope.document.citations, scope.sectionAround(claim.start));
  const symbols = claim.symbol
    ? [claim.symbol]
    : inSection.flatMap((other) => (other.kind === "symbol" && other.symbol.member ? other.symbol : []));
  const names = unique(symbols.map(nameOf));
  // "The class" is the last one that the text was about, and none of the names in this very sentence.
  const sentence = sentenceAround(scope.document.prose, claim);
  const others = named
    ? []
    : await standInsFor({ ...claim, start: sentence.start - 1, end: sentence.start }, baseline, scope);
  const candidates = named
    ? [declaredCandidate(named)]
    : others
        .filter(({ subject }) => !names.includes(subject.name))
        .slice(0, claim.symbol ? 1 : MOST_STAND_INS);

  const tallies: Tally[] = [];
  for (const { anchor, subject } of candidates) {
    const ask = (lacking: string[]): Question => ({
      relation: claim.relation,
      subject,
      lacking,
      accepts: () => true,
    });
    const at = { codebase: scope.codebase, snapshot: baseline.snapshot };
    const lacking = await filterInTurns(names, async (name) => !(await sitesOf(ask([name]), at)).length);
    if (lacking.length)
      tallies.push({
        anchor,
        question: ask(lacking),
        reading: { skipped: [], units: ["site"], names: [] },
        sites: [],
      });
  }
  if (!tallies.length)
    return unresolved(candidates.length ? "unfit" : "foreign", "the type has that name at its baseline");
  return anchorOf(tallies, counting, !named || !claim.symbol);
}

function anchorOf(tallies: Tally[], { claim, baseline }: Counting, isImplied: boolean): SearchAnchor {
  const subjects = tallies.flatMap(({ anchor }) => anchor ?? []);
  const [first] = subjects;
  const names = tallies.map(({ question }) => code(question.subject.name)).join(", ");
  const why = isImplied
    ? `it does not name its subject, so ${names} stands in`
    : `it is about the ${claim.relation} of ${names}${first ? "" : ", which the repository does not declare"}`;
  const place = first ? { file: first.file, lines: first.lines } : { path: "" };
  return { kind: "search", baseline, ...place, why, claim, tallies, subjects, isImplied };
}
