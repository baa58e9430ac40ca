import { uniqueBy } from "../support/collections.js";
import { type Range, rangeAt, rangesIn } from "../support/range.js";
import { matchesOf } from "../support/words.js";
import type { CodeSpan, Fence } from "./blocks.js";
import type { KeyCitation } from "./facts.js";
import { defaultsIn, statedValueOf } from "./given-defaults.js";
import type { DocumentParts } from "./parts.js";
import { settingsIn } from "./setting-rows.js";
import { parseSymbol } from "./symbols.js";

/** A whole span: `shop.till.float`, `dry-run`, `-d, --depth <n>`, `-Dshop.till=1`, `${shop.till}`, `shop.till: 1`. */
const KEY_SPAN =
  /^(-D|\$\{|(?:-\w, )(?=--))?((?:--)?[A-Za-z]\w*(?:[.-]\w+)*)(?:\}|=\S*|: \S+|(?<=--\S+) \S+)?$/;
/** Outside backticks, a key has three parts or more, or follows `-D`. */
const PLAIN_KEY =
  /(?<![\w./:@$-])(?:(-D)(?=[a-z]\w*\.)|(?=[a-z][\w-]*\.[\w-]+\.\w))([a-z][\w-]*(?:\.[a-z][\w-]*)+)(?![\w(/-]|\.\w)/g;
/** A host, a package, a header that HTTP defines, or a name with a version such as `utf-8` or `python2.7`. */
const NOT_A_KEY =
  /\.(?:com|org|net|io|dev|cn|kr|jp|local)$|^(?:com|org|net|java|javax|jakarta|www)\.|^(?!X-)[A-Z]\w*[a-z]-|^\w+-\d+$|^[a-z]+\d+(?:\.\d+)+$/;
const SHELL_LANGUAGE = /^(?:sh|bash|shell|zsh|console|bat|cmd|powershell)$/;
const SHORTEST_KEY = 6;
const LONGEST_KEY = 200;

export function findKeys(parts: DocumentParts): KeyCitation[] {
  const { spans, prose, fences, mentions, links } = parts;
  const defaultOf = defaultsIn(parts);
  const withDefault = (citation: KeyCitation): KeyCitation => ({
    ...citation,
    givenDefault: defaultOf(citation) ?? statedValueOf(parts, citation),
  });
  const isFree = (range: Range): boolean =>
    !rangeAt(mentions, range.start) &&
    !rangesIn(mentions, range).length &&
    range.start < (rangeAt(links, range.start)?.target.start ?? Number.POSITIVE_INFINITY);

  // `maxRetries` is cited as a name already, and tried as a key if nothing declares it. Only its default is left to cite.
  const marked = spans
    .filter(isFree)
    .flatMap((span) => keyInSpan(span) ?? [])
    .map(withDefault)
    .filter(({ key, givenDefault }) => (parseSymbol(key) ? !!givenDefault : isKey(key)));
  const plain = plainKeysIn(prose, 0).filter((key) => isFree(key) && !rangeAt(spans, key.start));
  // One citation of each key is enough to tell that it has gone.
  const all = [...marked, ...plain.map(withDefault), ...fences.flatMap(keysInFence)];
  const firsts = new Set(uniqueBy(all, ({ key }) => key));
  return all.filter((citation) => citation.givenDefault || firsts.has(citation));
}

const isKey = (key: string): boolean =>
  key.length >= SHORTEST_KEY && key.length <= LONGEST_KEY && /[.-]/.test(key) && !NOT_A_KEY.test(key);

const keyAt = (start: number, written: string, key = written): KeyCitation => ({
  kind: "fact",
  form: "key",
  start,
  end: start + written.length,
  key,
});

function keyInSpan({ start, code }: CodeSpan): KeyCitation | undefined {
  const [, opening = "", key] = code.match(KEY_SPAN) ?? [];
  return key ? keyAt(start + opening.length, key) : undefined;
}

const plainKeysIn = (text: string, offset: number): KeyCitation[] =>
  matchesOf(text, PLAIN_KEY).flatMap(({ index, 1: opening = "", 2: key = "" }) =>
    isKey(key) ? { ...keyAt(offset + index + opening.length, key), isIncidental: true } : [],
  );

function keysInFence({ language, rows }: Fence): KeyCitation[] {
  if (SHELL_LANGUAGE.test(language))
    return rows.flatMap(({ text, start }) => (text.includes("-D") ? plainKeysIn(text, start) : []));
  if (!/^(?:ya?ml|properties|ini)$/.test(language)) return [];
  return settingsIn(rows, language.startsWith("y"))
    .filter(({ key, value }) => value && key.includes(".") && isKey(key))
    .map(({ start, end, key }) => ({ kind: "fact", form: "key", start, end, key, isIncidental: true }));
}
