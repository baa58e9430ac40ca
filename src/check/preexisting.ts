import { join } from "node:path";
import { formatOf } from "../documents/format.js";
import { UNVERIFYING } from "../judge/rules/index.js";
import type { Finding } from "../judge/verdict.js";
import { groupBy, isDefined, without } from "../support/collections.js";
import { fileName, relativePath } from "../support/paths.js";
import type { StateReader } from "./examine.js";
import { driftKeyOf } from "./fingerprint.js";
import type { Earlier, Past } from "./past.js";
import { grade } from "./severity.js";
import { isTouched } from "./since.js";
import type { Examined } from "./stages.js";

interface Keyed {
  finding: Finding;
  key: string;
}

const keyOf = ({ key }: Keyed): string => key;

/** The findings that were already there before the change, in their document or in one that their text was moved from. */
export async function preexistingFindings(
  examined: Examined[],
  past: Past,
  present: StateReader,
): Promise<Set<Finding>> {
  const { config } = past.workspace;
  const keyed = (item: Examined | undefined): Keyed[] =>
    item
      ? grade(item, config).map((graded) => ({ finding: graded.finding, key: driftKeyOf(item, graded) }))
      : [];
  const preexisting = new Set<Finding>();
  const alwaysNew: Finding[] = [];
  const doubtful = new Map<Examined, Earlier | undefined>();

  for (const item of examined) {
    // These come first, so that a mistyped revision is an error even where nothing was found.
    const code = item.context && (await past.codeOf(item.context.codebase.repository));
    const earlier = await past.documentOf(item);
    const findings = grade(item, config).map(({ finding }) => finding);
    if (!findings.length) continue;
    for (const finding of findings) preexisting.add(finding);
    alwaysNew.push(...findings.filter((finding) => isAlwaysNew(finding, item, earlier, past)));
    const withFindings = item.judged?.filter(({ verdict }) => verdict.findings.length) ?? [];
    const hasLinkFindings = !!earlier && !!item.links?.some((link) => link.findings.length);
    if (earlier?.isEdited || hasLinkFindings || (code && (await isTouched(item, withFindings, past))))
      doubtful.set(item, earlier);
  }

  const existed = [...doubtful].flatMap(([item, earlier]) => (!earlier || earlier.path ? item : []));
  const then = new Map((await past.examine(existed, present)).map((item) => [item.file, keyed(item)]));
  const [arrived, left]: [Keyed[], Keyed[]] = [[], []];
  for (const [item, earlier] of doubtful) {
    const [before, now] = [then.get(item.file) ?? [], keyed(item)];
    const added = without(now, before, keyOf);
    if (earlier?.isEdited) {
      arrived.push(...added);
      left.push(...without(before, now, keyOf));
    } else alwaysNew.push(...added.map(({ finding }) => finding));
  }
  if (arrived.length) left.push(...(await past.examine(otherEdited(doubtful, past), present)).flatMap(keyed));
  alwaysNew.push(...without(arrived, left, keyOf).map(({ finding }) => finding));
  for (const finding of alwaysNew) preexisting.delete(finding);
  return preexisting;
}

function isAlwaysNew(finding: Finding, item: Examined, earlier: Earlier | undefined, past: Past): boolean {
  if (earlier && namesDeletedFile(finding, earlier)) return true;
  // A change to the code may have broken an unverified document unseen, so that is never old news.
  const codeRoot = item.context?.codebase.repository.root ?? past.workspace.givenRepository ?? item.root;
  return (
    UNVERIFYING.has(finding.rule) &&
    (!!past.since.code(codeRoot) || !item.checkout || (!!earlier && !earlier.path))
  );
}

/** Evidence is looked for on disk, so only the trees can tell whether it was this change that took it away. */
function namesDeletedFile({ rule, message }: Finding, { before, now }: Earlier): boolean {
  const name = rule === "missing-evidence" && fileName(message.match(/`([^`#]+)/)?.[1] ?? "").normalize();
  return (
    !!name &&
    before.differencesTo(now).some(({ path, after }) => !after && fileName(path).normalize() === name)
  );
}

/** The documents that the change edited or deleted, besides those whose past has been examined. */
function otherEdited(examined: Map<Examined, Earlier | undefined>, { workspace }: Past): Examined[] {
  const byRepository = groupBy([...examined.values()].filter(isDefined), ({ repository }) => repository.root);
  return [...byRepository].flatMap(([root, known]) => {
    const { before, now } = known[0] as Earlier;
    const seen = new Set(known.map(({ path }) => path));
    return before
      .differencesTo(now)
      .filter((edited) => edited.before && formatOf(edited.path) && !seen.has(edited.path))
      .map(({ path }) => join(root, path))
      .filter(workspace.config.selects)
      .map((file) => ({ path: relativePath(workspace.cwd, file), file, checkout: root, root, findings: [] }));
  });
}
