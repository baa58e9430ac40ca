import { groupBy, only } from "../support/collections.js";
import { fileName, stem } from "../support/paths.js";
import { clipped, code } from "../support/words.js";
import type { DocumentParts } from "./parts.js";
import { recordWords, undecorated, withoutRemark } from "./record-words.js";

/** `Status: Accepted`, in the opening of a document. */
interface Field {
  label: string;
  value: string;
}

const OPENING_LINES = 25;
const OPENING_LENGTH = 4000;
const MAX_QUOTED = 40;
const LEAST_WORK_HEADINGS = 2;
const DATE_IN_PATH =
  /(?<!\d)20\d\d([-_./]?)(?:0[1-9]|1[0-2])\1(?:0[1-9]|[12]\d|3[01])(?!\d)|(?<=^|\/)20\d\d-(?:0[1-9]|1[0-2])(?=[-_/])/;
/** `v1.4.2` or `1_4_2_Final`. A folder `v2` or `2.x` may well hold today's manual. */
const RELEASE = /^(?:v|version-)?\d+([._])\d+\1\d+(?:[._-](?:final|release|ga))?$/i;
const YEAR = /(?<!\d)20\d\d(?!\d)/;
/** Below these, folders are packages. */
const SOURCE_ROOT = /(?<=^|\/)src\/\w+\/(?:java|kotlin|resources)\/.*\//;

/**
 * Why a document looks like a text about the past, as a clause such as "its folder is `archive`".
 * A sure sign decides. A likely one counts unless the page shows that it is kept up to date.
 */
export function recordSignOf(document: DocumentParts, pathInRepository: string): string | undefined {
  const words = recordWords();
  const path = pathInRepository.normalize().replace(SOURCE_ROOT, "");
  const folders = foldersOf(path);
  const name = plainName(stem(path));
  const opening = openingOf(document);
  const fields = fieldsIn(opening);
  const status = fields.find(({ label }) => words.status.test(label))?.value ?? "";

  const folder = folders.find((folder) => words.folders.test(plainName(folder)));
  if (folder) return `its folder is ${code(folder)}`;
  const work = workFolderIn(path.split("/").slice(0, -1));
  if (work) return `its folder is ${code(work)}`;
  const release = folders.find((folder) => RELEASE.test(folder));
  if (release) return `its folder is that of a release, ${code(release)}`;
  if (words.files.test(name) || words.files.test(stem(path))) return `its name is ${code(fileName(path))}`;
  const [date] = path.match(DATE_IN_PATH) ?? [];
  if (date) return `its path has the date ${date}`;
  const [notice] = opening.match(words.notices) ?? [];
  if (notice) return `its opening says ${quoted(undecorated(notice))}`;

  const title = document.frontMatter?.title ?? document.blocks.headings[0]?.title ?? "";
  const names = [undecorated(title), name.replaceAll("-", " ")];
  const recordName = names.find((name) => words.titles.test(name) || words.titles.test(withoutRemark(name)));
  const isGuide = !recordName && names.some((name) => words.livingTitles.test(name));
  // A plan that is under way is a record too.
  if (!recordName && words.open.test(status)) return undefined;
  // Site generators put a date, and rule files a priority, in the front matter of every page.
  const shown = fieldsIn(opening.slice(document.frontMatter?.end ?? 0));
  const assigned = shown.find(({ label, value }) => value && words.workLabels.test(label));
  if (assigned && !words.indexes.test(name)) return openingHas(assigned);
  if (isGuide) return undefined;
  // A report is updated while its work goes on, and no longer.
  if (recordName)
    return recordName === names[0] ? `its title is ${quoted(title)}` : `its name is ${code(fileName(path))}`;
  const headings = workHeadingsOf(document);
  if (headings.length >= LEAST_WORK_HEADINGS)
    return `it has the headings ${headings.slice(0, LEAST_WORK_HEADINGS).map(quoted).join(" and ")}`;
  if (fields.some(({ label, value }) => words.updatedOn.test(label) && YEAR.test(value))) return undefined;

  const likely = likelyFolderIn(folders, words.indexes.test(name));
  if (likely) return `its folder is ${code(likely)}`;
  if (words.closed.test(status)) return `its status is ${quoted(status)}`;
  const written = shown.find(({ label, value }) => words.writtenOn.test(label) && YEAR.test(value));
  return written && openingHas(written);
}

const openingHas = ({ label, value }: Field): string => `its opening has ${quoted(`${label}: ${value}`)}`;

/** A folder that holds the papers of one piece of work: `specs/004-refunds`, or what a planning tool writes. */
function workFolderIn(folders: string[]): string | undefined {
  const { workFolders, numberedFolders } = recordWords();
  const numbered = folders.findIndex(
    (folder, i) => /^\d{2,}[-_]/.test(folder) && numberedFolders.test(folders[i - 1] ?? ""),
  );
  if (numbered > 0) return folders.slice(numbered - 1, numbered + 1).join("/");
  return folders.map(plainName).join("/").match(workFolders)?.[0];
}

/** A folder that often holds records. Its own index page is kept up to date, but not that of one of its subfolders. */
function likelyFolderIn(folders: string[], isIndex: boolean): string | undefined {
  const { manualFolders, livingTitles, likelyFolders, taskFolders } = recordWords();
  // In `reports/docs/usage.md`, `reports` is a module.
  const chapters = folders.slice(
    folders.findLastIndex((folder) => manualFolders.test(plainName(folder))) + 1,
  );
  if (chapters.some((folder) => livingTitles.test(plainName(folder)))) return undefined;
  return chapters.find((folder, i) => {
    const isLikely = likelyFolders.test(plainName(folder));
    return i + 1 < chapters.length ? isLikely || taskFolders.test(plainName(folder)) : isLikely && !isIndex;
  });
}

/** Such as "Acceptance criteria" and "Files changed". One that is repeated belongs to the entries of a catalogue. */
function workHeadingsOf({ blocks }: DocumentParts): string[] {
  const { workHeadings } = recordWords();
  const titles = blocks.headings
    .map(({ title }) => withoutRemark(undecorated(title)))
    .filter((title) => workHeadings.test(title));
  return [...groupBy(titles, (title) => title).values()].flatMap((same) => only(same) ?? []);
}

/** Those that are no module: `archive` is one in `archive/src/site/zip.md`, and in `archive/README.md`. */
function foldersOf(path: string): string[] {
  const { manualFolders, indexes } = recordWords();
  const folders = path.split("/").slice(0, -1);
  const isInManual = folders.some((folder) => manualFolders.test(plainName(folder)));
  return folders.filter((_, i) => {
    const next = folders[i + 1];
    return next ? next !== "src" : isInManual || !indexes.test(stem(path));
  });
}

const quoted = (text: string): string => `"${clipped(text, MAX_QUOTED)}"`;

/** `load-reports` for `05_Load_Reports`. */
const plainName = (name: string): string => name.replace(/^[\d._ -]+/, "").replace(/[_ .]+/g, "-");

/** The first lines, as far as the text of the second section: a date further down is that of an entry or an example. */
function openingOf({ prose, blocks, frontMatter }: DocumentParts): string {
  const start = frontMatter?.end ?? 0;
  const end = Math.min(start + OPENING_LENGTH, blocks.headings[2]?.start ?? prose.length);
  return prose.slice(0, start) + prose.slice(start, end).split("\n", OPENING_LINES).join("\n");
}

/** Reads `**Date:** x | **Status:** y`, a table's row `| Date | x |`, and a heading "Status" over its value. */
function fieldsIn(opening: string): Field[] {
  const lines = opening.split("\n").filter((line) => line.trim());
  return lines.flatMap((line, i) => {
    const field = (label = "", value = ""): Field => ({
      label: withoutRemark(undecorated(label)),
      value: value.replace(/^[^\p{L}\d]+|\*/gu, "").trim(),
    });
    if (/^(?:#+|=+) [^:：]*$/.test(line)) return field(line, lines[i + 1]);
    const cells = line.split(/[|·]/).filter((cell) => cell.trim());
    if (line.startsWith("|")) return cells.length === 2 ? field(...cells) : [];
    return cells.map((cell) => field(...cell.replace(/^:/, "").split(/[:：]/, 2)));
  });
}
