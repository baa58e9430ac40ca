import type { BlockQuote, Row } from "../documents/citation.js";
import type { Text } from "../documents/text.js";
import { hasRawBytes } from "../java/encoding.js";
import type { Lines, Source } from "../java/source.js";
import { spelled } from "../judge/compare/name.js";
import type { Judged, Verdict } from "../judge/verdict.js";
import type { CodeAnchor } from "../resolve/anchor.js";
import { fragmentOf } from "../resolve/fragments.js";
import { matchFragment } from "../resolve/match.js";
import { contains, holds, indexesOf, type Range } from "../support/range.js";
import { type Edit, Refusal } from "./edits.js";
import { withNoteOf, withNotes } from "./notes.js";

/** A mark that the text below refers to, and that a replaced row would lose: `<1>` in AsciiDoc, `// (1)!` in MkDocs. */
const CALLOUT = /(?:<(?:\d+|\.)>|\/\/ ?\(\d+\)!)\s*$/m;

type Images = NonNullable<Verdict["images"]>;

/** Edits that make a stale quote say what the code says now. It is refused where that would be a guess. */
export function requote({ citation: quote, resolution: anchor, verdict }: Judged, text: Text): Edit[] {
  const { images, head, status } = verdict;
  const refuse = (fault: string): Refusal =>
    new Refusal(`the quote on line ${text.lineAt(quote.start)} ${fault}: edit it by hand`);
  if (quote.kind !== "quote" || anchor.kind !== "code" || status !== "changed")
    throw refuse("has no code to be updated from");
  if (anchor.doubt) throw refuse(`is not sure to be of that code (${anchor.doubt})`);
  const refusal = refuse("cannot be replaced safely");
  if (!images || !head || anchor.copiedPart || CALLOUT.test(text.slice(quote))) throw refusal;
  const after = images.file.source;
  const edits =
    quote.form === "block"
      ? blockEdits(quote, anchor, images, text)
      : quote.form === "inline"
        ? images.runs.length === 1 &&
          images.runs[0] && [{ start: quote.start, end: quote.end, text: after.render(images.runs[0]) }]
        : [
            {
              start: quote.codeAt,
              end: quote.end,
              text:
                indentOf(quote.code) +
                withNoteOf(quote.code, after.lineText(head.line).trim(), anchor.file.source),
            },
          ];
  // The code must not end the span, the table's cell or the fence that it is put into.
  const isInTable = text.slice(text.lineAround(quote.start)).replace(text.slice(quote), "").includes("|");
  const ending = quote.form !== "inline" ? /^[\s>]*(```|~~~|-{4,}$)/m : isInTable ? /[`|]/ : /`/;
  if (!edits || edits.some((edit) => hasRawBytes(edit.text) || ending.test(edit.text))) throw refusal;
  return edits;
}

const indentOf = (line: string): string => line.match(/^[ \t]*/)?.[0] ?? "";

/** Each stretch that changed is replaced by the head's lines. Gaps, and the rows that still hold, stay as the author wrote them. */
function blockEdits(quote: BlockQuote, anchor: CodeAnchor, images: Images, text: Text): Edit[] | undefined {
  const [before, after] = [anchor.file.source, images.file.source];
  const fragment = fragmentOf(quote);
  const places = [...(matchFragment(fragment, before, anchor.lines.line)?.places ?? [])].sort(
    ([, a], [, b]) => a - b,
  );
  const edits: Edit[] = [];
  const replace = (rows: Range, was: Lines, now: Lines | undefined): void => {
    edits.push(
      ...rowEdits(
        quote.rows.slice(rows.start, rows.end),
        { source: before, line: was.line },
        now ? linesOf(after, now) : [],
        text,
      ),
    );
  };

  for (const [i, run] of anchor.runs.entries()) {
    const image = images.runs[i];
    if (image && before.keyOf(run) === after.keyOf(image)) continue;
    const pieces = places.filter(([, at]) => holds(run, at)).map(([piece]) => piece);
    const [first, last] = [pieces[0], pieces.at(-1)];
    if (!first || !last) return undefined;
    const rows = { start: first.row, end: last.row + 1 };
    if (
      fragment.pieces.filter(({ row }) => holds(rows, row)).length === pieces.length &&
      first.startsRow &&
      contains(run, before.tokensOn(before.linesOf(run)))
    ) {
      replace(rows, before.linesOf(run), image && after.linesOf(image));
      continue;
    }
    // Beside a `...`, only the tokens are replaced.
    const offset = (row: number, at: number): number =>
      (quote.rows[row]?.start ?? 0) + at - fragment.source.lineStart(row + 1);
    if (!image || first.row !== last.row) return undefined;
    edits.push({
      start: offset(first.row, fragment.source.startOf(first.start)),
      end: offset(last.row, fragment.source.endOf(last.end - 1)),
      text: after.render(image),
    });
  }
  for (const [i, cited] of anchor.comments.entries()) {
    const image = images.comments[i];
    const was = { line: before.lineAt(cited.comment.start), endLine: before.lineAt(cited.comment.end) };
    const isReplaced = edits.some((edit) => contains(edit, quote.rows[cited.rows?.start ?? 0] as Row));
    if (
      !cited.rows ||
      isReplaced ||
      (image &&
        after.text.slice(image.start, image.end) ===
          before.text.slice(cited.comment.start, cited.comment.end))
    )
      continue;
    const now = image && { line: after.lineAt(image.start), endLine: after.lineAt(image.end - 1) };
    if (
      !anchor.runs.some((run) => run.start < cited.comment.next && cited.comment.next < run.end) ||
      !edits.length
    ) {
      replace(cited.rows, cited.isWhole ? was : { ...was, line: Math.min(was.line + 1, was.endLine) }, now);
    }
  }
  return edits;
}

const linesOf = (source: Source, { line, endLine }: Lines): string[] =>
  indexesOf({ start: line, end: endLine + 1 }).map((number) => source.lineText(number));

/** The lines take the quote's indentation, and the author's comments on the rows that they replace. */
function rowEdits(rows: Row[], old: { source: Source; line: number }, lines: string[], text: Text): Edit[] {
  const firstSourceLine = old.source.lineText(old.line);
  const [first, last] = [rows[0], rows.at(-1)];
  if (!first || !last) return [];
  const lineStart = text.lineAround(first.start).start;
  if (!lines.length) return [{ start: lineStart, end: last.end + 1, text: "" }];
  const margin = Math.min(
    ...[firstSourceLine, ...lines].filter((line) => line.trim()).map((line) => indentOf(line).length),
  );
  const indent = indentOf(first.text).slice(
    0,
    Math.max(0, indentOf(first.text).length - (indentOf(firstSourceLine).length - margin)),
  );
  const written = withNotes(
    lines.map((line) => (indent + line.slice(margin)).trimEnd()),
    rows.map((row) => row.text),
    old.source,
  );
  // In a list or a quotation, each row repeats what stands before the first.
  return [
    {
      start: first.start,
      end: last.end,
      text: written.join(`\n${text.slice({ start: lineStart, end: first.start })}`),
    },
  ];
}

/** A name in backticks, spelled as it is now. */
export function rename({ citation, resolution, verdict: { newName } }: Judged, text: Text): Edit[] {
  if (!newName || citation.kind !== "symbol" || citation.names.length) return [];
  if (resolution.kind !== "symbol" || resolution.doubt) return [];
  if (resolution.readAs && spelled(resolution.readAs) !== spelled(citation.symbol)) return [];
  const [was, now] = [spelled(citation.symbol), newName].map((name) => name.split(".")) as [
    string[],
    string[],
  ];
  const [written = "", separator = "."] =
    text.slice(citation).match(/^@?[\w$.]*?(?:(\.|#|::)[\w$]+)?(?=$|[(<[])/) ?? [];
  if (written.replace(/^@/, "").replace(/#|::/, ".") !== was.join(".")) return [];
  const name = now.length > 1 ? now.slice(0, -1).join(".") + separator + now.at(-1) : newName;
  return [
    {
      start: citation.start + Number(written.startsWith("@")),
      end: citation.start + written.length,
      text: name,
    },
  ];
}
