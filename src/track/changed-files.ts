import { type CodeFile, isTestPath } from "../code/codebase.js";
import { memberOf, type Node } from "../java/node.js";
import { declarationsNamed } from "../java/outline.js";
import { best, isDefined, only, sameItems, unique } from "../support/collections.js";
import { stem } from "../support/paths.js";
import {
  type Counterpart,
  findInOtherFile,
  findInVersion,
  gathered,
  isSettled,
  isTopLevelType,
  LIKELY,
} from "./counterpart.js";
import { tellingWords } from "./file-likeness.js";
import {
  additionsBetween,
  isSpareCopy,
  laterFile,
  MOST_CANDIDATES,
  MOST_USES,
  newPathsNamed,
  predecessorOf,
  type RevisionPair,
} from "./files.js";
import { isSameButForName } from "./member-likeness.js";
import { pairMembers } from "./members.js";
import { shareOfUsesRenamedIn } from "./renamed-uses.js";
import { nameLikeness } from "./similarity.js";
import { typesSplitFrom } from "./splits.js";

/** Among more new members than this, none is looked for by its uses. */
const MOST_NEW_MEMBERS = 20;

const wordsIn = (nodes: readonly Node[]): string[] =>
  tellingWords(nodes.flatMap((node) => node.source.wordsIn(node)));

/** Finds nodes in whatever their file has become and, failing that, in every other changed file. */
export async function searchChangedFiles(
  revisions: RevisionPair,
  file: CodeFile,
  nodes: readonly Node[],
): Promise<Counterpart | undefined> {
  const home = await laterFile(revisions, file);
  const atHome = home && findInVersion(nodes, home);
  if (!file.source.isJava) return atHome;
  const isSplit = !!atHome && (await splitInto(revisions, file, nodes, atHome)).length > 0;
  if (!isSplit && isSettled(atHome, nodes)) return atHome;

  const elsewhere = await findElsewhere(revisions, file, nodes, home);
  const options = best(
    [isSplit ? undefined : atHome, ...elsewhere].filter(isDefined),
    ({ confidence }) => confidence,
  );
  const [found] = best(options, (option) => nameLikeness(stem(option.file.path), stem(file.path)));
  return found ?? (home && findByUses(revisions, nodes, home));
}

/** If the nodes are one top-level type that has lost its name, the new types that it was split into. */
export async function splitInto(
  revisions: RevisionPair,
  file: CodeFile,
  nodes: readonly Node[],
  atHome: Counterpart | undefined,
): Promise<string[]> {
  const type = only(nodes);
  const closest = type && atHome?.nodes.get(type);
  return type && isTopLevelType(type) && closest?.name !== type.name
    ? typesSplitFrom(revisions, file, type, closest)
    : [];
}

/** The changed files that nodes may have gone to. A type that leaves its file keeps its name; other code is known by its words. */
async function destinationsOf(
  { codebase, from, to }: RevisionPair,
  nodes: readonly Node[],
): Promise<string[]> {
  const differences = from.differencesTo(to);
  const type = only(nodes);
  if (type?.kind === "type") return codebase.java.declaringAmong(differences, type.name);
  const members = unique(nodes.map(memberOf));
  const queries = sameItems(members, nodes) ? [wordsIn(nodes)] : [wordsIn(nodes), wordsIn(members)];
  const ranked = await Promise.all(
    queries.map((words) => codebase.java.rank(differences, words, MOST_CANDIDATES)),
  );
  return unique(ranked.flat().map(({ path }) => path));
}

async function findElsewhere(
  revisions: RevisionPair,
  file: CodeFile,
  nodes: readonly Node[],
  home: CodeFile | undefined,
): Promise<(Counterpart | undefined)[]> {
  const { codebase, from, to } = revisions;
  // Tests and backups copy code; it does not move into them.
  const paths = (await destinationsOf(revisions, nodes)).filter(
    (path) => path !== home?.path && !isSpareCopy(path, file.path),
  );
  return Promise.all(
    (await codebase.filesAt(to, paths)).map(async (other) => {
      const before = (await codebase.fileAt(from, other.path)) ?? (await predecessorOf(revisions, other));
      return findInOtherFile(
        nodes,
        home?.source,
        before?.path === file.path ? undefined : before?.source,
        other,
      );
    }),
  );
}

/** A member that was renamed and rewritten at once is the one new member of its type that its users now name. */
async function findByUses(
  revisions: RevisionPair,
  nodes: readonly Node[],
  home: CodeFile,
): Promise<Counterpart | undefined> {
  const member = only(nodes);
  if (!member?.name || member.parent?.kind !== "type" || member !== memberOf(member)) return undefined;
  const pairs = pairMembers(member.source, home.source);
  const candidates = (pairs.counterpartOf(member.parent)?.children ?? []).filter(
    (other) =>
      other.kind === member.kind &&
      !declarationsNamed(member.source, other.name).length &&
      !pairs.originOf(other) &&
      (member.kind === "method" || isSameButForName(member, other)),
  );
  if (candidates.length > MOST_NEW_MEMBERS) return undefined;
  const shares = await Promise.all(candidates.map((other) => shareOfUsesRenamedIn(revisions, member, other)));
  const isConfirmed = (share = 0): boolean => (member.kind === "constant" ? share === 1 : share > MOST_USES);
  const node = only(candidates.filter((_, i) => isConfirmed(shares[i])));
  return gathered(home, nodes, () => node && { node, score: LIKELY });
}

/** Code that is copied to a new file in one commit, and deleted in a later one, is in none of the files that the deletion changes. */
export async function findCopy(
  revisions: RevisionPair,
  { path, source }: CodeFile,
  nodes: readonly Node[],
): Promise<Counterpart | undefined> {
  const { codebase, from, to } = revisions;
  const lacksFile = ({ kind, name }: Node): boolean =>
    kind === "type" && !newPathsNamed(revisions, `${name}.java`).length;
  if (!source.isJava || nodes.some(lacksFile)) return undefined;
  const ranked = await codebase.java.rank(additionsBetween(from, to), wordsIn(nodes), MOST_CANDIDATES);
  const paths = ranked
    .map((added) => added.path)
    .filter((other) => isTestPath(other) === isTestPath(path) && !isSpareCopy(other, path));
  for (const other of await codebase.filesAt(to, paths)) {
    const isCopied = (node: Node): boolean =>
      node.kind === "type"
        ? stem(other.path) === node.name
        : other.source.find(source.wordsIn(node)).length > 0;
    if (!nodes.every(isCopied)) continue;
    const before = await predecessorOf(revisions, other);
    const copy = findInOtherFile(nodes, undefined, before?.path === path ? undefined : before?.source, other);
    if (copy) return copy;
  }
  return undefined;
}
