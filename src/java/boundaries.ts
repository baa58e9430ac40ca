import type { Range } from "../support/range.js";
import type { Node } from "./node.js";
import { declarationAt } from "./outline.js";
import type { Source } from "./source.js";

// Where statements start and end. Cited lines and quotes need not be whole statements, so these look at single tokens.

/** `;`, a brace, or the place beyond either end of the file. */
export const separatesStatements = ({ words }: Source, token: number): boolean =>
  /^[;{}]$/.test(words[token] ?? ";");

export const isBrace = ({ words }: Source, token: number): boolean =>
  words[token] === "{" || words[token] === "}";

export const opensBlock = ({ words }: Source, token: number): boolean => words[token] === "{";

/** `else`, `catch` or `finally`, which add a branch to the statement before them. */
export const startsBranch = ({ words }: Source, token: number): boolean =>
  /^(else|catch|finally)$/.test(words[token] ?? "");

/** A brace or an `else`, which only hold statements together. */
export const isJoint = (source: Source, token: number): boolean =>
  isBrace(source, token) || source.words[token] === "else";

export const startsDoLoop = ({ words }: Source, token: number): boolean => words[token] === "do";

/** Unlike `break` and `yield`, it leaves a `switch` for the loop around it. */
export const isContinue = ({ source, start }: Node): boolean => source.words[start] === "continue";

export const isPackageStatement = ({ kind, source, start }: Node): boolean =>
  kind === "import" && source.words[start] !== "import";

/** Whether some tokens of a quote begin an import or a package statement. */
export const startsPreamble = ([first]: readonly string[]): boolean =>
  first === "import" || first === "package";

/** Without the braces at its end that close types which it does not open. */
export function withoutTypeEnds(source: Source, { start, end }: Range): Range {
  const endsType = (token: number): boolean =>
    source.words[token] === "}" &&
    source.partner(token) < start &&
    declarationAt(source, token).kind === "type";
  let last = end - 1;
  while (source.isJava && last > start && endsType(last)) last--;
  return { start, end: last + 1 };
}

/** `} else if (ready) {` cites `if (ready)`: the rest belongs to its neighbours, and moves with brace style. */
export function withoutJoints(source: Source, range: Range): Range {
  const { words } = source;
  let { start, end } = range;
  if (end - start > 1 && opensBlock(source, end - 1)) end--;
  if (
    end - start > 1 &&
    words[start] === "}" &&
    (startsBranch(source, start + 1) || words[start + 1] === "while")
  )
    start++;
  if (end - start > 1 && words[start] === "else" && words[start + 1] === "if") start++;
  return { start, end };
}

/** The enum constant or record component that ends just before a token. */
function itemBefore(source: Source, token: number): Node | undefined {
  const node = source.isJava ? declarationAt(source, token - 1) : undefined;
  return (node?.kind === "constant" || node?.kind === "component") && node.end === token ? node : undefined;
}

export const isListComma = (source: Source, token: number): boolean =>
  source.words[token] === "," && !!itemBefore(source, token);

/** The lines `CARD,` and `CARD;` both cite `CARD`: the mark changes when another constant comes after it, or goes. */
export function withoutListMark(source: Source, { start, end }: Range): Range {
  const isLastItem = source.words[end - 1] === ";" && itemBefore(source, end - 1)?.start === start;
  return { start, end: end - start > 1 && (isLastItem || isListComma(source, end - 1)) ? end - 1 : end };
}
