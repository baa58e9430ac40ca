import type { Codebase } from "../code/codebase.js";
import type { Snapshot } from "../git/snapshot.js";
import { Reach } from "../judge/reach.js";
import type { Finding } from "../judge/verdict.js";
import { memoizedPair, without } from "../support/collections.js";
import { fileName } from "../support/paths.js";
import { UNVERIFYING } from "./config.js";
import type { StateReader } from "./examine.js";
import { fingerprintOf } from "./fingerprint.js";
import type { Earlier, Past } from "./past.js";
import { grade } from "./severity.js";
import { anchorsOf, type Examined } from "./stages.js";

/** Whether the change may have altered a document's findings, told without following it. */
export function isAffected(past: Past): (item: Examined) => Promise<boolean> {
  const reachIn = memoizedPair(async (codebase: Codebase, head: Snapshot) => {
    const then = await past.codeOf(codebase.repository);
    return new Reach(codebase, head, then?.differencesTo(head) ?? []);
  });
  return async (item) => {
    const anchors = anchorsOf(item);
    // With no anchor there is nothing to spare, and the report should say that nothing resolved.
    if (!item.context || !anchors.length || item.findings.length || (await past.documentOf(item))?.isEdited)
      return true;
    const reach = await reachIn(item.context.codebase, item.context.head);
    for (const anchor of anchors) if (await reach.includes(anchor)) return true;
    return false;
  };
}

/** The findings that were already there before the change. */
export async function preexistingFindings(
  examined: Examined[],
  past: Past,
  present: StateReader,
): Promise<Set<Finding>> {
  const { workspace, since } = past;
  const preexisting = new Set<Finding>();
  const alwaysNew: Finding[] = [];

  const doubtful: Examined[] = [];

  for (const item of examined) {
    // These come first, so that a mistyped revision is an error even where nothing was found.
    const code = item.context && (await past.codeOf(item.context.codebase.repository));
    const document = await past.documentOf(item);
    const findings = grade(item, workspace.config).map(({ finding }) => finding);
    if (!findings.length) continue;
    // A change to the code may have broken an unverified document unseen, so that is never old news.
    if (
      since.code(item.context?.codebase.repository.root ?? workspace.givenRepository ?? item.root) ||
      !item.checkout
    ) {
      alwaysNew.push(...findings.filter(({ rule }) => UNVERIFYING.has(rule)));
    }
    if (document) {
      if (!document.path) continue;

      alwaysNew.push(...findings.filter((finding) => namesDeletedFile(finding, document)));
    }
    if (document?.isEdited || (code && isTouched(item, code))) doubtful.push(item);
    else for (const finding of findings) preexisting.add(finding);
  }

  const then = await past.examine(doubtful, present);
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
const namesDeletedFile = ({ rule, message }: Finding, { before, now }: Earlier): boolean =>
  rule === "missing-evidence" &&
  before.differencesTo(now).some(({ path, after }) => !after && message.includes(fileName(path)));

/** False if the change since `then` cannot have touched any finding, which spares the document a second check. */
function isTouched({ judged = [], context }: Examined, then: Snapshot): boolean {
  const head = context?.head;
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
