import { parameterCount } from "../../code/hierarchy.js";
import type { Declared } from "../../code/lookup.js";
import { packageOf } from "../../java/declarations.js";
import { findMembers } from "../../resolve/members.js";
import { isProduction } from "../../resolve/production-files.js";
import { findTypes } from "../../resolve/types.js";
import type { Judging } from "../rule.js";
import type { Judged, Verdict } from "../verdict.js";

/**
 * A name is true while the head declares it, whatever became of the declaration that it first meant: another module
 * has taken over its qualified name, or its type now inherits the member.
 */
export async function namesakeVerdict(
  { citation, resolution, verdict }: Judged,
  { context: { codebase, head } }: Judging,
): Promise<Verdict | undefined> {
  if (citation.kind !== "symbol" || resolution.kind !== "symbol" || citation.names.length) return undefined;
  if (!verdict.findings.some(({ rule }) => rule === "code-removed" || rule === "symbol-renamed"))
    return undefined;
  const written = resolution.readAs ?? citation.symbol;
  const [first] = resolution.nodes;
  const types = written.types.length ? written.types : [first?.parent?.name ?? ""];
  const named = await findTypes({ ...written, types }, head, codebase);
  const isMeant = ({ file }: Declared): boolean =>
    isProduction(file.path) === isProduction(resolution.file.path) &&
    (!!written.packageName ||
      packageOf(file.source) === packageOf(resolution.file.source) ||
      (!!written.member && named.length === 1));
  const count = written.parameters?.length;
  for (const type of named.filter(isMeant)) {
    const found = written.member ? await findMembers(type, written, { codebase, snapshot: head }) : [type];
    // One of its own overloads would have been followed, if it were the one that the text gives.
    const namesake = found.find(
      (member) => !count || (member.node.parent !== type.node && parameterCount(member) === count),
    );
    if (!namesake) continue;
    const { file, node } = namesake;
    const lines = file.source.linesOf({ start: node.nameAt, end: node.end });
    return { status: "moved", head: { path: file.path, ...lines }, findings: [] };
  }
  return undefined;
}
