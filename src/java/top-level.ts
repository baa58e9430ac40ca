import { derived } from "../support/memo.js";
import { newDeclaration, startsType } from "./declarations.js";
import { type Node, newNode } from "./node.js";
import { declarationAt } from "./outline.js";
import type { Source } from "./source.js";

// Most names in documents are of top-level types, which must only still exist. Their brackets tell that, without an outline.

const topLevelTypes = derived((source: Source) => {
  const { words } = source;
  const root = newNode(source, "file", { start: 0, end: words.length });
  let [start, isType] = [0, false];
  for (let at = 0; at < words.length && source.isBalanced; at++) {
    isType ||= startsType(words, at);
    const isBody = words[at] === "{";
    at = Math.max(at, source.partner(at));
    if (isBody && isType)
      root.children.push(
        Object.assign(newDeclaration(source, "type", { start, end: at + 1 }), { parent: root }),
      );
    if (isBody || words[at] === ";") [start, isType] = [at + 1, false];
  }
  return root.children;
});

/** A top-level type without its members. */
export const bareType = (source: Source, name: string): Node | undefined =>
  topLevelTypes(source).find((type) => type.name === name);

export const isBareType = (node: Node): boolean =>
  node.kind === "type" && !node.children.length && topLevelTypes(node.source).includes(node);

/** The same type as the outline has it. */
export const withMembers = (node: Node): Node => declarationAt(node.source, node.nameAt);
