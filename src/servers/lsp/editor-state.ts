import { isUtf8 } from "node:buffer";
import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname } from "node:path";
import type { DocumentFile } from "../../check/discover.js";
import { presentState, type StateReader } from "../../check/examine.js";
import type { Workspace } from "../../check/workspace.js";
import { formatOf } from "../../documents/format.js";
import { Text } from "../../documents/text.js";
import { checkoutAround, type Repository } from "../../git/repository.js";
import type { Snapshot } from "../../git/snapshot.js";
import { cached } from "../../support/collections.js";
import { isInside, relativePath } from "../../support/paths.js";

/** The texts that the editor has open, by their files. */
export type OpenTexts = ReadonlyMap<string, string>;

/** Documents and code at one moment, as they would be if everything that is open were saved. */
export class EditorState implements StateReader {
  /** The working tree of each repository that has been asked about. */
  readonly trees: Map<Repository, Promise<Snapshot>> = new Map();
  readonly #saved: StateReader;

  constructor(
    workspace: Workspace,
    readonly open: OpenTexts,
  ) {
    this.#saved = presentState(workspace);
  }

  async read(document: DocumentFile): Promise<Buffer> {
    const text = this.open.get(document.file);
    if (text === undefined) return this.#saved.read(document);
    // A file that a check refuses, for its size or as a link to elsewhere, is refused when it is open too.
    if (existsSync(document.file)) await this.#saved.read(document);
    return Buffer.from(text);
  }

  async homeOf(document: DocumentFile, repository: Repository): Promise<{ path: string; tip: string }> {
    const { commit } = await this.headOf(repository);
    if (existsSync(document.file)) return this.#saved.homeOf(document, repository);
    return { path: relativePath(repository.root, document.file), tip: commit };
  }

  headOf(repository: Repository): Promise<Snapshot> {
    return cached(this.trees, repository, () => {
      repository.setUnsaved(this.#unsavedCodeIn(repository.root));
      return repository.workingTree();
    });
  }

  /** Changes whenever the document's text does. */
  stampOf({ file }: DocumentFile): string {
    const text = this.open.get(file);
    if (text !== undefined) return `open ${text}`;
    const stats = statSync(file, { throwIfNoEntry: false });
    return [stats?.ino, stats?.size, stats?.ctimeMs].join();
  }

  #unsavedCodeIn(root: string): Map<string, Buffer> {
    const unsaved = [...this.open].filter(
      ([file, text]) =>
        !formatOf(file) &&
        isInside(root, file) &&
        checkoutAround(dirname(file)) === root &&
        isUnsaved(file, text),
    );
    return new Map(unsaved.map(([file, text]) => [relativePath(root, file), Buffer.from(text)]));
  }
}

/** An editor hands over UTF-8, in which all that is not ASCII in a file of another encoding would seem changed. That one counts as saved. */
function isUnsaved(file: string, text: string): boolean {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return true;
  const bytes = readFileSync(file);
  // Editors drop a BOM, and some add a last line end.
  const plain = (saved: string): string => new Text(saved).content.trimEnd();
  return isUtf8(bytes) && plain(bytes.toString()) !== plain(text);
}
