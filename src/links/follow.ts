import { posix } from "node:path";
import type { DocumentContext } from "../baseline/baseline.js";
import { type DocumentLink, documentLinksOf } from "../documents/document-links.js";
import { digest, reviewMarkOf } from "../documents/marks.js";
import type { Snapshot } from "../git/snapshot.js";
import { shareALine } from "../inherit/whereabouts.js";
import type { Lines } from "../java/source.js";
import type { DocumentFinding } from "../judge/verdict.js";
import { DriftError } from "../support/errors.js";
import { clipped, code } from "../support/words.js";
import { gistOf, type Passage, Passages, rowsOf } from "./passages.js";
import { type LinkSpelling, spellingsOfLinks } from "./spellings.js";

// Links to lines of other documents. These live in the documents' repository, which need not be the code's,
// so their baseline is the commit that wrote them, whatever the pin.

export interface FollowedLink {
  link: DocumentLink;
  /** Where its lines are now, with the path as the link would write it. Absent if they are gone. */
  head: (Lines & { path: string }) | undefined;
  /** If the lines have changed, what names their new text in a review mark. */
  digest: string | undefined;
  findings: DocumentFinding[];
}

const MOST_SHOWN = 60;

/** A path is meant from the document's folder, or from one above it. */
function targetOf(
  { path }: DocumentLink,
  from: string,
  snapshot: Snapshot,
): { folder: string; path: string } | undefined {
  const parts = from.split("/").slice(0, -1);
  const folders = path.value.startsWith("/")
    ? [""]
    : [...parts.map((_, i) => parts.slice(0, parts.length - i).join("/")), ""];
  return folders
    .flatMap((folder) =>
      ["NFC", "NFD"].map((form) => ({ folder, path: posix.join(folder || ".", path.value.normalize(form)) })),
    )
    .find((target) => snapshot.blobAt(target.path));
}

export async function followLinks(context: DocumentContext, head: Snapshot): Promise<FollowedLink[]> {
  const { document, home } = context;
  const links = documentLinksOf(document);
  if (!home) return [];
  // History is not fetched for links that may never have led anywhere.
  if (home.history.repository.remote.isShallow && !links.some((link) => targetOf(link, home.path, head)))
    return [];
  try {
    const passages = new Passages(home.history);
    const spellings = await spellingsOfLinks(home.history, home.path, document);
    const followed = links.map(async (link, i) => {
      const cited = await citedBy(spellings[i] as LinkSpelling[], passages, head);
      return cited ? judgeLink(link, cited, await passages.follow(cited.passage, head), context, head) : [];
    });
    return (await Promise.all(followed)).flat();
  } catch (error) {
    if (!(error instanceof DriftError)) throw error;
    return links.map((link) => {
      const message = `${code(document.text.slice(link))} cannot be followed: ${error.message}`;
      return {
        link,
        head: undefined,
        digest: undefined,
        findings: [{ rule: "missing-evidence", message, at: link.start }],
      };
    });
  }
}

interface Cited {
  passage: Passage;
  /** The folder that the link's path starts from. */
  folder: string;
}

/** What a link led to when it was written. A renumbering keeps that, unless it points the link at something else. */
async function citedBy(
  spellings: LinkSpelling[],
  passages: Passages,
  head: Snapshot,
): Promise<Cited | undefined> {
  let cited: Cited | undefined;
  for (const { link, from, commit } of spellings) {
    const snapshot = commit ? await passages.history.repository.snapshot(commit) : head;
    const then = cited && (await passages.follow(cited.passage, snapshot));
    if (then && (shareALine(then.lines, link) || shareALine(then.passing, link))) continue;
    const target = targetOf(link, from, snapshot);
    const passage = target && (await passages.at(snapshot, target.path, link));
    cited = passage && link.line <= passage.rows.length ? { passage, folder: target.folder } : undefined;
  }
  return cited;
}

function judgeLink(
  link: DocumentLink,
  { passage, folder }: Cited,
  now: Passage | undefined,
  { document, home }: DocumentContext,
  head: Snapshot,
): FollowedLink {
  const finding = (rule: DocumentFinding["rule"], fate: string): DocumentFinding => ({
    rule,
    message: `${code(document.text.slice(link))} ${fate}`,
    at: link.start,
  });
  const shown = (some: Passage): string => code(clipped(rowsOf(some).join(" ").trim(), MOST_SHOWN));
  if (!now)
    return {
      link,
      head: undefined,
      digest: undefined,
      findings: [finding("code-removed", `led to ${shown(passage)}, which is gone`)],
    };

  // Without a pin, a range only says where to look.
  const gist = (some: Passage): string =>
    rowsOf(some)
      .slice(0, document.frontMatter?.pin ? undefined : 1)
      .map(gistOf)
      .join("");
  const changed = gist(passage) === gist(now) ? undefined : digest(gist(now));
  const isInPlace = targetOf(link, home?.path ?? "", head)?.path === now.path;
  const path = isInPlace ? link.path.value : posix.relative(`/${folder}`, `/${now.path}`);
  const { line, endLine } = now.lines;
  const findings: DocumentFinding[] = [];
  if (changed && !reviewMarkOf(document)?.seal?.includes(changed))
    findings.push({
      ...finding("code-changed", `led to ${shown(passage)}, which is now ${shown(now)}`),
      state: changed,
    });
  else if (!isInPlace || line !== link.line || endLine !== link.endLine)
    findings.push(
      finding("line-moved", `is now ${code(`${path}#L${line}${endLine > line ? `-L${endLine}` : ""}`)}`),
    );
  return { link, head: { path, line, endLine }, digest: changed, findings };
}
