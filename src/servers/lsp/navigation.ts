import { type Hover, type Location, MarkupKind, type Position, Range } from "vscode-languageserver/node";
import type { CodeFile } from "../../code/codebase.js";
import { declarationAt } from "../../java/outline.js";
import type { Lines } from "../../java/source.js";
import { citationsOn } from "../../queries/cited.js";
import type { CodeQuery } from "../../queries/code-query.js";
import { longestBacktickRun, markdownMessage, span } from "../../report/markup.js";
import type { CitationReport, Snippet } from "../../report/schema.js";
import { best } from "../../support/collections.js";
import { fileName, relativePath } from "../../support/paths.js";
import { plural, shortId } from "../../support/words.js";
import { codeFileOf, rangeOf } from "./diagnostics.js";
import type { OpenFiles } from "./open-files.js";
import type { Result } from "./results.js";

const MOST_IN_HOVER = 15;

const markdown = (...blocks: string[]): Hover["contents"] => ({
  kind: MarkupKind.Markdown,
  value: blocks.join("\n\n"),
});

function fenced(language: string, code: string): string {
  const fence = "`".repeat(Math.max(3, longestBacktickRun(code) + 1));
  return `${fence}${language}\n${code}\n${fence}`;
}

const isBefore = (a: Position, b: Position): boolean => (a.line - b.line || a.character - b.character) < 0;

/** The innermost one: a claim or a quote may hold others. */
function citationAt({ document }: Result, position: Position): CitationReport | undefined {
  const around = document.citations.filter((citation) => {
    const { start, end } = rangeOf(citation);
    return !isBefore(position, start) && isBefore(position, end);
  });
  return best(
    best(around, ({ line }) => line),
    ({ column }) => column,
  )[0];
}

/** The code then and now: around the change if there is one, else its first lines. */
export function documentHover(result: Result, position: Position): Hover | undefined {
  const citation = citationAt(result, position);
  if (!citation) return undefined;
  const { status, reason, base, head, findings } = citation;
  const { before, after } = findings.find((finding) => finding.before ?? finding.after) ?? {};
  const side = (
    title: string,
    place: { path: string; line: number },
    code: string | undefined,
    snippet?: Snippet,
  ): string[] => {
    const path = snippet?.path ?? place.path;
    const lines = snippet?.lines.map(({ text }) => text) ?? code?.split("\n");
    const language = path.match(/\.(\w+)$/)?.[1] ?? "";
    const where = `${title} ${span(`${fileName(path)}:${snippet?.lines[0]?.number ?? place.line}`)}`;
    return lines ? [where, fenced(language, lines.join("\n"))] : [where];
  };
  const isSame = head?.sameCode && !before && !after;
  return {
    range: rangeOf(citation),
    contents: markdown(
      `**drift**: ${status}${reason ? `, because ${markdownMessage(reason)}` : ""}`,
      ...findings.map(
        ({ severity, rule, message }) => `**${severity}** ${span(rule)}: ${markdownMessage(message)}`,
      ),
      ...(base && !isSame ? side(`Then, at ${span(shortId(base.revision))},`, base, base.code, before) : []),
      ...(head
        ? side(isSame ? "Then and now," : "Now,", head, head.sameCode ? base?.code : head.code, after)
        : []),
    ),
  };
}

export function citedCode(result: Result, position: Position, open: OpenFiles): Location | undefined {
  const head = citationAt(result, position)?.head;
  if (!head) return undefined;
  return {
    uri: open.uriOf(codeFileOf(result, head.path)),
    range: Range.create(head.line - 1, 0, head.endLine, 0),
  };
}

interface Resting {
  result: Result;
  citation: CitationReport;
}

/** The citations that rest on a line of code. On the line of a declaration's name, those that rest on any part of it. */
export async function restingOn(
  results: Iterable<Result>,
  file: string,
  { line }: Position,
): Promise<Resting[]> {
  const query: CodeQuery = {
    mayBeIn: ({ path }, root) => path === relativePath(root, file),
    linesIn: (code) => [linesAround(code, line + 1)],
  };
  const citing = [...results].filter((result) =>
    result.document.citations.some(({ head }) => head && codeFileOf(result, head.path) === file),
  );
  const found = await Promise.all(
    citing.map(async (result) => {
      const resting = await citationsOn(result.examined, query);
      return result.document.citations
        .filter(({ line, column }) => resting.some((one) => one.line === line && one.column === column))
        .map((citation) => ({ result, citation }));
    }),
  );
  return found.flat();
}

function linesAround({ source }: CodeFile, line: number): Lines {
  const own = { line, endLine: line };
  const node = source.isJava ? declarationAt(source, source.tokensOn(own).start) : undefined;
  const isNamedHere = node?.name && source.lineOf(node.nameAt) === line;
  return isNamedHere ? source.linesOf(node) : own;
}

export function codeHover(resting: Resting[], open: OpenFiles): Hover | undefined {
  if (!resting.length) return undefined;
  const rows = resting.slice(0, MOST_IN_HOVER).map(({ result: { document, examined }, citation }) => {
    const link = `[${span(`${document.path}:${citation.line}`)}](<${open.uriOf(examined.file)}#L${citation.line}>)`;
    return `- ${link} ${span(citation.text)}, ${citation.status}`;
  });
  const more = resting.length > MOST_IN_HOVER ? [`- and ${resting.length - MOST_IN_HOVER} more`] : [];
  return {
    contents: markdown(
      `**drift**: ${plural(resting.length, "citation")} of this code`,
      [...rows, ...more].join("\n"),
    ),
  };
}
