import { uniqueBy } from "../support/collections.js";
import { type Range, rangeAt, rangesIn } from "../support/range.js";
import { matchesOf } from "../support/words.js";
import type { Fence } from "./blocks.js";
import type { Citation, SymbolCitation, SymbolName } from "./citation.js";
import { fileNameOf } from "./file-names.js";
import type { DocumentParts } from "./parts.js";
import { isCalledOld, statesItsKind } from "./past-sections.js";
import { isPlainFence } from "./quotes.js";
import { fileCitation, isCompound, parseSymbol } from "./symbols.js";

// Names that are not marked as code. Only a spelling that prose never has can be told from a word.

const TYPE = String.raw`[A-Z][A-Za-z\d]*[a-z][A-Za-z\d]*`;
const CALL = String.raw`[a-z]\w*\(\)`;
const EDGE = String.raw`(?<![\w.$/\\#@-])`;
/** `shop.cash.FloatCounter` */
const QUALIFIED = String.raw`(?:[a-z][a-z\d_]*\.){2,}${TYPE}(?:\.${TYPE})*`;
/** A qualified name, `CashTill`, `Till.open()` or `countFloat()`. */
const IN_PROSE = new RegExp(
  String.raw`${EDGE}(?:${QUALIFIED}|${TYPE}[.#]${CALL}|[A-Z][A-Za-z\d]*[a-z\d][A-Z][A-Za-z\d]*|[a-z]+[A-Z]\w*\(\))(?![\w/-]|\.\w)`,
  "g",
);
const IN_COMMAND = new RegExp(String.raw`(?<![\w.$/\\-])${QUALIFIED}(?![\w/(-]|\.\w)`, "g");
const JAVA_PATH = /(?<![^\s"'=>])[\w./-]{1,300}\.java(?![^\s"'<])/g;
const IMPORT = /^(\s*import\s+(?:static\s+)?)([a-z][\w.]*\.[A-Z][\w.]*\w)/;
const HAS_IMPORTS = /^(?:java|kotlin|groovy|scala|)$/;
const COMMAND_LANGUAGE =
  /^(?:sh|bash|shell|zsh|console|bat|cmd|powershell|xml|ya?ml|properties|gradle|groovy|kotlin|toml|json|dockerfile)$/;
const DIAGRAM_LANGUAGE = /^(?:mermaid|plantuml|puml)$/;
/** A log or a stack trace tells what happened once. */
const LOG_ROW = /^\s*(?:at |Caused by|\[?(?:TRACE|DEBUG|INFO|WARN|ERROR)|\[?\d\d)|Exception(?::| in )/;
const LONGEST_ROW = 2000;

/** Each once, and none that `citations` already has: one finding is enough to tell that a name has gone. */
export function incidentalNames(parts: DocumentParts, citations: readonly Citation[]): SymbolCitation[] {
  const { prose, spans, links, mentions, fences, frontMatter } = parts;
  const isPlain = ({ start }: Range): boolean =>
    start >= (frontMatter?.end ?? 0) &&
    !rangeAt(spans, start) &&
    !rangeAt(links, start) &&
    !rangeAt(fences, start);
  const files = mentions.flatMap((mention) => {
    const isCited = rangesIn(citations, mention).length > 0 || mention.name?.hosted;
    return mention.name && !isCited && !/^[:#]L?\d/.test(prose.slice(mention.end, mention.end + 3))
      ? fileCitation(mention, [mention.name])
      : [];
  });
  const found = [
    ...[...files, ...namesIn(prose, 0, IN_PROSE).filter(({ start }) => !rangeAt(mentions, start))].filter(
      (name) => isPlain(name) && (statesItsKind(parts) || !isCalledOld(prose, name)),
    ),
    ...fences.flatMap(namesInFence),
  ];
  const marked = new Set(
    citations.flatMap((citation) => (citation.kind === "symbol" ? keyOf(citation) : [])),
  );
  return uniqueBy(found, keyOf)
    .filter((citation) => !marked.has(keyOf(citation)))
    .map((citation) => ({ ...citation, isIncidental: true }));
}

const keyOf = ({ symbol: { packageName, types, member }, names }: SymbolCitation): string =>
  names[0]?.path ?? [packageName, ...types, member].join(" ");

const nameAt = (start: number, written: string, symbol: SymbolName | undefined): SymbolCitation | [] =>
  symbol ? { kind: "symbol", start, end: start + written.length, symbol, names: [] } : [];

const namesIn = (text: string, offset: number, pattern: RegExp): SymbolCitation[] =>
  matchesOf(text, pattern).flatMap(({ index, 0: written }) =>
    nameAt(offset + index, written, parseSymbol(written)),
  );

function namesInFence(fence: Fence): SymbolCitation[] {
  const { language } = fence;
  const isCommand = COMMAND_LANGUAGE.test(language) || isPlainFence(fence);
  return fence.rows.flatMap(({ text, start }) => {
    if (text.length > LONGEST_ROW) return [];
    if (DIAGRAM_LANGUAGE.test(language)) return namesIn(text, start, IN_PROSE);
    const [, opening = "", imported] = (HAS_IMPORTS.test(language) && text.match(IMPORT)) || [];
    if (imported) return nameAt(start + opening.length, imported, parseSymbol(imported));
    return isCommand && !LOG_ROW.test(text)
      ? [...namesIn(text, start, IN_COMMAND), ...pathsIn(text, start)]
      : [];
  });
}

/** A path in a command, or a file of several words in a drawing of folders. */
function pathsIn(row: string, offset: number): SymbolCitation[] {
  return matchesOf(row, JAVA_PATH).flatMap(({ index, 0: path }) => {
    const name = fileNameOf(path, offset + index, false);
    return path.includes("/") || isCompound(path) ? fileCitation(name, [name]) : [];
  });
}
