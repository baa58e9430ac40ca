import { type Codebase, isJavaPath } from "../code/codebase.js";
import { searchWords } from "../code/search.js";
import type { FileDifference } from "../git/snapshot.js";
import { declarationsNamed } from "../java/outline.js";
import type { Source } from "../java/source.js";
import { isDefined, once, without } from "../support/collections.js";
import { stem } from "../support/paths.js";
import type { Dependencies } from "./dependencies.js";

/** A change to more files than this is not read. It touches whatever depends on more than paths. */
const MOST_FILES = 1000;
/** Code that has left its file may be in any that has this much of its words. */
const LEAST_SHARE = 0.5;
const MOST_TEXT_BYTES = 2 ** 20;

/** A Java file before or after a change. */
interface Version {
  source: Source;
  words: Set<string>;
}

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

  async touches({ paths, declared, words, holders, strays, isEverything }: Dependencies): Promise<boolean> {
    if (!this.differences.length) return false;
    if (isEverything || paths.some((path) => this.hasPath(path))) return true;
    if (!declared.length && !words.length && !holders.length && !strays.length) return false;
    if (this.differences.length > MOST_FILES) return true;
    const [lines, versions] = await Promise.all([this.#changedLines(), this.#javaVersions()]);
    const isOnChangedLine = (word: string): boolean => lines.includes(word.toLowerCase());
    const isHeld = (list: string[], share: number): boolean =>
      versions.some(
        (version) => list.filter((word) => version.words.has(word)).length >= list.length * share,
      );
    return (
      words.some(isOnChangedLine) ||
      holders.some((list) => list.length && isHeld(list, 1)) ||
      // Code comes to a file, or leaves it, only with a changed line that has some of its words.
      strays.some((list) => isHeld(list, LEAST_SHARE) && list.some(isOnChangedLine)) ||
      declared.some((name) => this.#stems.has(name) || versions.some((version) => declares(version, name)))
    );
  }

  readonly #javaVersions = once((): Promise<Version[]> => {
    const java = this.differences.filter(({ path }) => isJavaPath(path));
    return Promise.all(
      java.flatMap(({ path, before, after }) =>
        [before, after].filter(isDefined).map(async (blob) => {
          const { source } = await this.codebase.file(path, blob);
          return { source, words: new Set(searchWords(source.text)) };
        }),
      ),
    );
  });

  /** The lines that only one side of a file has, all in one text and in lower case. */
  readonly #changedLines = once(async (): Promise<string> => {
    const linesOf = async (blob: string | undefined): Promise<string[]> =>
      blob ? (await this.codebase.bytes(blob)).toString("utf8", 0, MOST_TEXT_BYTES).split("\n") : [];
    const changed = await Promise.all(
      this.differences.map(async ({ before, after }) => {
        const [was, is] = await Promise.all([linesOf(before), linesOf(after)]);
        return [...without(was, is), ...without(is, was)];
      }),
    );
    return changed.flat().join("\n").toLowerCase();
  });
}

/** Only a file that has the word is parsed. */
const declares = ({ source, words }: Version, name: string): boolean =>
  words.has(name) && declarationsNamed(source, name).length > 0;
