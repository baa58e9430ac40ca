import { type Codebase, type CodeFile, isJavaPath } from "../code/codebase.js";
import type { FileDifference } from "../git/snapshot.js";
import { outlineOf } from "../java/outline.js";
import { isDefined, once, without } from "../support/collections.js";
import { stem } from "../support/paths.js";
import type { Dependencies } from "./dependencies.js";

/** A change to more files than this is not read. It touches whatever depends on more than paths. */
const MOST_FILES = 300;
/** Code that has left its file may be in any that has this much of its words. */
const LEAST_SHARE = 0.5;
const MOST_TEXT_BYTES = 2 ** 20;

/** A set of changed files, which can be asked whether it touches some dependencies. Files are read only if paths do not tell. */
export class CodeChange {
  /** The changed files, and every folder above them. */
  readonly #paths = new Set<string>();

  constructor(
    readonly codebase: Codebase,
    readonly differences: readonly FileDifference[],
  ) {
    for (const { path } of differences)
      for (let end = path.length; end > 0; end = path.lastIndexOf("/", end - 1))
        this.#paths.add(path.slice(0, end));
  }

  /** Whether this file, or one below this folder, has changed. */
  hasPath(path: string): boolean {
    return this.#paths.has(path);
  }

  async touches({ paths, declared, words, strays, isEverything }: Dependencies): Promise<boolean> {
    if (!this.differences.length) return false;
    if (isEverything || paths.some((path) => this.hasPath(path))) return true;
    if (!declared.length && !words.length && !strays.length) return false;
    if (this.differences.length > MOST_FILES) return true;
    if (words.length) {
      const lines = await this.#changedLines();
      if (words.some((word) => lines.includes(word.toLowerCase()))) return true;
    }
    if (declared.length) {
      const names = await this.#declaredNames();
      if (declared.some((name) => names.has(name))) return true;
    }
    if (!strays.length) return false;
    // Code comes to a file, or leaves it, only with a changed line that has some of its words.
    const [versions, changed] = await Promise.all([this.#wordsOfVersions(), this.#changedLines()]);
    const moving = strays.filter((stray) => stray.some((word) => changed.includes(word.toLowerCase())));
    return moving.some((stray) =>
      versions.some(
        (version) => stray.filter((word) => version.has(word)).length >= stray.length * LEAST_SHARE,
      ),
    );
  }

  readonly #javaVersions = once((): Promise<CodeFile[]> => {
    const java = this.differences.filter(({ path }) => isJavaPath(path));
    return Promise.all(
      java.flatMap(({ path, before, after }) =>
        [before, after].filter(isDefined).map((blob) => this.codebase.file(path, blob)),
      ),
    );
  });

  readonly #declaredNames = once(async (): Promise<Set<string>> => {
    const declarations = (await this.#javaVersions()).flatMap(({ source }) => outlineOf(source).nodes);
    return new Set([
      ...this.differences.map(({ path }) => stem(path)),
      ...declarations.map(({ name }) => name),
    ]);
  });

  readonly #wordsOfVersions = once(async () =>
    (await this.#javaVersions()).map(({ source }) => new Set(source.words)),
  );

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
