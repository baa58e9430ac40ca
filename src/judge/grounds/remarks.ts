import { factsOf } from "../../java/declarations.js";
import { type Node, signatureOf } from "../../java/node.js";
import { declarationsNamed, outlineOf } from "../../java/outline.js";
import type { Source } from "../../java/source.js";
import { fragmentOf } from "../../resolve/fragments.js";
import { isSignificant } from "../../resolve/match.js";
import { descriptiveAnnotations } from "../../rules/catalog.js";
import { isDefined, sameItems, without } from "../../support/collections.js";
import { holds, indexesIn, indexesOf, type Range } from "../../support/range.js";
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

/** What a caller or an implementer depends on: not the parameters' names, nor whether there is a default body. */
function contractOf(node: Node): string {
  const { annotations, parameters } = factsOf(node);
  const remarks = annotations.filter(({ name }) => descriptiveAnnotations().has(name));
  const names = node.kind === "method" ? parameters.map(({ token }) => token) : [];
  const words = indexesOf(signatureOf(node))
    .filter((token) => !names.includes(token) && !remarks.some((remark) => holds(remark, token)))
    .map((token) => node.source.words[token] as string);
  return withoutRemarks(words)
    .filter((word) => word !== "default" && word !== ";")
    .join(" ");
}

/**
 * Whether a quote only lists signatures, as a manual shows an interface, and the file still declares them all.
 * `void open(Key key);` stays true of `default void open(@Nullable Key masterKey) {}`.
 */
export function listsSameSignatures({ citation, verdict: { images, findings } }: CitedCode): boolean {
  if (citation.kind !== "quote" || citation.form !== "block" || !images) return false;
  if (findings.some(({ rule }) => rule === "javadoc-changed")) return false;
  const { source, pieces } = fragmentOf(citation);
  const shown = outlineOf(source).nodes.filter(({ kind }) => kind === "type" || kind === "method");
  const isOfSignature = (token: number): boolean =>
    /^[{};]$/.test(source.words[token] ?? "") || shown.some((node) => holds(signatureOf(node), token));
  const isDeclared = (node: Node): boolean =>
    declarationsNamed(images.file.source, node.name).some((now) => contractOf(now) === contractOf(node));
  const hasBody = ({ kind, end }: Node): boolean => kind === "method" && source.words[end - 1] !== ";";
  return (
    shown.some(({ kind }) => kind === "method") &&
    !shown.some(hasBody) &&
    pieces.filter(isSignificant).flatMap(indexesOf).every(isOfSignature) &&
    shown.every(isDeclared)
  );
}
