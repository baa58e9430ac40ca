import type { Baseline } from "../baseline/baseline.js";
import type { CodeFile } from "../code/codebase.js";
import type { Declared } from "../code/lookup.js";
import type { Node } from "../java/node.js";
import type { Lines } from "../java/source.js";
import type { SymbolAnchor } from "./anchor.js";

/** From a declaration's name to its end. */
export const linesOfDeclaration = ({ source, nameAt, end }: Node): Lines =>
  source.linesOf({ start: nameAt, end });

export function symbolAnchor(file: CodeFile, nodes: Node[], baseline: Baseline, why: string): SymbolAnchor {
  return { kind: "symbol", baseline, file, nodes, lines: linesOfDeclaration(nodes[0] as Node), why };
}

/** For members of one type. There must be at least one. */
export function membersAnchor(members: Declared[], baseline: Baseline, why: string): SymbolAnchor {
  const [{ file, generated }] = members as [Declared];
  const anchor = symbolAnchor(
    file,
    members.map(({ node }) => node),
    baseline,
    why,
  );
  return generated ? { ...anchor, isGenerated: true } : anchor;
}
