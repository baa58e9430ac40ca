import { membersNamed } from "../../code/hierarchy.js";
import { type Citation, fileNamesOf, type SymbolName } from "../../documents/citation.js";
import { bodyOf, type Node, ownPart, sameTokens, signatureOf, titleOf } from "../../java/node.js";
import { declarationsNamed } from "../../java/outline.js";
import type { Source } from "../../java/source.js";
import type { SymbolAnchor } from "../../resolve/anchor.js";
import type { Rules } from "../../rules/catalog.js";
import { cached, uniqueBy } from "../../support/collections.js";
import { derivedPair } from "../../support/memo.js";
import { code } from "../../support/words.js";
import type { Counterpart } from "../../track/counterpart.js";
import { evidentFile } from "../../track/files.js";
import { isSureRename } from "../../track/renames.js";
import type { TrackedCode } from "../../track/tracked-code.js";
import type { Tracker } from "../../track/tracker.js";
import { compareName, pairsOf, spelled } from "../compare/name.js";
import { ownRuleFindings, ownRulesIn } from "../compare/queries.js";
import type { Comparisons, Judging } from "../rule.js";
import { unreadableVerdict } from "../rules/unreadable-code.js";
import { type Finding, type NodePair, type Verdict, viewOf } from "../verdict.js";
import { findingsOn } from "./findings.js";
import { portedFile } from "./ported.js";

const isWatched = (citation: Citation): boolean => citation.kind === "claim";

/** Without a pin, a text says nothing of the body of a method that it names. The user may still ask about its javadoc. */
const bodyMayAlarm = ({ context, rules }: Judging): boolean =>
  !!context.document.frontMatter?.pin || rules.get("stale-javadoc")?.severity !== "notice";

export const trackName = (anchor: SymbolAnchor, citation: Citation, tracker: Tracker): TrackedCode =>
  tracker.track(anchor.baseline.snapshot, anchor.file, anchor.nodes, isWatched(citation) ? "code" : "names");

/** Many documents name the same method, and share its verdict. */
const verdictsBySpelling = derivedPair(
  (_source: Source, _tracked: TrackedCode) => new Map<string, Promise<Verdict>>(),
);

/** What became of a named type or member. */
export function followName(
  anchor: SymbolAnchor,
  judging: Judging,
  citation: Citation,
): Promise<Verdict> | Verdict {
  const { tracker } = judging;
  const { file, lines, baseline } = anchor;
  const { codebase, head } = tracker;
  if (head.blobAt(file.path) === file.blob)
    return { status: "fresh", head: { path: file.path, ...lines }, findings: [] };
  const tracked = trackName(anchor, citation, tracker);
  const spelling = `${fileNamesOf(citation).length} ${anchor.isIncidental} ${bodyMayAlarm(judging)} ${spelled(writtenName(anchor, citation))}`;
  return cached(verdictsBySpelling(file.source, tracked), spelling, async () => {
    const ported = portedFile(anchor, head);
    if (ported && !(await evidentFile({ codebase, from: baseline.snapshot, to: head }, file)))
      return portedVerdict(anchor, citation, ported, tracker);
    const counterpart = await tracked.counterpart();
    const verdict =
      counterpart || isWatched(citation)
        ? nameVerdict(anchor, citation, counterpart, judging)
        : goneVerdict(anchor, { successors: await tracked.successors() });
    const isMisnamed = verdict.findings.some(({ rule }) => rule === "symbol-renamed");
    if (isMisnamed && counterpart && (await isInherited(anchor, citation, counterpart, tracker)))
      return nameVerdict(
        { ...anchor, readAs: { types: [], member: anchor.nodes[0]?.name } },
        citation,
        counterpart,
        judging,
      );
    return (await unreadableVerdict(anchor, verdict, tracker)) ?? verdict;
  });
}

/** `Till.close()` stays true if `close()` has gone to a supertype, be that a new one or one far up. */
async function isInherited(
  anchor: SymbolAnchor,
  citation: Citation,
  counterpart: Counterpart,
  { codebase, head }: Tracker,
): Promise<boolean> {
  const { types, member } = writtenName(anchor, citation);
  const file = await codebase.fileAt(head, anchor.file.path);
  const node = file && declarationsNamed(file.source, types.at(-1) ?? "").find(({ kind }) => kind === "type");
  if (!member || !node) return false;
  const members = await membersNamed({ file, node }, member, { codebase, snapshot: head });
  return members.some((found) => found.file.path === counterpart.file.path);
}

/** `Till.java` names the file, whatever the type in it is called. */
const writtenName = (anchor: SymbolAnchor, citation: Citation): SymbolName =>
  anchor.readAs ??
  (citation.kind === "symbol" && (citation.symbol.member || !citation.names.length)
    ? citation.symbol
    : { types: [anchor.nodes[0]?.name ?? ""] });

function goneVerdict(
  { file, nodes }: SymbolAnchor,
  sequel: Pick<Comparisons["gone"], "portedTo" | "successors"> = {},
): Verdict {
  const [node] = nodes as [Node];
  const gone = { title: code(titleOf(node)), view: viewOf(file, signatureOf(node)), ...sequel };
  return { status: "removed", findings: findingsOn("gone", gone) };
}

/** Of a file in another language, only the words can be read. A `.java` path, or a name that it lacks, is surely false. */
async function portedVerdict(
  anchor: SymbolAnchor,
  citation: Citation,
  path: string,
  { codebase, head }: Tracker,
): Promise<Verdict> {
  const [node] = anchor.nodes as [Node];
  // Kotlin makes `getTotal()` from a property `total`.
  const word = node.name.replace(/^(?:get|set|is)(?=[A-Z])/, "").toLowerCase();
  const isStillThere = (await codebase.fileAt(head, path))?.source.text.toLowerCase().includes(word);
  if (fileNamesOf(citation).length || !isStillThere) return goneVerdict(anchor, { portedTo: path });
  return { status: "unresolved", findings: findingsOn("ported", { node, path }) };
}

/** The verdict against one version of the code: the head's, or one on the way. */
export function nameVerdict(
  anchor: SymbolAnchor,
  citation: Citation,
  counterpart: Counterpart | undefined,
  judging: Judging,
  lastRule?: string,
): Verdict {
  const comparison = compareName(anchor, writtenName(anchor, citation), counterpart, bodyMayAlarm(judging));
  const watched =
    isWatched(citation) && findingsOn("watched", { anchor, pairs: pairsOf(anchor, counterpart) });
  if (!comparison) return watched ? { status: "removed", findings: watched } : goneVerdict(anchor);

  const { pairs, newName } = comparison;
  const [{ from, to, after }] = pairs;
  const head = { path: after.path, ...after.source.linesOf({ start: to.nameAt, end: to.end }) };
  const isInPlace = head.path === anchor.file.path && head.line === anchor.lines.line;
  const isChanged = watched
    ? watched.length > 0
    : !!newName || (from.kind !== "type" && pairs.some((pair) => !sameTokens(pair.from, pair.to)));
  const status = isChanged ? "changed" : isInPlace ? "fresh" : "moved";
  if (watched) return { status, head, findings: watched };

  const own = ownRulesIn(judging.rules).length
    ? pairs.flatMap((pair) => ownFindingsOn(pair, judging.rules))
    : [];
  return {
    status,
    head,
    findings: uniqueBy(findingsOn("name", comparison, own, lastRule), ({ message }) => message),
    newName: newName && isSurelyRenamed(from, to) ? newName : undefined,
  };
}

function ownFindingsOn(pair: NodePair, rules: Rules): Finding[] {
  const [was, is] = [ownPart(pair.from), ownPart(pair.to)];
  return sameTokens(was, is) ? [] : ownRuleFindings(rules, { ...pair, from: [was], to: [is] }, true);
}

/** Both the member and the type around it may have a new name. */
function isSurelyRenamed(from: Node, to: Node): boolean {
  const isSure = (a: Node | undefined, b: Node | undefined): boolean =>
    !a?.name || !b || a.name === b.name || isSureRename(a, b);
  const hasMoved = from.kind !== "type" && from.name === to.name && sameTokens(bodyOf(from), bodyOf(to));
  return hasMoved || (isSure(from, to) && isSure(from.parent, to.parent));
}
