import type { DocumentFile } from "../check/discover.js";
import type { Document } from "../documents/document.js";
import { brokenLinks, readEvidence } from "../resolve/evidence.js";
import { hashOfAll } from "./folder.js";

/** Stands for all that a document's front matter leads to on disk. Absent if that is nothing, as for most. */
export function evidenceDigest(document: Document, item: DocumentFile): string | undefined {
  const { evidence = [], assets = [], source = [] } = document.frontMatter ?? {};
  if (!evidence.length && !assets.length && !source.length) return undefined;
  return hashOfAll(
    JSON.stringify(brokenLinks(document, item.file, item.root, !!item.checkout)),
    ...evidence.map(({ value }) =>
      readEvidence(item, value)
        .map(({ text }) => text)
        .join("\n"),
    ),
  );
}
