import { Unsupported } from "./pipeline.js";

// Globs come from documents, so they are matched without the backtracking of a regular expression.

const MOST_ALTERNATIVES = 64;
const WILDCARD = /[*?[{]/;

export const isGlob = (text: string): boolean => WILDCARD.test(text);

/** The folders before the first wildcard: `src/main` of `src/main/*.yml`. Of a plain path, all of it. */
export function stemOf(glob: string): string {
  const wildcard = glob.search(WILDCARD);
  return wildcard < 0 ? glob : glob.slice(0, Math.max(0, glob.lastIndexOf("/", wildcard)));
}

/** `*.{yml,yaml}` is `*.yml` and `*.yaml`. */
function alternativesOf(globs: readonly string[]): string[] {
  if (globs.length > MOST_ALTERNATIVES) throw new Unsupported("a glob has too many alternatives");
  const expanded = globs.flatMap((glob) => {
    const braces = /\{([^{}]*)\}/.exec(glob);
    return braces?.[1]?.split(",").map((choice) => glob.replace(braces[0], () => choice)) ?? glob;
  });
  return expanded.some((glob) => /\{[^{}]*\}/.test(glob)) ? alternativesOf(expanded) : expanded;
}

/** With `crossesFolders`, as in git and `find -path`, a single `*` matches "/" too. */
export function globMatcher(globs: readonly string[], crossesFolders: boolean): (path: string) => boolean {
  const patterns = alternativesOf(globs).map((glob) => glob.match(/\*\*\/|\*+|\[[^\]]+\]|./gs) ?? []);
  return (path) => patterns.some((pieces) => matches(pieces, path, crossesFolders));
}

function matches(pieces: string[], path: string, crossesFolders: boolean): boolean {
  // The offsets in the path that the pieces so far can lead to, rising.
  let offsets = [0];
  for (const piece of pieces) {
    if (!piece.startsWith("*")) {
      offsets = offsets
        .filter((at) => at < path.length && admits(piece, path.charAt(at)))
        .map((at) => at + 1);
      if (!offsets.length) return false;
      continue;
    }
    const reached: number[] = [];
    for (let at = offsets[0] as number, next = 0, isOpen = false; at <= path.length; at++) {
      const isStart = offsets[next] === at;
      if (isStart) next++;
      isOpen ||= isStart;
      if (isStart || (isOpen && (piece !== "**/" || path[at - 1] === "/"))) reached.push(at);
      if (path[at] === "/" && piece === "*" && !crossesFolders) isOpen = false;
    }
    offsets = reached;
  }
  return offsets.at(-1) === path.length;
}

function admits(piece: string, character: string): boolean {
  if (piece.length === 1) return piece === character || piece === "?";
  const isNegated = /^\[[!^]/.test(piece);
  const ranges = piece.slice(isNegated ? 2 : 1, -1).match(/.-.|./gs) ?? [];
  return isNegated !== ranges.some((range) => range.charAt(0) <= character && character <= range.slice(-1));
}
