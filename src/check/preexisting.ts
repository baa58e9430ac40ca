import { UNVERIFYING } from "../judge/rules/index.js";
import type { Finding } from "../judge/verdict.js";
import { without } from "../support/collections.js";
import { fileName } from "../support/paths.js";
import type { StateReader } from "./examine.js";
import { fingerprintOf } from "./fingerprint.js";
import type { Earlier, Past } from "./past.js";
import { grade } from "./severity.js";
import { touchTest } from "./since.js";
import type { Examined } from "./stages.js";

/** The findings that were already there before the change. */
export async function preexistingFindings(
  examined: Examined[],
  past: Past,
  present: StateReader,
): Promise<Set<Finding>> {
  const { workspace, since } = past;
  const preexisting = new Set<Finding>();
  const alwaysNew: Finding[] = [];

  const isTouched = touchTest(past);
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
    const withFindings = item.judged?.filter(({ verdict }) => verdict.findings.length) ?? [];
    if (document?.isEdited || (code && (await isTouched(item, withFindings)))) doubtful.push(item);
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
