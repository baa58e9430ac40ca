import type { DocumentContext } from "../../baseline/baseline.js";
import type { Declared } from "../../code/lookup.js";
import type { Snapshot } from "../../git/snapshot.js";
import { isCallable, type Node, stretchOf, titleOf } from "../../java/node.js";
import type { Anchor } from "../../resolve/anchor.js";
import { uniqueBy, without } from "../../support/collections.js";
import { derived } from "../../support/memo.js";
import { fileName, isAtOrBelow, moduleOf } from "../../support/paths.js";
import { code } from "../../support/words.js";
import { describeEdit } from "../compare/differences.js";
import { editOf } from "../compare/edit.js";
import { conditionsIn } from "../compare/queries.js";
import { changesItsMethods, typeChange } from "../compare/type-change.js";
import type { Dependencies } from "../dependencies.js";
import { bearingOf, withBearing } from "../grounds/bearing.js";
import { typeWordChanges } from "../grounds/file-words.js";
import { groundsOf, namedConstantsOf } from "../grounds/one-step.js";
import { paragraphAround, wholeOf } from "../grounds/passages.js";
import { cites } from "../grounds/pinned.js";
import { changeOf, hasLeftItsFile } from "../grounds/reach.js";
import type { Judging, Owned, RuleModule } from "../rule.js";
import { type Judged, type NodePair, type Observation, viewsOf } from "../verdict.js";

const ACCESS = /^(?:public|protected|private)$/;

/** A pinned document also rests on what lies one step out from its citations. */
export const dependencyChanged: RuleModule = {
  async onCitations(judged, judging) {
    const { document, head } = judging.context;
    if (!document.frontMatter?.pin) return [];
    const standing = judged.filter(
      ({ verdict, resolution }) =>
        verdict.head && "baseline" in resolution && resolution.baseline.snapshot.root !== head.root,
    );
    const found = await Promise.all(standing.map((owner) => changesUnder(owner, judged, judging)));
    // What several citations rest on is said once.
    const changes = uniqueBy(found.flat(), ({ trace }) =>
      trace?.kind === "words" ? trace.pair.from : trace,
    );
    const told = new Set(changes.flatMap(({ words }) => words ?? []));
    return [
      ...changes,
      ...(await typeWordChanges(judged, told, judging)),
      ...moduleChange(standing, judging),
    ];
  },

  async dependsOn(anchor, context, citation) {
    if (!context.document.frontMatter?.pin) return {};
    return (
      placesAt(context.head).get(anchor) ?? placesOf(await groundsOf(anchor, citation, [], context), context)
    );
  },
};

/** Finding an anchor's grounds is most of a pinned document's cost, so following it leaves a note of where they are. */
const placesAt = derived((_head: Snapshot) => new WeakMap<Anchor, Dependencies>());

async function placesOf(grounds: Declared[], { codebase, head }: DocumentContext): Promise<Dependencies> {
  const haveLeft = await Promise.all(
    grounds.map((ground) => hasLeftItsFile(ground, { codebase, snapshot: head })),
  );
  return {
    paths: grounds.map(({ file }) => file.path),
    declared: grounds.filter((_, i) => haveLeft[i]).map(({ node }) => node.name),
  };
}

async function changesUnder(
  owner: Judged,
  all: readonly Judged[],
  { context, tracker }: Judging,
): Promise<Owned[]> {
  const { citation, resolution: anchor } = owner;
  if (anchor.kind !== "code" && anchor.kind !== "symbol") return [];
  const { document } = context;
  const base = anchor.baseline.snapshot;
  const found = await groundsOf(anchor, citation, all, context);
  const grounds = found.filter(
    ({ node }) => node.kind === "type" || !all.some(({ resolution }) => cites(resolution, node)),
  );
  const pairs = await Promise.all(grounds.map((ground) => changeOf(ground, base, tracker)));
  placesAt(context.head).set(anchor, await placesOf(found, context));
  return pairs.flatMap((pair): Owned | [] => {
    const isReported = all.some(({ verdict }) =>
      verdict.findings.some(({ trace }) => trace?.kind === "words" && trace.pair.from === pair?.from),
    );
    if (!pair || isReported || isSameToUsers(pair)) return [];
    const isType = pair.from.kind === "type";
    const isCalledByName = !isType && anchor.kind === "symbol" && anchor.nodes.some(isCallable);
    const passages = [isCalledByName ? paragraphAround(document, citation) : wholeOf(document)];
    const bearing = bearingOf({ document, citation, passages }, pair);
    const isAround = isType && !(anchor.kind === "symbol" && anchor.nodes.includes(pair.from));
    if (isAround && !bearing && !changesItsMethods(pair)) return [];
    const change = isType
      ? typeChange(pair)
      : anchor.kind === "code" || bearing || changesTestOf(namedConstantsOf(all), pair)
        ? memberChange(pair, anchor)
        : undefined;
    return change
      ? {
          owner,
          ...(bearing ? withBearing(change, bearing) : change),
          trace: { kind: "words", base, pair, words: bearing?.words ?? [] },
        }
      : [];
  });
}

/** Whether a condition that compares with one of these constants is now another. */
function changesTestOf(constants: readonly string[], { from, to }: NodePair): boolean {
  const { keyOf } = editOf(from, to);
  const testsIn = (member: Node): string[] =>
    conditionsIn(member)
      .filter((range) => member.source.wordsIn(range).some((word) => constants.includes(word)))
      .map((range) => keyOf(stretchOf(member.source, range)));
  return constants.length > 0 && without(testsIn(from), testsIn(to)).length > 0;
}

/** Code that could reach a member before does not care who else can now. */
function isSameToUsers({ from, to }: NodePair): boolean {
  const { keepsBehaviour, gained, lost } = editOf(from, to);
  const changed = [...gained, ...lost];
  return keepsBehaviour || (changed.length > 0 && changed.every((word) => ACCESS.test(word)));
}

function memberChange(pair: NodePair, anchor: Anchor): Observation {
  const { from, to } = pair;
  const [named] = anchor.kind === "symbol" ? anchor.nodes : [];
  const link =
    named?.kind === "type"
      ? ""
      : `, which ${named ? code(titleOf(named)) : "the cited code"} ${isCallable(from) ? "calls" : "reads"},`;
  return { message: `${code(titleOf(from))}${link} ${describeEdit(from, to)}`, ...viewsOf(pair, from, to) };
}

/** `module:` says where the cited code is. */
function moduleChange(judged: readonly Judged[], { context: { document } }: Judging): Owned[] {
  const module = document.frontMatter?.module;
  if (!module) return [];
  const folder = module.replace(/^:/, "").replaceAll(":", "/");
  const isInModule = (path: string): boolean => isAtOrBelow(folder, path) || path.includes(`/${folder}/`);
  const departed = judged.flatMap((owner): Owned | [] => {
    const { resolution, verdict } = owner;
    const now = verdict.head?.path;
    if (!now || !("file" in resolution) || !isInModule(resolution.file.path) || isInModule(now)) return [];
    const message = `${code(fileName(resolution.file.path))} has left the document's module ${code(module)} for ${code(moduleOf(now) || "the root")}`;
    return { owner, message, state: moduleOf(now), trace: { kind: "file", path: resolution.file.path } };
  });
  return uniqueBy(departed, ({ state }) => state);
}
