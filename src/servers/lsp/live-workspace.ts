import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { findConfig } from "../../check/config.js";
import type { DocumentFile } from "../../check/discover.js";
import type { CheckOptions } from "../../check/options.js";
import { Workspace } from "../../check/workspace.js";
import type { Repository } from "../../git/repository.js";
import type { FileDifference, Snapshot } from "../../git/snapshot.js";
import { sum } from "../../support/collections.js";
import { documentsOf } from "./documents.js";
import { EditorState, type OpenTexts } from "./editor-state.js";
import { checkFiles, outdatedBy, type Result } from "./results.js";

/** Each new working tree leaves a little in the indexes. After this many, starting afresh frees it. */
const MOST_TREES = 500;

/** The results of all documents, kept up to date by checking again only those that a change concerns. One call at a time. */
export class LiveWorkspace {
  readonly workspace: Workspace;
  /** By the documents' files. */
  readonly results: Map<string, Result> = new Map();
  readonly #settings: string;
  readonly #stamps = new Map<string, string>();
  /** Absent for a repository that could not be read. */
  readonly #trees = new Map<Repository, Snapshot | undefined>();
  #files: DocumentFile[] = [];
  /** The files that are not open may have changed since the last update. */
  #isScanned = false;
  #treeCount = 0;
  #hasLostReads = false;

  constructor(readonly options: CheckOptions) {
    this.workspace = new Workspace(options);
    this.#settings = settingsOf(this.workspace);
  }

  /** True if a new one should take its place. Fails if the configuration has been broken. */
  get isSpent(): boolean {
    const isReconfigured = settingsOf(new Workspace(this.options)) !== this.#settings;
    return isReconfigured || this.#hasLostReads || this.#treeCount > MOST_TREES;
  }

  /** This is far cheaper than `scan`. */
  async hasHeadMoved(): Promise<boolean> {
    for (const [repository, tree] of this.#trees)
      if (tree && tree.commit !== ((await repository.lookUp("HEAD")) ?? "")) return true;
    return false;
  }

  /** Looks at the disk again: for commits, checkouts, saved code, and documents that came or went. */
  async scan(open: OpenTexts): Promise<void> {
    for (const repository of this.#trees.keys()) repository.refresh();
    this.#files = await documentsOf(this.workspace, open);
    this.#isScanned = true;
  }

  /** Tells `onResults` whose results are new or gone: first the open documents', since someone waits for them. */
  async update(open: OpenTexts, onResults: (files: string[]) => void): Promise<void> {
    const state = new EditorState(this.workspace, open);
    const gone = this.#dropRemoved();
    const outdated = await this.#outdated(state);
    const lostReads = (): number => sum([...state.trees.keys()], (repository) => repository.lostReads);
    const lostBefore = lostReads();
    for (const isOpen of [true, false]) {
      const files = outdated.filter(({ file }) => open.has(file) === isOpen);
      const results = files.length ? await checkFiles(files, this.workspace, state) : [];
      for (const { file } of files) this.results.delete(file);
      for (const result of results) this.results.set(result.examined.file, result);
      if (files.length) onResults(files.map(({ file }) => file));
    }
    onResults(gone);
    for (const [repository, tree] of state.trees)
      this.#trees.set(repository, await tree.catch(() => undefined));
    this.#hasLostReads ||= lostReads() > lostBefore;
  }

  /** Works out what the results depend on, so that the next edit need not wait for that. */
  async prepare(): Promise<void> {
    await Promise.all([...this.results.values()].map(({ dependencies }) => dependencies()));
  }

  #dropRemoved(): string[] {
    const present = new Set(this.#files.map(({ file }) => file));
    const gone = [...this.#stamps.keys()].filter((file) => !present.has(file));
    for (const file of gone) for (const store of [this.#stamps, this.results]) store.delete(file);
    return gone;
  }

  async #outdated(state: EditorState): Promise<DocumentFile[]> {
    const changes = await this.#changes(state);
    const isOutdated = changes && outdatedBy(changes);
    const outdated: DocumentFile[] = [];
    for (const document of this.#files) {
      const { file } = document;
      const [result, known] = [this.results.get(file), this.#stamps.get(file)];
      const stamp = this.#isScanned || state.open.has(file) ? state.stampOf(document) : known;
      if (stamp) this.#stamps.set(file, stamp);
      if (!isOutdated || stamp !== known || (result && changes.size && (await isOutdated(result))))
        outdated.push(document);
    }
    this.#isScanned = false;
    return outdated;
  }

  /** Nothing after a commit or a checkout, which can move any baseline and any cause. */
  async #changes(state: EditorState): Promise<Map<Repository, FileDifference[]> | undefined> {
    const changes = new Map<Repository, FileDifference[]>();
    let hasMoved = false;
    for (const [repository, before] of this.#trees) {
      const now = await state.headOf(repository).catch(() => undefined);
      if (now === before) continue;
      this.#treeCount++;
      if (now && before?.commit === now.commit) changes.set(repository, before.differencesTo(now));
      else hasMoved = true;
    }
    return hasMoved ? undefined : changes;
  }
}

/** Differs whenever the configuration, or a rule that it loads, has been edited. */
function settingsOf({ cwd, options, config }: Workspace): string {
  const file = options.config ? resolve(cwd, options.config) : findConfig([config.folder]);
  return JSON.stringify([file, file && readFileSync(file, "utf8"), [...config.rules]]);
}
