import { type Codebase, isJavaPath } from "../code/codebase.js";
import { Postings } from "../code/postings.js";
import { TERMS, TermReader, wordTerm } from "../code/terms.js";
import type { FileDifference } from "../git/snapshot.js";
import { encode } from "../java/encoding.js";
import { declares } from "../java/outline.js";
import type { Source } from "../java/source.js";
import { searchesOf } from "../resolve/production-files.js";
import { cached, groupBy, isDefined, once, unique, without } from "../support/collections.js";
import { isExpected } from "../support/errors.js";
import { stem } from "../support/paths.js";
import type { Dependencies } from "./dependencies.js";

/** A change to more files than this is not read. It touches whatever depends on more than paths. */
const MOST_FILES = 1000;
/** Code that has left its file may be in any that has this much of its words. */
const LEAST_SHARE = 0.5;
const MOST_TEXT_BYTES = 2 ** 20;

/** A set of changed files, which can be asked whether it touches some dependencies. Files are read only if paths do not tell. */
export class CodeChange {
  /** The changed files, and every folder above them. */
  readonly #paths = new Set<string>();
  readonly #stems: Set<string>;

  constructor(
    readonly codebase: Codebase,
    readonly differences: readonly FileDifference[],
  ) {
    this.#stems = new Set(differences.map(({ path }) => stem(path)));
    for (const { path } of differences)
      for (let end = path.length; end > 0; end = path.lastIndexOf("/", end - 1))
        this.#paths.add(path.slice(0, end));
  }

  /** Whether this file, or one below this folder, has changed. */
  hasPath(path: string): boolean {
    return this.#paths.has(path);
  }

  async touches(dependencies: Dependencies): Promise<boolean> {
    const { paths = [], declared = [], words = [], codeWords = [], holders = [], strays = [] } = dependencies;
    if (!this.differences.length) return false;
    if (dependencies.isEverything || paths.some((path) => this.hasPath(path))) return true;
    if ([declared, words, codeWords, holders, strays].every(({ length }) => !length)) return false;
    if (this.differences.length > MOST_FILES || declared.some((name) => this.#stems.has(name))) return true;
    if (words.length && words.some(await this.#isOnOtherLine())) return true;
    const [isOnCodeLine, versionsWith] = await Promise.all([this.#isOnCodeLine(), this.#versionsByWord()]);
    if (!versionsWith || [...words, ...codeWords].some(isOnCodeLine)) return true;
    const isHeld = (list: string[], share: number): boolean =>
      [...groupBy(list.flatMap(versionsWith), (version) => version).values()].some(
        ({ length }) => length >= list.length * share,
      );
    return (
      holders.some((list) => isHeld(list, 1)) ||
      // Code comes to a file, or leaves it, only with a changed line that has some of its words.
      strays.some((list) => isHeld(list, LEAST_SHARE) && list.some(isOnCodeLine)) ||
      declared.some((name) => versionsWith(name).some((source) => declares(source, name)))
    );
  }

  /** The source and settings files, before and after, that have a word. Nothing if one cannot be read, and so may hold anything. */
  readonly #versionsByWord = once(async (): Promise<((word: string) => Source[]) | undefined> => {
    const reading = this.differences
      .filter(({ path }) => this.#isCode(path))
      .flatMap(({ path, before, after }) =>
        [before, after].filter(isDefined).map((blob) => this.codebase.file(path, blob)),
      );
    const files = await Promise.all(reading).catch((error) =>
      isExpected(error) ? undefined : Promise.reject(error),
    );
    if (!files) return undefined;
    const sources = unique(files.map(({ source }) => source));
    const [reader, holders] = [new TermReader(), new Postings(TERMS)];
    for (const [i, { text }] of sources.entries())
      for (const term of reader.read(encode(text))) holders.add(term, i);
    const known = new Map<string, Source[]>();
    return (word) =>
      cached(known, word, () =>
        Array.from(holders.of(wordTerm(word)), (i) => sources[i] as Source).filter(({ text }) =>
          text.includes(word),
        ),
      );
  });

  readonly #isOnCodeLine = once(() => this.#lineTest((path) => this.#isCode(path)));
  readonly #isOnOtherLine = once(() => this.#lineTest((path) => !this.#isCode(path)));

  #isCode(path: string): boolean {
    const searches = Object.values(searchesOf(this.codebase.repository));
    return isJavaPath(path) || searches.some((search) => search.accepts(path));
  }

  /** Tells whether a word, in any letter case, is on a line that only one side of some file has. */
  async #lineTest(accepts: (path: string) => boolean): Promise<(word: string) => boolean> {
    const linesOf = async (blob: string | undefined): Promise<string[] | undefined> => {
      const bytes = blob ? await this.codebase.repository.blobIfAny(blob) : Buffer.alloc(0);
      return bytes && bytes.length <= MOST_TEXT_BYTES ? bytes.toString().split("\n") : undefined;
    };
    const changed = await Promise.all(
      this.differences
        .filter(({ path }) => accepts(path))
        .map(async ({ before, after }) => {
          const [was, is] = await Promise.all([linesOf(before), linesOf(after)]);
          return was && is && [...without(was, is), ...without(is, was)].join("\n");
        }),
    );
    // A file that is missing or too large may have any word.
    if (changed.includes(undefined)) return () => true;
    const text = changed.join("\n").toLowerCase();
    const answers = new Map<string, boolean>();
    return (word) => cached(answers, word, () => text.includes(word.toLowerCase()));
  }
}
