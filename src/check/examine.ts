import { readFileSync, realpathSync, statSync } from "node:fs";
import { fetchNamedCommits, findBaselines } from "../baseline/candidates.js";
import { DocumentHistory } from "../baseline/document-history.js";
import { unknownPin } from "../baseline/pin.js";
import { parseDocument } from "../documents/document.js";
import type { Repository } from "../git/repository.js";
import type { Snapshot } from "../git/snapshot.js";
import { loadParser } from "../java/syntax.js";
import { judgeDocument } from "../judge/judge.js";
import { isAnchor, pathOf } from "../resolve/anchor.js";
import { type Binding, bindDocument } from "../resolve/bind.js";
import { brokenLinks } from "../resolve/evidence.js";
import { mapInTurns } from "../support/batch.js";
import { cached, memoized } from "../support/collections.js";
import { DriftError, isExpected } from "../support/errors.js";
import { isInside, relativePath } from "../support/paths.js";
import { decode } from "../support/text.js";
import { code, shortId } from "../support/words.js";
import { Tracker } from "../track/tracker.js";
import type { DocumentFile } from "./discover.js";
import {
  anchorsOf,
  type BoundDocument,
  type DocumentFinding,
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
}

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
  const found = files.map(
    ({ path, file, checkout, root }): FoundDocument => ({ path, file, checkout, root, findings: [] }),
  );
  const read = await step(workspace, "reading", found, async (item) =>
    readDocument(item, await state.read(item)),
  );
  const wanted = read.passed.filter(({ document }) => document.frontMatter?.mode !== "skip");
  const cites = ({ document }: ReadDocument): boolean =>
    document.citations.length > 0 || !!document.frontMatter?.pin;
  const citing = wanted.filter(cites);

  const histories = new Map<Repository, DocumentHistory>();
  const historyOf = (repository: Repository, tip: string): DocumentHistory =>
    cached(histories, repository, () => {
      const unpinned = citing.filter(
        ({ checkout, document }) => checkout === repository.root && !document.frontMatter?.pin,
      );
      return new DocumentHistory(
        repository,
        tip,
        unpinned.map(({ root, file }) => relativePath(root, file)),
      );
    });

  // Git is still reading the trees, so this costs no time of its own.
  if (citing.length) loadParser();
  const placed = await step(workspace, "fetching", citing, async (item): Promise<PlacedDocument> => {
    const { document, file, root, checkout } = item;
    const codebase = await workspace.codebaseFor(item, document);
    const repository = checkout ? await workspace.repository(checkout) : undefined;
    const [head, place] = await Promise.all([
      state.headOf(codebase.repository),
      repository && state.homeOf(item, repository),
      fetchNamedCommits(document, codebase.repository),
    ]);
    const home = repository && place && { path: place.path, history: historyOf(repository, place.tip) };
    return { ...item, context: { document, file, root, home, codebase, head } };
  });
  const bound = await step(workspace, "resolving", placed.passed, bind);
  return [
    ...read.failed,
    ...wanted.filter((item) => !cites(item)),
    ...placed.failed,
    ...bound.failed,
    ...bound.passed,
  ];
}

/** Takes documents from anchors to verdicts. Those with one head share a tracker. */
export async function followDocuments(
  bound: readonly BoundDocument[],
  workspace: Workspace,
): Promise<Examined[]> {
  const trackers = new Map<Snapshot, Tracker>();
  const trackerFor = ({ context: { codebase, head } }: BoundDocument): Tracker =>
    cached(trackers, head, () => {
      const anchors = bound.filter(({ context }) => context.head === head).flatMap(anchorsOf);
      const starts = anchors.map((anchor) => ({ snapshot: anchor.baseline.snapshot, path: pathOf(anchor) }));
      return new Tracker(codebase, head, starts);
    });
  const { passed, failed } = await step(
    workspace,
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
  { options }: Workspace,
  name: keyof typeof FAILURES,
  items: readonly Item[],
  work: (item: Item) => Promise<Next>,
): Promise<{ passed: Next[]; failed: Item[] }> {
  const failed: Item[] = [];
  let done = 0;
  const results = await mapInTurns(items, async (item): Promise<Next[]> => {
    try {
      return [await work(item)];
    } catch (error) {
      if (error instanceof UsageError || !isExpected(error)) throw error;
      const at = item.document?.frontMatter?.pin?.start ?? 0;
      failed.push(withFindings(item, [{ rule: FAILURES[name], message: error.message, at }]));
      return [];
    } finally {
      options.onProgress?.({ step: name, done: ++done, total: items.length });
    }
  });
  return { passed: results.flat(), failed };
}

function readDocument(item: FoundDocument, bytes: Buffer): ReadDocument {
  const document = parseDocument(decode(bytes, "it"), item.file);
  const findings: DocumentFinding[] = [];
  const open = document.blocks.fences.at(-1);
  if (
    open &&
    !open.isClosed &&
    !document.text.content.slice(open.end).trim() &&
    document.frontMatter?.mode !== "skip"
  ) {
    const message = `the fence on line ${document.text.lineAt(open.start)} is never closed`;
    if (document.frontMatter?.pin) throw new DriftError(`${message}, which hides the rest of the document`);
    findings.push({ rule: "unclosed-fence", message, at: open.start });
  }
  for (const link of brokenLinks(document, item.file, item.root, !!item.checkout))
    findings.push({ rule: "missing-evidence", ...link });
  return { ...item, document, findings };
}

async function bind(item: PlacedDocument): Promise<BoundDocument> {
  const { context } = item;
  const baselines = await findBaselines(context);
  const bindings = await bindDocument(context, baselines);
  const bound = { ...item, stated: baselines.stated, bindings };
  const pin = context.document.frontMatter?.pin;
  if (!pin || baselines.stated?.origin !== "substitute") return bound;
  // In the wrong repository too, some commit wrote the pin. Only the citations can tell.
  const blocks = bindings.filter(({ citation }) => citation.kind === "quote" && citation.form !== "inline");
  const hold = (some: Binding[]): number => some.filter(({ resolution }) => isAnchor(resolution)).length;
  if (!hold(bindings) || hold(blocks) * 2 < blocks.length) throw unknownPin(context, pin.value);
  const message = `sourceRevision ${code(pin.value)} cannot be had, so ${shortId(baselines.stated.snapshot.commit)}, which wrote it, stands in`;
  return withFindings(bound, [{ rule: "revision-substituted", message, at: pin.start }]);
}
