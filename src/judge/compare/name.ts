import type { SymbolName } from "../../documents/citation.js";
import { packageOf, supertypesOf } from "../../java/declarations.js";
import { ancestorsOf, isCallable, type Node, sameTokens } from "../../java/node.js";
import type { SymbolAnchor } from "../../resolve/anchor.js";
import { sizeOf } from "../../support/range.js";
import type { Counterpart } from "../../track/counterpart.js";
import type { NodePair } from "../verdict.js";

/** In tokens: about fifty lines. */
const LONG_METHOD = 400;

/** A named type or member, beside one later version. */
export interface NameComparison {
  anchor: SymbolAnchor;
  /** How the text spells it. */
  written: SymbolName;
  /** One for each overload that is still there. */
  pairs: [NodePair, ...NodePair[]];
  /** How the text would have to spell it now, if that differs. */
  newName: string | undefined;
  /** False if no edit to a named method can raise an alarm. Then a long one is not worth parsing. */
  mayAlarm: boolean;
}

export function pairsOf(anchor: SymbolAnchor, counterpart: Counterpart | undefined): NodePair[] {
  return anchor.nodes.flatMap((from) => {
    const to = counterpart?.nodes.get(from);
    return counterpart && to ? { before: anchor.file, after: counterpart.file, from, to } : [];
  });
}

/** Nothing if it is gone. */
export function compareName(
  anchor: SymbolAnchor,
  written: SymbolName,
  counterpart: Counterpart | undefined,
  mayAlarm: boolean,
): NameComparison | undefined {
  const all = pairsOf(anchor, counterpart);
  // Of several overloads, one that keeps the name keeps the text true.
  const keeping = all.filter((pair) => !newNameOf(written, pair));
  const [first, ...others] = keeping.length ? keeping : all;
  return (
    first && { anchor, written, pairs: [first, ...others], newName: newNameOf(written, first), mayAlarm }
  );
}

export const spelled = ({ packageName, types, member }: SymbolName): string =>
  [packageName, ...types, member].filter(Boolean).join(".");

/** The name as the text would have to spell it now, if that differs. */
function newNameOf(written: SymbolName, { from, to }: NodePair): string | undefined {
  const typesOf = (node: Node): Node[] =>
    [node, ...ancestorsOf(node)].filter(({ kind }) => kind === "type").reverse();
  const last = (node: Node): string[] =>
    written.types.length
      ? typesOf(node)
          .slice(-written.types.length)
          .map(({ name }) => name)
      : [];
  // The text may name a subtype, which has the member by inheritance: then, or now that it has moved up.
  const wasInherited = last(from).join() !== written.types.join();
  const [owner, heir = ""] = [from.kind === "type" ? undefined : from.parent, to.parent?.name];
  const hasMovedUp = !!owner && owner.name !== heir && supertypesOf(owner).includes(heir);
  const keepsTypes = wasInherited || hasMovedUp;
  const keepsMember = !written.member || written.member === "new" || to.name === written.member;
  const now = spelled({
    packageName:
      !written.packageName || keepsTypes || `.${packageOf(to.source)}`.endsWith(`.${written.packageName}`)
        ? written.packageName
        : packageOf(to.source),
    types: keepsTypes ? written.types : last(to),
    member: keepsMember ? written.member : to.name,
  });
  return now === spelled(written) ? undefined : now;
}

/** The named members whose tokens differ. A type, or a name in passing, must only still exist. */
export const changedMembers = ({ anchor, pairs }: NameComparison): NodePair[] =>
  pairs.filter(({ from, to }) => !anchor.isIncidental && from.kind !== "type" && !sameTokens(from, to));

/** Those of them whose edit is looked into. */
export const weighedMembers = (comparison: NameComparison): NodePair[] =>
  changedMembers(comparison).filter(
    ({ from, to }) =>
      comparison.mayAlarm || !isCallable(from) || Math.max(sizeOf(from), sizeOf(to)) <= LONG_METHOD,
  );
