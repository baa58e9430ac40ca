import { createHash } from "node:crypto";
import type { Repository } from "../git/repository.js";
import type { Snapshot } from "../git/snapshot.js";
import type { Finding } from "../judge/verdict.js";
import { memoized, only, without } from "../support/collections.js";
import { fileName, relativePath } from "../support/paths.js";
import { UNVERIFYING } from "./config.js";
import type { DocumentFile } from "./discover.js";
import { type Examined, examine, type Moment } from "./examine.js";
import { type Graded, grade } from "./severity.js";
import { UsageError, type Workspace } from "./workspace.js";

/** The same for one citation, one rule and the same tokens at the head, wherever any of them stands. */
export function fingerprintOf({ path, document }: Examined, { finding, owner }: Graded): string {
  const { rule, after, state, message } = finding;
  const source = after?.file.source;
  const tokens = source?.keyOf({
    start: source.tokenFrom(after?.start ?? 0),
    end: source.tokenFrom(after?.end ?? 0),
  });
  const head =
    state ??
    (rule === "javadoc-changed" || !tokens
      ? source?.text.slice(after?.start, after?.end).replace(/[\s*/]+/g, "")
      : tokens);
  const subject = owner ? document?.text.slice(owner.citation) : message;
  return createHash("sha1").update([path, subject, rule, head].join("\n")).digest("hex").slice(0, 16);
}

/** The revision from which on a repository's change counts, as the code's and as the documents'. */
export interface Since {
  code(root: string): string | undefined;
  documents(root: string): string | undefined;
}

/** Where the two share a repository, `--since` stands for both. */
export function sinceFromOptions(
  { options, givenRepository }: Workspace,
  examined: Examined[],
): Since | undefined {
  const { since, documentsSince } = options;
  if (since === undefined && documentsSince === undefined) return undefined;
  const outside = examined.find(({ document, checkout }) => document && !checkout);
  if (documentsSince !== undefined && outside)
    throw new UsageError(`--documents-since needs ${outside.path} to be in a git repository`);
  const codeRoots = new Set([
    givenRepository,
    ...examined.map(({ subject }) => subject?.codebase.repository.root),
  ]);
  return {
    code: () => since,
    documents: (root) => documentsSince ?? (codeRoots.has(root) ? since : undefined),
  };
}

/** A document as its repository had it before the change. */
interface Earlier {
  repository: Repository;
  snapshot: Snapshot;
  path: string;
}

/** The findings that were already there before the change. */
export async function preexistingFindings(
  examined: Examined[],
  workspace: Workspace,
  present: Moment,
  since: Since,
): Promise<Set<Finding>> {
  const snapshotsOf = (
    side: keyof Since,
    option: string,
  ): ((repository: Repository) => Promise<Snapshot | undefined>) =>
    memoized(async (repository) => {
      const revision = since[side](repository.root);
      return revision === undefined ? undefined : workspace.snapshotAt(repository, revision, option);
    });
  const [codeThen, documentsThen] = [
    snapshotsOf("code", "--since"),
    snapshotsOf("documents", "--documents-since"),
  ];
  const preexisting = new Set<Finding>();
  const alwaysNew: Finding[] = [];
  const earlier = new Map<string, Earlier>();
  const doubtful: Examined[] = [];

  for (const item of examined) {
    // These come first, so that a mistyped revision is an error even where nothing was found.
    const code = item.subject && (await codeThen(item.subject.codebase.repository));
    const repository = item.checkout ? await workspace.repository(item.checkout) : undefined;
    const snapshot = repository && (await documentsThen(repository));
    const findings = grade(item, workspace.config).map(({ finding }) => finding);
    if (!findings.length) continue;
    // A change to the code may have broken an unverified document unseen, so that is never old news.
    if (
      since.code(item.subject?.codebase.repository.root ?? workspace.givenRepository ?? item.root) ||
      !repository
    ) {
      alwaysNew.push(...findings.filter(({ rule }) => UNVERIFYING.has(rule)));
    }
    let isEdited = false;
    if (repository && snapshot) {
      const [now, pathNow] = [await repository.workingTree(), relativePath(repository.root, item.file)];
      const path = formerPath(pathNow, snapshot, now);
      if (!path) continue;
      earlier.set(item.file, { repository, snapshot, path });
      isEdited = snapshot.blobAt(path) !== now.blobAt(pathNow);
      alwaysNew.push(...findings.filter((finding) => namesDeletedFile(finding, snapshot, now)));
    }
    if (isEdited || (code && isTouched(item, code))) doubtful.push(item);
    else for (const finding of findings) preexisting.add(finding);
  }

  const headThen = async (repository: Repository): Promise<Snapshot> =>
    (await codeThen(repository)) ?? present.headOf(repository);
  const then = await examine(doubtful, workspace, pastMoment(earlier, present, headThen));
  const byFile = new Map(then.map((item) => [item.file, item]));
  const printed = (item: Examined | undefined): { finding: Finding; print: string }[] =>
    item
      ? grade(item, workspace.config).map((graded) => ({
          finding: graded.finding,
          print: fingerprintOf(item, graded),
        }))
      : [];
  for (const item of doubtful) {
    const now = printed(item);
    const added = new Set(without(now, printed(byFile.get(item.file)), ({ print }) => print));
    for (const entry of now) if (!added.has(entry)) preexisting.add(entry.finding);
  }
  for (const finding of alwaysNew) preexisting.delete(finding);
  return preexisting;
}

/** Evidence is looked for on disk, so only the trees can tell whether it was this change that took it away. */
const namesDeletedFile = ({ rule, message }: Finding, then: Snapshot, now: Snapshot): boolean =>
  rule === "missing-evidence" &&
  then.differencesTo(now).some(({ path, after }) => !after && message.includes(fileName(path)));

function pastMoment(earlier: Map<string, Earlier>, present: Moment, headOf: Moment["headOf"]): Moment {
  return {
    headOf,
    read(file: DocumentFile) {
      const then = earlier.get(file.file);
      return then ? then.repository.blob(then.snapshot.blobAt(then.path) as string) : present.read(file);
    },
    async homeOf(file, repository) {
      const then = earlier.get(file.file);
      return then ? { path: then.path, tip: then.snapshot.commit } : present.homeOf(file, repository);
    },
  };
}

/** Where a document was before, if it was there: moving one does not make its drift new. */
function formerPath(path: string, then: Snapshot, now: Snapshot): string | undefined {
  if (then.blobAt(path)) return path;
  const gone = then.differencesTo(now).filter(({ after }) => !after);
  return (
    gone.find(({ before }) => before === now.blobAt(path)) ??
    only(gone.filter((other) => fileName(other.path) === fileName(path)))
  )?.path;
}

/** False if the change since `then` cannot have touched any finding, which spares the document a second check. */
function isTouched({ judged, subject }: Examined, then: Snapshot): boolean {
  const head = subject?.head;
  if (!head || head.root === then.root) return false;
  const differs = (path: string | undefined): boolean => !!path && then.blobAt(path) !== head.blobAt(path);
  return judged.some(({ resolution, verdict }) => {
    if (!verdict.findings.length || resolution.kind === "wrong") return false;
    if (resolution.kind !== "code" && resolution.kind !== "symbol") return true;
    // Code that is gone may have stood in any of the changed files.
    return (
      !verdict.head ||
      [
        resolution.file.path,
        verdict.head.path,
        ...verdict.findings.map(({ after }) => after?.file.path),
      ].some(differs)
    );
  });
}
