import { readFileSync, realpathSync, statSync } from "node:fs";
import { fetchNamedCommits, findBaselines } from "../baseline/candidates.js";
import { DocumentHistory } from "../baseline/document-history.js";
import { fileNamesOf } from "../documents/citation.js";
import { livingDocument, recordDocument } from "../documents/document.js";
import { documentLinksOf } from "../documents/document-links.js";
import { readParts } from "../documents/parts.js";
import type { Repository } from "../git/repository.js";
import type { Snapshot } from "../git/snapshot.js";
import { resolverFor } from "../inherit/resolver.js";
import { loadParser } from "../java/syntax.js";
import { judgeBindings, judgeDocument, judgeText } from "../judge/judge.js";
import { followLinks } from "../links/follow.js";
import { startOf } from "../resolve/anchor.js";
import { bindDocument } from "../resolve/bind.js";
import { Scope } from "../resolve/scope.js";
import { mapInTurns } from "../support/batch.js";
import { cached, memoized } from "../support/collections.js";
import { DriftError, isExpected } from "../support/errors.js";
import { isInside, relativePath } from "../support/paths.js";
import { decode } from "../support/text.js";
import { code, listed } from "../support/words.js";
import { Tracker } from "../track/tracker.js";
import type { Config } from "./config.js";
import type { DocumentFile } from "./discover.js";
import type { OnProgress } from "./options.js";
import { replayOf } from "./replay.js";
import { isRecord } from "./severity.js";
import {
  anchorsOf,
  type Bound,
  type BoundDocument,
  type Examined,
  type FollowedDocument,
  type FoundDocument,
  type PlacedDocument,
  type ReadDocument,
  withFindings,
} from "./stages.js";
import { UsageError, type Workspace } from "./workspace.js";

/** Reads documents and code in one state: the present one, or that of `--since`. */
export interface StateReader {
  read(file: DocumentFile): Promise<Buffer> | Buffer;
  /** A document's path and commit in its own repository. */
  homeOf(file: DocumentFile, repository: Repository): Promise<{ path: string; tip: string }>;
  headOf(repository: Repository): Promise<Snapshot>;
  /** The other documents of a repository, which links lead to. By default, its working tree. */
  documentsOf?(repository: Repository): Promise<Snapshot>;
  /** Gives bindings that are known already, and calls `bindAnew` for the others. */
  bind?(item: PlacedDocument, bindAnew: Binder): Promise<Bound>;
}

export type Binder = (item: PlacedDocument) => Promise<Bound>;

const MAX_DOCUMENT_BYTES = 4 * 2 ** 20;

export const presentState = (workspace: Workspace): StateReader => ({
  read({ file, root }) {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats?.isFile()) throw new DriftError("it is a link that leads to no file");
    if (!isInside(root, realpathSync.native(file)))
      throw new DriftError("it is a link that leads outside its repository");
    if (stats.size > MAX_DOCUMENT_BYTES)
      throw new DriftError(`it is larger than ${MAX_DOCUMENT_BYTES / 2 ** 20} MB`);
    return readFileSync(file);
  },
  homeOf: async ({ file }, repository) => ({
    path: relativePath(repository.root, realpathSync.native(file)),
    tip: (await repository.head()).commit,
  }),
  headOf: memoized((repository) => workspace.snapshotAt(repository, workspace.options.at, "--at")),
});

/**
 * Takes documents from text to anchors. Each step runs for all of them before the next,
 * so that what they ask of git is asked together.
 */
export async function bindDocuments(
  files: readonly DocumentFile[],
  workspace: Workspace,
  state: StateReader,
): Promise<Examined[]> {
  const { placed, ended } = await placeDocuments(files, workspace, state);
  return [...ended, ...(await bindPlaced(placed, workspace, state))];
}

/** Reads documents, and finds their repositories. Those that fail, or cite nothing, have `ended`. */
export async function placeDocuments(
  files: readonly DocumentFile[],
  workspace: Workspace,
  state: StateReader,
  isWanted: (item: ReadDocument) => boolean = () => true,
): Promise<{ placed: PlacedDocument[]; ended: Examined[] }> {
  const { onProgress } = workspace.options;
  const found = files.map(
    ({ path, file, checkout, root }): FoundDocument => ({ path, file, checkout, root, findings: [] }),
  );
  const read = await step(onProgress, "reading", found, async (item) =>
    readDocument(item, await state.read(item), workspace.config),
  );
  const wanted = read.passed.filter(({ document }) => document.frontMatter?.mode !== "skip");
  const cites = (item: ReadDocument): boolean => isWanted(item) && citesAnything(item);
  const citing = wanted.filter(cites);

  const histories = new Map<Repository, DocumentHistory>();
  const historyOf = (repository: Repository, tip: string): DocumentHistory =>
    cached(histories, repository, () => {
      const known = citing
        .filter(({ checkout }) => checkout === repository.root)
        .map(({ root, file, document }) => ({ path: relativePath(root, file), document }));
      return new DocumentHistory(repository, tip, known);
    });

  // Git is still reading the trees, so this costs no time of its own.
  if (citing.length) loadParser();
  const placed = await step(onProgress, "fetching", citing, async (item): Promise<PlacedDocument> => {
    const { document, file, root, checkout } = item;
    const codebase = await workspace.codebaseFor(item, document.frontMatter?.project);
    const repository = checkout ? await workspace.repository(checkout) : undefined;
    const [head, place] = await Promise.all([
      state.headOf(codebase.repository),
      repository && state.homeOf(item, repository),
      fetchNamedCommits(document, codebase.repository),
    ]);
    const home = repository && place && { path: place.path, history: historyOf(repository, place.tip) };
    return { ...item, context: { document, file, root, home, codebase, head } };
  });
  return {
    placed: placed.passed,
    ended: [...read.failed, ...wanted.filter((item) => !cites(item)), ...placed.failed],
  };
}

const citesAnything = ({ document, checkout }: ReadDocument): boolean =>
  document.citations.length > 0 ||
  !!document.frontMatter?.pin ||
  (!!checkout && documentLinksOf(document).length > 0);

export async function bindPlaced(
  placed: readonly PlacedDocument[],
  workspace: Workspace,
  state: StateReader,
  onProgress: OnProgress | undefined = workspace.options.onProgress,
): Promise<Examined[]> {
  const { passed, failed } = await step(onProgress, "resolving", placed, async (item) =>
    bind(await withLinks(item, state), workspace, state),
  );
  return [...failed, ...passed];
}

/** Takes documents from anchors to verdicts. Those with one head share a tracker. */
export async function followDocuments(
  bound: readonly BoundDocument[],
  workspace: Workspace,
  onProgress: OnProgress | undefined = workspace.options.onProgress,
): Promise<Examined[]> {
  const trackers = new Map<Snapshot, Tracker>();
  const trackerFor = ({ context: { codebase, head } }: BoundDocument): Tracker =>
    cached(trackers, head, () => {
      const anchors = bound.filter(({ context }) => context.head === head).flatMap(anchorsOf);
      return new Tracker(codebase, head, anchors.map(startOf));
    });
  const { passed, failed } = await step(
    onProgress,
    "following",
    bound,
    async (item): Promise<FollowedDocument> => {
      const tracker = trackerFor(item);
      return {
        ...item,
        tracker,
        judged: await judgeDocument(item.context, item.bindings, tracker, workspace.config.rules),
      };
    },
  );
  return [...failed, ...passed];
}

/** The finding of a document that fails at each step. */
const FAILURES = {
  reading: "unreadable-document",
  fetching: "unknown-revision",
  resolving: "unknown-revision",
  following: "unreadable-code",
} as const;

/** A `DriftError` ends one document, and no other. */
async function step<Item extends Examined, Next extends Examined>(
  onProgress: OnProgress | undefined,
  name: keyof typeof FAILURES,
  items: readonly Item[],
  work: (item: Item) => Promise<Next>,
): Promise<{ passed: Next[]; failed: Item[] }> {
  const failed: Item[] = [];
  let done = 0;
  onProgress?.({ step: name, done, total: items.length });
  const results = await mapInTurns(items, async (item): Promise<Next[]> => {
    try {
      return [await work(item)];
    } catch (error) {
      if (error instanceof UsageError || !isExpected(error)) throw error;
      const at = item.document?.frontMatter?.pin?.start ?? 0;
      failed.push(withFindings(item, [{ rule: FAILURES[name], message: error.message, at }]));
      return [];
    } finally {
      onProgress?.({ step: name, done: ++done, total: items.length });
    }
  });
  return { passed: results.flat(), failed };
}

function readDocument(item: FoundDocument, bytes: Buffer, config: Config): ReadDocument {
  const parts = readParts(decode(bytes, "it"), item.file);
  const isPlainRecord = !parts.frontMatter?.pin && isRecord({ ...item, document: parts }, config);
  const read = { ...item, document: isPlainRecord ? recordDocument(parts) : livingDocument(parts) };
  return read.document.frontMatter?.mode === "skip" ? read : withFindings(read, judgeText(read));
}

async function withLinks(item: PlacedDocument, state: StateReader): Promise<PlacedDocument> {
  const { context, document } = item;
  if (!context.home || !documentLinksOf(document).length) return item;
  const { repository } = context.home.history;
  const links = await followLinks(
    context,
    await (state.documentsOf?.(repository) ?? repository.workingTree()),
  );
  return withFindings(
    { ...item, links },
    links.flatMap(({ findings }) => findings),
  );
}

async function bind(item: PlacedDocument, workspace: Workspace, state: StateReader): Promise<BoundDocument> {
  const bindAnew: Binder = async (placed) => {
    const baselines = await findBaselines(placed.context);
    const scope = new Scope(placed.context);
    const resolver = resolverFor(baselines, replayOf(placed, workspace.config));
    return { stated: baselines.stated, bindings: await bindDocument(placed.context, resolver, scope), scope };
  };
  const { stated, bindings } = await (state.bind?.(item, bindAnew) ?? bindAnew(item));
  const bound = { ...item, stated, bindings };
  refuseUnmappedProject(bound, workspace);
  return withFindings(bound, judgeBindings(bound));
}

/** Other tools have a `project:` key too, so it is at fault only where the text plainly cites code that is not here. */
function refuseUnmappedProject(item: BoundDocument, workspace: Workspace): void {
  const project = workspace.unmappedProjectOf(item.document);
  if (!project || item.bindings.some(({ resolution }) => resolution.kind !== "unresolved")) return;
  const mapped = [...workspace.config.projects.keys()];
  const citesCode = item.bindings.some(({ citation }) => {
    const namesFile = fileNamesOf(citation).some(({ hosted }) => !hosted);
    if (!mapped.length) return namesFile && citation.kind === "line";
    return (
      namesFile ||
      (citation.kind === "symbol"
        ? citation.symbol.types.length > 0
        : citation.kind === "quote" && citation.form !== "inline")
    );
  });
  if (!citesCode) return;
  const others = mapped.length ? `, which has only ${listed(mapped.map(code))}` : "";
  throw new DriftError(
    `none of its code is in this repository, and its project ${code(project)} is not under \`projects:\` in drift.config.yml${others}. Add it there, or pass --repo DIR`,
  );
}
