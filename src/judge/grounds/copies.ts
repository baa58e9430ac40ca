import type { CodeFile } from "../../code/codebase.js";
import { declarationAt } from "../../java/outline.js";
import { fragmentOf, MOST_CANDIDATES, wordsToSearch } from "../../resolve/fragments.js";
import { matchFragment } from "../../resolve/match.js";
import { isBackupPath } from "../../resolve/paths.js";
import { best } from "../../support/collections.js";
import { stem } from "../../support/paths.js";
import type { Judging } from "../rule.js";
import type { Judged, Verdict } from "../verdict.js";
import { textBeside } from "./passages.js";

/**
 * A quote is not gone while it stands word for word in another file. That is no help if its section names the class or
 * method that it was in, and not the other file; nor is a twin that was there all along, unless the section names it.
 */
export async function copyVerdict(
  { citation, resolution }: Judged,
  { context }: Judging,
): Promise<Verdict | undefined> {
  if (
    citation.kind !== "quote" ||
    citation.form !== "block" ||
    resolution.kind !== "code" ||
    !resolution.file.source.isJava
  )
    return undefined;
  const { codebase, head, document } = context;
  const { file, baseline, runs } = resolution;
  const fragment = fragmentOf(citation);
  const paths = (await codebase.java.holding(head, wordsToSearch(fragment))).filter(
    (path) => path !== file.path && !isBackupPath(path),
  );
  if (!paths.length || paths.length > MOST_CANDIDATES) return undefined;

  const words = new Set(textBeside(document, citation).match(/[\p{L}\d_$]+/gu));
  const member = declarationAt(file.source, runs[0]?.start ?? 0);
  const namesOld =
    words.has(stem(file.path)) || (words.has(member.name) && !fragment.terms.includes(member.name));
  const stoodIn = async ({ path }: CodeFile): Promise<boolean> => {
    const then = await codebase.fileAt(baseline.snapshot, path);
    return !!then && !!matchFragment(fragment, then.source);
  };
  for (const other of best(await codebase.filesAt(head, paths), ({ path }) =>
    Number(words.has(stem(path))),
  )) {
    const match = matchFragment(fragment, other.source);
    if (
      !match ||
      match.runs.length > Math.max(1, runs.length) ||
      match.comments.length < resolution.comments.length
    )
      continue;
    const namesOther = words.has(stem(other.path));
    if (namesOther || (!namesOld && !(await stoodIn(other))))
      return { status: "moved", head: { path: other.path, ...match.lines }, findings: [] };
  }
  return undefined;
}
