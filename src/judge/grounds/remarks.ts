import type { Source } from "../../java/source.js";
import { descriptiveAnnotations } from "../../rules/catalog.js";
import { isDefined, sameItems, without } from "../../support/collections.js";
import { indexesIn, type Range } from "../../support/range.js";
import type { CitedCode } from "../compare/cited-code.js";

const wordsOf = ({ words }: Source, runs: readonly Range[]): string[] =>
  indexesIn(runs).map((token) => words[token] as string);

function withoutRemarks(words: string[]): string[] {
  const startsRemark = (i: number): boolean =>
    words[i] === "@" && descriptiveAnnotations().has(words[i + 1] ?? "");
  return words.filter((_, i) => !startsRemark(i) && !startsRemark(i - 1));
}

/** Whether quoted code has only gained annotations that describe it, such as `@Nullable`. A manual does well without them. */
export function gainedOnlyRemarks({
  citation,
  resolution,
  verdict: { images, findings },
}: CitedCode): boolean {
  if (citation.kind !== "quote" || !images || findings.some(({ rule }) => rule === "javadoc-changed"))
    return false;
  const before = wordsOf(resolution.file.source, resolution.runs);
  const after = wordsOf(images.file.source, images.runs.filter(isDefined));
  return (
    after.length > before.length &&
    !without(before, after).length &&
    sameItems(withoutRemarks(before), withoutRemarks(after))
  );
}
