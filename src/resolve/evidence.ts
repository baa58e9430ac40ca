import { readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { DocumentContext } from "../baseline/baseline.js";
import type { Row } from "../documents/citation.js";
import type { Document } from "../documents/document.js";
import type { Written } from "../documents/front-matter.js";
import { Text } from "../documents/text.js";
import { isCommand } from "../documents/transcript.js";
import { only, unique } from "../support/collections.js";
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

/** The lines of an evidence file; none if it is no text file that the document may lead to. */
export function readEvidence({ file, root }: Pick<DocumentContext, "file" | "root">, link: string): Row[] {
  const found = locate(dirname(file), link);
  if (!found || !isInside(root, realpathSync(found))) return [];
  const stats = statSync(found);
  if (!stats.isFile() || stats.size > MAX_EVIDENCE_BYTES) return [];
  const bytes = readFileSync(found);
  // PowerShell redirects output as UTF-16.
  const saved = bytes.toString(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf16le" : "utf8");
  let end = -1;
  return new Text(stripVTControlCharacters(saved)).content.split("\n").map((text) => {
    const start = end + 1;
    end = start + text.length;
    return { start, end, text };
  });
}

/** A numbered line of a Java file that a document's evidence shows. */
export interface EvidenceRow {
  /** As it is written there, so it may lack its first folders, or be absolute. */
  path: string;
  line: number;
  /** Empty if `cut` took it away. */
  text: string;
}

const ROW_WITH_PATH = /^[ \t]{0,20}(?:\.\/)?([^\s:]{1,500}\.java)[:-](\d{1,6})(?:[:-]|$)/;
const BARE_ROW = /^[ \t]{0,20}(\d{1,6})(?:[:\t-]|$)/;
const JAVA_FILE = /(?<![^\s'"])(?:\.\/)?([^\s'"*:|=]{1,500}\.java)(?![^\s'"|;])/g;

/** The `path:line:text` rows, and the `line:text` rows that follow a command or heading which names one file. */
export function rowsOfEvidence(context: DocumentContext, link: string): EvidenceRow[] {
  let named: string | undefined;
  return readEvidence(context, link).flatMap(({ text }): EvidenceRow | [] => {
    const [gutter, path, line] = ROW_WITH_PATH.exec(text) ?? [];
    if (gutter && path) return { path, line: Number(line), text: text.slice(gutter.length) };
    const [bare, number] = BARE_ROW.exec(text) ?? [];
    // A number alone may be a count.
    if (bare)
      return named && /\D$/.test(bare)
        ? { path: named, line: Number(number), text: text.slice(bare.length) }
        : [];
    const paths = unique(Array.from(text.matchAll(JAVA_FILE), ([, file = ""]) => file));
    if (paths.length || isCommand(text)) named = only(paths);
    return [];
  });
}

export const evidenceRows = (context: DocumentContext): EvidenceRow[] =>
  (context.document.frontMatter?.evidence ?? []).flatMap(({ value }) => rowsOfEvidence(context, value));

/** The Java files that a document's evidence shows lines of. */
export const evidencePaths = (context: DocumentContext): string[] =>
  unique(evidenceRows(context).map(({ path }) => path));
