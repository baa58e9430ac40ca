import { cached } from "../support/collections.js";
import { isIdentifier } from "./lexer.js";
import type { Node } from "./node.js";
import { afterAnnotationsAt } from "./repairs.js";
import { newDeclarations, PARTS_OF_SHAPES, type Shape, shapesOf } from "./shapes.js";
import type { Source } from "./source.js";
import { Syntax } from "./syntax.js";

// A skeleton is the tokens that shape the outline. `class Till { int total = sum(a); @Override public void open(Key k) { … } }`
// becomes `class Till { int total; void open() {} }`. So most of a file is never parsed, and an error inside a body cannot cost a member.

/** Its shapes count the tokens of the skeleton, not those of a file. */
export interface ParsedSkeleton {
  shapes: Shape[];
  hasError: boolean;
}

/** What to parse: the top level alone, all members, or those of a compact source file, which has no class around them. */
export type Depth = "top" | "members" | "compact";

interface Skeleton {
  kept: number[];
  /** Leads from a kept token to the first of the modifiers before it. */
  starts: Map<number, number>;
}

const MODIFIERS = new Set(
  "public protected private static final abstract default synchronized native transient volatile".split(" "),
);
const TYPE_KEYWORDS = new Set(["class", "interface", "enum", "record"]);

export const startsType = (words: string[], at: number): boolean =>
  TYPE_KEYWORDS.has(words[at] as string) && words[at - 1] !== "." && isIdentifier(words[at + 1]);

/** The declarations from a token on, in the order of their starts. */
export function parseSkeleton(
  source: Source,
  from: number,
  depth: Depth,
): { nodes: Node[]; hasError: boolean } {
  const { kept, starts } = skeletonOf(source, from, depth);
  const wrapping = depth === "compact" ? (["class W{", "}"] as const) : (["", ""] as const);
  const words = kept.map((token) => source.words[token] as string);
  // Names do not change a shape, and without them the top levels of most files are the same.
  const text = wrapping[0] + (depth === "top" ? words.map(anonymized) : words).join(" ");
  const { shapes, hasError } = cached<string, ParsedSkeleton>(source.reader.skeletons, text, () => {
    const syntax = new Syntax({ source, tokens: kept, wrapping }, 0);
    return { shapes: shapesOf(syntax.trees(PARTS_OF_SHAPES)), hasError: syntax.hasError };
  });
  const after = (place: number): number => (kept[place - 1] ?? from - 1) + 1;
  const inFile = shapes.map(({ kind, start, end, nameAt, bodyAt, sharesType }) => ({
    kind,
    start: starts.get(kept[start] as number) ?? (kept[start] as number),
    end: after(end),
    nameAt: kept[nameAt] ?? after(end) - 1,
    // A field's `=` is not in the skeleton.
    bodyAt: kind === "field" || bodyAt === end ? after(bodyAt) : (kept[bodyAt] as number),
    sharesType,
  }));
  return { nodes: newDeclarations(source, inFile), hasError };
}

/** The grammar's contextual keywords, such as `record`, are all in lower case. */
const anonymized = (word: string): string => (/^[A-Z]\w*$/.test(word) ? "T" : word);

function skeletonOf(source: Source, from: number, depth: Depth): Skeleton {
  const { words } = source;
  const kept: number[] = [];
  const starts = new Map<number, number>();
  let opensType = false;
  for (let at = from; at < words.length; at++) {
    const start = at;
    while (MODIFIERS.has(words[at] as string) || afterAnnotationsAt(source, at) > at) {
      if (words[at] === "default" && words[kept.at(-1) ?? 0] === ")") break;
      at = Math.max(at + 1, afterAnnotationsAt(source, at));
    }
    const word = words[at];
    if (word === undefined) break;
    if (word === "=" || word === "default") {
      at = valueEnd(source, at) - 1;
      continue;
    }
    if (start < at) starts.set(at, start);
    kept.push(at);
    if (word === "{" || word === "(") {
      const isEntered = opensType && depth !== "top";
      if (word === "{") opensType = false;
      if (isEntered || source.partner(at) < at) continue;
      at = source.partner(at);
      kept.push(at);
    } else opensType ||= startsType(words, at);
  }
  return { kept, starts };
}

/** The `;` or `,` that ends a field's value. */
function valueEnd(source: Source, from: number): number {
  const { words } = source;
  let at = from;
  while (at < words.length && words[at] !== ";") {
    if (words[at] !== ",") at = Math.max(at, source.partner(at)) + 1;
    else {
      // In `= 1, b, c = 2` the names lead to `=` or `;`. In `= new Triple<A, B, C>()` they do not.
      const comma = at;
      while (words[at] === "," && isIdentifier(words[at + 1])) {
        for (at += 2; words[at] === "[" && words[at + 1] === "]"; ) at += 2;
      }
      if (words[at] === "=" || words[at] === ";") return comma;
      at = Math.max(at, comma + 1);
    }
  }
  return at;
}
