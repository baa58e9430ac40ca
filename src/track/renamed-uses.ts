import type { Node } from "../java/node.js";
import type { Source } from "../java/source.js";
import { sum, without } from "../support/collections.js";
import type { RevisionPair } from "./files.js";

/** A use is known again by this many tokens on either side. */
const CONTEXT = 3;
const MOST_FILES = 8;

/** The tokens around each use of a declaration's name in one file. */
function contextsOf(declared: Node, source: Source): string[] {
  const { name } = declared;
  // A type's imports are sorted anew, and its variables renamed with it, so its uses are only counted.
  const reach = declared.kind === "type" ? 0 : CONTEXT;
  return source
    .find([name])
    .filter((at) => source !== declared.source || at !== declared.nameAt)
    .map((at) =>
      source
        .wordsIn({ start: Math.max(0, at - reach), end: at + reach + 1 })
        .map((word) => (word === name ? "" : word))
        .join("\0"),
    );
}

/**
 * The share of the uses of `from` that have become uses of `to`, in files given as they were and as they are.
 * `if (till.isBusy())` → `if (till.needsRelief())` is one. It is 0 if there are no uses.
 */
export function shareOfUsesRenamed(from: Node, to: Node, files: readonly [Source, Source][]): number {
  const counts = files.map(([before, after]) => {
    const old = contextsOf(from, before);
    const gained = without(contextsOf(to, after), contextsOf(to, before));
    const lost = without(old, contextsOf(from, after));
    return { all: old.length, renamed: lost.length - without(lost, gained).length };
  });
  return (
    sum(counts, ({ renamed }) => renamed) /
    Math.max(
      1,
      sum(counts, ({ all }) => all),
    )
  );
}

/** The same, in the declaration's own file and in a few other changed files that have the new name. */
export async function shareOfUsesRenamedIn(revisions: RevisionPair, from: Node, to: Node): Promise<number> {
  const { codebase } = revisions;
  const files: [Source, Source][] = from.kind === "type" ? [] : [[from.source, to.source]];
  const changed = await codebase.java.rank(revisions.from.differencesTo(revisions.to), [to.name], MOST_FILES);
  for (const { path, before, after } of changed) {
    if (!before || !after) continue;
    const [old, now] = await Promise.all([codebase.file(path, before), codebase.file(path, after)]);
    if (now.source.text !== to.source.text) files.push([old.source, now.source]);
  }
  return shareOfUsesRenamed(from, to, files);
}
