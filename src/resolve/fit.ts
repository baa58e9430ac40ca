import type { CodeFile } from "../code/codebase.js";
import type { BlockQuote, LineCitation } from "../documents/citation.js";
import type { Document } from "../documents/document.js";
import { javadocOf } from "../java/comments.js";
import { parseFragment } from "../java/fragment.js";
import { isIdentifier } from "../java/lexer.js";
import type { Node } from "../java/node.js";
import { declarationAt, declarationsNamed } from "../java/outline.js";
import type { Lines, Source } from "../java/source.js";
import { sum, uniqueBy } from "../support/collections.js";
import { stem } from "../support/paths.js";
import { holds } from "../support/range.js";
import { code } from "../support/words.js";
import { type Bond, besideNumber } from "./beside-number.js";
import { ANYWHERE, fragmentOf } from "./fragments.js";
import { isSignificant, matchFragment } from "./match.js";

/** How well what is written beside a line number agrees with those lines. */
export interface Fit {
  /** `CONFIRMED` or more if a name or quote stands on them. */
  score: number;
  /** Set if all that stands beside the number is elsewhere in the file. */
  elsewhere: { message: string; bond: Bond } | undefined;
}

/** What one name or quote says: that the lines are right, where it is instead, or nothing. */
type Witness = { agrees: number } | { text: string; line: number } | undefined;

export const CONFIRMED = 1;
/** How strongly a witness agrees with the lines. */
const AGREES = { quotedOnThem: 3, namedOnThem: 2, declaredAroundThem: CONFIRMED, nearThem: 0.5 };
/** People give the line of an annotation, a comment or a brace for the code beside it. */
const SLACK = 3;
/** Fewer tokens, such as `open()`, are a name and no quote. */
const QUOTE_TOKENS = 4;
/** The least `Fragment.weight` of a code span that can contradict a number. */
const TELLING_SPAN = 2;
const BONDS: Bond[] = ["tied", "near", "apart"];

export const isNear = (a: Lines, b: Lines, slack: number): boolean =>
  a.line - slack <= b.endLine && b.line <= a.endLine + slack;

export function fitOf(citation: LineCitation, file: CodeFile, document: Document): Fit {
  const { spans, quote, quoteBond, isAlone } = besideNumber(document, citation);
  const witnesses = [
    ...uniqueBy(spans, (span) => span.code).map((span) => ({
      bond: span.bond,
      says: spanWitness(span.code, citation, file),
    })),
    { bond: quoteBond, says: quote && quoteWitness(quote, citation, file.source) },
  ];
  const score = sum(witnesses, ({ says }) => (says && "agrees" in says ? says.agrees : 0));
  const [closest] = witnesses
    .flatMap(({ bond, says }) =>
      says && "line" in says ? { bond, message: `${says.text} is on line ${says.line}` } : [],
    )
    .sort((a, b) => BONDS.indexOf(a.bond) - BONDS.indexOf(b.bond));
  return { score, elsewhere: !score && isAlone ? closest : undefined };
}

function spanWitness(span: string, cited: Lines, { path, source }: CodeFile): Witness {
  const { pieces, terms, weight } = parseFragment(span);
  const cites = (token: number, slack: number): boolean =>
    isNear(source.linesOf({ start: token, end: token }), cited, slack);
  const [piece] = pieces;
  const quoted = piece && piece.words.length >= QUOTE_TOKENS ? source.find(piece.words) : [];
  if (quoted.some((token) => cites(token, 0))) return { agrees: AGREES.quotedOnThem };
  // In `Till.open(key)`, the name that matters is `open`.
  const name = span.match(/([\p{ID_Continue}$]+)(?:\(.*)?$/u)?.[1];
  if (!isIdentifier(name) || !terms.includes(name) || name === stem(path)) return undefined;

  const declarations = declarationsNamed(source, name);
  const declared = declarations.map(linesWithJavadoc);
  if (declarations.some(({ nameAt }) => cites(nameAt, 0)))
    return { agrees: AGREES.namedOnThem + closeness(declared, cited) };
  const uses = source.find([name]);
  if (uses.some((token) => cites(token, 0))) return { agrees: AGREES.namedOnThem };
  if (declared.some((lines) => isNear(lines, cited, 0))) return { agrees: AGREES.declaredAroundThem };
  const around = declarationAt(source, source.tokensOn(cited).start);
  const isMember = around.kind !== "type" && around.kind !== "file";
  if (
    uses.some((token) => cites(token, SLACK) || (isMember && holds(around, token))) ||
    declared.some((lines) => isNear(lines, cited, SLACK))
  )
    return { agrees: AGREES.nearThem };

  const method = declarations.find(({ kind }) => kind === "method");
  const token = quoted.length === 1 && weight >= TELLING_SPAN ? quoted[0] : method?.nameAt;
  return token === undefined ? undefined : { text: code(span), line: source.lineOf(token) };
}

function linesWithJavadoc(node: Node): Lines {
  const [lines, javadoc] = [node.source.linesOf(node), javadocOf(node)];
  return javadoc ? { ...lines, line: Math.min(lines.line, node.source.lineAt(javadoc.start)) } : lines;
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
  if (match && isNear(match.lines, cited, SLACK))
    return { agrees: AGREES.quotedOnThem + closeness([match.lines], cited) };
  const pieces = fragment.pieces.filter(
    (piece) => isSignificant(piece) && piece.words.length >= QUOTE_TOKENS,
  );
  const within = pieces.filter(({ words }) =>
    source.find(words).some((token) => isNear(source.linesOf({ start: token, end: token }), cited, 0)),
  );
  if (within.length) return { agrees: (AGREES.quotedOnThem * within.length) / pieces.length };
  return match && fragment.weight >= ANYWHERE
    ? { text: "the code quoted with it", line: match.lines.line }
    : undefined;
}
