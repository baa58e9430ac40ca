import type { Citation } from "../../documents/citation.js";
import type { Resolution } from "../../resolve/anchor.js";
import type { Binding } from "../../resolve/bind.js";
import type { Judging } from "../rule.js";
import type { Verdict } from "../verdict.js";
import { followCode } from "./code.js";
import { followFact } from "./fact.js";
import { followName } from "./name.js";
import { followPath } from "./path.js";
import { followSearch } from "./search.js";

type Follower<R extends Resolution> = (
  resolution: R,
  judging: Judging,
  citation: Citation,
) => Promise<Verdict> | Verdict;

/** How each kind of anchor is found at the head. */
const FOLLOWERS: { [Kind in Resolution["kind"]]: Follower<Extract<Resolution, { kind: Kind }>> } = {
  code: followCode,
  symbol: followName,
  fact: followFact,
  path: followPath,
  search: followSearch,
  // Hits are not followed one by one: the rule repeats the search.
  recorded: () => ({ status: "fresh", findings: [] }),
  wrong: () => ({ status: "wrong", findings: [] }),
  unresolved: () => ({ status: "unresolved", findings: [] }),
};

export const follow = ({ citation, resolution }: Binding, judging: Judging): Promise<Verdict> | Verdict =>
  (FOLLOWERS[resolution.kind] as Follower<Resolution>)(resolution, judging, citation);
