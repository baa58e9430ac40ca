import { type DocumentContext, pathAmongCode } from "../baseline/baseline.js";
import type { Codebase } from "../code/codebase.js";
import { isTestPath } from "../code/codebase.js";
import type { Citation, FileName } from "../documents/citation.js";
import type { Document } from "../documents/document.js";
import { best, cached, firstIndex, once, unique } from "../support/collections.js";
import { fileName, sharedStart } from "../support/paths.js";
import { holds, lastFrom, type Range, rangesIn } from "../support/range.js";
import { listed } from "../support/words.js";
import { type Unresolved, unresolved } from "./anchor.js";
import { evidencePaths } from "./evidence.js";
import { fitsPath } from "./paths.js";

/** A citation that has been bound to a file. */
export interface Cited extends Range {
  citation: Citation;
  path: string;
}

/** How many bound citations on each side of a place are taken for its context. */
const REACH = 60;
/** How far above a fence the file that it is from may be named. */
const LINES_ABOVE = 3;
const MOST_CHARACTERS_ABOVE = 1500;

/** What a document has been found to cite so far. The certain citations decide the less certain. */
export class Scope {
  readonly document: Document;
  readonly codebase: Codebase;
  readonly isPinned: boolean;
  /** In document order. */
  readonly cited: Cited[] = [];
  readonly #namesAt = new Map<Range, FileName[]>();
  readonly #paths = new Set<string>();
  readonly #folderCounts = new Map<string, number>();
  readonly #evidence = once(() => evidencePaths(this.context));

  constructor(readonly context: DocumentContext) {
    this.document = context.document;
    this.codebase = context.codebase;
    this.isPinned = !!context.document.frontMatter?.pin;
  }

  get documentPath(): string | undefined {
    return pathAmongCode(this.context);
  }

  add(citation: Citation, path: string): void {
    this.cited.splice(this.#indexAt(citation.start), 0, {
      start: citation.start,
      end: citation.end,
      citation,
      path,
    });
    this.#paths.add(path);
  }

  cites(path: string): boolean {
    return this.#paths.has(path);
  }

  /** The cited files, nearest first. What stands above a place counts for more than what follows it. */
  filesNear(place: Range, within?: Range): string[] {
    const at = this.#indexAt(place.start);
    const distance = ({ start, end }: Cited): number =>
      start <= place.start ? place.start - end : 3 * (start - place.end);
    const around = this.cited
      .slice(Math.max(0, at - REACH), at + REACH)
      .filter(({ start }) => !within || holds(within, start));
    return unique(around.sort((a, b) => distance(a) - distance(b)).map(({ path }) => path));
  }

  /** From the heading above an offset to the next heading. */
  sectionAround(offset: number): Range {
    const { headings } = this.document.blocks;
    const next = firstIndex(headings.length, (i) => (headings[i] as Range).start > offset);
    return {
      start: headings[next - 1]?.start ?? 0,
      end: headings[next]?.start ?? this.document.prose.length,
    };
  }

  /** Whether the text names this file in the quote's own comments, just above it, or in its heading. */
  isNamedAt(place: Range, path: string): boolean {
    return cached(this.#namesAt, place, () => this.#namesAround(place)).some(
      (name) => path.endsWith(fileName(name.path)) && fitsPath(name, path, this.documentPath),
    );
  }

  #namesAround(place: Range): FileName[] {
    const { text, mentions, blocks } = this.document;
    let { start } = text.lineAround(place.start);
    for (let i = 0; i <= LINES_ABOVE && start > 0; i++) start = text.lineAround(start - 1).start;
    const heading = lastFrom(blocks.headings, place.start);
    const ranges = [
      { start: Math.max(start, place.start - MOST_CHARACTERS_ABOVE), end: place.end },
      ...(heading ? [heading] : []),
    ];
    return ranges.flatMap((range) => rangesIn(mentions, range)).flatMap(({ name }) => name ?? []);
  }

  /** The one of several files that the document most likely means. */
  choose<T extends { path: string }>(candidates: T[], place: Range): T | Unresolved {
    if (candidates.length === 1) return candidates[0] as T;
    const near = once(() => this.filesNear(place));
    const module = this.document.frontMatter?.module;
    const tests: ((path: string) => number | boolean)[] = [
      (path) => this.isNamedAt(place, path),
      (path) => (near().includes(path) ? -near().indexOf(path) : Number.NEGATIVE_INFINITY),
      (path) => this.#evidence().some((row) => `/${path}`.endsWith(`/${row}`) || row.endsWith(`/${path}`)),
      (path) => !!module && `/${path}`.includes(`/${module.replace(/^:/, "").replaceAll(":", "/")}/`),
      (path) => sharedStart(moduleOf(path), this.documentPath ?? ""),
      (path) => near().some((other) => moduleOf(other) === moduleOf(path)),
      (path) => this.#timesNamed(fileName(moduleOf(path))),
      (path) => !isTestPath(path),
    ];
    let left = candidates;
    for (const test of tests) if (left.length > 1) left = best(left, ({ path }) => Number(test(path)));
    const [chosen] = left;
    return chosen && left.length === 1
      ? chosen
      : unresolved("ambiguous", `it fits ${listed(left.map(({ path }) => path))}`);
  }

  /** Whether the document's path or text has a module's name, in rough steps, so that a close count decides nothing. */
  #timesNamed(folder: string): number {
    return cached(this.#folderCounts, folder, () => {
      if (folder.length < 4) return 0;
      if (this.documentPath?.includes(folder)) return Number.POSITIVE_INFINITY;
      return Math.floor(Math.log2(this.document.text.content.split(folder).length) / 1.5);
    });
  }

  #indexAt(offset: number): number {
    return firstIndex(this.cited.length, (i) => (this.cited[i] as Cited).start > offset);
  }
}

/** `billing/core` for `billing/core/src/main/java/Till.java`. */
const moduleOf = (path: string): string => path.replace(/(^|\/)(src\/.*|[^/]*)$/, "");
