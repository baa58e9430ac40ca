import type { DocumentFile } from "../../check/discover.js";
import type { CheckOptions } from "../../check/options.js";
import type { FollowedDocument } from "../../check/stages.js";
import { Workspace } from "../../check/workspace.js";
import type { Repository } from "../../git/repository.js";
import type { FileDifference, Snapshot } from "../../git/snapshot.js";
import { sum, unique } from "../../support/collections.js";
import { documentsOf } from "./documents.js";
import { EditorState, type OpenTexts } from "./editor-state.js";
import { checkFiles, followAgain, hasLastingBindings, type Result } from "./results.js";
import { TreeChanges } from "./tree-changes.js";

/** Each new working tree leaves a little in the indexes. After this many, starting afresh frees it. */
const MOST_TREES = 500;
/** Few, since an edit that comes meanwhile has to wait. */
const CONFIRMED_AT_ONCE = 3;

/** The results of all documents, kept up to date by checking again only those that a change concerns. One call at a time. */
export class LiveWorkspace {
  readonly workspace: Workspace;
  /** By the documents' files. */
  readonly results: Map<string, Result> = new Map();
  readonly #stamps = new Map<string, string>();
  /** Absent for a repository that could not be read. */
  readonly #trees = new Map<Repository, Snapshot | undefined>();
  readonly #unconfirmed = new Set<string>();
  #files: DocumentFile[] = [];
  /** The files that are not open may have changed since the last update. */
  #isScanned = false;
  #treeCount = 0;
  #hasLostReads = false;

  constructor(readonly options: CheckOptions) {
    this.workspace = new Workspace(options);
  }

  /** True if a new one should take its place. Fails if the configuration has been broken. */
  get isSpent(): boolean {
    const isReconfigured = new Workspace(this.options).settings !== this.workspace.settings;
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
    const { workspace } = this;
    const state = new EditorState(workspace, open);
    onResults(this.#dropRemoved());
    const { anew, again } = await this.#outdated(state);
    const lostReads = (): number => sum([...state.trees.keys()], (repository) => repository.lostReads);
    const lostBefore = lostReads();
    const keep = (items: DocumentFile[], results: Result[]): void => {
      for (const { file } of items) this.results.delete(file);
      for (const result of results) this.results.set(result.examined.file, result);
      onResults(items.map(({ file }) => file));
    };

    for (const isOpen of [true, false]) {
      const files = anew.filter(({ file }) => open.has(file) === isOpen);
      if (files.length) keep(files, await checkFiles(files, workspace, state));
    }
    if (again.length) keep(again, await followAgain(again, workspace, state));
    for (const { file } of anew) this.#unconfirmed.delete(file);
    for (const { file } of again) this.#unconfirmed.add(file);

    for (const [repository, tree] of state.trees)
      this.#trees.set(repository, await tree.catch(() => undefined));
    this.#hasLostReads ||= lostReads() > lostBefore;
  }

  /**
   * Binding looks at the head too, for instance to tell whether a quote was rewritten to match it. So a document that was
   * only followed again is checked whole when there is time. Has the next update take some; false if none is left.
   */
  confirmSome(): boolean {
    const some = [...this.#unconfirmed].slice(0, CONFIRMED_AT_ONCE);
    for (const file of some) {
      this.#unconfirmed.delete(file);
      this.#stamps.delete(file);
    }
    return some.length > 0;
  }

  /** Works out what the results depend on, so that the next edit need not wait for that. */
  async prepare(): Promise<void> {
    await Promise.all([...this.results.values()].map(({ dependencies }) => dependencies()));
  }

  #dropRemoved(): string[] {
    const present = new Set(this.#files.map(({ file }) => file));
    const gone = unique([...this.#stamps.keys(), ...this.results.keys()]).filter(
      (file) => !present.has(file),
    );
    for (const file of gone) for (const store of [this.#stamps, this.results]) store.delete(file);
    return gone;
  }

  /** The documents to check anew, and those for which it is enough to follow them again. */
  async #outdated(state: EditorState): Promise<{ anew: DocumentFile[]; again: FollowedDocument[] }> {
    const changes = await this.#changes(state);
    const [anew, again]: [DocumentFile[], FollowedDocument[]] = [[], []];
    for (const document of this.#files) {
      const { file } = document;
      const [result, known] = [this.results.get(file), this.#stamps.get(file)];
      const stamp = !known || this.#isScanned || state.open.has(file) ? state.stampOf(document) : known;
      this.#stamps.set(file, stamp);
      if (!changes || stamp !== known || (result && changes.touchesNamedFiles(result))) anew.push(document);
      else if (!result || !(await changes.touchesCode(result))) continue;
      else if (hasLastingBindings(result.examined)) again.push(result.examined);
      else anew.push(document);
    }
    this.#isScanned = false;
    return { anew, again };
  }

  /** Nothing after a commit or a checkout, which can move any baseline and any cause. */
  async #changes(state: EditorState): Promise<TreeChanges | undefined> {
    const changes = new Map<Repository, FileDifference[]>();
    let hasMoved = false;
    for (const [repository, before] of this.#trees) {
      const now = await state.headOf(repository).catch(() => undefined);
      if (now === before) continue;
      this.#treeCount++;
      if (now && before?.commit === now.commit) changes.set(repository, before.differencesTo(now));
      else hasMoved = true;
    }
    return hasMoved ? undefined : new TreeChanges(changes);
  }
}
