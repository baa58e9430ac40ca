import { best } from "../support/collections.js";
import { type Dialect, type Pattern, Unsupported } from "./pipeline.js";

// The regular expressions of grep and rg, in the syntax of RE2.

interface Token {
  kind: "literal" | "open" | "close" | "or" | "repeat" | "other";
  /** In the syntax of RE2; of a literal, the character itself. */
  text: string;
}

export interface Translation {
  expression: string;
  /** Every match has one of these texts. If nothing of the kind is known, there is one, and it is empty. */
  needles: string[];
}

const POSIX_PIECE = /\[\^?\]?(?:\[:\w+:\]|[^\]])*\]|\\?\{\d*,?\d*\\?\}|\\?[\s\S]/gu;
const PERL_PIECE =
  /\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]|\{\d+,?\d*\}|\(\?[\w-]*[:)]|\\[pPx]\{\w+\}|\\x\w\w|\\?[\s\S]/gu;
/** Operators that need a backslash in a basic expression, and are plain characters without one. */
const BASIC_OPERATOR = /^\\?[(){}|+?]/;

const literal = (text: string): Token => ({ kind: "literal", text });
const other = (text: string): Token => ({ kind: "other", text });

export function translate(source: string, dialect: Dialect): Translation {
  const tokens = dialect === "fixed" ? Array.from(source, literal) : tokensOf(source, dialect);
  const spelled = ({ kind, text }: Token): string =>
    kind === "literal" ? text.replace(/[\\^$.*+?()[\]{}|]/, "\\$&") : text;
  // A flag such as `(?i)` changes what the literals after it match.
  const hasFlags = dialect === "perl" && /\(\?[a-z]/.test(source);
  return {
    expression: tokens.map(spelled).join(""),
    needles: hasFlags ? [""] : needlesOf(tokens.toReversed()),
  };
}

export const needlesOfPattern = ({ sources, dialect }: Pattern): string[] =>
  sources.flatMap((source) => translate(source, dialect).needles);

function tokensOf(source: string, dialect: Dialect): Token[] {
  const pieces = source.match(dialect === "perl" ? PERL_PIECE : POSIX_PIECE) ?? [];
  return pieces.flatMap((piece, i): Token | Token[] => {
    if (dialect !== "basic") return tokenOf(piece, dialect);
    const opensBranch = (at: number): boolean => at === 0 || /^\\[(|]$/.test(pieces[at - 1] ?? "");
    if (piece === "*" && (opensBranch(i) || (pieces[i - 1] === "^" && opensBranch(i - 1))))
      return literal(piece);
    if (piece === "^" && !opensBranch(i)) return literal(piece);
    if (piece === "$" && !/^(\\[)|])?$/.test(pieces[i + 1] ?? "")) return literal(piece);
    if (!BASIC_OPERATOR.test(piece)) return tokenOf(piece, dialect);
    return piece.startsWith("\\") ? tokenOf(piece.replaceAll("\\", ""), dialect) : Array.from(piece, literal);
  });
}

function tokenOf(piece: string, dialect: Dialect): Token {
  if (/^([*+?]|\{[\d,]+\})$/.test(piece)) return { kind: "repeat", text: piece.replace("{,", "{0,") };
  if (piece === "|") return { kind: "or", text: piece };
  if (piece === ")") return { kind: "close", text: piece };
  if (piece.startsWith("(")) return piece.endsWith(")") ? other(piece) : { kind: "open", text: piece };
  // Between the brackets of POSIX, a backslash is itself.
  if (/^\[./.test(piece)) return other(dialect === "perl" ? piece : piece.replaceAll("\\", "\\\\"));
  if (/^[.^$]$/.test(piece)) return other(piece);
  if (/^\\?\{./.test(piece)) return other(piece.replace(/\\?([{}])/g, "\\$1"));
  if (!/^\\./.test(piece)) return literal(piece);
  const escaped = piece.slice(1);
  if (/^[1-9]$/.test(escaped)) throw new Unsupported("a back-reference cannot be matched in linear time");
  if (dialect !== "perl" && /^[<>]$/.test(escaped)) return other("\\b");
  return (dialect === "perl" ? /^[a-z]/i : /^[wWsSbB]$/).test(escaped) ? other(piece) : literal(escaped);
}

/** Takes tokens from the end of the list, up to the bracket that closes their group. */
function needlesOf(ahead: Token[]): string[] {
  const needles: string[] = [];
  // Each of these lists will do for the present branch.
  let choices: string[][] = [];
  let run = "";
  for (;;) {
    const token = ahead.pop();
    const inner = token?.kind === "open" ? needlesOf(ahead) : undefined;
    const isRepeated = ahead.at(-1)?.kind === "repeat";
    if (token?.kind === "literal" && !isRepeated) {
      run += token.text;
      continue;
    }
    choices.push([run], ...(inner && !isRepeated ? [inner] : []));
    run = "";
    if (token && token.kind !== "or" && token.kind !== "close") continue;
    needles.push(
      ...(best(choices, (texts) => Math.min(...texts.map(({ length }) => length)))[0] as string[]),
    );
    choices = [];
    if (token?.kind !== "or") return needles.includes("") ? [""] : needles;
  }
}
