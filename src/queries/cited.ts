import type { Recalled } from "../cache/recall.js";
import { eachBoundRound } from "../cache/run.js";
import { writtenAs } from "../check/present.js";
import { followAmong } from "../check/rounds.js";
import { grade, leavesUnverified } from "../check/severity.js";
import { type BoundDocument, type Examined, type FollowedDocument, isBound } from "../check/stages.js";
import type { Workspace } from "../check/workspace.js";
import type { CodeFile } from "../code/codebase.js";
import { declarationAt, declarationsNamed } from "../java/outline.js";
import type { Lines } from "../java/source.js";
import { plainHomeOf } from "../judge/compare/home.js";
import type { Judged, Verdict } from "../judge/verdict.js";
import { inert, padded, widthOf } from "../report/terminal.js";
import { isAnchor } from "../resolve/anchor.js";
import type { Binding } from "../resolve/bind.js";
import { filterInTurns, mapInTurns } from "../support/batch.js";
import { compareText, unique } from "../support/collections.js";
import { fileName } from "../support/paths.js";
import { plural } from "../support/words.js";
import { type CodeQuery, EVERY_LINE, parseCodeQuery } from "./code-query.js";

/** A place in a document that rests on the code that was asked about. */
export interface RestingCitation extends Pick<Verdict, "status" | "head"> {
  document: string;
  line: number;
  column: number;
  kind: Judged["citation"]["kind"];
  text: string;
}

export interface CitedAnswer {
  citations: RestingCitation[];
  /** The documents that could not be checked, and may cite it too. */
  unverified: string[];
  documents: number;
}

/** A document without the citations that are plainly in other files. */
async function narrowedTo(query: CodeQuery, item: BoundDocument): Promise<BoundDocument> {
  const { context, bindings } = item;
  const mayRest = async ({ resolution }: Binding): Promise<boolean> => {
    if (resolution.kind !== "code" && resolution.kind !== "symbol") return isAnchor(resolution);
    // A failure shows again when the citation is followed.
    const home = await plainHomeOf(resolution, context).catch(() => undefined);
    return !home || query.mayBeIn(home, context.codebase.repository.root);
  };
  return { ...item, bindings: await filterInTurns(bindings, mayRest) };
}

/** The indexes of the citations that were in the code asked about at the last check, or may have gone there since. */
function placedIn(query: CodeQuery, { report, outdated, where }: Recalled): Promise<number[]> {
  return filterInTurns([...report.citations.keys()], async (i) => {
    const path = report.citations[i]?.head?.path;
    if (outdated.has(i)) return true;
    if (!path || !where) return false;
    const { codebase, head } = where;
    const file = await codebase.fileAt(head, path).catch(() => undefined);
    return !file || query.mayBeIn(file, codebase.repository.root);
  });
}

/** The lines that a citation rests on at the head. A named type rests only on its name. */
async function restsOn(
  { tracker }: FollowedDocument,
  { citation, resolution, verdict: { head } }: Judged,
): Promise<{ file: CodeFile; spans: Lines[] } | undefined> {
  const file = head && (await tracker.codebase.fileAt(tracker.head, head.path));
  if (!head || !file) return undefined;
  if (resolution.kind === "path") return { file, spans: [EVERY_LINE] };
  const { source } = file;
  const isType =
    resolution.kind === "search" ||
    (resolution.kind === "symbol" && citation.kind === "symbol" && resolution.nodes[0]?.kind === "type");
  if (isType || resolution.kind !== "symbol")
    return { file, spans: [isType ? { line: head.line, endLine: head.line } : head] };
  const first = declarationAt(source, source.tokensOn(head).start);
  const overloads =
    resolution.nodes.length > 1
      ? declarationsNamed(source, first.name).filter(({ parent }) => parent === first.parent)
      : [];
  return { file, spans: [head, ...overloads.map((node) => source.linesOf(node))] };
}

/** The citations of one document that rest on some code. */
export async function citationsOn(item: Examined, query: CodeQuery): Promise<RestingCitation[]> {
  if (!item.judged) return [];
  const { text } = item.document;
  const found = await Promise.all(
    item.judged.map(async (judged): Promise<RestingCitation[]> => {
      const rests = await restsOn(item, judged);
      if (!rests || !query.mayBeIn(rests.file, item.context.codebase.repository.root)) return [];
      const isAsked = query
        .linesIn(rests.file)
        .some((a) => rests.spans.some((b) => a.line <= b.endLine && b.line <= a.endLine));
      if (!isAsked) return [];
      const { citation, verdict } = judged;
      const { status, head } = verdict;
      return [
        {
          document: item.path,
          ...text.positionOf(citation.start),
          kind: citation.kind,
          status,
          text: writtenAs(citation, text),
          head,
        },
      ];
    }),
  );
  return found.flat();
}

/** Which documents rest on `target`? Only the citations that may are followed. */
export async function citedIn(workspace: Workspace, target: string): Promise<CitedAnswer> {
  const query = parseCodeQuery(target, workspace.cwd);
  const answer: CitedAnswer = { citations: [], unverified: [], documents: 0 };
  const sieve = async (recalled: Recalled): Promise<number[]> => {
    const wanted = await placedIn(query, recalled);
    if (!wanted.length) answer.documents++;
    return wanted;
  };
  await eachBoundRound(workspace, sieve, async ({ examined, onProgress }) => {
    const narrowed = await mapInTurns(examined, async (item) =>
      isBound(item) ? narrowedTo(query, item) : item,
    );
    for (const item of await followAmong(narrowed, workspace, onProgress)) {
      answer.citations.push(...(await citationsOn(item, query)));
      if (grade(item, workspace.config).some(leavesUnverified)) answer.unverified.push(item.path);
      answer.documents++;
    }
  });
  answer.citations.sort((a, b) => compareText(a.document, b.document));
  answer.unverified.sort(compareText);
  return answer;
}

export function renderCited({ citations, unverified, documents }: CitedAnswer, target: string): string[] {
  const rows = citations.map(({ document, line, column, head, text }) =>
    [`${document}:${line}:${column}`, `${fileName(head?.path ?? "")}:${head?.line}`, text].map(inert),
  );
  const widths = [0, 1].map((i) => rows.reduce((most, row) => Math.max(most, widthOf(row[i] ?? "")), 0));
  const citing = unique(citations.map(({ document }) => document)).length;
  return [
    ...rows.map((row) => row.map((cell, i) => padded(cell, widths[i] ?? 0)).join("  ")),
    inert(
      citing
        ? `${plural(citations.length, "citation")} in ${plural(citing, "document")}`
        : `No citation in ${plural(documents, "document")} rests on ${target}`,
    ),
    ...unverified.map((path) => `Could not be verified, and may cite it too: ${inert(path)}`),
  ];
}
