import { createHash } from "node:crypto";
import type { Repository } from "../git/repository.js";
import type { Snapshot } from "../git/snapshot.js";
import type { Finding } from "../judge/verdict.js";
import { memoized, only, without } from "../support/collections.js";
import { fileName, relativePath } from "../support/paths.js";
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

/** The findings that were already there at `--since` and `--documents-since`. */
export async function preexistingFindings(
  examined: Examined[],
  workspace: Workspace,
  present: Moment,
): Promise<Set<Finding>> {
  const { since, documentsSince } = workspace.options;
  const preexisting = new Set<Finding>();
  if (since === undefined && documentsSince === undefined) return preexisting;
  const codeRoots = new Set([
    workspace.givenRepository,
    ...examined.map(({ subject }) => subject?.codebase.repository.root),
  ]);
  const codeThen = memoized((repository: Repository) =>
    since === undefined ? present.headOf(repository) : workspace.snapshotAt(repository, since, "--since"),
  );
  const documentsThen = memoized(async (repository: Repository) => {
    if (documentsSince !== undefined)
      return workspace.snapshotAt(repository, documentsSince, "--documents-since");
    return codeRoots.has(repository.root) ? codeThen(repository) : undefined;
  });

  const earlier = new Map<string, { repository: Repository; snapshot: Snapshot; path: string }>();
  const doubtful: Examined[] = [];
  const lostEvidence: Finding[] = [];
  for (const item of examined) {
    // Asked for first, so that a mistyped revision is an error even where nothing was found.
    const code = item.subject && (await codeThen(item.subject.codebase.repository));
    if (documentsSince !== undefined && !item.checkout)
      throw new UsageError(`--documents-since needs ${item.path} to be in a git repository`);
    const repository = item.checkout ? await workspace.repository(item.checkout) : undefined;
    const snapshot = repository && (await documentsThen(repository));
    const findings = grade(item, workspace.config).map(({ finding }) => finding);
    if (!findings.length) continue;
    let isEdited = false;
    if (repository && snapshot) {
      const now = await repository.workingTree();
      const path = formerPath(relativePath(repository.root, item.file), snapshot, now);
      if (!path) continue;
      earlier.set(item.file, { repository, snapshot, path });
      isEdited = snapshot.blobAt(path) !== now.blobAt(relativePath(repository.root, item.file));
      lostEvidence.push(...findings.filter((finding) => namesDeletedFile(finding, snapshot, now)));
    }
    if (isEdited || (code && isTouched(item, code))) doubtful.push(item);
    else for (const finding of findings) preexisting.add(finding);
  }

  const then = await examine(doubtful, workspace, pastMoment(earlier, present, codeThen));
  const byFile = new Map(then.map((item) => [item.file, item]));
  for (const item of doubtful) {
    const printed = (one: Examined | undefined): { finding: Finding; print: string }[] =>
      one
        ? grade(one, workspace.config).map((graded) => ({
            finding: graded.finding,
            print: fingerprintOf(one, graded),
          }))
        : [];
    const now = printed(item);
    const added = new Set(without(now, printed(byFile.get(item.file)), ({ print }) => print));
    for (const entry of now) if (!added.has(entry)) preexisting.add(entry.finding);
  }
  for (const finding of lostEvidence) preexisting.delete(finding);
  return preexisting;
}

/** Evidence is looked for on disk, so only the trees can tell whether it was this change that took it away. */
const namesDeletedFile = ({ rule, message }: Finding, then: Snapshot, now: Snapshot): boolean =>
  rule === "missing-evidence" &&
  then.differencesTo(now).some(({ path, after }) => !after && message.includes(fileName(path)));

function pastMoment(
  earlier: Map<string, { repository: Repository; snapshot: Snapshot; path: string }>,
  present: Moment,
  headOf: Moment["headOf"],
): Moment {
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
