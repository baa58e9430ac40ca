import { readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { DocumentContext } from "../baseline/baseline.js";
import type { Document } from "../documents/document.js";
import type { Written } from "../documents/front-matter.js";
import { unique } from "../support/collections.js";
import { foldersUpFrom, isInside, onDisk } from "../support/paths.js";
import { code } from "../support/words.js";

export interface BrokenLink {
  at: number;
  message: string;
}

const MAX_EVIDENCE_BYTES = 2 ** 20;
const isAddress = (link: string): boolean => /^[a-z]+:\/\//i.test(link);
/** A path with a folder, inside a sentence. */
const SOURCE_PATH =
  /(?<![^\s`"'(])[^\s`"'(),:#]{1,300}\/[^\s`"'(),:#/]{1,200}\.(?:md|txt|adoc|json|ya?ml)(?![a-z])/g;

function locate(folder: string, link: string): string | undefined {
  const path = link.replaceAll("\\", "/").replace(/#.*/, "");
  return path.includes("\0") ? undefined : onDisk(resolve(folder, path));
}

/** The links of a document to its evidence that lead nowhere. */
export function brokenLinks(
  document: Document,
  file: string,
  root: string,
  isInRepository: boolean,
): BrokenLink[] {
  const { frontMatter, evidenceKeys } = document;
  const broken: BrokenLink[] = [];
  // Outside a repository there is no edge to keep within, and only existence is asked.
  const isReachable = (found: string | undefined): boolean =>
    !!found && (!isInRepository || isInside(root, realpathSync(found)));
  const assets = frontMatter?.assets ?? [];
  const files: Written[] = [...(frontMatter?.evidence ?? []), ...assets.map((asset) => asset.file)];
  for (const { start, value } of files) {
    if (isAddress(value) || !/\.\w{1,5}(#.*)?$|\/$/.test(value) || isReachable(locate(dirname(file), value)))
      continue;
    const isOutside = isInRepository && !isInside(root, resolve(dirname(file), value));
    broken.push({
      at: start,
      message: `${code(value)} ${isOutside ? "leads outside the repository" : "does not exist"}`,
    });
  }
  for (const { start, value } of frontMatter?.source ?? []) {
    for (const [link] of value.matchAll(SOURCE_PATH)) {
      if (foldersUpFrom(dirname(file)).some((folder) => isReachable(locate(folder, link)))) continue;
      broken.push({ at: start, message: `${code(link)} is in no folder above the document` });
    }
  }
  const keys = new Set(assets.map(({ key }) => key));
  for (const { start, value } of evidenceKeys) {
    if (!keys.has(value))
      broken.push({ at: start, message: `no entry of assets has the key ${code(value)}` });
  }
  return broken;
}

/** The Java files in the `path:line:text` rows of a document's evidence. */
export function evidencePaths({ document, file, root }: DocumentContext): string[] {
  return unique(
    (document.frontMatter?.evidence ?? []).flatMap(({ value }) => {
      const found = locate(dirname(file), value);
      if (!found || !isInside(root, realpathSync(found))) return [];
      const stats = statSync(found);
      if (!stats.isFile() || stats.size > MAX_EVIDENCE_BYTES) return [];
      const rows = readFileSync(found, "utf8").matchAll(/^[ \t]{0,20}(?:\.\/)?([^\s:]{1,500}\.java)[:-]\d/gm);
      return Array.from(rows, ([, path = ""]) => path);
    }),
  );
}
