import { LRUCache } from "lru-cache";
import { cached } from "../support/collections.js";
import { sizeOf } from "../support/range.js";
import { Lexer } from "./lexer.js";
import type { Node } from "./node.js";
import type { ParsedSkeleton } from "./skeleton.js";
import { compileQuery, type Query, type Syntax } from "./syntax.js";

const SKELETON_CHARACTERS = 2 ** 20;
const PARAMETER_CHARACTERS = 2 ** 20;
const RECENT_TREES = 32;
/** Enough for two versions of the longest member that is parsed. */
const TREE_TOKENS = 2 ** 17;
const QUERIES = 200;

/** What the sources of one repository share in order to be read quickly. All of it is bounded in size. */
export class JavaReader {
  readonly lexer: Lexer = new Lexer();
  /** By their text. Most edits are inside members, so the versions of a file tend to have one skeleton. */
  readonly skeletons: LRUCache<string, ParsedSkeleton> = new LRUCache({
    maxSize: SKELETON_CHARACTERS,
    sizeCalculation: (_, text) => text.length + 1,
  });
  /** By the text of the list, which the versions of a method share, and often its neighbours too. */
  readonly parameterTypes: LRUCache<string, string[]> = new LRUCache({
    maxSize: PARAMETER_CHARACTERS,
    sizeCalculation: (_, text) => text.length + 1,
  });
  /** A member's statements, uses and conditions are mostly asked for close together. */
  readonly trees: LRUCache<Node, Syntax> = new LRUCache({
    max: RECENT_TREES,
    maxSize: TREE_TOKENS,
    sizeCalculation: (_, member) => sizeOf(member) + 1,
  });
  readonly #queries = new LRUCache<string, Query>({ max: QUERIES });

  query(text: string): Query {
    return cached<string, Query>(this.#queries, text, () => compileQuery(text));
  }
}
