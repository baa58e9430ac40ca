import type { CodeFile } from "../code/codebase.js";
import { factsOf, isInterface, supertypesOf } from "../java/declarations.js";
import type { Node } from "../java/node.js";
import { topLevelTypes } from "../java/outline.js";
import { compareText, sum, unique } from "../support/collections.js";
import { sizeOf } from "../support/range.js";
import { tellingWords } from "./file-likeness.js";
import { additionsBetween, isSpareCopy, MOST_CANDIDATES, predecessorOf, type RevisionPair } from "./files.js";
import { pairMembers } from "./members.js";
import { findMovedDeclaration } from "./moved.js";
import { nameLikeness } from "./similarity.js";

/** A new type that has this share of an old one's code is one of its parts. With less, it may be only a helper. */
const LARGE_PART = 0.3;

const isAbstract = (type: Node): boolean => isInterface(type) || factsOf(type).modifiers.includes("abstract");

/** The types of new files that have the words, and that no deleted file but `file` has become. */
async function newTypesWith(revisions: RevisionPair, file: CodeFile, words: string[]): Promise<Node[]> {
  const { codebase, from, to } = revisions;
  const ranked = await codebase.java.rank(additionsBetween(from, to), words, MOST_CANDIDATES);
  const paths = ranked.map(({ path }) => path).filter((path) => !isSpareCopy(path, file.path));
  const types: Node[] = [];
  for (const added of await codebase.filesAt(to, paths)) {
    const origin = await predecessorOf(revisions, added);
    if (!origin || origin.path === file.path) types.push(...topLevelTypes(added.source).slice(0, 1));
  }
  return types;
}

/**
 * The names of the new types that a deleted one was split into, in order. `closest` is the one most like it, if any is.
 * It is empty if `closest` is simply that type under a new name, or if nothing has its code.
 */
export async function typesSplitFrom(
  revisions: RevisionPair,
  file: CodeFile,
  type: Node,
  closest: Node | undefined,
): Promise<string[]> {
  const members = type.children.filter(({ kind }) => kind === "method" || kind === "type");
  const missing = members.filter(
    (member) => !closest || !pairMembers(type.source, closest.source).counterpartOf(member),
  );
  const takenBy = ({ source }: Node): Node[] =>
    missing.filter((member) => findMovedDeclaration(member, { before: undefined, after: source }));

  // With `TallyJob` → `TallyHelper` and `SeaTallyJob`, the second has the better claim to be the job, however small.
  const isPart = (other: Node): boolean => {
    if (closest && isAbstract(closest) && !isAbstract(type) && supertypesOf(other).includes(closest.name))
      return true;
    const isHeir = supertypesOf(other).some(
      (name) => supertypesOf(type).includes(name) && !!closest && !supertypesOf(closest).includes(name),
    );
    if (isHeir) return true;
    const taken = sum(takenBy(other), sizeOf);
    if (!taken) return false;
    if (!closest || taken >= LARGE_PART * sum(members, sizeOf)) return true;
    return nameLikeness(other.name, type.name) > nameLikeness(closest.name, type.name);
  };

  const queries = [tellingWords(missing.flatMap((member) => type.source.wordsIn(member)))];
  if (closest) queries.push([closest.name]);
  const found = await Promise.all(queries.map((words) => newTypesWith(revisions, file, words)));
  const parts = found.flat().filter((other) => other.name !== closest?.name && isPart(other));
  if (!parts.length) return [];
  return unique([...parts, ...(closest ? [closest] : [])].map(({ name }) => name)).sort(compareText);
}
