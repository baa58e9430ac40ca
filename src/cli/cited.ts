import { resolve } from "node:path";
import { examineAll } from "../check/check.js";
import { UNVERIFYING } from "../check/config.js";
import type { CheckOptions } from "../check/options.js";
import { writtenAs } from "../check/present.js";
import { anchorsOf, type Examined } from "../check/stages.js";
import { Workspace } from "../check/workspace.js";
import type { CodeFile } from "../code/codebase.js";
import { parseSymbol } from "../documents/symbols.js";
import type { Node } from "../java/node.js";
import { declarationAt, declarationsNamed } from "../java/outline.js";
import type { Lines } from "../java/source.js";
import { plainHomeOf } from "../judge/reach.js";
import type { Judged } from "../judge/verdict.js";
import { EXIT } from "../report/entries.js";
import { inert, padded, widthOf } from "../report/terminal.js";
import { unique } from "../support/collections.js";
import { DriftError } from "../support/errors.js";
import { fileName, isAtOrBelow, relativePath } from "../support/paths.js";
import { plural } from "../support/words.js";
import { emit, print } from "./io.js";

interface Query {
  /** False if a file has nothing that was asked about. This needs no parsing, so it holds for a half-typed file too. */
  mayBeIn(file: CodeFile, root: string): boolean;
  linesIn(file: CodeFile): Lines[];
}

const EVERY_LINE = { line: 1, endLine: Number.POSITIVE_INFINITY };

function queryOf(target: string, cwd: string): Query {
  const [, written = target, first, last = first] =
    target.match(/^(.+?)(?::|#L)(\d+)(?:-L?(\d+))?(?::\d+)?$/) ?? [];
  const symbol =
    first || /[\\/]|\.(java|md|ya?ml|xml|sql|properties|gradle|txt)$/.test(written)
      ? undefined
      : parseSymbol(written);
  if (symbol) {
    const [name = "", owner] = [...symbol.types, ...(symbol.member ? [symbol.member] : [])].reverse();
    const fits = (node: Node): boolean => !owner || node.parent?.name === owner;
    return {
      mayBeIn: ({ source }) => source.isJava && source.text.includes(name),
      linesIn: ({ source }) =>
        declarationsNamed(source, name)
          .filter(fits)
          .map((node) => ({
            ...source.linesOf(node),
            line: source.lineAt(source.endOf(node.start - 1)) + 1,
          })),
    };
  }
  const path = written
    .replaceAll("\\", "/")
    .replace(/^\.\/|\/$/g, "")
    .replace(/^[A-Z]\w*$/, "$&.java");
  if (!path || /[\s(]/.test(fileName(path)))
    throw new DriftError(`${target} is neither a file nor a Java name`);
  const lines = first ? { line: Number(first), endLine: Number(last) } : EVERY_LINE;
  return {
    mayBeIn: (file, root) =>
      `/${file.path}/`.includes(`/${path}/`) ||
      isAtOrBelow(relativePath(root, resolve(cwd, path)), file.path),
    linesIn: () => [lines],
  };
}

/** False if all that a document cites is plainly in other files. */
async function mayRestOn(item: Examined, query: Query): Promise<boolean> {
  const { codebase, head } = item.context ?? {};
  for (const anchor of anchorsOf(item)) {
    const isCode = anchor.kind === "code" || anchor.kind === "symbol";
    const home = isCode && codebase && head && (await plainHomeOf(anchor, codebase, head));
    if (!home || query.mayBeIn(home, codebase.repository.root)) return true;
  }
  return false;
}

/** The lines that a citation rests on at the head. A named type rests only on its name. */
async function restsOn(
  { tracker }: Examined,
  { citation, resolution, verdict: { head } }: Judged,
): Promise<{ file: CodeFile; spans: Lines[] } | undefined> {
  const file = head && (await tracker?.codebase.fileAt(tracker.head, head.path));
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

export function cited(target: string, options: CheckOptions & { format: string }): Promise<number> {
  return new Workspace(options).use(async (workspace) => {
    const query = queryOf(target, workspace.cwd);
    const examined = await examineAll(workspace, () => (item) => mayRestOn(item, query));
    const found = await Promise.all(
      examined.flatMap((item) =>
        (item.judged ?? []).map(async (judged) => {
          const { citation, verdict } = judged;
          const rests = await restsOn(item, judged);
          const root = item.tracker?.codebase.repository.root ?? "";
          const asked = rests && query.mayBeIn(rests.file, root) ? query.linesIn(rests.file) : [];
          if (
            !item.document ||
            !asked.some((a) => rests?.spans.some((b) => a.line <= b.endLine && b.line <= a.endLine))
          )
            return [];
          const { text } = item.document;
          return {
            document: item.path,
            ...text.positionOf(citation.start),
            kind: citation.kind,
            status: verdict.status,
            text: writtenAs(citation, text),
            head: verdict.head,
          };
        }),
      ),
    );
    const citations = found.flat();
    const unverified = examined
      .filter(({ findings, judged = [] }) =>
        [...findings, ...judged.flatMap(({ verdict }) => verdict.findings)].some(({ rule }) =>
          UNVERIFYING.has(rule),
        ),
      )
      .map(({ path }) => path);
    if (options.format === "json") emit(`${JSON.stringify({ schemaVersion: 1, citations, unverified })}\n`);
    else {
      const rows = citations.map(({ document, line, column, head, text }) =>
        [`${document}:${line}:${column}`, `${fileName(head?.path ?? "")}:${head?.line}`, text].map(inert),
      );
      const widths = [0, 1].map((i) => rows.reduce((most, row) => Math.max(most, widthOf(row[i] ?? "")), 0));
      const documents = unique(citations.map(({ document }) => document)).length;
      print([
        ...rows.map((row) => row.map((cell, i) => padded(cell, widths[i] ?? 0)).join("  ")),
        inert(
          documents
            ? `${plural(citations.length, "citation")} in ${plural(documents, "document")}`
            : `No citation in ${plural(examined.length, "document")} rests on ${target}`,
        ),
        ...unverified.map((path) => `Could not be verified, and may cite it too: ${inert(path)}`),
      ]);
    }
    return unverified.length ? EXIT.trouble : EXIT.clean;
  });
}
