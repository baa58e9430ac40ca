import type { Codebase } from "../code/codebase.js";
import { ancestorsOf, childAt, memberOf, type Node } from "../java/node.js";
import { outlineOf } from "../java/outline.js";
import type { Source } from "../java/source.js";
import { statementsOf } from "../java/statements.js";
import type { Counterpart } from "./counterpart.js";

/** Leads from the root of a file to a node: `depth` times to the child that has `token`. */
export interface Address {
  depth: number;
  token: number;
}

/** A counterpart as a few numbers. It can be kept for any length of history, since it holds no parsed version. */
export interface Bookmark {
  path: string;
  blob: string;
  addresses: Map<Node, Address>;
  confidence: number;
}

export const addressOf = (node: Node): Address => ({ depth: ancestorsOf(node).length, token: node.end - 1 });

export function bookmarkOf({ file: { path, blob }, nodes, confidence }: Counterpart): Bookmark {
  const addresses = new Map<Node, Address>();
  for (const [original, node] of nodes) addresses.set(original, addressOf(node));
  return { path, blob, addresses, confidence };
}

export async function openBookmark(bookmark: Bookmark, codebase: Codebase): Promise<Counterpart> {
  const file = await codebase.file(bookmark.path, bookmark.blob);
  const nodes = new Map<Node, Node>();
  for (const [original, address] of bookmark.addresses) nodes.set(original, nodeOf(file.source, address));
  return { file, nodes, confidence: bookmark.confidence };
}

export function nodeOf(source: Source, { depth, token }: Address): Node {
  let node = outlineOf(source).root;
  for (let level = 0; level < depth; level++) {
    if (node === memberOf(node)) statementsOf(node);
    node = childAt(node, token) ?? node;
  }
  return node;
}

/** Equal for two lists of nodes of one version exactly when they are the same nodes. */
export const keyOfNodes = (nodes: readonly Node[]): string =>
  nodes.map(({ kind, start, end }) => `${kind} ${start} ${end}`).join();
