import type { Candidates, DocumentContext } from "../baseline/baseline.js";
import { isAboutThePast } from "../check/severity.js";
import { type Citation, statedLine } from "../documents/citation.js";
import { parseDocument } from "../documents/document.js";
import type { Judged } from "../judge/verdict.js";
import { bindDocument } from "../resolve/bind.js";
import { without } from "../support/collections.js";
import { Refusal } from "./edits.js";

/**
 * Reads the new text as a later check will. A number can be right and still mislead: if its code went to
 * another file, `line 43` goes on belonging to the file that the sentence names.
 */
export async function verifyRewrite(text: string, judged: Judged[], context: DocumentContext): Promise<void> {
  const keyOf = (citation: Citation, { path, line }: { path: string; line: number }): string =>
    statedLine(citation) === undefined ? `quote ${path}` : `line ${path}:${line}`;
  const expected = judged.flatMap((item) => {
    const { citation, verdict } = item;
    const isEdited =
      statedLine(citation) === undefined
        ? citation.kind === "quote" && verdict.status === "changed"
        : verdict.status !== "fresh";
    return isEdited && verdict.head && !isAboutThePast(item)
      ? { citation, key: keyOf(citation, verdict.head) }
      : [];
  });
  if (!expected.length) return;

  const document = parseDocument(text, context.file);
  const atHead: Candidates = { first: { origin: "pin", snapshot: context.head }, later: [] };
  const candidates = new Map(document.citations.map((citation) => [citation, atHead]));
  const bindings = await bindDocument({ ...context, document }, { stated: atHead.first, candidates });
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
