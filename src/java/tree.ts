import type { Range } from "../support/range.js";

/** A named node of the grammar as plain data. Facts are taken from these, and they are not kept. */
export interface Tree extends Range {
  type: string;
  /** What it is to its parent, such as "name" or "body". */
  field: string | undefined;
  parent: Tree | undefined;
  children: Tree[];
}

export const fieldOf = (tree: Tree | undefined, field: string): Tree | undefined =>
  tree?.children.find((child) => child.field === field);

export const childOfType = (tree: Tree | undefined, type: string): Tree | undefined =>
  tree?.children.find((child) => child.type === type);

/** The nearest tree above this one that passes a test. */
export function treeAbove(tree: Tree, passes: (above: Tree) => boolean): Tree | undefined {
  let above = tree.parent;
  while (above && !passes(above)) above = above.parent;
  return above;
}
