import type { Node } from "./node.js";

export { topLevelType as bareType } from "./outline.js";

export const isBareType = (node: Node): boolean => node.kind === "type" && node.parent?.kind === "file";

export const withMembers = (node: Node): Node => node;
