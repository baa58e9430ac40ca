import { type CodeFile, isTestPath } from "../../code/codebase.js";
import { declarationsOf } from "../../code/declarations.js";
import type { CodeAt, Declared } from "../../code/lookup.js";
import { overridesOf } from "../../code/references.js";
import type { Snapshot } from "../../git/snapshot.js";
import { initializerOf, isConstant } from "../../java/declarations.js";
import { ownPart, sameTokens } from "../../java/node.js";
import { declares } from "../../java/outline.js";
import { type Use, usesIn } from "../../java/uses.js";
import { uniqueBy } from "../../support/collections.js";
import type { Range } from "../../support/range.js";
import type { Tracker } from "../../track/tracker.js";
import type { NodePair } from "../verdict.js";

// One step out from cited code: what it calls and reads, and what has become of that.

/** Of a long excerpt or method, only so many names are looked up. */
const MOST_USES = 60;
/** `MAX = BASE * 2` rests on `BASE`, and so on, this far. */
const MOST_CONSTANT_STEPS = 4;

const MOST_IMPLEMENTATIONS = 2;
const MOST_HOLDERS = 12;

const isOfAMember = ({ kind, local }: Use): boolean =>
  !local && kind !== "type" && kind !== "annotation" && kind !== "write";

/** The members of this repository that some tokens call or read, with the constants that those constants are made from. */
export async function membersUsedIn(
  file: CodeFile,
  ranges: readonly Range[],
  at: CodeAt,
  accepts: (use: Use) => boolean = isOfAMember,
  steps = MOST_CONSTANT_STEPS,
): Promise<Declared[]> {
  const uses = ranges
    .flatMap((range) => usesIn(file.source, range))
    .filter((use) => !use.local && accepts(use));
  const found = await Promise.all(
    uses.slice(0, MOST_USES).map(async (use) => (await declarationsOf(use, file, at)).declarations),
  );
  const members = uniqueBy(found.flat(), ({ node }) => node).filter(({ node }) => node.kind !== "type");
  const behind = await Promise.all(
    members.map((member) => (steps ? constantsBehind(member, at, steps - 1) : [])),
  );
  return uniqueBy([...members, ...behind.flat()], ({ node }) => node);
}

const isOutsideTests = (path: string): boolean => !isTestPath(path);

/** What a call of an abstract method runs, if production code has only a few implementations of it. */
export async function implementationsOf(method: Declared, at: CodeAt): Promise<Declared[]> {
  const { node } = method;
  if (node.kind !== "method" || node.source.words[node.end - 1] !== ";" || !node.parent) return [];
  // Most interfaces have many users, and each would have to be parsed.
  const holders = await at.codebase.java.holding(at.snapshot, [node.parent.name, node.name]);
  if (holders.length > MOST_HOLDERS) return [];
  const found = await overridesOf(method, at, isOutsideTests, MOST_IMPLEMENTATIONS);
  return found.length <= MOST_IMPLEMENTATIONS ? found : [];
}

/** The constants that a constant's value reads. */
export async function constantsBehind(
  { file, node }: Declared,
  at: CodeAt,
  steps = MOST_CONSTANT_STEPS,
): Promise<Declared[]> {
  const value = initializerOf(node);
  if (!value || !isConstant(node)) return [];
  return (await membersUsedIn(file, [value], at, ({ kind }) => kind === "read", steps)).filter((member) =>
    isConstant(member.node),
  );
}

/** Most members of a changed file still have their text, and then the file need not be parsed. */
async function keepsItsText({ file, node }: Declared, { codebase, snapshot }: CodeAt): Promise<boolean> {
  if (snapshot.blobAt(file.path) === file.blob) return true;
  const { start, end } = file.source.charactersOf(ownPart(node));
  const text = file.source.text.slice(file.source.endOf(node.start - 1) - 1, end + 1);
  return start < end && !!(await codebase.fileAt(snapshot, file.path))?.source.text.includes(text);
}

/** Whether a declaration's file is gone at a later revision, or declares nothing of its name. */
export async function hasLeftItsFile(declared: Declared, at: CodeAt): Promise<boolean> {
  if (await keepsItsText(declared, at)) return false;
  const now = await at.codebase.fileAt(at.snapshot, declared.file.path);
  return !now || !declares(now.source, declared.node.name);
}

/** A declaration beside what it is at the head, if its own tokens differ there. */
export async function changeOf(
  { file, node }: Declared,
  base: Snapshot,
  tracker: Tracker,
): Promise<NodePair | undefined> {
  if (await keepsItsText({ file, node }, { codebase: tracker.codebase, snapshot: tracker.head }))
    return undefined;
  const counterpart = await tracker.track(base, file, [node], "names").counterpart();
  const to = counterpart?.nodes.get(node);
  return counterpart && to && !sameTokens(ownPart(node), ownPart(to))
    ? { before: file, after: counterpart.file, from: node, to }
    : undefined;
}
