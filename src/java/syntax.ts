import { createRequire } from "node:module";
import type Parser from "tree-sitter";
import { countUpTo, once } from "../support/collections.js";
import { DriftError, messageOf } from "../support/errors.js";
import type { Range } from "../support/range.js";
import { JOINED, type Repairs, repairsOf } from "./repairs.js";
import type { Source } from "./source.js";
import type { Tree } from "./tree.js";

// The only file that knows tree-sitter. It loads on first use, and by `require`, which is faster.
const treeSitter = once(() => {
  const load = createRequire(import.meta.url);
  const TreeSitter = load("tree-sitter") as typeof Parser;
  const java = load("tree-sitter-java") as { nodeTypeInfo: { type: string; named: boolean }[] };
  const parser = new TreeSitter();
  parser.setLanguage(java);
  const named = new Set(["ERROR", ...java.nodeTypeInfo.filter(({ named }) => named).map(({ type }) => type)]);
  return { parser, named, compile: (query: string) => new TreeSitter.Query(java, query) };
});

export const loadParser = (): void => void treeSitter();

export type Query = Parser.Query;

/** Fails with the line and column of a fault in the query. */
export function compileQuery(query: string): Query {
  try {
    return treeSitter().compile(query);
  } catch (error) {
    const [, fault, offset] = messageOf(error).match(/TSQueryError(\w+) at position (\d+)/) ?? [];
    if (!fault) throw new DriftError(messageOf(error));
    const lines = Buffer.from(query).toString("utf8", 0, Number(offset)).split("\n");
    const what = { NodeType: "unknown node type", Field: "unknown field", Capture: "unknown capture" }[fault];
    const place = `line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
    throw new DriftError(`${what ?? `${fault.toLowerCase()} error`} at ${place} of the query`);
  }
}

/** In a skeleton these are empty, and looking into them is waste. */
const BRACKETED = new Set(["block", "constructor_body", "formal_parameters", "argument_list"]);

const EMPTY_PAIR = "( )";

/** Some tokens of a file, and what they must be wrapped in to parse alone. */
export interface Excerpt {
  source: Source;
  tokens: readonly number[];
  wrapping: readonly [opening: string, closing: string];
}

/**
 * The syntax tree of an excerpt. It answers in ranges of the excerpt's tokens, of which the first has the number `origin`.
 * Comments and layout never reach the parser, which halves its time. Trees are large, so few are kept.
 */
export class Syntax {
  readonly #source: Source;
  readonly #origin: number;
  #root: Parser.SyntaxNode;
  #offsets: number[] = [];
  /** Where the closing of the wrapping starts. */
  #end = 0;

  constructor(excerpt: Excerpt, origin: number) {
    this.#source = excerpt.source;
    this.#origin = origin;
    this.#root = this.#parse(excerpt, new Map());
    const repairs = this.hasError ? repairsOf(excerpt.source, excerpt.tokens) : undefined;
    if (repairs?.size) this.#root = this.#parse(excerpt, repairs);
  }

  get hasError(): boolean {
    return this.#root.hasError;
  }

  /**
   * The named nodes, or those of some types, as plain data, outer before inner. Nothing inside another node is looked at.
   * A cursor makes no object for a node, and is several times quicker than asking nodes for their children.
   */
  trees(types: ReadonlySet<string> = treeSitter().named): Tree[] {
    const trees: Tree[] = [];
    const cursor = this.#root.walk();
    let parent: Tree | undefined;
    for (;;) {
      const type = cursor.nodeType;
      if (types.has(type)) {
        const { startIndex, endIndex } = cursor;
        const { start, end } = this.#rangeOf({ startIndex, endIndex });
        const tree: Tree = { type, field: cursor.currentFieldName, start, end, parent, children: [] };
        trees.push(tree);
        parent?.children.push(tree);
        const isLeaf =
          type === "identifier" ||
          (BRACKETED.has(type) && end - start === 2 && endIndex - startIndex <= EMPTY_PAIR.length);
        if (!isLeaf && cursor.gotoFirstChild()) {
          parent = tree;
          continue;
        }
      }
      while (!cursor.gotoNextSibling()) {
        if (!cursor.gotoParent()) return trees;
        parent = parent?.parent;
      }
    }
  }

  /** What a query captures, outer before inner, but for captures whose names start with "_". */
  captures(query: string): (Range & { name: string })[] {
    const captures: (Range & { name: string })[] = [];
    for (const match of this.#source.reader.query(query).matches(this.#root)) {
      for (const { name, node } of match.captures) {
        if (name.startsWith("_")) continue;
        const { startIndex, endIndex } = node;
        const { start, end } = this.#rangeOf({ startIndex, endIndex });
        if (start < end && startIndex >= (this.#offsets[0] ?? 0)) captures.push({ start, end, name });
      }
    }
    return captures.sort((a, b) => a.start - b.start || b.end - a.end);
  }

  #parse({ source, tokens, wrapping: [opening, closing] }: Excerpt, repairs: Repairs): Parser.SyntaxNode {
    const { words } = source;
    const offsets: number[] = [];
    let text = opening;
    let previous = -2;
    for (const token of tokens) {
      const repair = repairs.get(token);
      // `>>` is two tokens, so what touches in the file must touch here.
      const touches = token === previous + 1 && source.startOf(token) <= source.endOf(previous);
      if (!touches && repair !== JOINED) text += " ";
      offsets.push(text.length);
      text += repair ?? (words[token] === '"""' ? '"""\n' : words[token]);
      previous = token;
    }
    [this.#offsets, this.#end] = [offsets, text.length];
    text += closing;
    return treeSitter().parser.parse(text, undefined, { bufferSize: text.length + 1 }).rootNode;
  }

  /** Empty for a node of the wrapping, and for one that the parser made up to recover. */
  #rangeOf({ startIndex, endIndex }: { startIndex: number; endIndex: number }): Range {
    const offsets = this.#offsets;
    const end = this.#origin + countUpTo(offsets, endIndex - 1);
    if (startIndex === endIndex || startIndex >= this.#end) return { start: end, end };
    return { start: this.#origin + Math.max(0, countUpTo(offsets, startIndex) - 1), end };
  }
}
