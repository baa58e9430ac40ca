import { sameTokens } from "../../java/node.js";
import type { NodePair } from "../verdict.js";

/** How two versions of a member differ. */
export interface Edit {
  pair: NodePair;
  keepsBehaviour: boolean;
}

export const editOf = (pair: NodePair): Edit => ({ pair, keepsBehaviour: sameTokens(pair.from, pair.to) });
