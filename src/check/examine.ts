import { readFileSync, realpathSync, statSync } from "node:fs";
import type { Baseline, Subject } from "../baseline/baseline.js";
import { fetchNamedCommits, findBaselines } from "../baseline/candidates.js";
import { DocumentHistory } from "../baseline/document-history.js";
import { unknownPin } from "../baseline/pin.js";
import { type Document, parseDocument } from "../documents/document.js";
import type { Repository } from "../git/repository.js";
import type { Snapshot } from "../git/snapshot.js";
import { loadParser } from "../java/syntax.js";
import { type Judged, judgeDocument } from "../judge/judge.js";
import type { Finding } from "../judge/verdict.js";
import { type Anchor, isAnchor, pathOf } from "../resolve/anchor.js";
import { type Binding, bindDocument } from "../resolve/bind.js";
import { brokenLinks } from "../resolve/evidence.js";
import { filterInTurns } from "../support/batch.js";
import { cached, groupBy, memoized } from "../support/collections.js";
import { DriftError, isExpected } from "../support/errors.js";
import { isInside, relativePath } from "../support/paths.js";
import { decode } from "../support/text.js";
import { code, shortId } from "../support/words.js";
import { Tracker } from "../track/tracker.js";
import type { DocumentFile } from "./discover.js";
import { UsageError, type Workspace } from "./workspace.js";

/** A finding of a document as a whole, at an offset of its text. */
export type DocumentFinding = Finding & { at: number };

/** Everything that was found out about one document. What it lacks shows how far it came. */
export interface Examined extends DocumentFile {
  document?: Document;
  subject?: Subject;
  /** Its pin, or the base that it names. */
  stated?: Baseline;
  bindings?: Binding[];
  /** Absent if it was not followed. */
  tracker?: Tracker;
  judged: Judged[];
  findings: DocumentFinding[];
}

/** The state of documents and code to examine: the present one, or that of `--since`. */
export interface Moment {
  read(file: DocumentFile): Promise<Buffer> | Buffer;
  /** A document's path and commit in its own repository. */
  homeOf(file: DocumentFile, repository: Repository): Promise<{ path: string; tip: string }>;
  headOf(repository: Repository): Promise<Snapshot>;
}

const MAX_DOCUMENT_BYTES = 4 * 2 ** 20;

export const presentMoment = (workspace: Workspace): Moment => ({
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

export const anchorsOf = ({ bindings = [] }: Examined): Anchor[] =>
  bindings.map(({ resolution }) => resolution).filter(isAnchor);

/**
 * Takes documents from text to anchors. Each step runs for all of them before the next,
 * so that what they ask of git is asked together.
 */
export async function bindDocuments(
  files: DocumentFile[],
  workspace: Workspace,
  moment: Moment,
): Promise<Examined[]> {
  const all = files.map(
    ({ path, file, checkout, root }): Examined => ({ path, file, checkout, root, judged: [], findings: [] }),
  );
  const histories = new Map<Repository, DocumentHistory>();

  const readable = await step(workspace, "reading", all, async (item) => read(item, await moment.read(item)));
  const skipped = new Set(readable.filter(({ document }) => document?.frontMatter?.mode === "skip"));
  const citing = readable.filter(
    (item) => !skipped.has(item) && (item.document?.citations.length || item.document?.frontMatter?.pin),
  );
  for (const item of readable) {
    const links = item.document ? brokenLinks(item.document, item.file, item.root, !!item.checkout) : [];
    item.findings.push(...links.map((link) => ({ rule: "missing-evidence", ...link })));
  }

  const unpinnedIn = (checkout: string | undefined): string[] =>
    citing
      .filter((item) => item.checkout === checkout && !item.document?.frontMatter?.pin)
      .map(({ root, file }) => relativePath(root, file));

  // Git is still reading the trees, so this costs no time of its own.
  if (citing.length) loadParser();
  const placed = await step(workspace, "fetching", citing, async (item) => {
    const document = item.document as Document;
    const codebase = await workspace.codebaseFor(item, document);
    const repository = item.checkout ? await workspace.repository(item.checkout) : undefined;
    const [head, place] = await Promise.all([
      moment.headOf(codebase.repository),
      repository && moment.homeOf(item, repository),
      fetchNamedCommits(document, codebase.repository),
    ]);
    const home = repository &&
      place && {
        path: place.path,
        history: cached(
          histories,
          repository,
          () => new DocumentHistory(repository, place.tip, unpinnedIn(item.checkout)),
        ),
      };
    item.subject = { document, file: item.file, root: item.root, home, codebase, head };
  });
  await step(workspace, "resolving", placed, bind);
  return all.filter((item) => !skipped.has(item));
}

/** Takes those documents that are bound from anchors to verdicts. */
export async function followDocuments(examined: Examined[], workspace: Workspace): Promise<void> {
  const bound = examined.filter(({ bindings }) => bindings);
  for (const [head, items] of groupBy(bound, ({ subject }) => subject?.head as Snapshot)) {
    const starts = items
      .flatMap(anchorsOf)
      .map((anchor) => ({ snapshot: anchor.baseline.snapshot, path: pathOf(anchor) }));
    const [{ subject }] = items as [Examined];
    const tracker = new Tracker((subject as Subject).codebase, head, starts);
    for (const item of items) item.tracker = tracker;
  }
  await step(workspace, "following", bound, async (item) => {
    item.judged = await judgeDocument(
      item.subject as Subject,
      item.bindings ?? [],
      item.tracker as Tracker,
      workspace.config.rules,
    );
  });
}

/** The finding of a document that fails at each step. */
const FAILURES = {
  reading: "unreadable-document",
  fetching: "unknown-revision",
  resolving: "unknown-revision",
  following: "unreadable-code",
};

/** Returns those that came through. A `DriftError` ends one document, and no other. */
function step(
  { options }: Workspace,
  name: keyof typeof FAILURES,
  items: Examined[],
  work: (item: Examined) => Promise<void>,
): Promise<Examined[]> {
  let done = 0;
  return filterInTurns(items, async (item) => {
    try {
      await work(item);
      return true;
    } catch (error) {
      if (error instanceof UsageError || !isExpected(error)) throw error;
      const at = item.document?.frontMatter?.pin?.start ?? 0;
      item.findings.push({ rule: FAILURES[name], message: error.message, at });
      return false;
    } finally {
      options.onProgress?.({ step: name, done: ++done, total: items.length });
    }
  });
}

function read(item: Examined, bytes: Buffer): void {
  const document = parseDocument(decode(bytes, "it"));
  const open = document.blocks.fences.at(-1);
  if (
    open &&
    !open.isClosed &&
    !document.text.content.slice(open.end).trim() &&
    document.frontMatter?.mode !== "skip"
  ) {
    const message = `the fence on line ${document.text.lineAt(open.start)} is never closed`;
    if (document.frontMatter?.pin) throw new DriftError(`${message}, which hides the rest of the document`);
    item.findings.push({ rule: "unclosed-fence", message, at: open.start });
  }
  item.document = document;
}

async function bind(item: Examined): Promise<void> {
  const subject = item.subject as Subject;
  const baselines = await findBaselines(subject);
  const bindings = await bindDocument(subject, baselines);
  const pin = subject.document.frontMatter?.pin;
  if (pin && baselines.stated?.origin === "substitute") {
    // In the wrong repository too, some commit wrote the pin. Only the citations can tell.
    const blocks = bindings.filter(({ citation }) => citation.kind === "quote" && citation.form !== "inline");
    const hold = (some: Binding[]): number => some.filter(({ resolution }) => isAnchor(resolution)).length;
    if (!hold(bindings) || hold(blocks) * 2 < blocks.length) throw unknownPin(subject, pin.value);
    const message = `sourceRevision ${code(pin.value)} cannot be had, so ${shortId(baselines.stated.snapshot.commit)}, which wrote it, stands in`;
    item.findings.push({ rule: "revision-substituted", message, at: pin.start });
  }
  item.stated = baselines.stated;
  item.bindings = bindings;
}
