import type { CodeFile } from "../code/codebase.js";
import type { BlockQuote, Citation, LineCitation } from "../documents/citation.js";
import type { Document } from "../documents/document.js";
import { javadocOf } from "../java/comments.js";
import { parseFragment } from "../java/fragment.js";
import { isIdentifier } from "../java/lexer.js";
import { declarationAt, declarationsNamed } from "../java/outline.js";
import type { Lines, Source } from "../java/source.js";
import { memoized, sum, unique } from "../support/collections.js";
import { stem } from "../support/paths.js";
import { overlaps, rangeAt, rangesIn } from "../support/range.js";
import { code } from "../support/words.js";
import { isSignificant, matchFragment } from "./match.js";
import { ANYWHERE, fragmentOf } from "./quotes.js";

/** How well what is written beside a line number agrees with those lines. */
export interface Fit {
  /** Above 0 if a name or quote confirms them. */
  score: number;
  /** Set if all that stands beside the number is elsewhere in the file. */
  contradiction: string | undefined;
}

/** What one name or quote says: that the lines are right, where it is instead, or nothing. */
type Witness = { agrees: number } | { text: string; line: number } | undefined;

/** People give the line of an annotation, a comment or a brace for the code beside it. */
const SLACK = 3;
const LINES_TO_QUOTE = 6;
const MAX_LINE = 2000;

const isNear = (a: Lines, b: Lines, slack: number): boolean =>
  a.line - slack <= b.endLine && b.line <= a.endLine + slack;

export function fitOf(citation: LineCitation, file: CodeFile, document: Document): Fit {
  const { spans, quote, isAlone } = besideNumber(document)(citation);
  const witnesses = [
    ...spans.map((span) => spanWitness(span, citation, file)),
    quote && quoteWitness(quote, citation, file.source),
  ];
  const score = sum(witnesses, (witness) => (witness && "agrees" in witness ? witness.agrees : 0));
  const [against] = witnesses.flatMap((witness) => (witness && "line" in witness ? witness : []));
  return {
    score,
    contradiction: !score && isAlone && against ? `${against.text} is on line ${against.line}` : undefined,
  };
}

interface Beside {
  spans: string[];
  quote: BlockQuote | undefined;
  /** False if other line numbers stand there too, to which the names may belong. */
  isAlone: boolean;
}

const isBlock = (citation: Citation): citation is BlockQuote =>
  citation.kind === "quote" && citation.form === "block";

const besideNumber = memoized(({ text, blocks, citations, prose }: Document) =>
  memoized((citation: LineCitation): Beside => {
    const line = text.lineAround(citation.start);
    if (line.end - line.start > MAX_LINE) return { spans: [], quote: undefined, isAlone: false };
    const spans = rangesIn(blocks.codeSpans, line).filter(
      (span) => !overlaps(span, citation.group) && !/\.java\b/.test(span.code),
    );
    const calls = prose.slice(line.start, line.end).match(/(?<![\w`.])[a-z]+[A-Z]\w*(?=\(\))/g) ?? [];
    const fence = rangeAt(blocks.fences, citation.start);
    const [next] = rangesIn(blocks.fences, { start: line.end, end: line.end + 500 });
    const isAnnounced =
      next &&
      text.lineAt(next.start) - text.lineAt(line.end) <= LINES_TO_QUOTE &&
      !/^#/m.test(prose.slice(line.end, next.start));
    const shown = fence ?? (isAnnounced ? next : undefined);
    const reach = { start: Math.min(line.start, shown?.start ?? line.start), end: shown?.end ?? line.end };
    const neighbours = rangesIn(citations, reach);
    return {
      spans: unique([...spans.map((span) => span.code), ...calls]),
      quote: neighbours.find(isBlock),
      isAlone: neighbours.filter(({ kind }) => kind === "line").length === 1,
    };
  }),
);

function spanWitness(span: string, cited: Lines, { path, source }: CodeFile): Witness {
  const { pieces, terms, weight } = parseFragment(span);
  const names = terms.filter((term) => term !== stem(path));
  const cites = (token: number, slack: number): boolean =>
    isNear(source.linesOf({ start: token, end: token }), cited, slack);
  const [piece] = pieces;
  const literal = piece && piece.words.length > 3 ? source.find(piece.words) : [];
  if (literal.some((token) => cites(token, 0))) return { agrees: 3 };
  // In `Till.open(key)`, the name that matters is `open`.
  const name = span.match(/([\w$]+)(?:\(.*)?$/)?.[1];
  if (!isIdentifier(name) || !names.includes(name)) return undefined;

  const declarations = declarationsNamed(source, name).map((node) => {
    const { line, endLine } = source.linesOf(node);
    return {
      node,
      line: Math.min(line, source.lineAt(javadocOf(node)?.start ?? source.text.length)),
      endLine,
    };
  });
  if (declarations.some(({ node }) => cites(node.nameAt, 0)))
    return { agrees: 2 + closeness(declarations, cited) };
  const uses = source.find([name]);
  if (uses.some((token) => cites(token, 0))) return { agrees: 2 };
  if (declarations.some((lines) => isNear(lines, cited, 0))) return { agrees: 1 };
  const around = declarationAt(source, source.tokensOn(cited).start);
  const isInSameMember =
    around.kind !== "type" &&
    around.kind !== "file" &&
    uses.some((token) => around.start <= token && token < around.end);
  if (
    isInSameMember ||
    uses.some((token) => cites(token, SLACK)) ||
    declarations.some((lines) => isNear(lines, cited, SLACK))
  )
    return { agrees: 0.5 };

  const method = declarations.find(({ node }) => node.kind === "method");
  const token = literal.length === 1 && weight >= 2 ? literal[0] : method?.node.nameAt;
  return token === undefined ? undefined : { text: code(span), line: source.lineOf(token) };
}

/** Up to 1, for a range that has the same ends as the code. */
const closeness = (candidates: Lines[], cited: Lines): number =>
  Math.max(
    ...candidates.map(
      ({ line, endLine }) => 1 / (1 + Math.abs(line - cited.line) + Math.abs(endLine - cited.endLine)),
    ),
  );

function quoteWitness(quote: BlockQuote, cited: Lines, source: Source): Witness {
  const fragment = fragmentOf(quote);
  const match = matchFragment(fragment, source, cited.line);
  if (match && isNear(match.lines, cited, SLACK)) return { agrees: 3 + closeness([match.lines], cited) };
  const pieces = fragment.pieces.filter((piece) => isSignificant(piece) && piece.words.length > 3);
  const within = pieces.filter(({ words }) =>
    source.find(words).some((token) => isNear(source.linesOf({ start: token, end: token }), cited, 0)),
  );
  if (within.length) return { agrees: (3 * within.length) / pieces.length };
  return match && fragment.weight >= ANYWHERE
    ? { text: "the code quoted with it", line: match.lines.line }
    : undefined;
}
