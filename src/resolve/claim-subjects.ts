import type { Baseline } from "../baseline/baseline.js";
import type { CountedThing } from "../claims/sites.js";
import { isJavaPath, isTestPath } from "../code/codebase.js";
import { type SymbolName, statedLine } from "../documents/citation.js";
import type { SearchClaim } from "../documents/claim-sentences.js";
import { generatedMethodsNamed } from "../java/lombok.js";
import { declarationAt, mainTypeOf } from "../java/outline.js";
import { uniqueBy } from "../support/collections.js";
import { stem } from "../support/paths.js";
import { holds, type Range } from "../support/range.js";
import type { SymbolAnchor } from "./anchor.js";
import type { Cited, Scope } from "./scope.js";
import { symbolAnchor } from "./symbol-anchor.js";
import { resolveSymbol } from "./symbols.js";

// What a claim may be about.

export interface Candidate {
  /** Absent for a library's name. */
  anchor: SymbolAnchor | undefined;
  subject: CountedThing;
}

const MOST_TYPES = 8;
const MOST_METHODS = 3;
const MOST_CITATIONS = 20;
/** In an unpinned document a finding is only a notice, which is worth little searching. */
const MOST_TYPES_UNPINNED = 2;

/** `written` is the name that the text has, which for a field may be that of a getter that Lombok makes. */
export function declaredCandidate(anchor: SymbolAnchor, written?: string): Candidate {
  const { file, nodes } = anchor;
  const name = written ?? nodes[0]?.name ?? "";
  const declarations = nodes.map((node) => {
    const made =
      node.kind === "field" && node.name !== name && node.parent
        ? generatedMethodsNamed(node.parent, name)
        : undefined;
    return { file, node, generated: made?.[0]?.generated };
  });
  return { anchor, subject: { name, words: [name], declarations } };
}

export const nameOf = ({ types, member }: SymbolName): string => member ?? types.at(-1) ?? "";

export const libraryCandidate = (symbol: SymbolName, { document }: Scope): Candidate => ({
  anchor: undefined,
  subject: {
    name: nameOf(symbol),
    words: [nameOf(symbol), ...symbol.types.slice(-1)],
    declarations: [],
    isAnnotation: document.prose.includes(`\`@${nameOf(symbol)}\``),
  },
});

/** The cited production code that a claim without a subject may be about, nearest first. */
export async function standInsFor(
  claim: SearchClaim,
  baseline: Baseline,
  scope: Scope,
): Promise<Candidate[]> {
  const section = scope.sectionAround(claim.start);
  const isProduction = (path: string): boolean => isJavaPath(path) && !isTestPath(path);
  const paths = scope
    .filesNear(claim, scope.isPinned ? undefined : section)
    .filter(isProduction)
    .slice(0, scope.isPinned ? MOST_TYPES : MOST_TYPES_UNPINNED);
  const types = (await scope.codebase.filesAt(baseline.snapshot, paths)).flatMap((file) => {
    const type = mainTypeOf(file.source, stem(file.path));
    return type ? symbolAnchor(file, [type], baseline, "") : [];
  });
  const mayBeMethod = claim.relation === "overrides" || claim.relation === "callers";
  // With the callers named, a method from anywhere in the text can be told to be the right one.
  const reach = claim.listed.length ? { start: 0, end: scope.document.prose.length } : section;
  const methods = mayBeMethod && scope.isPinned ? await citedMethods(claim, reach, baseline, scope) : [];
  return [
    ...methods.filter(({ file }) => isProduction(file.path)),
    ...(claim.relation === "overrides" ? [] : types),
  ].map((anchor) => declaredCandidate(anchor));
}

/** The methods that the section names or gives lines of, nearest first. */
async function citedMethods(
  place: Range,
  section: Range,
  baseline: Baseline,
  scope: Scope,
): Promise<SymbolAnchor[]> {
  const distance = ({ start }: Range): number => Math.abs(start - place.start);
  const methodOf = async ({ citation, path }: Cited): Promise<SymbolAnchor[]> => {
    if (citation.kind === "symbol") {
      const named = citation.symbol.member
        ? await resolveSymbol(citation.symbol, citation, baseline, scope)
        : undefined;
      return named?.kind === "symbol" ? [named] : [];
    }
    const [line, file] = [statedLine(citation), await scope.codebase.fileAt(baseline.snapshot, path)];
    if (!line || !file?.source.isJava) return [];
    const node = declarationAt(file.source, file.source.tokensOn({ line, endLine: line }).start);
    return [symbolAnchor(file, [node], baseline, "")];
  };
  // A bare name is no ground for other citations, so the scope does not have it.
  const bare = scope.document.citations.flatMap((citation) =>
    citation.kind === "symbol" && !citation.symbol.types.length && holds(section, citation.start)
      ? { start: citation.start, end: citation.end, citation, path: "" }
      : [],
  );
  const near = [...scope.cited.filter(({ start }) => holds(section, start)), ...bare].sort(
    (a, b) => distance(a) - distance(b),
  );
  const anchors = (await Promise.all(near.slice(0, MOST_CITATIONS).map(methodOf))).flat();
  return uniqueBy(anchors, ({ nodes }) => nodes[0])
    .filter(({ nodes }) => nodes[0]?.kind === "method")
    .slice(0, MOST_METHODS);
}
