import { isUncommitted } from "../git/working-tree.js";
import type { Lines, Source } from "../java/source.js";
import type { Judged } from "../judge/verdict.js";
import type { CitationReport } from "../report/schema.js";
import type { Resolution } from "../resolve/anchor.js";
import { clipped } from "../support/words.js";
import type { FollowedDocument } from "./stages.js";

const CODE_LINES = 4;
const CODE_CHARACTERS = 600;

/** Where a citation's code is at its baseline and at the head, with its first lines at each. */
export async function citedPlaces(
  item: FollowedDocument,
  judged: Judged,
): Promise<Pick<CitationReport, "base" | "head">> {
  const base = baseOf(judged.resolution);
  return { base, head: await headOf(item, judged, base?.code) };
}

function baseOf(resolution: Resolution): CitationReport["base"] {
  if (resolution.kind === "unresolved") return null;
  const revision = resolution.baseline.snapshot.commit;
  if (!("file" in resolution))
    return resolution.path ? { revision, path: resolution.path, line: 1, endLine: 1 } : null;
  const { file, lines } = resolution;
  return {
    revision,
    path: file.path,
    line: lines.line,
    endLine: lines.endLine,
    code: firstLines(file.source, lines),
  };
}

async function headOf(
  { context: { codebase, head } }: FollowedDocument,
  { resolution, verdict }: Judged,
  baseCode: string | undefined,
): Promise<CitationReport["head"]> {
  if (!verdict.head) return null;
  const { path, line, endLine } = verdict.head;
  const blob = head.blobAt(path);
  if (!blob || !("file" in resolution))
    return { path, line, endLine, uncommitted: isUncommitted(blob) || undefined };
  const { source } = blob === resolution.file.blob ? resolution.file : await codebase.file(path, blob);
  // Git calls a file changed for its line ends alone, and links to its commit would still be right.
  const isEdited =
    isUncommitted(blob) &&
    (await codebase.fileAt(await codebase.repository.head(), path))?.source.text !== source.text;
  const place = { path, line, endLine, uncommitted: isEdited || undefined };
  const code = firstLines(source, place);
  return code === baseCode ? { ...place, sameCode: true } : { ...place, code };
}

function firstLines(source: Source, { line, endLine }: Lines): string {
  const end = source.lineStart(Math.min(endLine + 1, line + CODE_LINES)) - 1;
  return clipped(source.text.slice(source.lineStart(line), end), CODE_CHARACTERS);
}
