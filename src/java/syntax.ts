import { createRequire } from "node:module";
import type Parser from "tree-sitter";
import { cached, countUpTo, once } from "../support/collections.js";
import { DriftError, messageOf } from "../support/errors.js";
import type { Range } from "../support/range.js";
import type { Source } from "./source.js";

// The only file that knows tree-sitter. It loads on first use, and by `require`, which is faster.
const treeSitter = once(() => {
  const load = createRequire(import.meta.url);
  const TreeSitter = load("tree-sitter") as typeof Parser;
  const java: unknown = load("tree-sitter-java");
  const parser = new TreeSitter();
  parser.setLanguage(java);
  return { parser, compile: (query: string) => new TreeSitter.Query(java, query) };
});

export const loadParser = (): void => void treeSitter();

const queries = new Map<string, Parser.Query>();

/** Fails with the line and column of a fault in the query. */
export function compileQuery(query: string): Parser.Query {
  return cached(queries, query, () => {
    try {
      return treeSitter().compile(query);
    } catch (error) {
      const [, fault, offset] = messageOf(error).match(/TSQueryError(\w+) at position (\d+)/) ?? [];
      if (!fault) throw new DriftError(messageOf(error));
      const lines = Buffer.from(query).toString("utf8", 0, Number(offset)).split("\n");
      const what = { NodeType: "unknown node type", Field: "unknown field", Capture: "unknown capture" }[
        fault
      ];
      const place = `line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
      throw new DriftError(`${what ?? `${fault.toLowerCase()} error`} at ${place} of the query`);
    }
  });
}

/**
 * The syntax tree of some of a file's tokens, which answers in token ranges. Comments and layout never
 * reach the parser, which halves its time. Trees are large, so few are kept.
 */
export class Syntax {
  readonly #root: Parser.SyntaxNode;
  readonly #offsets: number[] = [];

  constructor(
    source: Source,
    readonly tokens: readonly number[],
    [opening, closing]: readonly [string, string] = ["", ""],
  ) {
    const { words } = source;
    let text = opening;
    let previous = -2;
    for (const token of tokens) {
      // `>>` is two tokens, so what touches in the file must touch here.
      if (token !== previous + 1 || source.startOf(token) > source.endOf(previous)) text += " ";
      this.#offsets.push(text.length);
      text += words[token] === '"""' ? '"""\n' : words[token];
      previous = token;
    }
    text += closing;
    this.#root = treeSitter().parser.parse(text, undefined, { bufferSize: text.length + 1 }).rootNode;
  }

  get hasError(): boolean {
    return this.#root.hasError;
  }

  /**
   * The nodes of some types, in the order of their starts. Nothing is looked for inside those of `leaves`.
   * A cursor makes no object for a node, and is several times quicker than `descendantsOfType`.
   */
  nodesOfType(types: ReadonlySet<string>, leaves: ReadonlySet<string>): (Range & { type: string })[] {
    const nodes: (Range & { type: string })[] = [];
    const cursor = this.#root.walk();
    for (;;) {
      const type = cursor.nodeType;
      const range = types.has(type) ? this.#rangeOf(cursor) : undefined;
      if (range) nodes.push({ type, start: range.start, end: range.end });
      if (!leaves.has(type) && cursor.gotoFirstChild()) continue;
      while (!cursor.gotoNextSibling()) if (!cursor.gotoParent()) return nodes;
    }
  }

  /** What a query captures, outer before inner, but for captures whose names start with "_". */
  captures(query: string): (Range & { name: string })[] {
    const captures: (Range & { name: string })[] = [];
    for (const match of compileQuery(query).matches(this.#root)) {
      for (const { name, node } of match.captures) {
        const range = name.startsWith("_") ? undefined : this.#rangeOf(node);
        if (range) captures.push({ start: range.start, end: range.end, name });
      }
    }
    return captures.sort((a, b) => a.start - b.start || b.end - a.end);
  }

  /** Nothing for a node of the wrapping, or one that the parser made up to recover. */
  #rangeOf({ startIndex, endIndex }: Parser.SyntaxNode | Parser.TreeCursor): Range | undefined {
    const offsets = this.#offsets;
    if (startIndex < (offsets[0] ?? 0) || startIndex === endIndex) return undefined;
    const first = countUpTo(offsets, startIndex) - 1;
    const last = countUpTo(offsets, endIndex - 1) - 1;
    return first < 0
      ? undefined
      : { start: this.tokens[first] as number, end: (this.tokens[last] as number) + 1 };
  }
}
