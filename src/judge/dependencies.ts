import type { DocumentContext } from "../baseline/baseline.js";
import { isAnchor } from "../resolve/anchor.js";
import type { Binding } from "../resolve/bind.js";
import { unique, uniqueBy } from "../support/collections.js";
import { guessPart, ownParts, verdictPart } from "./anchor-dependencies.js";
import { modulesFor } from "./rules/index.js";
import type { Verdict } from "./verdict.js";

// The one answer to "can this change matter to that document?". `--since`, the cache and the servers all ask here.

/** What a change must touch to alter a document's findings. It is plain data, and may be stored. */
export interface Dependencies {
  /** Files and folders. */
  paths?: string[];
  /** Any file that has or had one of these names, or a declaration of it. */
  declared?: string[];
  /** Any file in which a line with one of these words changed. */
  words?: string[];
  /** The same, among source and settings files only. */
  codeWords?: string[];
  /** Any source or settings file that has or had all the words of one of these lists. */
  holders?: string[][];
  /** The words of code that has left its file, and has not been followed. It may be in any file that has half of them. */
  strays?: string[][];
  /** True if nothing narrower can be said. */
  isEverything?: boolean;
}

/** A binding, with its verdict if it has been followed. */
type Cited = Binding & { verdict?: Verdict };

/** Of citations that are only bound, this is told without following them: a verdict takes the place of a guess. */
export async function dependenciesOf(
  citations: readonly Cited[],
  context: DocumentContext,
): Promise<Dependencies> {
  const parts: Dependencies[] = [];
  for (const { citation, resolution: anchor, verdict } of citations) {
    if (!isAnchor(anchor)) continue;
    parts.push(...(await ownParts(anchor, citation, context)));
    parts.push(
      await (verdict ? verdictPart(anchor, citation, verdict, context) : guessPart(anchor, context)),
    );
    for (const [, { dependsOn }] of modulesFor(context.document))
      if (dependsOn) parts.push(await dependsOn(anchor, context, citation));
  }
  return merged(parts);
}

/** What the dependencies of citations have only for as long as those are not followed. */
export async function guessesOf(
  bindings: readonly Binding[],
  context: DocumentContext,
): Promise<Dependencies> {
  const anchors = bindings.map(({ resolution }) => resolution).filter(isAnchor);
  return merged(await Promise.all(anchors.map((anchor) => guessPart(anchor, context))));
}

/** Without repeats, and without the lists that are empty. */
export function merged(parts: Dependencies[]): Dependencies {
  const all: Dependencies = {};
  for (const key of ["paths", "declared", "words", "codeWords"] as const)
    if (parts.some((part) => part[key]?.length)) all[key] = unique(parts.flatMap((part) => part[key] ?? []));
  for (const key of ["holders", "strays"] as const)
    if (parts.some((part) => part[key]?.length))
      all[key] = uniqueBy(
        parts.flatMap((part) => part[key] ?? []),
        String,
      );
  if (parts.some(({ isEverything }) => isEverything)) all.isEverything = true;
  return all;
}
