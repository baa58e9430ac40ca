import { type DocumentContext, pathAmongCode } from "../baseline/baseline.js";
import type { Codebase } from "../code/codebase.js";
import { type Citation, type FileName, isNumbered } from "../documents/citation.js";
import type { Document } from "../documents/document.js";
import { introductionOf, sectionAround } from "../documents/surroundings.js";
import { cached, firstIndex, groupBy, once, unique } from "../support/collections.js";
import { Memo } from "../support/memo.js";
import { fileName } from "../support/paths.js";
import { holds, lastFrom, type Range, rangesIn } from "../support/range.js";
import { listed } from "../support/words.js";
import { type Unresolved, unresolved } from "./anchor.js";
import { type EvidenceRow, evidenceRows } from "./evidence.js";
import { fitsPath } from "./paths.js";
import { breakTie } from "./ties.js";

/** A citation that has been bound to a file. */
export interface Cited extends Range {
  citation: Citation;
  path: string;
}

/** How many bound citations on each side of a place are taken for its context. */
const REACH = 60;
/** Text speaks of what it has shown more often than of what is to come. */
const DISTANCE_FACTOR_BELOW = 3;
const SHORTEST_MODULE_NAME = 4;
/** One module must be named about three times as often as another to count for more. */
const PROMINENCE_STEP = Math.log(2.8);

/** What a document has been found to cite so far. The certain citations decide the less certain. */
export class Scope {
  readonly memo: Memo = new Memo();
  readonly document: Document;
  readonly codebase: Codebase;
  readonly isPinned: boolean;
  /** In document order. */
  readonly cited: Cited[] = [];
  readonly #rowsByNumber = new Map<number, Cited[]>();
  readonly #namesAt = new Map<Range, FileName[]>();
  readonly #paths = new Set<string>();
  readonly #guesses = new Set<string>();
  readonly #prominences = new Map<string, number>();
  readonly #evidence = once(() => {
    const rows = evidenceRows(this.context);
    return { paths: unique(rows.map(({ path }) => path)), byLine: groupBy(rows, ({ line }) => line) };
  });

  constructor(readonly context: DocumentContext) {
    this.document = context.document;
    this.codebase = context.codebase;
    this.isPinned = !!context.document.frontMatter?.pin;
  }

  get documentPath(): string | undefined {
    return pathAmongCode(this.context);
  }

  add(citation: Citation, path: string): void {
    const cited = { start: citation.start, end: citation.end, citation, path };
    insert(this.cited, cited);
    if (isNumbered(citation))
      insert(
        cached(this.#rowsByNumber, citation.number.value, () => []),
        cited,
      );
    this.#paths.add(path);
  }

  cites(path: string): boolean {
    return this.#paths.has(path);
  }

  /** The bound citations around a place, nearest first. */
  citedNear(place: Range, within?: Range): Cited[] {
    const at = indexAfter(this.cited, place.start);
    const distance = ({ start, end }: Cited): number =>
      start <= place.start ? place.start - end : DISTANCE_FACTOR_BELOW * (start - place.end);
    return this.cited
      .slice(Math.max(0, at - REACH), at + REACH)
      .filter(({ start }) => !within || holds(within, start))
      .sort((a, b) => distance(a) - distance(b));
  }

  filesNear(place: Range, within?: Range): string[] {
    return unique(this.citedNear(place, within).map(({ path }) => path));
  }

  /** The nearest row of an excerpt that has this number. */
  rowNumbered(number: number, { start }: Range): Cited | undefined {
    const rows = this.#rowsByNumber.get(number) ?? [];
    const [above, below] = [lastFrom(rows, start), rows[indexAfter(rows, start)]];
    return above && (!below || start - above.start <= below.start - start) ? above : below;
  }

  sectionAround(offset: number): Range {
    return sectionAround(this.document, offset);
  }

  /** The Java files that the text names in a quote's own comments, just above it, or in its heading. */
  namesAt(place: Range): FileName[] {
    return cached(this.#namesAt, place, () =>
      introductionOf(this.document, place)
        .flatMap((range) => rangesIn(this.document.mentions, range))
        .flatMap(({ name }) => name ?? []),
    );
  }

  isNamedAt(place: Range, path: string): boolean {
    return this.namesAt(place).some(
      (name) => path.endsWith(fileName(name.path)) && fitsPath(name, path, this.documentPath),
    );
  }

  evidenceAtLine(line: number): EvidenceRow[] {
    return this.#evidence().byLine.get(line) ?? [];
  }

  isInEvidence(path: string): boolean {
    return this.#evidence().paths.some((row) => `/${path}`.endsWith(`/${row}`) || row.endsWith(`/${path}`));
  }

  /** How much the document speaks of a module, in steps so rough that a close count decides nothing. */
  prominenceOf(module: string): number {
    return cached(this.#prominences, module, () => {
      if (module.length < SHORTEST_MODULE_NAME) return 0;
      if (this.documentPath?.includes(module)) return Number.POSITIVE_INFINITY;
      return Math.floor(Math.log(this.document.text.content.split(module).length) / PROMINENCE_STEP);
    });
  }

  /** The one of several files that the document most likely means. */
  choose<T extends { path: string }>(candidates: T[], place: Range): T | Unresolved {
    const { left, isGuess } = breakTie(candidates, place, this);
    const [chosen] = left;
    if (!chosen || left.length > 1)
      return unresolved("ambiguous", `it fits ${listed(left.map(({ path }) => path))}`);
    if (isGuess && !this.cites(chosen.path)) this.#guesses.add(chosen.path);
    return chosen;
  }

  /** A file that first won a tie by a guess stays in doubt, however often it is cited afterwards. */
  doubtAbout(path: string): string | undefined {
    return this.#guesses.has(path)
      ? `several files fit it, and the text does not say that ${path} is meant`
      : undefined;
  }
}

const indexAfter = (cited: Cited[], offset: number): number =>
  firstIndex(cited.length, (i) => (cited[i] as Cited).start > offset);

function insert(inOrder: Cited[], cited: Cited): void {
  inOrder.splice(indexAfter(inOrder, cited.start), 0, cited);
}
