import { type Codebase, type CodeFile, isJavaPath } from "../code/codebase.js";
import type { FileDifference, Snapshot } from "../git/snapshot.js";
import { namesOf } from "../java/declarations.js";
import { isIdentifier, isText } from "../java/lexer.js";
import { declarationAt, declarationsNamed, outlineOf } from "../java/outline.js";
import { bareType, isBareType } from "../java/top-level.js";
import type { Anchor, CodeAnchor, SymbolAnchor } from "../resolve/anchor.js";
import { isDefined, once, unique } from "../support/collections.js";
import { isAtOrBelow, stem } from "../support/paths.js";
import { indexesIn } from "../support/range.js";
import { evidentFile } from "../track/files.js";
import { constantsAround } from "./constants.js";
import { citedView } from "./place.js";

// What can be told about cited code without following it, so that a question about a few files need not follow all.

/** A change to more Java files than this is taken to reach everything. */
const MOST_FILES = 100;
/** Code that has left its file may be in any that has this much of its words. */
const LEAST_SHARE = 0.5;

/** What the changed files have, before the change and after it. */
interface Contents {
  /** Of the files, and of all that they declare. */
  names: Set<string>;
  /** The tokens of each version of each Java file. */
  versions: Set<string>[];
}

/** The file that has some cited code at the head, if that is plain to see: its own, or that moved. */
export async function plainHomeOf(
  anchor: CodeAnchor | SymbolAnchor,
  codebase: Codebase,
  head: Snapshot,
): Promise<CodeFile | undefined> {
  const { file, baseline } = anchor;
  const home = await evidentFile({ codebase, from: baseline.snapshot, to: head }, file);
  if (!home || home.blob === file.blob) return home;
  const { source } = home;
  if (anchor.kind === "symbol") {
    const isThere = anchor.nodes.every((node) =>
      isBareType(node) ? bareType(source, node.name) : declarationsNamed(source, node.name).length,
    );
    return isThere ? home : undefined;
  }
  const { start, end } = citedView(anchor);
  const { name } = declarationAt(file.source, file.source.tokenFrom(start));
  return source.text.includes(file.source.text.slice(start, end)) && source.text.includes(name)
    ? home
    : undefined;
}

/** The citations whose verdicts a change to some files may have altered. */
export class Reach {
  readonly #paths: Set<string>;

  constructor(
    readonly codebase: Codebase,
    readonly head: Snapshot,
    readonly change: FileDifference[],
  ) {
    this.#paths = new Set(change.map(({ path }) => path));
  }

  async includes(anchor: Anchor): Promise<boolean> {
    const { head } = this;
    if (!this.change.length) return false;
    if (anchor.kind === "fact") return true;
    if (anchor.kind === "path")
      return !head.hasPath(anchor.path) || this.change.some(({ path }) => isAtOrBelow(anchor.path, path));
    const { path, blob, source } = anchor.file;
    if (this.#paths.has(path)) return true;
    if (!isJavaPath(path)) return !head.blobAt(path);
    const contents = await this.#contents();
    if (!contents) return true;
    if (anchor.kind === "search") {
      for (const subject of anchor.subjects) {
        if (subject.nodes.some(({ name }) => contents.versions.some((words) => words.has(name)))) return true;
        // Under a new name, any file may have come to use it.
        const home = await plainHomeOf(subject, this.codebase, head);
        if (!home || this.#paths.has(home.path)) return true;
      }
      return false;
    }
    const isDeclared = (token: number): boolean => contents.names.has(source.words[token] as string);
    if (anchor.kind === "code" && constantsAround(anchor).some(isDeclared)) return true;
    if (head.blobAt(path) === blob || !mayHold(contents, anchor)) return false;
    const home = await plainHomeOf(anchor, this.codebase, head);
    return !home || this.#paths.has(home.path);
  }

  readonly #contents = once(async (): Promise<Contents | undefined> => {
    const java = this.change.filter(({ path }) => isJavaPath(path));
    if (java.length > MOST_FILES) return undefined;
    const files = await Promise.all(
      java.flatMap(({ path, before, after }) =>
        [before, after].filter(isDefined).map((blob) => this.codebase.file(path, blob)),
      ),
    );
    return {
      names: new Set([
        ...this.change.map(({ path }) => stem(path)),
        ...files.flatMap(({ source }) => outlineOf(source).nodes.flatMap(namesOf)),
      ]),
      versions: files.map(({ source }) => new Set(source.words)),
    };
  });
}

/** Whether the cited code, had it left its file, could be in one of the changed ones. */
function mayHold({ names, versions }: Contents, anchor: CodeAnchor | SymbolAnchor): boolean {
  const { path, source } = anchor.file;
  if (names.has(stem(path)) || (anchor.kind === "symbol" && anchor.nodes.some(({ name }) => names.has(name))))
    return true;
  const tokens = indexesIn(anchor.kind === "symbol" ? anchor.nodes : anchor.runs);
  const words = unique(tokens.map((token) => source.words[token] as string)).filter(
    (word) => isIdentifier(word) || isText(word),
  );
  return versions.some(
    (version) => words.filter((word) => version.has(word)).length >= words.length * LEAST_SHARE,
  );
}
