import type { Baseline } from "../baseline/baseline.js";
import type { Config } from "../check/config.js";
import { pastReasonOf } from "../check/severity.js";
import type { FollowedDocument } from "../check/stages.js";
import { type Citation, statedLine } from "../documents/citation.js";
import type { Judged } from "../judge/verdict.js";
import { bindDocument } from "../resolve/bind.js";
import { resolveAt } from "../resolve/binders.js";
import { without } from "../support/collections.js";
import { overlaps } from "../support/range.js";
import { type Edit, Refusal, readBack } from "./edits.js";

const keyOf = (citation: Citation, { path, line }: { path: string; line: number }): string =>
  statedLine(citation) === undefined ? `quote ${path}` : `line ${path}:${line}`;

/**
 * Reads the new text as a later check will. A number can be right and still mislead: if its code went to
 * another file, `line 43` goes on belonging to the file that the sentence names.
 */
export async function verifyRewrite(
  edits: Edit[],
  examined: FollowedDocument,
  config: Config,
): Promise<void> {
  const { context, judged, stated } = examined;
  const document = readBack(edits, context);
  if (!document) throw new Refusal("once rewritten, it could not be read: edit it by hand");
  const isAffected = ({ citation, verdict: { status, findings } }: Judged): boolean => {
    const isEdited = edits.some((edit) => overlaps(edit, citation));
    if (statedLine(citation) === undefined)
      return citation.kind === "quote" && status === "changed" && (isEdited || !!stated);
    return isEdited || findings.some(({ rule }) => rule === "line-moved") || (!!stated && status !== "fresh");
  };
  const expected = judged.flatMap((item) =>
    item.verdict.head && isAffected(item) && !pastReasonOf(item, examined, config)
      ? { citation: item.citation, key: keyOf(item.citation, item.verdict.head) }
      : [],
  );
  if (!expected.length) return;

  const atHead: Baseline = { origin: "pin", snapshot: context.head };
  const bindings = await bindDocument(
    { ...context, document },
    { resolve: (citation, scope) => resolveAt(citation, atHead, scope) },
  );
  const found = bindings.flatMap(({ citation, resolution }) =>
    resolution.kind === "code"
      ? { citation, key: keyOf(citation, { path: resolution.file.path, line: resolution.lines.line }) }
      : [],
  );
  const [lost] = without(expected, found, ({ key }) => key);
  if (lost) {
    const line = context.document.text.lineAt(lost.citation.start);
    throw new Refusal(
      `once rewritten, the citation on line ${line} would not lead to its code in ${lost.key.replace(/^\w+ /, "")}: edit it by hand`,
    );
  }
}
